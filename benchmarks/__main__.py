"""Measures Sayso. Run it from the top of a clone."""

import argparse
import logging
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from sayso import SaysoError

# Each is a module with `add_arguments(parser)`, which sets the function to `run`.
BENCHMARKS = {
    "conversation": "simulated callers make a whole request, with and without the read-back",
    "peers": "Sayso beside other tools, written up as docs/peers.md",
    "scale": "time and memory as rows, intents and texts grow",
    "service": "a running bot: how it improves by itself, and its pages with a full store",
    "speech": "make synthetic telephone speech, and time audio to meaning",
}


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="BENCHMARK")
    for name, summary in BENCHMARKS.items():
        command = commands.add_parser(
            name, help=summary, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        # The others may need packages that are missing, and would add to a child's peak memory.
        if name in arguments[:1]:
            module = import_module(f"benchmarks.{name}")
            command.description = module.__doc__
            module.add_arguments(command)
    given = parser.parse_args(arguments)
    try:
        return given.run(given) or 0
    except SaysoError as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("benchmarks").setLevel(logging.INFO)
    # As on Ctrl-C, what is running is ended and the results so far are written.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    sys.exit(main(sys.argv[1:]))
