"""The commands that make, run and look after a bot."""

import logging
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

import typer

import sayso
from sayso.cli.files import read_data
from sayso.cli.options import Data, IntentColumn, Language, TextColumn
from sayso.errors import OptionError

Folder = Annotated[Path, typer.Argument(metavar="BOT", help="The bot's folder.")]
Port = Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free port.")]
PORT = 5005
_TURNS_SHOWN = 10  # of each intent

log = logging.getLogger("sayso")


def init(
    bot: Folder,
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
    corpus = read_data([*(data or ()), *(more or ())], text_column, intent_column, language)
    made = sayso.Bot.create(
        bot,
        corpus,
        language=language,
        encoder=encoder,
        rules=rules,
        values=values,
        masked_slots=masked_slot or (),
    )
    examples = sum(row.known for row in corpus)
    described = f"{len(corpus.descriptions):,} descriptions, " if corpus.descriptions else ""
    log.info(
        f"Made {bot} ({made.settings.language}), with {described}{examples:,} examples and "
        f"{len(corpus) - examples:,} turns of traffic. Next: sayso serve {bot}"
    )


def serve(
    bot: Folder,
    port: Port = PORT,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but loopback needs SAYSO_TOKEN.")
    ] = "127.0.0.1",
) -> None:
    """Run a bot: its API, its page and its retraining."""
    from sayso import service

    def ready(address: str, link: str) -> None:
        print(f"Serving {bot} at {address}. Ctrl-C stops it.\nIts page: {link}", flush=True)
        print(f"That link works once. `sayso link {bot}` prints another.", flush=True)

    service.serve(sayso.Bot(bot), host, port, ready)


def print_link(
    bot: Folder,
    address: Annotated[
        str | None,
        typer.Option(metavar="URL", help="By default, where the bot was last served from here."),
    ] = None,
) -> None:
    """Print a link that signs in to a bot's page once, within 15 minutes."""
    print(sayso.Bot(bot).access.link(address))


def import_rows(
    bot: Folder, data: Data, text_column: TextColumn = None, intent_column: IntentColumn = None
) -> None:
    """Add past traffic to a bot's store, with any labels and answers that it has."""
    opened = sayso.Bot(bot)
    corpus = read_data(data, text_column, intent_column, opened.language, intents=None)
    log.info(f"Of {len(corpus):,} rows, {opened.add_traffic(corpus):,} are new turns.")


def retrain(bot: Folder) -> None:
    """Train a new version now. It goes live if it passes the gate."""
    opened = sayso.Bot(bot)
    print(version := opened.retrain())
    _print_faults(opened, bot, version.number)


def rollback(
    bot: Folder,
    to: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=10**9, help="By default, the one before.")
    ] = None,
) -> None:
    """Go back to the version before. New versions then wait for `promote`."""
    number = sayso.Bot(bot).rollback(to).number
    print(f"Version {number} is live again, and stays so until `sayso promote {bot}`.")


def promote(
    bot: Folder,
    number: Annotated[
        int | None,
        typer.Argument(metavar="[N]", min=1, max=10**9, help="By default, the newest that waits."),
    ] = None,
) -> None:
    """Make a version live, whatever the gate said. This also lifts a rollback."""
    print(f"Version {sayso.Bot(bot).promote(number).number} is live.")


def list_versions(
    bot: Folder,
    number: Annotated[
        int | None,
        typer.Argument(metavar="[N]", min=1, max=10**9, help="Show only this one, and its faults."),
    ] = None,
) -> None:
    """List a bot's newest versions, with what the gate found in the last."""
    from sayso.cli.tables import print_table

    opened = sayso.Bot(bot)
    if not (found := [opened.versions.find(number)] if number else opened.versions.newest(30)):
        log.info(f"{bot} has no version yet. `sayso retrain {bot}` makes the first.")
        return
    rows = (
        (str(v.number), time.strftime("%Y-%m-%d %H:%M", time.localtime(v.time)), v.status, v.reason)
        for v in found
    )
    print_table(("Version", "Made", "Status", "Why"), rows)
    _print_faults(opened, bot, found[0].number)


def _print_faults(bot: sayso.Bot, folder: Path, number: int) -> None:
    from sayso.cli.tables import print_table
    from sayso.formats import REJECT

    version = bot.versions.find(number)
    turns = [
        (turn.id or "an example", turn.text, harm.intent, turn.after or REJECT)
        for harm in bot.versions.harmed(number)
        for turn in harm.turns[:_TURNS_SHOWN]
    ]
    if turns:
        print_table(("Turn", "Words", "Was", "Becomes"), turns)
    tests = version.report.get("tests", {})
    if failures := tests.get("failures"):
        rows = ((test["place"], test["text"], "; ".join(test["faults"])) for test in failures)
        print_table(("Test", "Words", "Fault"), rows)
    if left_out := tests.get("left_out"):
        print(f"Examples and turns left out of training for having a test's words: {left_out:,}.")
    if version.status == "blocked" and version.kept:
        print(f"If the change is meant, `sayso promote {folder} {number}` overrules the gate.")


def export(
    bot: Folder,
    examples: Annotated[
        bool, typer.Option("--examples", help="Print the bot's examples first.")
    ] = False,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the live model there instead.")
    ] = None,
) -> None:
    """Print the stored turns, with their answers and labels, as rows that `train` reads."""
    import orjson

    from sayso.formats import MODEL, check_output, description_rows, dumps, to_row

    opened = sayso.Bot(bot)
    if model:
        check_output(model, MODEL)
        live = opened.overview().version
        opened.versions.model(live).save(model)
        log.info(f"Wrote version {live} to {model}.")
        return
    for row in opened.intents.examples() if examples else ():  # orjson refuses numbers past 64 bits
        sys.stdout.buffer.write(dumps(to_row(row)).encode() + b"\n")
    described = description_rows(opened.intents.descriptions()) if examples else []
    sys.stdout.buffer.writelines(orjson.dumps(row) + b"\n" for row in described)
    sys.stdout.buffer.writelines(orjson.dumps(row) + b"\n" for row in opened.export())


def move_store(bot: Folder) -> None:
    """Move a bot's SQLite store into the empty PostgreSQL database that it is now set to use."""
    file, database = sayso.Bot(bot).move_store()
    print(f"Moved the store to {database}, checked it there, and deleted {file}.")


def erase(
    bot: Folder,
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
    before = None if older_than is None else datetime.now(UTC) - timedelta(older_than)
    count = sayso.Bot(bot).erase(dialogue=dialogue, before=before)
    print(f"Erased {count:,} turn{'s' * (count != 1)}.")
