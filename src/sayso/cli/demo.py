"""`sayso demo`."""

from pathlib import Path
from typing import Annotated

import typer

from sayso.cli.parse import describe
from sayso.errors import OptionError

_EXAMPLES = Path(__file__).parent.parent / "examples"
_CALLS = {
    "en": [
        "uh hi, I'd like to pay my bill please",
        "my internet keeps dropping since yesterday",
        "somebody took my phone on the bus",
        "can you switch off my voicemail",
        "it's about the, um, the thing on my account",
        "no darling, put the cat down",
    ],
    "fr": [
        "euh bonjour, je voudrais régler ma facture",
        "je n'ai plus internet depuis hier",
        "on m'a volé mon portable dans le bus",
        "vous pouvez couper mon répondeur",
        "c'est pour, euh, le truc sur mon compte",
        "non chéri, laisse le chat tranquille",
    ],
}


def demo(
    language: Annotated[str, typer.Option(metavar="en|fr", help="The callers' language.")] = "en",
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the model and the report go.")
    ] = Path("sayso-demo"),
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME|PATH|none", help="none needs no download.")
    ] = None,
) -> None:
    """Train a telephone company's call router, try it on a few calls, and score it."""
    import sayso
    from sayso.formats.language import option_code

    if (code := option_code(language)) not in _CALLS:
        raise OptionError(f"the demo has no example in {language}. Use en or fr.")
    folder = _EXAMPLES / "telephone" / code
    rows = sayso.read(folder / "train.jsonl")
    print(f"Training a call router on {len(rows)} model-labelled example turns.", flush=True)
    model = sayso.train(rows, language=code, encoder=encoder, rules=folder / "rules.txt")
    model_file, report = out / "router.sayso", out / "report.html"
    model.save(model_file)
    print()
    for call, answer in zip(_CALLS[code], model.parse_many(_CALLS[code]), strict=True):
        print(f"  {call:<46} {describe(answer)}")
    result = sayso.evaluate(model, folder / "test.jsonl", title="The demo's call router")
    result.write_report(report)
    print(f"\nOn other turns, written apart and in other words:\n\n{result}\n")
    print(f"The report is in {report}. Now try your own words:")
    print(f'  sayso parse {model_file} "{_CALLS[code][2]}" --explain')
