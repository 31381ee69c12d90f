"""`python -m sayso.bot.worker BOT JOB` is the process that a supervisor starts for each job."""

import logging
import sys
from typing import cast

from sayso.bot.folder import BotFolder
from sayso.bot.jobs import NOTHING_DONE, Job, do, due, working
from sayso.errors import ConflictError, SaysoError


def main(folder: str, job: Job) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("sayso").setLevel(logging.INFO)
    try:
        bot = BotFolder(folder)
        with working(bot, patience=2):
            if job not in due(bot):
                sys.exit(NOTHING_DONE)
            do(bot, job)
    except ConflictError:  # another replica was first
        sys.exit(NOTHING_DONE)
    except SaysoError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main(sys.argv[1], cast(Job, sys.argv[2]))
