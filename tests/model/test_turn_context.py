from concurrent.futures import ThreadPoolExecutor

import pytest

import sayso
from sayso.formats import to_row, to_utterance

NOW = "2027-03-10T14:20:00"
DOCTORS = {"doctor": ["Dr. Sarah Patel", "Dr Kowalski", "Dr. White"]}
TIMES = {"time": ["07:00", "10:30", "13:00"]}
FRIDAY, LATER, MONDAY = "2027-03-19T10:30:00", "2027-03-19T15:00:00", "2027-03-22T10:30:00"
WHEN = {"when": [FRIDAY, LATER, MONDAY]}
WORDED = {"when": ["Friday at 2 pm", "Friday at 10:30 am", "Monday at 9 am"]}
CARDS = {"card": {"c17": ["visa", "blue card"], "c4": ["mastercard"]}}


@pytest.fixture(scope="module")
def model(telephone):
    return telephone.model(every=2, encoder="none")


def test_what_means_another_intent_is_never_accepted_as_an_allowed_one(model, telephone):
    allowed = model.intents[::2]
    free = model.parse_many([row.text for row in telephone.test])
    kept = model.parse_many([{"text": r.text, "allowed_intents": allowed} for r in telephone.test])
    gained = 0
    for before, after in zip(free, kept, strict=True):
        assert {after.intent, *dict(after.ranking), *(r.intent for r in after.also)} <= {
            None,
            *allowed,
        }
        assert after.confidence + sum(chance for _, chance in after.ranking[1:]) <= 1.001
        if before.also:
            continue
        if before.intent in allowed or before.intent is None:
            assert (after.intent, after.decision) == (before.intent, before.decision)
        else:
            assert after.decision == "reject" or before.confidence < 0.8
            assert after.decision != "accept"
            gained += after.decision == "confirm"
    assert gained


def test_with_nothing_allowed_only_the_act_is_left(model):
    parse = model.parse("yes I want to pay my bill", allowed_intents=[])
    assert (parse.intent, parse.ranking, parse.act) == (None, (), "yes")


@pytest.mark.parametrize(
    ("offered", "text", "values"),
    [
        (DOCTORS, "the second one", ["Dr Kowalski"]),
        (DOCTORS, "I'll take the last one please", ["Dr. White"]),
        (DOCTORS, "the second to last", ["Dr Kowalski"]),
        (DOCTORS, "number one", ["Dr. Sarah Patel"]),
        (DOCTORS, "not the first one, the third", ["Dr. White"]),
        (DOCTORS, "the first one no sorry the second one", ["Dr Kowalski"]),
        (DOCTORS, "Patel", ["Dr. Sarah Patel"]),
        (DOCTORS, "doctor kowalsky if possible", ["Dr Kowalski"]),
        (DOCTORS, "I want to see doctor White soon", ["Dr. White"]),
        (DOCTORS, "I usually see Kowalski", ["Dr Kowalski"]),
        (DOCTORS, "not White, Kowalski", ["Dr Kowalski"]),
        (DOCTORS, "the second would be best for my daughter", ["Dr Kowalski"]),
        (DOCTORS, "that's the first I've heard of it", []),
        (DOCTORS, "my card is white", []),
        (DOCTORS, "doctor Sarah Jones", []),
        (DOCTORS, "one second", []),
        (DOCTORS, "the fifth one", []),
        (DOCTORS, "first I have a question", []),
        (TIMES, "the ten thirty one", ["10:30"]),
        (TIMES, "the earliest", ["07:00"]),
        (TIMES, "the middle one", ["10:30"]),
        (TIMES, "seven", ["07:00"]),
        (TIMES, "seven pm", []),
        (TIMES, "that one", []),
        (TIMES, "the afternoon one", ["13:00"]),
        (TIMES, "the morning one", []),
        (TIMES, "the last one in the morning", ["10:30"]),
        (TIMES, "good afternoon", []),
        (TIMES, "the first one is too early so the second", ["10:30"]),
        (TIMES, "the latest I can do is 10:30", ["10:30"]),
        (WORDED, "ten thirty", ["Friday at 10:30 am"]),
        (WORDED, "the Monday one", ["Monday at 9 am"]),
        (WORDED, "Friday afternoon", ["Friday at 2 pm"]),
        (WORDED, "the earliest on Friday", ["Friday at 10:30 am"]),
        ({"date": ["2027-03-15", "2027-03-22", "2027-03-23"]}, "the later Monday", ["2027-03-22"]),
        (WHEN, "the Monday one", [MONDAY]),
        (WHEN, "Friday at 3 pm", [LATER]),
        (WHEN, "the last one on Friday", [LATER]),
        (WHEN, "Friday", []),
        (WHEN, "Monday at eleven", []),
        (WHEN, "Monday after lunch", []),
        (CARDS, "put it on the blue card", ["c17"]),
        ({"seats": [4, 2]}, "the last one", [2]),
    ],
)
def test_a_caller_picks_a_value(model, offered, text, values):
    (name,) = offered
    parse = model.parse(text, state=f"request({name})", time=NOW, caller_values=offered)
    listed = [slot for slot in parse.slots if slot.value in list(offered[name])]
    assert [slot.value for slot in listed if not slot.negated] == values
    assert parse.act == "answer" or not values


@pytest.mark.parametrize(
    ("offered", "text", "value"),
    [
        (TIMES, "at eleven", "11:00"),
        (TIMES, "the morning one", None),
        (TIMES, "either one", None),
        (DOCTORS, "doctor Smith", None),
        ({"doctor": ["Dr Sarah Patel", "Dr Raj Patel"]}, "Patel", None),
    ],
)
def test_a_value_that_was_not_offered_is_an_answer_only_if_it_was_read(offered, text, value):
    rows = [{"text": "book", "intent": "book"}, {"text": "pay", "intent": "pay"}]
    model = sayso.train(rows, language="en", encoder="none", values={"time": {"type": "time"}})
    parse = model.parse(text, state=f"request({next(iter(offered))})", caller_values=offered)
    assert [slot.value for slot in parse.slots if not slot.as_said] == [value] * bool(value)
    assert (parse.act == "answer") == bool(value)


def test_a_place_counts_only_in_the_list_that_is_meant(model):
    def values(text, state=None):
        slots = model.parse(text, state=state, caller_values=DOCTORS | TIMES).slots
        return [slot.value for slot in slots]

    assert values("the second one") == []
    assert values("the second one", "request(time)") == ["10:30"]
    assert values("the second doctor") == ["Dr Kowalski"]


def test_no_caller_gets_the_values_of_another(model):
    def values(number):
        offered = {"plan": {f"p{number}": ["my usual"]}} if number % 3 else None
        return [slot.value for slot in model.parse("my usual", caller_values=offered).slots]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(values, range(60))) == [[f"p{n}"] * bool(n % 3) for n in range(60)]


def test_the_keys_survive_being_written():
    row = {"text": "", "allowed_intents": [], "caller_values": DOCTORS | CARDS}
    assert to_row(to_utterance(row)) == row


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"allowed_intents": "pay"}, "must be a list"),
        ({"allowed_intents": ["lost_phon"]}, "Did you mean lost_phone"),
        ({"caller_values": ["a"]}, "must be an object"),
        ({"caller_values": {"a": "bc"}}, r"caller_values\.a.*must be a list"),
        ({"caller_values": {"a": [None]}}, "strings or numbers"),
        ({"caller_values": {"a": ["b", "b"]}}, "twice"),
        ({"caller_values": {"a": ["b" * 201]}}, "200 characters"),
        ({"caller_values": {"a": list(range(1000))}}, "over 1,000"),
    ],
)
def test_a_slip_is_named(model, keys, message):
    with pytest.raises(sayso.DataError, match=message):
        model.parse({"text": "hello", **keys})
