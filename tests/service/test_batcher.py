import asyncio
import random
import threading

import pytest

from sayso.errors import ConflictError, StoreError
from sayso.service import batcher
from sayso.service.batcher import Batcher


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """A busy machine must not pass for a store that hangs."""
    monkeypatch.setattr(batcher, "_PATIENCE", 60)


def doubled(numbers):
    return [2 * number for number in numbers]


def run(calls, keep, threads=2, parse=doubled):
    batching = Batcher(parse, keep, threads)
    try:
        return asyncio.run(asyncio.wait_for(calls(batching), 60))
    finally:
        batching.close()


@pytest.mark.parametrize("threads", [1, 2, 8])
def test_each_item_is_kept_once_by_one_thread_at_a_time(threads):
    kept, alone, lots = [], threading.Lock(), random.Random(0)
    jobs = [[100 * job + n for n in range(lots.choice([1, 1, 3, 40]))] for job in range(1000)]

    def keep(numbers):
        assert alone.acquire(blocking=False)
        kept.extend(numbers)
        threading.Event().wait(0.0002)
        alone.release()
        return list(map(str, numbers))

    async def calls(batching):
        async def caller(first):
            return {
                at: await batching.parse_and_keep(jobs[at]) for at in range(first, len(jobs), 10)
            }

        assert await batching.parse([-1]) == [-2]
        return await asyncio.gather(*map(caller, range(10)))

    for answers in run(calls, keep, threads):
        for at, (parsed, names) in answers.items():
            assert (parsed, names) == (doubled(jobs[at]), list(map(str, doubled(jobs[at]))))
    assert sorted(kept) == doubled(number for job in jobs for number in job)


@pytest.mark.parametrize("stage", ["parse", "keep"])
def test_one_request_does_not_fail_the_rest(stage):
    def fussy(numbers):
        if 0 in numbers:
            raise ConflictError("not that one")
        return doubled(numbers)

    async def calls(batching):
        every = (batching.parse_and_keep([number]) for number in range(-20, 20))
        return await asyncio.gather(*every, return_exceptions=True)

    answers = run(calls, **{"parse": doubled, "keep": doubled, stage: fussy})
    assert isinstance(answers.pop(20), ConflictError)
    assert answers == [([2 * n], [4 * n]) for n in range(-20, 20) if n]


@pytest.mark.parametrize("threads", [1, 2])
def test_parsing_goes_on_while_a_commit_hangs_and_keeping_resumes(threads, monkeypatch):
    kept, entered, freed = [], threading.Event(), threading.Event()

    def keep(numbers):
        entered.set()
        freed.wait()
        kept.extend(numbers)
        return numbers

    async def calls(batching):
        first = asyncio.create_task(batching.parse_and_keep([1]))
        await asyncio.to_thread(entered.wait, 60)
        monkeypatch.setattr(batcher, "_PATIENCE", 0.3)
        hung = [await batching.parse_and_keep([2]), await batching.parse_and_keep([3])]
        monkeypatch.setattr(batcher, "_PATIENCE", 60)
        freed.set()
        assert [await first, await batching.parse_and_keep([4])] == [([2], [2]), ([8], [8])]
        return hung

    hung = run(calls, keep, threads)
    assert [parsed for parsed, _ in hung] == [[4], [6]]
    assert all(isinstance(outcome, StoreError) for _, outcome in hung)
    assert kept == [2, 8]  # those that were given up stay out
