import resource
from collections import Counter
from types import SimpleNamespace

import pytest

from benchmarks import timing
from benchmarks.timing import timed


@pytest.fixture
def spend(monkeypatch):
    """Clocks that move only when told to. `spend(seconds)` is waiting, unless `of` is given."""
    clocks = Counter()

    def spend(seconds, of="waiting"):
        clocks[of] += seconds
        return seconds

    def usage(whose):
        return SimpleNamespace(ru_utime=clocks[whose], ru_stime=0)

    made = SimpleNamespace(perf_counter=clocks.total, process_time=lambda: clocks["process"])
    monkeypatch.setattr(timing, "time", made)
    monkeypatch.setattr(resource, "getrusage", usage)
    return spend


def test_waiting_costs_no_cpu_and_a_childs_work_does(spend):
    run = timed(lambda: (spend(1), spend(2, "process"), spend(4, resource.RUSAGE_CHILDREN)))
    assert (run.seconds, run.cpu) == (7, 6)


def test_the_median_is_given_and_preparing_is_not_timed(spend):
    lengths = iter([0.5, 0.1, 0.2])
    run = timed(lambda: spend(next(lengths)), runs=3, before=lambda: spend(1))
    assert (run.seconds, run.result) == pytest.approx((0.2, 0.2))


def test_long_work_is_not_repeated(spend):
    calls = []
    timed(lambda: calls.append(spend(timing.PATIENCE)), runs=5)
    assert len(calls) == 1
