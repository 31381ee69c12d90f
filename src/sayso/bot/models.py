"""A version's model, to and from the store."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sayso import speech
from sayso.bot.folder import BotFolder
from sayso.bot.store import files, versions
from sayso.bot.store.renames import Renames
from sayso.labels import label_of
from sayso.masking import with_stand_ins
from sayso.model import Model, load, pipeline_of
from sayso.parse import Parse
from sayso.utterance import Slot, Utterance

MODEL = "model"


@contextmanager
def passing(bot: BotFolder) -> Iterator[Path]:
    """A folder for files on their way. What a crash leaves there goes with the next erasure."""
    bot.scratch.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=bot.scratch, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def put_model(bot: BotFolder, model: Model) -> str:
    with passing(bot) as folder:
        model.save(folder / MODEL)
        return files.put(bot.store, folder / MODEL)


def fetch_model(bot: BotFolder, digests: Mapping[str, str]) -> Model:
    with passing(bot) as folder:
        return load(files.fetch(bot.store, digests[MODEL], folder))


def drop_unused_files(bot: BotFolder) -> None:
    with bot.store.reading() as connection:
        kept = versions.with_files(connection).values()
    digests = {digest for named in kept for digest in named.values()}
    files.keep_only(bot.store, digests)
    bot.keep_copies(digests)


def intents_for(
    model: Model, ears: speech.Recogniser | None, names: Renames, rows: Sequence[Utterance]
) -> list[str | None]:
    """The model's answers, under today's names. Rows with a recording are heard again."""
    heard = speech.hear_rows(rows, ears) if ears else rows
    return list(map(label_of, parses_for(model, names, heard)))


def slots_in(model: Model, row: Utterance, parse: Parse) -> tuple[Slot, ...]:
    """For masking: also those in words that the caller refused or took back."""
    if parse.start is None and not parse.declined:
        return parse.all_slots
    return (*parse.all_slots, *pipeline_of(model).slots([row], [None])[0])


def parses_for(model: Model, names: Renames, rows: Sequence[Utterance]) -> Sequence[Parse]:
    """Under today's names."""
    if not rows:
        return []
    parses = model.parse_many(with_stand_ins((row.observed() for row in rows), model.language))
    return list(map(names.parse, parses))
