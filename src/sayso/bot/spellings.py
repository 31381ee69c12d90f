"""The spellings of a bot's intents, which new examples and labels are brought to."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from sqlalchemy import Connection

from sayso.bot.folder import BotFolder
from sayso.bot.models import fetch_model
from sayso.bot.store import labels, renames, versions
from sayso.errors import EncoderError, ModelError
from sayso.formats.intent_names import names_in, respellings, with_one_spelling
from sayso.formats.notes import Notes
from sayso.utterance import Utterance


def known_intents(bot: BotFolder, connection: Connection, live: Collection[str]) -> set[str]:
    """Every name in the store stands. So do two spellings that the `live` model tells apart."""
    names = renames.read(connection)
    written = [name for row in _written(bot) for name in names_in(names.row(row))]
    stored = filter(None, (*labels.sizes(connection), *names.names, *names.names.values()))
    established = {*stored, *set(written).intersection(live)}
    return established | (set(written) - respellings(written, established).keys())


def as_known(bot: BotFolder, rows: Sequence[Utterance]) -> tuple[Utterance, ...]:
    """The rows, with their intents spelled as the bot knows them."""
    with bot.store.reading() as connection:
        known = known_intents(bot, connection, ())
    if respellings((name for row in _written(bot) for name in names_in(row)), known):
        live = _live_intents(bot)  # only now, as loading a model is slow
        with bot.store.reading() as connection:
            known = known_intents(bot, connection, live)
    spelled = with_one_spelling(rows, known, notes := Notes())
    notes.warn()
    return spelled


def _written(bot: BotFolder) -> list[Utterance]:
    outline = bot.outline()
    return [*outline.rows, *outline.described]


def _live_intents(bot: BotFolder) -> list[str]:
    with bot.store.reading() as connection:
        live, names = versions.live(connection), renames.read(connection)
    with suppress(ModelError, EncoderError):
        if live and live.files:
            return names.intents(fetch_model(bot, live.files).intents)
    return []
