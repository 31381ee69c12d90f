"""A bot's built-in recogniser, whose language model is versioned together with its model."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from sayso import speech
from sayso.bot.folder import Bot
from sayso.bot.store import files, turns
from sayso.bot.store.evidence import Evidence
from sayso.model import Model
from sayso.utterance import Utterance

LANGUAGE_MODEL = "language model"
_MOST_HEARD = 300


def sphinx_files(bot: Bot) -> tuple[Path | None, Path | None]:
    """The folder of the acoustic model and the user's dictionary, where the settings name them."""
    own = bot.settings.speech
    folder, words = (own.recogniser, own.dictionary) if own else (None, None)
    return bot.folder / folder if folder else None, bot.folder / words if words else None


def recogniser(bot: Bot, digests: Mapping[str, str], folder: Path) -> speech.Sphinx:
    """With a version's language model, fetched into `folder`, or else with the general one."""
    digest = digests.get(LANGUAGE_MODEL)
    acoustics, words = sphinx_files(bot)
    own = files.fetch(bot.store, digest, folder) if digest else None
    return speech.Sphinx(acoustics, own, words, language=bot.language)


def put_language_model(bot: Bot, model: Model, rows: Iterable[Utterance], folder: Path) -> str:
    """Built afresh each time from the examples and the confirmed turns, never from the last one."""
    from sayso.training.adaptation import language_model_for

    language_model_for(model, rows, *sphinx_files(bot)).save(folder / "language.arpa")
    return files.put(bot.store, folder / "language.arpa")


def with_recordings(bot: Bot, held_out: Sequence[Evidence], folder: Path) -> list[Evidence]:
    """The newest turns whose sound was kept get it back, so that both pairs can hear them."""
    found, heard = list(held_out), 0
    with bot.store.reading() as connection:
        for place, own in reversed(list(enumerate(found))):
            judged = own.row.labelled or own.row.feedback
            if judged and heard < _MOST_HEARD and (audio := turns.audio_of(connection, own.seq)):
                (path := folder / f"turn-{own.seq}").write_bytes(audio)
                found[place] = own._replace(row=replace(own.row, audio=str(path)))
                heard += 1
    return found
