"""What holds for every tagger."""

import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.corpus import Concept
from sayso.errors import DataError
from sayso.slots import SlotFiller
from sayso.utterance import Slot, Utterance
from sayso.values import Dictionary

CITIES = ["Paris", "Lyon", "Nice", "Le Mans", "Lille", "Brest", "Saint Malo", "Marseille"]
DICTIONARY = Dictionary(
    [
        Concept("city", dict.fromkeys(CITIES, ()), closed=True, slots=("from", "to", "place")),
        Concept("count", type="number"),
        Concept("extra", {"bicycle": ("bike",)}),
    ],
    "en",
)
EMPTY = Dictionary([], "en")
CASES = [
    ("a ticket from Lyon to Marseille", "book", None, ["from=Lyon", "to=Marseille"]),
    ("Uh, to SAINT-MALO… from le mans!", "book", None, ["to=Saint Malo", "from=Le Mans"]),
    ("twenty two seats to Nice", "book", None, ["count=22", "to=Nice"]),
    ("a ticket from Lyon to Atlantis please", "book", None, ["from=Lyon"]),
    ("a ticket to Marseile please", "book", None, ["to=Marseille"]),
    ("to Lyon, not from Paris", "book", None, ["to=Lyon", "-from=Paris"]),
    ("two seats to Nice with a bike", "book", None, ["count=2", "to=Nice", "extra=bicycle"]),
    ("what is the weather in Lille", "weather", None, ["place=Lille"]),
    ("a ticket from Lyon to Nice please", "greet", None, ["from=Lyon", "to=Nice"]),
    ("a ticket from Lyon to Nice please", "never seen", None, ["from=Lyon", "to=Nice"]),
    ("Lyon", "book", "request(to)", ["to=Lyon"]),
    ("Lyon", None, "confirm(to)+request(from)", ["from=Lyon"]),
    ("no, Lyon please", "book", "request(count,from)", ["from=Lyon"]),
    ("not Lyon", "book", "request(from)", ["-from=Lyon"]),
    ("from Lyon", "book", "request(to)", ["from=Lyon"]),
    ("five", "book", "request(count)", ["count=5"]),
    ("Atlantis", "book", "request(to)", []),
    ("i do not know", None, "request(to)", []),
    ("hello how are you", "greet", None, []),
    ("", None, "request(to)", []),
    ("?!", "book", None, []),
]
ROWS = [Utterance(text, state=state) for text, _, state, _ in CASES]
INTENTS = [intent for _, intent, _, _ in CASES]


@pytest.fixture(scope="module", params=["linear", "network", "hmm"])
def options(request, encoder):
    return {
        "encoder": encoder if request.param == "network" else None,
        "tagger": "hmm" if request.param == "hmm" else "crf",
    }


@pytest.fixture(scope="module")
def filler(trips, options):
    return SlotFiller.fit(trips, DICTIONARY, **options)


def shown(slots):
    return [f"{'-' * slot.negated}{slot.name}={slot.value}" for slot in slots]


@pytest.mark.parametrize(("text", "intent", "state", "expected"), CASES)
def test_slots(filler, text, intent, state, expected):
    assert shown(filler.fill([Utterance(text, state=state)], [intent])[0]) == expected


def test_offsets_point_into_the_callers_text(filler):
    text = "🚆  Uh, to SAINT-MALO… from le  mans!"
    [slots] = filler.fill([Utterance(text)], ["book"])
    assert [text[slot.start : slot.end] for slot in slots] == ["SAINT-MALO", "le  mans"]


def test_the_intent_decides_between_slots(filler):
    found = filler.fill([Utterance("Marseille")] * 2, ["weather", "book"])
    assert [slots[0].name == "place" for slots in found] == [True, False]


def test_same_answers_alone_in_bulk_and_reloaded(filler, options):
    arrays = []

    def put(array):
        arrays.append(array.copy())
        return {"array": len(arrays) - 1}

    saved = json.dumps(filler.state(), default=put, sort_keys=True)
    state = json.loads(saved, object_hook=lambda d: arrays[d["array"]] if "array" in d else d)
    reloaded = SlotFiller.restore(state, DICTIONARY, options["encoder"])
    alone = [filler.fill([row], [intent])[0] for row, intent in zip(ROWS, INTENTS, strict=True)]
    assert filler.fill(ROWS * 30, INTENTS * 30) == alone * 30
    assert reloaded.fill(ROWS, INTENTS) == alone
    assert filler.fill([], []) == []


def test_a_seed_repeats_a_run_and_unlabelled_rows_change_nothing(filler, trips, options):
    unlabelled = [Utterance("a ticket from Lyon to Nice please", "book")] * 20
    again = SlotFiller.fit([*trips, *unlabelled], DICTIONARY, **options)
    assert again.fill(ROWS, INTENTS) == filler.fill(ROWS, INTENTS)


WORDS = [*CITIES, "from", "to", "not", "two", "twenty", "seats", "bike", ",", "é", "’", "zzz"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=10), st.booleans())
def test_spans_are_ordered_apart_and_listed(filler, words, asked):
    text = " ".join(words)
    [slots] = filler.fill([Utterance(text, state="request(to)" if asked else None)], ["book"])
    assert all(0 <= s.start < s.end <= len(text) and 0 <= s.confidence <= 1 for s in slots)
    assert all(one.end <= other.start for one, other in pairwise(slots))
    assert all(s.value in CITIES for s in slots if s.name in ("from", "to", "place"))


def test_a_text_of_several_pages(filler):
    [slots] = filler.fill([Utterance("a ticket from Lyon to Nice please. " * 500)], ["book"])
    assert shown(slots) == ["from=Lyon", "to=Nice"] * 500


def test_one_row_without_an_intent_is_enough(row, options):
    filler = SlotFiller.fit([row("fly to [Oslo](to)")], EMPTY, **options)
    assert shown(filler.fill([Utterance("fly to Oslo")], [None])[0]) == ["to=Oslo"]


@pytest.mark.parametrize(
    ("text", "state", "expected"),
    [
        ("Lille", "request(from)", ["from=Lille"]),
        ("Lille", "request(to)", ["to=Lille"]),
        ("Quimper please", "request(to)", ["to=Quimper"]),
        ("two", "request(count)", ["count=two"]),
        ("hello", "request(to)", []),
    ],
)
def test_bare_answers_need_no_dictionary(trips, text, state, expected):
    filler = SlotFiller.fit(trips, EMPTY, encoder=None, tagger="hmm")
    assert shown(filler.fill([Utterance(text, state=state)], ["book"])[0]) == expected


def test_a_correction_denies_the_first_value(trips):
    filler = SlotFiller.fit(trips, DICTIONARY, encoder=None)
    rows = [Utterance("not to Paris, to Lyon"), Utterance("a ticket to Paris, no, to Lyon")]
    assert list(map(shown, filler.fill(rows, ["book"] * 2))) == [["-to=Paris", "to=Lyon"]] * 2


def test_the_dictionary_alone_finds_values():
    filler = SlotFiller.fit([Utterance("hello", "greet", ())], DICTIONARY, encoder=None)
    rows = [
        Utterance("two seats, without a bike, to Lyon"),
        Utterance("to Lyon", state="request(to)"),
    ]
    first, second = filler.fill(rows, ["greet", None])
    assert shown(first) == ["count=2", "-extra=bicycle", "city=Lyon"]
    assert shown(second) == ["to=Lyon"]


def test_values_in_rows_normalise_but_dates_do_not_stick(row):
    rows = [row("to [the big apple](to=NYC) on [saint glinglin](day=2020-01-01)")] * 3
    filler = SlotFiller.fit(rows, Dictionary([Concept("day", type="date")], "en"), encoder=None)
    [(to, day)] = filler.fill([Utterance("to The Big Apple on saint glinglin")], [None])
    assert (to.value, to.as_said, day.value, day.as_said) == ("NYC", False, "saint glinglin", True)


def test_spans_keep_the_dots_that_the_rows_keep(row):
    rows = [row("news from [b. b. c.](source) now"), row("news from [reuters](source).")] * 3
    filler = SlotFiller.fit(rows, EMPTY, encoder=None)
    found = filler.fill([replace(row, slots=None) for row in rows[:2]], [None] * 2)
    assert list(map(shown, found)) == [["source=b. b. c."], ["source=reuters"]]


@pytest.mark.parametrize("spans", [[(0, 99)], [(4, 2)]])
def test_bad_spans_are_refused_with_the_row(spans):
    slots = tuple(Slot("to", None, *span) for span in spans)
    with pytest.raises(DataError, match=r"calls\.csv:3"):
        SlotFiller.fit(
            [Utterance("to Lyon", slots=slots, place="calls.csv:3")], EMPTY, encoder=None
        )


def test_confidence_follows_the_chance_of_being_right(row, options):
    random = np.random.default_rng(0)
    shares = {"via": 0.7, "to": 1.0}
    rows = [
        row(f"{cue} [{city}]({'a' if random.random() < share else 'b'}) w{random.integers(40)}")
        for cue, share in shares.items()
        for city in CITIES[:3] * 100
    ]
    filler = SlotFiller.fit(rows, EMPTY, **options)
    for cue, share in shares.items():
        tests = [Utterance(f"{cue} {city} w{n}") for city in CITIES[:3] for n in range(40)]
        found = [slot.confidence for [slot] in filler.fill(tests, [None] * len(tests))]
        assert np.mean(found) == pytest.approx(share, abs=0.1)


RESTAURANT = [
    Concept("city", {"Leeds": (), "San Francisco": (), "York": ()}, True, slots=("from", "to")),
    Concept("people", type="number"),
    Concept("time", type="time"),
]


@pytest.mark.parametrize(
    ("language", "text", "state", "expected"),
    [
        ("en", "for two at eight", None, ["people=2", "time=08:00"]),
        ("en", "the other one", None, []),
        ("en", "a table for one", None, ["people=1"]),
        ("en", "eight", "request(time)", ["time=08:00"]),
        ("en", "eight", "request(people)", ["people=8"]),
        ("en", "leads please", "request(to)", ["to=Leeds"]),
        ("en", "hello", "request(to)", []),
        ("en", "no", "request(to,time)", []),
        ("fr", "je voudrais une table pour deux", None, ["people=2"]),
        ("fr", "pour une personne", None, ["people=1"]),
        ("fr", "une", "request(people)", ["people=1"]),
    ],
)
def test_a_bot_with_no_labelled_slot(language, text, state, expected):
    filler = SlotFiller.fit([], Dictionary(RESTAURANT, language), encoder=None)
    assert filler.learnt_names == set()
    assert shown(filler.fill([Utterance(text, state=state)], [None])[0]) == expected


def test_a_few_labelled_rows_lose_nothing_that_the_dictionary_found(row):
    rows = [row("a table for [four](people) please"), row("from [Leeds](from) to [York](to)")]
    filler = SlotFiller.fit(rows, Dictionary(RESTAURANT, "en"), encoder=None)
    assert filler.learnt_names == {"people", "from", "to"}
    near, asked, corrected = filler.fill(
        [
            Utterance("sanfran cisco"),
            Utterance("just the two of us", state="request(people)"),
            Utterance("not Leeds, York", state="request(from)"),
        ],
        [None] * 3,
    )
    assert [slot.value for slot in near] == ["San Francisco"]
    assert (shown(asked), shown(corrected)) == (["people=2"], ["-from=Leeds", "from=York"])
