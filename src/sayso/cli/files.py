"""The files that commands are given: rows and recordings."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from sayso.corpus import Corpus
from sayso.errors import OptionError


def _speech_option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="Speech")


RecogniserFolder = Annotated[
    Path | None, _speech_option("FOLDER", "A Sphinx model. By default, the built-in English one.")
]
LanguageModelFile = Annotated[
    Path | None, _speech_option("FILE", "The recogniser's language model, as `sayso lm` writes.")
]
DictionaryFile = Annotated[
    Path | None, _speech_option("FILE", "More pronunciations: a word and its phones on each line.")
]


def read_data(
    paths: list[Path] | None,
    text: str | None,
    intent: str | None,
    language: str | None,
    intents: Collection[str] | None = (),
    split: Literal["train", "test"] = "train",
) -> Corpus:
    from sayso.formats import read

    if not paths:
        return Corpus(())
    names = map(str, paths)
    return read(
        *names,
        text_column=text,
        intent_column=intent,
        language=language,
        split=split,
        intents=intents,
    )


def heard(corpus: Corpus, language: str | None, *files: Path | None) -> Corpus:
    """With words for the rows that have only audio. `files` are the arguments of `Sphinx`."""
    from sayso.speech import is_unheard
    from sayso.training import as_corpus

    if not any(files):
        return as_corpus(corpus, language)
    if not any(map(is_unheard, corpus)):
        raise OptionError(
            "--recogniser, --language-model and --dictionary apply to rows with audio and no "
            "text, and there is none. Leave them out, or remove the rows' text."
        )
    from sayso.speech import Sphinx

    return as_corpus(corpus, language, Sphinx(*files))
