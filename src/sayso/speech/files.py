"""The files of a Sphinx model: acoustics, pronunciations and a general language model."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Final

from sayso.errors import DataError, ModelError, OptionError, SaysoError
from sayso.formats.files import PathLike, read_text
from sayso.formats.language import option_code
from sayso.lang import DEFAULT_LANGUAGE, language_of
from sayso.lang.speech import SpeechForms

type Pronunciations = dict[str, list[str]]

LOG_BASE: Final = 1.0001
"""The base of PocketSphinx's logarithms."""
_BUILT_IN = language_of(DEFAULT_LANGUAGE)
"""The language of the one model that comes with PocketSphinx."""
_ALTERNATIVE = re.compile(r"\(\d+\)$")


def extra(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise SaysoError(
            f"speech needs {module}, which is not installed. Run: pip install 'sayso[speech]'"
        ) from None


@dataclass(frozen=True)
class SphinxFiles:
    acoustics: Path
    lexicon: Path | None
    general: Path | None

    @classmethod
    def of(cls, folder: PathLike | None) -> SphinxFiles:
        """`folder` is laid out as models are published. Without one, the built-in model."""
        built_in = _BUILT_IN.get_or_default(SpeechForms).sphinx_model
        root = Path(extra("pocketsphinx").get_model_path(built_in) if folder is None else folder)
        if not (definition := _first(root, "mdef")):
            raise ModelError(
                f"{root}: this is no Sphinx model, as it has no file named mdef. Give the folder "
                "that holds the acoustic model, the dictionary and the language model."
            )
        general = _first(root, "*.lm.bin", "*.lm", "*.arpa", "*.lm.dmp", "*.lm.gz")
        return cls(definition.parent, _first(root, "*.dict", "*.dic"), general)

    def pronunciations(self, extra_lexicon: PathLike | None) -> Pronunciations:
        """The model's, with those of the user's lexicon as further ways to say a word."""
        if not (self.lexicon or extra_lexicon):
            raise ModelError(f"{self.acoustics}: no dictionary lies with it. Give --dictionary.")
        known: Pronunciations = {}
        for _, word, phones in _entries(self.lexicon) if self.lexicon else ():
            known.setdefault(word, []).append(phones)
        if extra_lexicon is None:
            return known
        sounds = set(" ".join(way for ways in known.values() for way in ways).split())
        for line, word, written in _entries(extra_lexicon):
            phones = _checked(written, sounds, f"{extra_lexicon}:{line}")
            if phones not in (ways := known.setdefault(word.lower().replace("’", "'"), [])):
                ways.append(phones)
        return known


def check_language(folder: PathLike | None, language: str | None) -> None:
    """A folder does not say what language it is for, so only the built-in model is checked."""
    if folder is None and option_code(language) not in (None, _BUILT_IN.code):
        raise OptionError(
            f"the language is {language}, and the built-in recogniser hears only {_BUILT_IN.name}. "
            "Give --recogniser with the folder of a Sphinx model for that language."
        )


def lexicon_text(pronunciations: Pronunciations) -> str:
    return "".join(
        f"{word}{f'({number})' if number > 1 else ''} {phones}\n"
        for word, ways in pronunciations.items()
        for number, phones in enumerate(ways, 1)
    )


def _first(root: Path, *patterns: str) -> Path | None:
    for pattern in patterns:
        for depth in range(3):
            for path in sorted(root.glob("*/" * depth + pattern)):
                # A model of phones often lies beside that of words.
                if path.is_file() and not re.search(r"\bphone|filler", path.name):
                    return path
    return None


def _entries(path: PathLike) -> Iterable[tuple[int, str, str]]:
    for number, line in enumerate(read_text(path).splitlines(), 1):
        word, *phones = line.split() or [""]
        if word and not word.startswith(("#", ";;")):
            yield number, _ALTERNATIVE.sub("", word) if word[-1] == ")" else word, " ".join(phones)


def _checked(written: str, sounds: set[str], place: str) -> str:
    if not written:
        raise DataError("this word has no phones. Write it like: sayso S EY S OW", place)
    phones = []
    for phone in written.split():
        # The CMU dictionary marks stress with digits, which Sphinx's English model lacks.
        forms = (phone, phone.upper().rstrip("012"))
        if not (known := [form for form in forms if form in sounds or not sounds]):
            cause = f"the recogniser has no phone {phone!r}. Use: {' '.join(sorted(sounds))}."
            raise DataError(cause, place)
        phones.append(known[0])
    return " ".join(phones)
