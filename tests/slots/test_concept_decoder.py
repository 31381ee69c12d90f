from collections import Counter

import numpy as np
import pytest

from sayso.corpus import Concept
from sayso.errors import OptionError
from sayso.slots import SlotFiller
from sayso.slots.annotation import annotate
from sayso.slots.emissions import PLAIN, Emissions, Observation
from sayso.slots.markers import states_of
from sayso.utterance import Utterance
from sayso.values import Dictionary

FRENCH = Dictionary([], "fr")
FIGURE_4 = (
    "je souhaiterais aller de [Grenoble](dep) à [Clermont-Ferrand](arr) en [première](cl) classe"
)


def written(row, markers):
    [(_, sentence)] = annotate([row], FRENCH)
    return " ".join(
        f"{'!' * s.negated}{'m:' * (s.role == 'marker' and not s.distance)}{s.name or '.'}"
        + (f"{s.distance:+}" if s.distance else "")
        for s in states_of(sentence, markers)
    )


def decoder(rows, dictionary=FRENCH, **options):
    return SlotFiller.fit(rows, dictionary, encoder=None, tagger="hmm", **options)


def triples(filler, text):
    return [(s.negated, s.name, s.value) for s in filler.fill([Utterance(text)], [None])[0]]


@pytest.mark.parametrize(
    ("markup", "markers", "expected"),
    [
        (FIGURE_4, (0, 0), ". . . . dep . arr arr . cl ."),
        (FIGURE_4, (1, 0), ". . . dep-1 dep arr-1 arr arr cl-1 cl ."),
        (FIGURE_4, (2, 0), ". . dep-2 dep-1 dep arr-1 arr arr cl-1 cl ."),
        (FIGURE_4, (2, 1), ". . dep-2 dep-1 dep arr-1 arr arr cl-1 cl cl+1"),
        ("de [Pau](dep) [Dax](arr)", (3, 0), "dep-1 dep arr"),
        ("[Pau](dep) x y z [Dax](arr)", (2, 3), "dep dep+1 arr-2 arr-1 arr"),
        ("et pas [Pau](-arr) merci", (1, 1), ". !arr-1 !arr !arr+1"),
        ("et pas [pour](m:arr) [Pau](-arr)", "manual", ". . !m:arr !arr"),
        ("[deux](n) [places](m:n) merci", "manual", "n m:n ."),
    ],
)
def test_marker_placement(row, markup, markers, expected):
    assert written(row(markup), markers) == expected


def test_state_count_grows_with_the_order_of_markers(row):
    counts = [decoder([row(FIGURE_4)], markers=m).state_count for m in [(0, 0), (1, 0), (2, 1)]]
    assert counts == [7, 10, 12]


@pytest.mark.parametrize("markers", [(1, 0), (2, 1), "manual"])
def test_markers_tell_apart_slots_of_the_same_values(row, markers):
    pairs = [("Pau", "Dax"), ("Dax", "Pau")] * 3
    rows = [row(f"[de](m:dep) [{a}](dep) [à](m:arr) [{b}](arr)") for a, b in pairs]
    rows += [row(f"[à](m:arr) [{a}](arr)") for a, _ in pairs]
    assert triples(decoder(rows, markers=markers), "à Pau") == [(False, "arr", "Pau")]


def test_polarity_is_learnt_in_the_state(row):
    rows = [row(f"{word} [{city}]({sign}ville)") for city in ("Pau", "Dax") * 3
            for word, sign in (("zut", "-"), ("vers", ""))]  # fmt: skip
    found = triples(decoder(rows, markers=(1, 0)), "zut Pau vers Dax")
    assert found == [(True, "ville", "Pau"), (False, "ville", "Dax")]


def test_null_words_are_removed_before_decoding(row):
    pairs = [("Pau", "Dax"), ("Dax", "Pau")] * 3
    rows = [row(f"donc voilà de [{a}](dep) à [{b}](arr)") for a, b in pairs]
    filler = decoder(rows, markers=(1, 0))
    [plain], [padded] = (filler.fill([Utterance(t)], [None])[0] for t in ("à Pau", "à donc Pau"))
    assert (padded.name, padded.start, padded.confidence) == ("arr", 7, plain.confidence)


def test_a_lexical_class_carries_over_to_unseen_members(row):
    lists = {"ville": ["Pau", "Dax", "Agen"], "jour": ["lundi", "mardi", "jeudi"]}
    dictionary = Dictionary([Concept(n, dict.fromkeys(v, ())) for n, v in lists.items()], "fr")
    rows = [
        row(f"pour [{value}]({name})") for name, values in lists.items() for value in values[:2]
    ]
    texts = ["pour Agen", "pour jeudi"]
    with_classes, without = (decoder(rows, dictionary, lexical_classes=on) for on in (True, False))
    assert [triples(with_classes, text)[0][1] for text in texts] == ["ville", "jour"]
    found = without.fill(list(map(Utterance, texts)), [None] * 2)
    assert [slot.confidence for [slot] in found] == pytest.approx([0.5, 0.5], abs=0.05)


def test_word_history_tells_word_orders_apart(row):
    rows = [row("[x a b](one)"), row("[x b a](other)")] * 4
    texts = ["x a b", "x b a"]
    assert [triples(decoder(rows, history=1), text)[0][1] for text in texts] == ["one", "other"]
    assert len({triples(decoder(rows), text)[0][1] for text in texts}) == 1


def test_word_chances_leave_room_for_unseen_words():
    counts = Counter({(Observation("a", PLAIN, ()), 0): 5, (Observation("b", PLAIN, ()), 0): 1})
    counts[Observation("b", PLAIN, ()), 1] = 2
    emissions = Emissions(counts, 2)
    a, b, new = (np.exp(emissions.log_chances(Observation(word, PLAIN, ()))) for word in "abz")
    assert (a + b + new <= 1).all()
    assert a[0] > b[0] > new[0] > 0


@pytest.mark.parametrize("options", [{"markers": "manual"}, {"markers": (-1, 0)}, {"history": 9}])
def test_options_that_cannot_work_are_refused(row, options):
    with pytest.raises(OptionError):
        decoder([row(FIGURE_4)], **options)
