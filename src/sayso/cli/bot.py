"""The commands that make, run and look after a bot."""

import logging
import sys
import time
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sayso.cli.options import Data, IntentColumn, Language, TextColumn
from sayso.errors import OptionError, SaysoError
from sayso.utterance import DAY

if TYPE_CHECKING:
    from sayso.bot.folder import Bot

BotFolder = Annotated[Path, typer.Argument(metavar="BOT", help="The bot's folder.")]
Port = Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free port.")]
PORT = 5005
_ADDRESS = "address"  # a file in the bot's private folder
_PATIENCE = 3600  # seconds to wait for a retraining that is under way

log = logging.getLogger("sayso")


def _open(folder: Path) -> "Bot":
    from sayso.bot.folder import Bot

    return Bot(folder)


def init(
    bot: BotFolder,
    more: Annotated[list[Path] | None, typer.Argument(metavar="[DATA]...", hidden=True)] = None,
    data: Annotated[
        list[Path] | None,
        typer.Option("--from", metavar="DATA...", help="Labelled rows, past traffic, or both."),
    ] = None,
    rules: Annotated[Path | None, typer.Option(metavar="PATH", help="Rules to copy in.")] = None,
    values: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A concept dictionary to copy in.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME|PATH|none", help="none needs no download.")
    ] = None,
    masked_slot: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A slot whose values are masked, such as name."),
    ] = None,
    language: Language = None,
    text_column: TextColumn = None,
    intent_column: IntentColumn = None,
) -> None:
    """Make a bot: a folder of settings, examples, values and rules."""
    from sayso.bot.creation import create
    from sayso.cli.files import read_data

    corpus = read_data([*(data or ()), *(more or ())], text_column, intent_column, language)
    made = create(
        bot,
        corpus,
        language=language,
        encoder=encoder,
        rules=rules,
        values=values,
        masked_slots=masked_slot or (),
    )
    examples = sum(row.known for row in corpus)
    log.info(
        f"Made {bot} ({made.settings.language}), with {examples:,} examples and "
        f"{len(corpus) - examples:,} turns of traffic. Next: sayso serve {bot}"
    )


def serve(
    bot: BotFolder,
    port: Port = PORT,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but loopback needs SAYSO_TOKEN.")
    ] = "127.0.0.1",
) -> None:
    """Run a bot: its API, its page and its retraining."""
    from sayso.service import app

    def ready(address: str, link: str) -> None:
        (opened.private / _ADDRESS).write_text(address)
        print(f"Serving {bot} at {address}. Ctrl-C stops it.\nIts page: {link}", flush=True)
        print(f"That link works once. `sayso link {bot}` prints another.", flush=True)

    opened = _open(bot)
    app.serve(opened, host, port, ready)


def print_link(
    bot: BotFolder,
    address: Annotated[
        str | None,
        typer.Option(metavar="URL", help="By default, where the bot was last served from here."),
    ] = None,
) -> None:
    """Print a link that signs in to a bot's page once, within 15 minutes."""
    from sayso.bot.links import new_link

    opened = _open(bot)
    if address is None:
        if not (served := opened.private / _ADDRESS).is_file():
            raise OptionError(f"{bot} has not been served from here. Give its --address.")
        address = served.read_text()
    if not address.startswith(("http://", "https://")):
        raise OptionError("--address must begin with http:// or https://.")
    print(new_link(address, opened.admin_token()))


def import_rows(
    bot: BotFolder, data: Data, text_column: TextColumn = None, intent_column: IntentColumn = None
) -> None:
    """Add past traffic to a bot's store, with any labels and answers that it has."""
    from sayso.bot.creation import add_traffic
    from sayso.cli.files import read_data

    opened = _open(bot)
    corpus = read_data(data, text_column, intent_column, opened.language, intents=None)
    log.info(f"Of {len(corpus):,} rows, {add_traffic(opened, corpus.rows):,} are new turns.")


def retrain(bot: BotFolder) -> None:
    """Train a new version now. It goes live if it passes the gate."""
    from sayso.bot import retraining, work

    opened = _open(bot)
    with _working(opened):
        version = retraining.retrain(opened)
    if version.status == "failed":
        raise SaysoError(version.reason)
    print(work.describe(version))


def _working(bot: "Bot") -> AbstractContextManager[None]:
    from sayso.bot.work import working

    if bot.store.is_busy():
        log.info("Waiting for the work that is under way.")
    return working(bot, _PATIENCE)


def rollback(
    bot: BotFolder,
    to: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=10**9, help="By default, the one before.")
    ] = None,
) -> None:
    """Go back to the version before. New versions then wait for `promote`."""
    from sayso.bot.store import versions

    with _open(bot).store.writing() as connection:
        number = versions.roll_back(connection, to=to).number
    print(f"Version {number} is live again, and stays so until `sayso promote {bot}`.")


def promote(
    bot: BotFolder,
    number: Annotated[
        int | None,
        typer.Argument(metavar="[N]", min=1, max=10**9, help="By default, the newest that waits."),
    ] = None,
) -> None:
    """Make a version live, whatever the gate said. This also lifts a rollback."""
    from sayso.bot.store import versions

    with _open(bot).store.writing() as connection:
        number = number or versions.next_in_line(connection)
        versions.promote(connection, number)
    print(f"Version {number} is live.")


def list_versions(bot: BotFolder) -> None:
    """List a bot's newest versions."""
    from sayso.bot.store import versions
    from sayso.cli.tables import print_table

    with _open(bot).store.reading() as connection:
        found = versions.newest(connection, 30)
    if not found:
        log.info(f"{bot} has no version yet. `sayso retrain {bot}` makes the first.")
        return
    rows = (
        (str(v.number), time.strftime("%Y-%m-%d %H:%M", time.localtime(v.time)), v.status, v.reason)
        for v in found
    )
    print_table(("Version", "Made", "Status", "Why"), rows)


def export(
    bot: BotFolder,
    examples: Annotated[
        bool, typer.Option("--examples", help="Print the bot's examples first.")
    ] = False,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the live model there instead.")
    ] = None,
) -> None:
    """Print the stored turns, with their answers and labels, as rows that `train` reads."""
    import orjson

    from sayso.bot.store import evidence, renames
    from sayso.formats.jsontext import dumps
    from sayso.formats.rows import to_row

    opened = _open(bot)
    if model:
        _export_model(opened, model)
        return
    with opened.store.reading() as connection:
        names = renames.read(connection)
    for row in opened.examples() if examples else ():  # orjson refuses a number past 64 bits
        sys.stdout.buffer.write(dumps(to_row(names.row(row))).encode() + b"\n")
    sys.stdout.buffer.writelines(orjson.dumps(row) + b"\n" for row in evidence.export(opened.store))


def _export_model(bot: "Bot", path: Path) -> None:
    from sayso.bot.models import fetch_model
    from sayso.bot.store import versions
    from sayso.formats.outputs import MODEL, check_output

    check_output(path, MODEL)
    with bot.store.reading() as connection:
        live = versions.live(connection)
    if live is None:
        raise SaysoError(f"{bot.folder} has no model yet. Run `sayso retrain {bot.folder}`.")
    fetch_model(bot, live.files).save(path)
    log.info(f"Wrote version {live.number} to {path}.")


def move_store(bot: BotFolder) -> None:
    """Move a bot's SQLite store into the empty PostgreSQL database that it is now set to use."""
    from sayso.bot.folder import STORE
    from sayso.bot.store import moving

    opened = _open(bot)
    if opened.store.file:
        raise OptionError("first set SAYSO_DATABASE_URL, or `url` under [store] in the settings.")
    if not (file := opened.private / STORE).is_file():
        raise SaysoError(f"{bot} has no SQLite store to move.")
    moving.move(file, opened.store)
    print(f"Moved the store to {opened.store.name}, checked it there, and deleted {file}.")


def erase(
    bot: BotFolder,
    dialogue: Annotated[
        str | None, typer.Option(metavar="ID", help="One dialogue's turns.")
    ] = None,
    older_than: Annotated[
        int | None, typer.Option(metavar="DAYS", min=0, max=100_000, help="All older turns.")
    ] = None,
) -> None:
    """Erase turns from a bot's store, reports, caches and models."""
    if (dialogue is None) == (older_than is None):
        raise OptionError("give either --dialogue or --older-than.")
    from sayso.bot.store import erasure
    from sayso.bot.sweeping import sweep

    opened = _open(bot)
    if dialogue is not None:
        count = erasure.erase_dialogue(opened.store, dialogue)
    else:
        count = erasure.erase_before(opened.store, time.time() - DAY * (older_than or 0))
    with _working(opened):
        sweep(opened)
    print(f"Erased {count:,} turn{'s' * (count != 1)}.")
