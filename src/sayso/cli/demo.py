"""`sayso demo`."""

import logging
import shlex
import shutil
import socket
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

import sayso
from sayso.cli.bot import PORT, serve
from sayso.cli.chat import chat
from sayso.cli.parse import describe
from sayso.corpus import Corpus
from sayso.errors import OptionError
from sayso.lang import DEFAULT_LANGUAGE
from sayso.progress import quietly

_PER_INTENT = 3
_LEFT_OUT = ("move_home", "unlock_sim")
_EXAMPLES = Path(__file__).parent.parent / "examples" / "telephone"
_BOOKING = _EXAMPLES.parent / "booking"
_LANGUAGES = sorted(calls.parent.name for calls in _EXAMPLES.glob("*/calls.txt"))


def demo(
    language: Annotated[
        str, typer.Option(metavar="|".join(_LANGUAGES), help="The callers' language.")
    ] = DEFAULT_LANGUAGE,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the model, the report and the bot go.")
    ] = Path("sayso-demo"),
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME|PATH|none", help="none needs no download.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            metavar="P", min=0, max=65535, help=f"By default {PORT}, or else a free port."
        ),
    ] = None,
    no_serve: Annotated[
        bool, typer.Option("--no-serve", help="Stop short of serving the bot's page.")
    ] = False,
    talk: Annotated[
        bool, typer.Option("--chat", help="Just chat with a clinic's booking bot.")
    ] = False,
) -> None:
    """Train and score a telephone company's call router, then label its traffic in a browser."""
    from sayso.formats import option_code

    known = sorted(path.parent.name for path in _BOOKING.glob("*/*.yml")) if talk else _LANGUAGES
    if (code := option_code(language)) is None or code not in known:
        raise OptionError(f"the demo has no example in {language}. Use {' or '.join(known)}.")
    booking = out / f"booking-{code}"
    if talk:
        _make_booking_bot(code, encoder, booking)
        return chat(booking)
    rows = sayso.read(_EXAMPLES / code / "train.jsonl")
    _show_router(rows, code, encoder, out)
    bot = out / f"bot-{code}"
    _make_bot(rows, code, encoder, bot)
    _make_booking_bot(code, encoder, booking)
    command = _command("chat", booking)
    print(f"\nTo book with a clinic's bot, in another terminal:\n  {command}\n", flush=True)
    if no_serve:
        print(f"To label its traffic in a browser:\n  {_command('serve', bot)}")
        return None
    _prepare(bot)
    return serve(bot, _free_port() if port is None else port)


def _show_router(rows: Corpus, code: str, encoder: str | None, out: Path) -> None:
    from sayso.formats import MODEL, REPORT, check_output

    folder = _EXAMPLES / code
    check_output(model_file := out / "router.sayso", MODEL)
    check_output(report := out / "report.html", REPORT)
    print(f"Training a call router on {len(rows)} model-labelled example turns.", flush=True)
    model = sayso.train(rows, language=code, encoder=encoder, rules=folder / "rules.txt")
    model.save(model_file)
    print()
    calls = (folder / "calls.txt").read_text("utf-8").splitlines()
    for call, answer in zip(calls, model.parse_many(calls), strict=True):
        print(f"  {call:<46} {describe(answer)}")
    result = sayso.evaluate(model, folder / "test.jsonl", title="The demo's call router")
    result.write_report(report)
    print(f"\nOn other turns, written apart and in other words:\n\n{result}\n")
    print(f"The report is in {report}. Now try your own words:")
    print(f'  {_command("parse", model_file)} "{calls[2]}" --explain')


def _command(name: str, path: Path) -> str:
    """As it can be pasted: after `make demo`, `sayso` is not on the path."""
    program = Path(sys.argv[0])
    is_off_path = program.name == "sayso" and not shutil.which("sayso")
    return shlex.join([str(program) if is_off_path else "sayso", name, str(path)])


def _make_bot(rows: Corpus, code: str, encoder: str | None, bot: Path) -> None:
    """It gets no rules, since they know every intent and would leave nothing to discover."""
    if (bot / "settings.toml").exists():
        print(f"\nThe bot in {bot} is kept as you left it, labels and all.", flush=True)
        return
    seen: Counter[object] = Counter()
    examples, traffic = [], []
    for row in rows:
        seen[row.intent] += 1
        if seen[row.intent] <= _PER_INTENT and row.intent not in _LEFT_OUT:
            examples.append(row)
        else:
            traffic.append(row.observed())
    sayso.Bot.create(bot, Corpus((*examples, *traffic)), language=code, encoder=encoder).close()
    print(
        f"\nThe bot in {bot} is the same line on its first day: {_PER_INTENT} examples per intent,"
        f"\n{len(_LEFT_OUT)} intents still to be discovered, and {len(traffic)} turns to label.",
        flush=True,
    )


def _make_booking_bot(code: str, encoder: str | None, bot: Path) -> None:
    """It is trained when somebody first chats with it."""
    if not (bot / "settings.toml").exists():
        data = sayso.read(_BOOKING / code, language=code)
        sayso.Bot.create(bot, data, language=code, encoder=encoder).close()


def _prepare(folder: Path) -> None:
    """`serve` would do this too, but in new processes, and the page would open on no rows."""
    with sayso.Bot(folder) as bot:
        if not bot.versions.newest(1):
            with quietly():
                version = bot.retrain()
                bot.survey()
            logging.getLogger("sayso").info("%s", version)


def _free_port() -> int:
    try:
        socket.create_server(("127.0.0.1", PORT)).close()
    except OSError:
        return 0
    return PORT
