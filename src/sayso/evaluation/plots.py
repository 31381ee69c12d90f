"""The look of every plot. Pyplot is avoided: it keeps global state and may open a window."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from cycler import cycler
from markupsafe import Markup
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sayso.formats.files import PathLike, replacing

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS: Final = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
MUTED: Final = "#566272"

_STYLE: Final[dict[str, Any]] = {
    "axes.axisbelow": True,
    "axes.edgecolor": "#aab3bf",
    "axes.grid": True,
    "axes.labelcolor": MUTED,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "figure.constrained_layout.use": True,
    "font.size": 10,
    "grid.color": "#e8ebef",
    "legend.frameon": False,
    "lines.linewidth": 2,
    "svg.fonttype": "none",
    "text.color": "#1b2430",
    "text.parse_math": False,  # Users' labels may hold dollar signs.
    "xtick.color": MUTED,
    "ytick.color": MUTED,
}


@contextmanager
def plot(x_label: str, y_label: str, size: tuple[float, float] = (5.4, 3.8)) -> Iterator[Axes]:
    """Axes to draw on, and to pass to `inline_svg` or `write_png`, inside the block."""
    with style.context(_STYLE, after_reset=True):
        yield Figure(size).add_subplot(xlabel=x_label, ylabel=y_label)


def inline_svg(axes: Axes, description: str) -> Markup:
    """The plot as an element of a page. `description` is what a screen reader says."""
    text = io.StringIO()
    blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    # A fixed salt makes the file repeatable, and one per plot keeps ids apart within a page.
    with style.context({"svg.hashsalt": description}):
        _figure(axes).savefig(text, format="svg", metadata=blank)
    body = re.sub(r'<g id="[^"]*"', "<g", text.getvalue().partition("<svg")[2])
    return Markup('<svg role="img" aria-label="{}"').format(description) + Markup(body)


def write_png(axes: Axes, path: PathLike) -> None:
    with replacing(path) as temporary:
        _figure(axes).savefig(temporary, format="png", dpi=160)


def _figure(axes: Axes) -> Figure:
    figure = axes.figure
    assert isinstance(figure, Figure)
    return figure
