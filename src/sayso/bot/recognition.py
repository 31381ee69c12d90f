"""A bot's built-in recogniser, whose language model is versioned together with its model."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from sayso import speech
from sayso.bot.folder import BotFolder
from sayso.bot.store import files, turns
from sayso.bot.store.evidence import Evidence
from sayso.formats.files import PathLike
from sayso.model import Model
from sayso.utterance import Utterance

LANGUAGE_MODEL = "language model"
_MOST_HEARD = 300


class Listener:
    """Keeps the recogniser of the live version loaded."""

    def __init__(self) -> None:
        self._recogniser = lru_cache(1)(lambda sphinx_files: speech.Sphinx(*sphinx_files))

    def hear(
        self, sphinx_files: tuple[Path | None, ...], recording: bytes | PathLike
    ) -> tuple[Utterance, bytes]:
        """What was heard, and the recording's bytes."""
        heard = self._recogniser(sphinx_files).hear(recording)
        audio = recording if isinstance(recording, bytes) else Path(recording).read_bytes()
        return Utterance(heard.text, nbest=heard.nbest, asr_confidence=heard.asr_confidence), audio


def sphinx_files(bot: BotFolder) -> tuple[Path | None, Path | None]:
    """The folder of the acoustic model and the user's dictionary, where the settings name them."""
    chosen = bot.settings.speech
    folder, words = (chosen.recogniser, chosen.dictionary) if chosen else (None, None)
    return bot.folder / folder if folder else None, bot.folder / words if words else None


def recogniser(bot: BotFolder, digests: Mapping[str, str], folder: Path) -> speech.Sphinx:
    """With a version's language model, fetched into `folder`, or else with the general one."""
    digest = digests.get(LANGUAGE_MODEL)
    acoustics, words = sphinx_files(bot)
    language_model = files.fetch(bot.store, digest, folder) if digest else None
    return speech.Sphinx(acoustics, language_model, words, language=bot.language)


def put_language_model(
    bot: BotFolder, model: Model, rows: Iterable[Utterance], folder: Path
) -> str:
    """Built afresh each time from the examples and the confirmed turns, never from the last one."""
    from sayso.training.adaptation import language_model_for

    language_model_for(model, rows, *sphinx_files(bot)).save(folder / "language.arpa")
    return files.put(bot.store, folder / "language.arpa")


def with_recordings(bot: BotFolder, held_out: Sequence[Evidence], folder: Path) -> list[Evidence]:
    """The newest turns whose sound was kept get it back, so that both pairs can hear them."""
    found, heard = list(held_out), 0
    with bot.store.reading() as connection:
        for index, turn in reversed(list(enumerate(found))):
            judged = turn.row.labelled or turn.row.feedback
            if judged and heard < _MOST_HEARD and (audio := turns.audio_of(connection, turn.seq)):
                (path := folder / f"turn-{turn.seq}").write_bytes(audio)
                found[index] = turn._replace(row=replace(turn.row, audio=str(path)))
                heard += 1
    return found
