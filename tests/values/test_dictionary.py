import json
import random
from datetime import datetime
from operator import attrgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from sayso.corpus import Concept
from sayso.features.tokens import tokenize
from sayso.values import Dictionary, Match, Resolved, one_per_span, patterns
from sayso.values.spellings import Spellings

NOW = datetime(2027, 3, 10, 14, 20)


def listing(names, **synonyms):
    return dict.fromkeys(names.split(", "), ()) | synonyms


ENGLISH = Dictionary(
    [
        Concept(
            "city",
            listing(
                "New York, York, Leeds, Barking, Woking, Ireland, Pittsburgh, St. Louis, Bern, "
                "Marseille, Philadelphia, Kingston, Kinston, Newcastle, Poole, Terminal 2"
            )
            | {"San Francisco": ("sf", "frisco")},
            closed=True,
            slots=("from", "to"),
        ),
        Concept("food", listing("Thai, burger, New York pizza, Kingston, Kinston")),
        Concept("order", patterns=(r"^[A-Z]{2}\d{6}$", r"(?<!-)\d{3}-[A-Z]")),
        Concept("day", {"open": ("any day",)}, type="date"),
        Concept("coach", listing("1, 2"), closed=True, type="ordinal"),
    ],
    "en",
)
FRENCH = Dictionary(
    [
        Concept(
            "city",
            listing("Lyon, Caen, Tours, Sens, Bordeaux, Saint-Étienne, Le Mans, Roissy, Le Croisic")
            | listing("Marseille, Cannes, Reims, Paris Gare de Lyon, Pau, Montpellier"),
            closed=True,
        ),
        Concept("food", listing("pâté, pâte")),
    ],
    "fr",
)


def found(dictionary, text):
    tokens = tokenize(text, dictionary.language)
    return [
        (text[tokens[m.first].start : tokens[m.last - 1].end], m.value, m.exact)
        for m in one_per_span(dictionary.find(text, tokens, NOW))
    ]


@pytest.mark.parametrize(
    ("dictionary", "text", "expected"),
    [
        (
            ENGLISH,
            "from NEW-YORK to sf",
            [("NEW-YORK", "New York", True), ("sf", "San Francisco", True)],
        ),
        (ENGLISH, "to new uh york", [("new uh york", "New York", True)]),
        (ENGLISH, "a new york pizza", [("new york pizza", "New York pizza", True)]),
        (ENGLISH, "to sanfran cisco now", [("sanfran cisco", "San Francisco", False)]),
        (ENGLISH, "to newyork", [("newyork", "New York", False)]),
        (ENGLISH, "to pitsburgh a ticket", [("pitsburgh", "Pittsburgh", False)]),
        (ENGLISH, "filadelfia", [("filadelfia", "Philadelphia", False)]),
        (ENGLISH, "saint louis", [("saint louis", "St. Louis", False)]),
        (ENGLISH, "marseille a ticket", [("marseille", "Marseille", True)]),
        (ENGLISH, "at terminal two", [("terminal two", "Terminal 2", False)]),
        (ENGLISH, "banking leads to working in iceland, a pool, a tie", []),
        (ENGLISH, "terminal 3", []),
        (ENGLISH, "new yolk", []),
        (ENGLISH, "order ab123456.", [("ab123456", "AB123456", True)]),
        (
            ENGLISH,
            "it's a b double one 23 forty five",
            [("a b double one 23 forty five", "AB112345", True)],
        ),
        (ENGLISH, "one two three dash x", [("one two three dash x", "123-X", True)]),
        (ENGLISH, "xab123456 ab1234567", []),
        (
            ENGLISH,
            "any day or tomorrow",
            [("any day", "open", True), ("tomorrow", "2027-03-11", True)],
        ),
        (ENGLISH, "second or ninth", [("second", "2", True)]),
        (ENGLISH, "", []),
        (FRENCH, "à saint etienne", [("saint etienne", "Saint-Étienne", True)]),
        (FRENCH, "paris gare de lion", [("paris gare de lion", "Paris Gare de Lyon", False)]),
        (FRENCH, "pour monpellier", [("monpellier", "Montpellier", False)]),
        (FRENCH, "quand un lion fait un tour sans canne", []),
        (FRENCH, "du pâté", [("pâté", "pâté", True)]),
    ],
)
def test_values_are_found(dictionary, text, expected):
    assert found(dictionary, text) == expected


@pytest.mark.parametrize(
    ("dictionary", "slot", "said", "expected"),
    [
        (ENGLISH, "to", "Frisco", ("San Francisco", False)),
        (ENGLISH, "from", "sanfran cisco", ("San Francisco", False)),
        (ENGLISH, "city", "new castle", ("Newcastle", False)),
        (ENGLISH, "to", "leads", ("Leeds", False)),
        (ENGLISH, "to", "burn", ("Bern", False)),
        (ENGLISH, "to", "to leeds", ("Leeds", False)),
        (ENGLISH, "to", "philadelhpia", ("Philadelphia", False)),
        (ENGLISH, "to", "born", None),
        (ENGLISH, "to", "iceland", None),
        (ENGLISH, "to", "old york", None),
        (ENGLISH, "to", "terminal 4", None),
        (ENGLISH, "to", "kinkston", None),
        (ENGLISH, "to", "", None),
        (ENGLISH, "food", "kinkston", ("kinkston", False)),
        (ENGLISH, "food", "tie", ("Thai", False)),
        (ENGLISH, "food", "burgers", ("burger", False)),
        (ENGLISH, "food", "Sushi", ("Sushi", False)),
        (ENGLISH, "order", "a b one two three four five six", ("AB123456", False)),
        (ENGLISH, "order", "ab 123 456", ("AB123456", False)),
        (ENGLISH, "order", "ab12", ("ab12", True)),
        (ENGLISH, "day", "friday", ("2027-03-12", False, ("week",))),
        (ENGLISH, "day", "any day", ("open", False)),
        (ENGLISH, "day", "soon", ("soon", True)),
        (ENGLISH, "coach", "first", ("1", False)),
        (ENGLISH, "coach", "third", None),
        (ENGLISH, "artist", "Nina Simone", ("Nina Simone", False)),
        (FRENCH, "city", "lion", ("Lyon", False)),
        (FRENCH, "city", "quand", ("Caen", False)),
        (FRENCH, "city", "bord eau", ("Bordeaux", False)),
        (FRENCH, "city", "bordo", ("Bordeaux", False)),
        (FRENCH, "city", "st étienne", ("Saint-Étienne", False)),
        (FRENCH, "city", "canne", ("Cannes", False)),
        (FRENCH, "city", "peau", ("Pau", False)),
        (FRENCH, "city", "croisic", ("Le Croisic", False)),
        (FRENCH, "city", "au mans", ("Le Mans", False)),
        (FRENCH, "city", "poissy", None),
        (FRENCH, "city", "laon", None),
        (FRENCH, "food", "pate", ("pate", True)),
    ],
)
def test_marked_words_are_resolved(dictionary, slot, said, expected):
    assert dictionary.resolve(slot, said, NOW) == (expected and Resolved(*expected))


NAMES = "Lauren, Marc, Stephen, William, Alexandre, Emmanuelle, Lyon, Pittsburgh, Saint Louis"


@pytest.mark.parametrize(
    ("language", "said", "value"),
    [
        ("fr", "laurent", "laurent"),
        ("fr", "Mark", "Mark"),
        ("fr", "alexandra", "alexandra"),
        ("fr", "emmanuel", "emmanuel"),
        ("fr", "lion", "Lyon"),
        ("en", "laurenn", "laurenn"),
        ("en", "Mark", "Mark"),
        ("en", "williams", "williams"),
        ("en", "pitsburgh", "Pittsburgh"),
        ("en", "pitts burgh", "Pittsburgh"),
        ("en", "St Louis", "Saint Louis"),
    ],
)
def test_an_open_list_keeps_an_unlisted_name(language, said, value):
    dictionary = Dictionary([Concept("name", listing(NAMES))], language)
    assert dictionary.resolve("name", said) == Resolved(value)
    assert {match[1] for match in found(dictionary, said)} <= {value}


def test_concepts_overlap_until_one_is_picked():
    text = "new york pizza in kingston"
    matches = ENGLISH.find(text, tokenize(text, "en"))
    assert [(m.concept, m.value) for m in matches] == [
        ("city", "New York"),
        ("food", "New York pizza"),
        ("city", "Kingston"),
        ("food", "Kingston"),
    ]
    assert one_per_span(matches) == [matches[1], matches[2]]


def test_an_exact_match_beats_a_near_miss_of_its_length():
    near, exact = Match("a", "x", 0, 1, False), Match("b", "y", 0, 1, True)
    assert one_per_span([near, exact]) == [exact]


def test_a_dictionary_survives_json():
    restored = Dictionary.restore(json.loads(json.dumps(ENGLISH.state())))
    assert restored.concepts == ENGLISH.concepts
    text = "sanfran cisco tomorrow ab123456"
    assert found(restored, text) == found(ENGLISH, text) != []


@settings(derandomize=True, deadline=None)
@given(st.text("abeiklnorsty 2", max_size=12))
def test_a_closed_list_gives_only_its_own_values(said):
    resolved = ENGLISH.resolve("to", said)
    assert resolved is None or resolved.value in ENGLISH.concept_of("to").values


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("abc", min_size=1, max_size=5), max_size=30), st.text("abc", max_size=6))
def test_the_spelling_index_agrees_with_a_scan(strings, query):
    near = {index for _, index in Spellings(strings).near([query])}
    distances = [OSA.distance(query, string) for string in strings]
    assert {i for i, distance in enumerate(distances) if distance <= 1} <= near
    assert all(distances[index] <= 2 for index in near)


def test_a_slow_pattern_is_skipped_with_a_warning(caplog):
    dictionary = Dictionary([Concept("x", patterns=("(a|aa)+(?<!c)b", "ok"))], "en")
    # Left to run, the first pattern would try some 10^41 ways.
    assert found(dictionary, "a" * 200 + " ok") == [("ok", "ok", True)]
    assert "took too long" in caplog.text


@pytest.mark.parametrize(("slow", "values"), [("symbols", ["AB12"]), ("Pattern._fits", [])])
def test_a_pattern_is_charged_with_its_own_time_alone(slow, values, monkeypatch):
    """A garbage collection while the words are read must not cost the value."""
    dictionary, clock = Dictionary([Concept("x", patterns=(r"[A-Z]{2}\d\d",))], "en"), [0]
    work = attrgetter(slow)(patterns)

    def slowly(*arguments):
        clock[0] += 1
        return work(*arguments)

    monkeypatch.setattr(patterns, "thread_time", lambda: clock[0])
    monkeypatch.setattr(f"sayso.values.patterns.{slow}", slowly)
    assert [value for _, value, _ in found(dictionary, "alpha bravo one two three")] == values


def test_a_query_does_not_scan_a_long_list(steps):
    chance = random.Random(0)
    names = ["".join(chance.choices("bdfglmnprtvaiou", k=12)) for _ in range(100_000)]

    def work(size):
        def query():
            for name in names[:100]:
                slip = name[:5] + "z" + name[6:]
                assert found(dictionary, f"to {slip} please") == [(slip, name, False)]

        dictionary = Dictionary([Concept("x", dict.fromkeys(names[:size], ()), closed=True)], "en")
        assert dictionary.resolve("x", names[0][:-1] + "z") == Resolved(names[0])
        query()
        return steps(query)

    assert work(len(names)) < 2 * work(100)
