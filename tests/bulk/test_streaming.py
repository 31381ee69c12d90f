import itertools
import json
import os
import queue
import time
from contextlib import closing

import psutil
import pytest

import sayso
from sayso.bulk import runners
from sayso.bulk.packing import pack_rows, unpack_rows
from sayso.bulk.sources import InlineSource, ThreadedSource
from sayso.bulk.streaming import answers, choose_runner
from sayso.cli.parse import describe
from sayso.formats.rows import to_utterance


@pytest.fixture
def model(telephone):
    return telephone.model(every=3, encoder="none")


def endless(texts, read):
    for number, text in enumerate(itertools.cycle(texts)):
        read[:] = [number + 1]
        yield sayso.Utterance(text, id=str(number))


def test_a_stream_gives_what_parsing_each_row_gives(model, telephone, tmp_path):
    rows = list(telephone.test) * 20
    sayso.write(rows, tmp_path / "rows.jsonl")
    expected = list(zip(rows, model.parse_many(rows), strict=True))
    assert list(sayso.parse_stream(model, iter(rows))) == expected
    assert list(sayso.parse_stream(model, tmp_path / "rows.jsonl")) == expected
    assert list(sayso.parse_stream(model, [])) == []


def test_the_rows_before_a_bad_one_are_answered(model):
    pairs = sayso.parse_stream(model, ["pay my bill"] * 5000 + [{"text": 4}, "late"])
    assert len(list(itertools.islice(pairs, 5000))) == 5000
    with pytest.raises(sayso.DataError, match="row 5001"):
        next(pairs)
    with pytest.raises(sayso.DataError, match="one row"):
        sayso.parse_stream(model, {"text": "pay my bill"})


@pytest.mark.parametrize("source", [InlineSource, ThreadedSource])
def test_reading_stays_a_bounded_way_ahead(model, source):
    read, answered = [], 0
    runner = choose_runner(model, lambda _, rows: time.sleep(0.02))
    with closing(answers(source(endless(["hello"], read)), runner)) as batches:
        while answered < 40_000:
            rows, _ = next(batches)
            assert rows[0].id == str(answered)
            answered += len(rows)
            assert read[0] - answered <= 4 * runners.FULL_BATCH + 1


def test_each_live_row_is_answered_before_the_next_comes(model):
    turns = queue.SimpleQueue()
    batches = answers(
        ThreadedSource(iter(turns.get, None)), choose_runner(model, sayso.Model.parse_many)
    )
    for text in ["pay my bill", "top up"] * 50:
        turns.put(sayso.Utterance(text))
        assert list(next(batches)[1]) == [model.parse(text)]
    turns.put(None)
    assert list(batches) == []


def test_packed_rows_keep_what_a_parse_sees_and_no_label():
    full = {"text": "", "nbest": [{"text": "a", "score": 0.5}], "state": "s", "turn": 0, "id": 7}
    secret = {"intent": "x", "transcript": "b", "card": "4111", "time": "2020-01-02T03:04"}
    for rows in [to_utterance(""), to_utterance(full | secret)], [to_utterance("")]:
        assert unpack_rows(pack_rows(rows)) == [row.observed() for row in rows]


def test_a_long_run_with_slots_moves_to_processes(slot_model, requests, monkeypatch):
    monkeypatch.setenv("SAYSO_THREADS", "2")
    monkeypatch.setattr(runners, "_PATIENCE", 0)
    expected, answered, seen = list(slot_model.parse_many(requests)), 0, set()

    def work(model, rows):
        return os.getpid(), list(model.parse_many(rows[:20]))

    with closing(
        answers(InlineSource(endless(requests, [])), choose_runner(slot_model, work))
    ) as batches:
        for rows, (process, parses) in itertools.islice(batches, 2000):
            assert parses == [expected[(answered + n) % len(requests)] for n in range(20)]
            answered += len(rows)
            seen.add(process)
            if process == os.getpid():
                time.sleep(0.5)
            elif len(seen) == 3:
                break
    assert len(seen) == 3 and os.getpid() in seen
    assert not any(map(psutil.pid_exists, seen - {os.getpid()}))


def test_a_short_run_starts_no_process(slot_model, requests, monkeypatch):
    monkeypatch.setenv("SAYSO_THREADS", "2")
    rows = [sayso.Utterance(text) for text in requests] * 100
    before = set(psutil.Process().children())
    for _ in answers(InlineSource(rows), choose_runner(slot_model, lambda *_: None)):
        assert set(psutil.Process().children()) <= before  # an earlier test's may still end


@pytest.mark.parametrize("explain", [[], ["--explain"]])
def test_the_command_prints_what_the_model_says(run, slot_model, requests, explain):
    slot_model.save("model")
    texts = requests[:30]
    command = "parse", "model", "--file", "-", *explain
    lines = run(*command, stdin="\n".join(texts))[1].splitlines()
    expected = [f"{describe(slot_model.parse(text))}  <- {text!r}" for text in texts]
    assert [line for line in lines if not line.startswith(" ")] == expected
    found = map(json.loads, run(*command, "--json", stdin="\n".join(texts))[1].splitlines())
    assert [row["intent"] for row in found] == slot_model.parse_many(texts).intents
