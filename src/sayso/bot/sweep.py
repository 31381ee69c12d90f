"""Carries an erasure through to the stored models and the database's own log."""

import time
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import select

from sayso.bot.folder import BotFolder
from sayso.bot.models import MODEL, drop_unused_files, fetch_model, passing, put_model
from sayso.bot.recognition import LANGUAGE_MODEL, put_language_model
from sayso.bot.store import counters, erasure, evidence, versions
from sayso.bot.store.tables import turns
from sayso.errors import DataError, ModelError, SaysoError, StoreError
from sayso.utterance import Utterance

_TRIES = 100


def sweep(bot: BotFolder) -> None:
    """For the holder of `Store.working`, so no model is in training on what was erased."""
    with bot.store.reading() as connection:
        erasures = counters.read(connection).erasures
        texts, mark = erasure.set_aside(connection)
        kept = versions.with_files(connection)
        if texts:  # what others also said is still theirs
            every = select(turns.c.text).execution_options(yield_per=10_000)
            texts.difference_update(connection.scalars(every))
    examples = _examples(bot)
    texts -= {row.text for row in examples}
    left = evidence.gather(bot.store) if texts and bot.settings.speech else []
    for number, files in kept.items() if texts else ():
        if (cleared := _cleared(bot, number, files, texts, examples, left)) != files:
            with bot.store.writing() as connection:
                counters.add(connection, "revision")
                versions.change(connection, number, files=cleared)
    drop_unused_files(bot)
    erasure.forget(bot.store, mark)
    for _ in range(_TRIES):
        if bot.store.wipe_deleted():
            break
        time.sleep(0.2)
    else:
        raise StoreError(f"another program is reading {bot.store.name}, so its log is not wiped.")
    with bot.store.writing() as connection:
        counters.put(connection, swept=erasures)


def _cleared(
    bot: BotFolder,
    number: int,
    files: dict[str, str],
    texts: set[str],
    examples: Sequence[Utterance],
    left: Sequence[evidence.Evidence],
) -> dict[str, str]:
    try:
        model = fetch_model(bot, files)
    except ModelError:  # it can be neither cleared nor used
        return {}
    cleared = model.without_examples(texts)
    found = {name: digest for name, digest in files.items() if name != LANGUAGE_MODEL}
    if cleared is not model:
        found[MODEL] = put_model(bot, cleared)
    if LANGUAGE_MODEL in files and bot.settings.speech:
        with bot.store.reading() as connection:
            through = versions.find(connection, number).through
        seen = (e.row for e in left if e.seq <= through and not e.audit)
        # If nothing is left to build one from, the version hears with the general one.
        with passing(bot) as folder, suppress(DataError):
            found[LANGUAGE_MODEL] = put_language_model(bot, model, [*examples, *seen], folder)
    return found


def _examples(bot: BotFolder) -> Sequence[Utterance]:
    try:
        return bot.examples()
    except SaysoError:  # a slip in a file must not hold up an erasure
        return ()
