"""How the service shares the machine, and its connections."""

import os

import pytest

from sayso import Bot
from sayso.bot.store import counters
from sayso.service import app


@pytest.mark.parametrize(("cause", "niceness"), [("requested", 0), ("evidence", 5)])
def test_only_a_retraining_that_nobody_waits_for_gives_way(make_bot, cause, niceness):
    bot = make_bot(every=10)
    supervisor = Bot(bot.folder).supervisor
    try:
        supervisor.prepare()
        with bot.store.writing() as connection:
            counters.add(connection, cause, 10_000)
        supervisor._tick()
        job, process = supervisor._worker
        assert job == "retrain"
        assert os.getpriority(os.PRIO_PROCESS, process.pid) == min(os.nice(0) + niceness, 19)
    finally:
        supervisor.stop()


def test_an_idle_connection_outlasts_a_load_balancers():
    config = app.server_config(lambda *_: None)
    assert config.timeout_keep_alive > 600
