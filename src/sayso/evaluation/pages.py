"""Self-contained HTML pages. A template extends `base.html`, which has the frame and the style."""

from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from sayso.formats.files import PathLike, replacing
from sayso.formats.outputs import REPORT, output


def write_page(path: PathLike, package: str, template: str, /, **context: Any) -> None:
    """Fill `template`, from the `templates` folder of `package`. The frame needs a `title`."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("sayso.evaluation")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(thousands="{:,}".format, tenths="{:.1f}".format)
    page = environment.get_template(template).render(context)
    with output(path, REPORT), replacing(path) as temporary:
        # A file name that is not valid Unicode is no reason to lose the report.
        temporary.write_text(page, encoding="utf-8", errors="replace")
