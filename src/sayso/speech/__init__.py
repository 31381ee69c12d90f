"""From audio to words: the built-in recogniser, its language model, and hints for others."""

from typing import TYPE_CHECKING

from sayso.lazy import on_first_use

if TYPE_CHECKING:
    from sayso.speech.audio import MAX_BYTES, MAX_SECONDS
    from sayso.speech.hints import phrase_hints, service_named, written
    from sayso.speech.language_model import GENERAL_WORDS, LanguageModel, build_language_model
    from sayso.speech.recogniser import Recogniser, hear_rows, is_unheard
    from sayso.speech.sources import trusted_text, ways_to_say
    from sayso.speech.sphinx import Sphinx

# Imported on first use, so that work on text pays nothing for speech.
_HOMES = {
    "audio": ("MAX_BYTES", "MAX_SECONDS"),
    "hints": ("phrase_hints", "service_named", "written"),
    "language_model": ("GENERAL_WORDS", "LanguageModel", "build_language_model"),
    "recogniser": ("Recogniser", "hear_rows", "is_unheard"),
    "sources": ("trusted_text", "ways_to_say"),
    "sphinx": ("Sphinx",),
}

__all__ = [
    "GENERAL_WORDS",
    "MAX_BYTES",
    "MAX_SECONDS",
    "LanguageModel",
    "Recogniser",
    "Sphinx",
    "build_language_model",
    "hear_rows",
    "is_unheard",
    "phrase_hints",
    "service_named",
    "trusted_text",
    "ways_to_say",
    "written",
]

if not TYPE_CHECKING:
    __getattr__ = on_first_use(__name__, _HOMES)
