"""The version that answers, kept in step with the store."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

from sayso.bot.folder import LIVE_RECORD, Bot
from sayso.bot.models import MODEL
from sayso.bot.store import files, renames, versions
from sayso.bot.store.renames import Renames
from sayso.errors import SaysoError
from sayso.formats.files import replacing
from sayso.masking import Masker
from sayso.model import Model, load


@dataclass(frozen=True)
class Live:
    """It never changes. A swap makes a new one, and a request keeps the one it began with."""

    number: int
    digests: dict[str, str]
    names: Renames
    model: Model
    masker: Masker

    @cached_property
    def intents(self) -> frozenset[str]:
        return frozenset(self.names.intents(self.model.intents))


def from_store(bot: Bot, current: Live | None) -> Live | None:
    with bot.store.reading() as connection:
        version, names = versions.live(connection), renames.read(connection)
    if version is None or not version.files:
        return None
    folder = bot.copies
    if current and current.digests == version.files:
        live = replace(current, number=version.number, names=names)
    else:
        for digest in version.files.values():
            files.fetch(bot.store, digest, folder)
        live = _open(bot, version.number, version.files, names)
    with suppress(SaysoError):  # with the disk full, the model still answers
        _remember(bot, live)
    return live


def file_of(bot: Bot, live: Live, name: str) -> Path | None:
    return bot.copies / live.digests[name] if name in live.digests else None


def from_last_run(bot: Bot) -> Live | None:
    """For starting while the store is down."""
    folder = bot.copies
    if not (folder / LIVE_RECORD).is_file():
        return None
    record = json.loads((folder / LIVE_RECORD).read_bytes())
    if not all((folder / digest).is_file() for digest in record["digests"].values()):
        return None
    return _open(bot, record["number"], record["digests"], Renames(**record["names"]))


def _open(bot: Bot, number: int, digests: dict[str, str], names: Renames) -> Live:
    model = load(bot.copies / digests[MODEL])
    model.warm_up()
    masker = bot.masker()
    masker.warm_up()
    return Live(number, digests, names, model, masker)


def _remember(bot: Bot, live: Live) -> None:
    record = {"number": live.number, "digests": live.digests, "names": asdict(live.names)}
    with replacing(bot.copies / LIVE_RECORD) as temporary:
        temporary.write_text(json.dumps(record))
    bot.keep_copies(list(live.digests.values()))
