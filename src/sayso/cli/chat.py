"""`sayso chat`."""

import logging
import re
import sys
from typing import Annotated

import typer

import sayso
from sayso.cli.bot import Folder
from sayso.progress import quietly

_KEYS = re.compile(r"[0-9*#]{1,64}")

log = logging.getLogger("sayso")


def chat(
    bot: Folder,
    time: Annotated[
        str | None, typer.Option(metavar="ISO", help='When the call is, which settles "tomorrow".')
    ] = None,
) -> None:
    """Talk to a bot as its callers do. It is a real call: the bot learns from it, and posts."""
    from sayso.bot import new_id

    with sayso.Bot(bot) as opened:
        if opened.live is None:
            log.info("Training the first model.")
            with quietly():
                opened.retrain()
        dialogue, words = f"chat-{new_id()}", ""
        log.info("Digits alone are keys, and an empty line is silence. Ctrl-D hangs up.")
        while True:
            key = words if _KEYS.fullmatch(words) else None
            _show(turn := opened.converse(dialogue, "" if key else words, key=key, time=time))
            if turn.expects is None or (line := _next_line()) is None:
                return
            words = line.strip()


def _next_line() -> str | None:
    try:
        line = input("you: ")
    except EOFError:
        print()
        return None
    if not sys.stdin.isatty():  # a terminal has shown it already
        print(line)
    return line


def _show(turn: sayso.BotTurn) -> None:
    from sayso.formats import dumps

    print(f"bot: {turn.say}")
    for request in turn.done:
        print(f"     done: {request.intent} {dumps(request.slots)}")
    if turn.transfer:
        open_requests = (f", with {one.intent} {dumps(one.slots)}" for one in turn.collected)
        print(f"     transfer: {turn.transfer}{''.join(open_requests)}")
