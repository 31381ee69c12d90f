"""Whatever an import accepts, the bot can still retrain and export."""

import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from sqlalchemy import update

import sayso
from sayso.bot.creation import add_traffic
from sayso.bot.retraining import retrain
from sayso.bot.store import evidence, tables
from sayso.formats.rows import to_utterance

TYPES = "number ordinal digits code amount year date time datetime duration"
VALUES = "".join(f"{name}: {{type: {name}}}\n" for name in TYPES.split()) + "city: {values: [Lyon]}"
UNSET = ["0001-01-01T00:00:00Z", "0001-01-01T00:00:00.0000000+14:00", "0000-12-31T16:07:02-07:52"]
LAST = ["9999-12-31T23:59:59.9999999", "9999-12-31T23:59:59-12:00"]
PHRASES = [
    *("yesterday", "tomorrow at 8", "last monday", "next year", "in 9000 years", "3 years ago"),
    *("february 29th", "the 31st", "at midnight", "in 2 hours", "last december", "01/01/01"),
    *("9" * 400, "1e999", "4111 1111 1111 1111", "$5.50", "twenty one", "²½٣", "minus zero"),
    *("not Lyon", "pay my bill", "uh", "\0", "\n", "İß", "ﬁ", "😀", "##", "e\u0301", "\u200b", "'"),
]
odd_texts = st.text(st.characters(exclude_categories=()), max_size=6)
texts = st.lists(st.sampled_from(PHRASES) | st.text(max_size=4), max_size=4).map(" ".join)
names = st.sampled_from(["pay", "a+b", "+", "\0", "a\0", "<reject>", "n" * 300, "()", "{x}", "%s"])
numbers = st.sampled_from([0, -1, 10**30, 10**400, 1e308, -1e308, 5e-324]) | st.floats(0, 1)
chances = st.sampled_from([1, 5e-324, 1e-40, 0.5])
values = st.recursive(
    texts | odd_texts | numbers | st.booleans() | st.none(),
    lambda inner: st.dictionaries(
        st.sampled_from(["amount", "currency", ""]), inner | st.just([1])
    ),
    max_leaves=3,
)
zones = st.none() | st.integers(-1439, 1439).map(lambda n: timezone(timedelta(minutes=n)))
edges = st.sampled_from([datetime(2, 1, 1), datetime(9998, 12, 31, 23, 59), datetime(1970, 1, 1)])
times = st.sampled_from(UNSET + LAST) | st.builds(
    lambda time, zone: time.replace(tzinfo=zone).isoformat(), edges | st.datetimes(), zones
)


@st.composite
def rows(draw):
    text = draw(texts)
    ends = st.lists(st.integers(0, len(text) or 1), min_size=2, max_size=2, unique=True)
    spans = st.just({}) | ends.map(lambda pair: {"start": min(pair), "end": max(pair)})
    slot = st.fixed_dictionaries(
        {"name": st.sampled_from([*TYPES.split(), "city"]) | names},
        optional={"value": values, "negated": st.booleans(), "as_said": st.booleans()},
    )
    answer = st.fixed_dictionaries(
        {"proposed": names, "answer": st.sampled_from(["yes", "no"])},
        optional={"probability": chances, "channel": st.just("implicit")},
    )
    optional = {
        "slots": st.lists(st.builds(dict.__or__, slot, spans), max_size=3),
        "feedback": st.lists(answer, max_size=3),
        "nbest": st.lists(st.fixed_dictionaries({"text": texts, "score": numbers}), max_size=3),
        "transcript": texts,
        "state": texts | names | st.just("ask_date"),
        "dialogue": names | numbers,
        "id": names | numbers | odd_texts,
        "turn": st.sampled_from([0, 3, 999_999_999]),
        "asr_confidence": chances | st.just(0),
        "labeller": names,
        "time": times,
    }
    row = draw(st.fixed_dictionaries({"text": st.just(text)}, optional=optional))
    return (
        row | {"intent": draw(names | st.none())} if "slots" in row or draw(st.booleans()) else row
    )


@pytest.fixture
def bot(make_bot):
    made = make_bot(every=8)
    (made.folder / "values.yml").write_text(VALUES)
    yield made
    made.store.close()


def check_retrains(bot):
    version = retrain(bot)
    assert version.status != "failed", version.reason
    for row in evidence.export(bot.store):
        json.dumps(row, allow_nan=False)


@settings(
    derandomize=True,
    deadline=None,
    max_examples=4,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(rows(), min_size=15, max_size=15))
def test_no_imported_row_stops_training(bot, given):
    for row in given:
        with suppress(sayso.DataError):
            add_traffic(bot, [to_utterance(row)])
    check_retrains(bot)


@pytest.mark.parametrize("time", UNSET + LAST)
def test_an_unset_time_is_no_time(time):
    assert to_utterance({"text": "yesterday", "time": time}).time is None


def test_an_unset_time_in_python_is_today(telephone, tmp_path):
    (values := tmp_path / "values.yml").write_text("date: {type: date}")
    model = telephone.fit(every=8, encoder="none", values=values)
    for time in datetime.min, datetime.max.replace(tzinfo=UTC):
        before = datetime.now().date()
        [slot] = model.parse(sayso.Utterance("yesterday", time=time)).slots
        assert slot.value in {str(day - timedelta(1)) for day in (before, datetime.now().date())}


def test_an_unset_time_that_is_already_stored(bot):
    slots = [{"name": "date", "start": 4, "end": 13}]
    add_traffic(bot, [to_utterance({"text": "pay yesterday", "intent": "pay", "slots": slots})])
    with bot.store.writing() as connection:  # as release 0.2.0 kept it
        connection.execute(update(tables.turns).values(time=0, context={"time": UNSET[0]}))
    check_retrains(bot)


def test_scores_whose_sum_overflows(telephone, tmp_path):
    (values := tmp_path / "values.yml").write_text("city: {values: [Lyon]}")
    model = telephone.fit(every=8, encoder="none", values=values)
    nbest = [{"text": text, "score": 1e308} for text in ("to Lyon", "in Lyon")]
    assert [slot.value for slot in model.parse({"nbest": nbest}).slots] == ["Lyon"]


def test_a_row_with_more_slot_names_than_training_takes(bot):
    slots = [{"name": f"slot {number}"} for number in range(1001)]
    add_traffic(bot, [to_utterance({"text": "pay it", "intent": "pay", "slots": slots})])
    check_retrains(bot)


def test_unset_times_over_http(bot, serve):
    retrain(bot)
    client = serve(bot.folder).client
    for time in UNSET + LAST:
        answer = client.post("/parse", json={"text": "pay yesterday or tomorrow", "time": time})
        assert [slot["value"][:2] for slot in answer.json()["slots"]] == ["20", "20"]


def test_a_value_too_large_for_the_store(bot):
    slots = [{"name": "amount", "value": 10**30, "start": 4, "end": 9}]
    add_traffic(bot, [to_utterance({"text": "pay a lot", "intent": "pay", "slots": slots})])
    assert [row["slots"][0]["value"] for row in evidence.export(bot.store)] == [str(10**30)]
