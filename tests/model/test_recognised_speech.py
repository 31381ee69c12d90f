"""What a model makes of a recogniser's confidence, and of its way of writing."""

import random
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import sayso
from sayso import Concept, Corpus
from sayso.formats import markup, to_corpus
from sayso.model import pipeline_of
from sayso.model.normalisation import normalise
from sayso.model.tagging import training_rows
from sayso.rules import RuleSource

STORED = sorted(Path(__file__).parent.glob("stored/format-1-*.model"))


def heard(model, text, confidence):
    return model.parse({"text": text, "asr_confidence": confidence})


@pytest.mark.parametrize("options", [{}, {"rules": True}, {"rules": True, "classifier": "none"}])
def test_a_low_confidence_lowers_ours_and_a_high_one_changes_nothing(telephone, options):
    options = options | ({"rules": str(telephone.rules)} if options else {})
    model, text = telephone.model(every=4, encoder="none", **options), "i want to pay my bill"
    plain = model.parse(text)
    assert [heard(model, text, c) for c in (None, 1, 0.8)] == [plain] * 3
    parses = [heard(model, text, c) for c in (0.75, 0.5, 0.2, 0.01)]
    assert plain.decision == "accept"
    assert [parse.decision for parse in parses[1:]] == ["confirm", "confirm", "reject"]
    chances = [parse.ranking[0].confidence for parse in (plain, *parses)]
    assert chances == sorted(set(chances), reverse=True)
    assert heard(model, "", 0.3) == model.parse("")
    rows = [{"text": text, "asr_confidence": c} for c in (None, 0.75, 0.5, 0.2, 0.01)]
    assert list(model.parse_many(rows)) == [plain, *parses]


def test_training_rows_show_what_the_confidence_is_worth(telephone, tmp_path):
    dice, rows = random.Random(0), telephone.train.rows
    idle = [replace(row, slots=None, asr_confidence=dice.uniform(0.2, 1)) for row in rows]
    telling = [
        replace(row, text=dice.choice(rows).text) if row.asr_confidence < 0.4 else row
        for row in idle
    ]
    lax, strict = (sayso.train(rows, language="en", encoder="none") for rows in (idle, telling))

    def kept(model):
        """How much of the first intent's chance a low confidence leaves, against a high one."""
        low, high = (heard(model, text, c).ranking[0].confidence for c in (0.25, 0.95))
        return low / high

    text = "i would like to settle my bill"
    default = telephone.model(every=4, encoder="none")
    assert kept(strict) + 0.15 < kept(default) < kept(lax) - 0.15
    strict.save(tmp_path / "a.model")
    assert heard(sayso.load(tmp_path / "a.model"), text, 0.25) == heard(strict, text, 0.25)


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_format_1_reads_digits_as_it_did_even_when_saved_again(path, tmp_path):
    model = sayso.load(path)
    model.save(tmp_path / "a.model")
    for opened in model, sayso.load(tmp_path / "a.model"):
        assert pipeline_of(opened).normalise(["pay 20"]).text("pay 20") == "pay 20"
    assert heard(model, "pay my bill", 0.2).decision != "accept"


# Each value as Whisper writes it, and as bare words. The last is never taught.
VALUES = {
    "en": {
        "count": "3=three|4=four|12=twelve|2=two",
        "date": "June 1st=june first|March 22nd=march twenty second|May 3rd=may third",
        "time": "8 a.m.=eight a m|6:15 p.m.=six fifteen p m|7:30 p.m.=seven thirty p m",
        "price": "$15=fifteen dollars|$9.99=nine dollars ninety nine|$20.50=twenty dollars fifty",
    },
    "fr": {
        "count": "3=trois|4=quatre|12=douze|2=deux",
        "date": "1er juin=premier juin|22 mars=vingt-deux mars|3 mai=trois mai",
        "time": "8h=huit heures|18h15=dix-huit heures quinze|19h30=dix-neuf heures trente",
        "price": "15 €=quinze euros|9,10 €=neuf euros dix|20,50 €=vingt euros cinquante",
    },
}
FRAMES = {
    "en": {
        "I need {count} tickets, on {date} at {time} for {price}.": "book",
        "Book {count} seats for {date}.": "book",
        "Cancel the train at {time}": "cancel",
        "Refund me {price}.": "refund",
    },
    "fr": {
        "Il me faut {count} billets, le {date} à {time} pour {price}.": "book",
        "Réservez {count} places le {date}.": "book",
        "Annulez le train de {time}.": "cancel",
        "Remboursez-moi {price}.": "refund",
    },
}
TYPES = {"count": "number", "date": "date", "time": "time", "price": "amount"}
DIGITS, WORDS = 0, 1


def turn(language, frame, style, pick):
    said = {
        name: pick(ways.split("|")).split("=")[style] for name, ways in VALUES[language].items()
    }
    plain = re.sub("[.,]", "", frame).lower() if style == WORDS else frame
    row = markup.any_markup(plain.format(**{k: f"[{v}]({k})" for k, v in said.items()}))
    return row | {"intent": FRAMES[language][frame], "time": "2026-01-05T09:00"}


def taught(rows, concepts, language="en"):
    corpus = Corpus(to_corpus(rows).rows, language, tuple(concepts))
    return sayso.train(corpus, encoder="none")


@cache
def booking(language, style):
    dice = random.Random(0)
    rows = [
        turn(language, frame, style, lambda values: dice.choice(values[:-1]))
        for frame in [*FRAMES[language]] * 8
    ]
    return taught(rows, [Concept(name, type=type) for name, type in TYPES.items()], language)


@pytest.mark.parametrize("style", [DIGITS, WORDS])
@pytest.mark.parametrize("language", FRAMES)
def test_whispers_writing_gives_the_answer_of_bare_words(language, style, tmp_path):
    booking(language, style).save(tmp_path / "a.model")
    model = sayso.load(tmp_path / "a.model")
    rows = [turn(language, next(iter(FRAMES[language])), s, lambda v: v[-1]) for s in (0, 1)]
    written, bare = model.parse_many(rows)
    assert (written.intent, written.decision) == ("book", bare.decision)
    assert written.ranking == bare.ranking
    price = {"amount": 20.5, "currency": "USD" if language == "en" else "EUR"}
    for parse, row in zip((written, bare), rows, strict=True):
        assert [slot.value for slot in parse.slots] == [2, "2026-05-03", "19:30", price]
        said = [row["text"][s.start : s.end].removeprefix("le ").rstrip(".") for s in parse.slots]
        assert said == [row["text"][s["start"] : s["end"]].rstrip(".") for s in row["slots"]]


def test_hypotheses_are_spelled_too():
    written, bare = booking("en", WORDS).parse_many(
        {"nbest": [f"book {count} seats" for count in counts]}
        for counts in (("4", "14"), ("four", "fourteen"))
    )
    assert written.ranking == bare.ranking
    assert [slot.value for slot in written.slots] == [slot.value for slot in bare.slots] == [4]


def test_digits_keep_their_own_values():
    frame = "order [{}](order) pin [{}](pin) room [{}](room)"
    rows = [markup.any_markup(frame.format(10_001 + n, 1000 + 37 * n, 7 * n)) for n in range(30)]
    concepts = [Concept("order", patterns=(r"\d{5}",)), Concept("pin", type="digits")]
    model = taught([row | {"intent": "track"} for row in rows], concepts)
    slots = model.parse("Order 77123, PIN 1200, room 45.").slots
    assert [slot.value for slot in slots] == ["77123", "1200", "45"]


def test_a_value_in_digits_needs_no_offsets():
    dictionary = pipeline_of(booking("en", WORDS)).dictionary
    rows = to_corpus([{"text": "pay 20.50 now", "slots": [{"name": "sum", "value": "20.50"}]}])
    (row,) = training_rows(rows, normalise(rows, "en"), dictionary)
    assert row.text[row.slots[0].start : row.slots[0].end] == "twenty point five zero"


def test_a_rule_in_words_fires_on_digits():
    rules = RuleSource((("rules.txt", "concept two = option two\nif two -> second\n"),))
    model = sayso.train(rules=rules, language="en")
    assert model.parse("Option 2.") == model.parse("option two")
    assert model.parse("Option 2.").intent == "second"


def test_erasure_finds_numbers_in_either_form():
    rows = [{"text": text, "intent": "pay"} for text in ("pay 4711", "pay now")]
    model = sayso.train(rows, language="en", encoder="none").without_examples(["Pay 4711."])
    assert pipeline_of(model).cascade.ensemble.examples.texts == ["pay now"]


@cache
def paying(kind):
    """Its few rows teach the tagger that a slot is one word long."""
    said = ["5", "12", "two", "nine", "30"]
    rows = [markup.any_markup(f"pay [{n}](sum) now") | {"intent": "pay"} for n in said]
    rows += [{"text": text, "intent": "greet", "slots": []} for text in ("hello there", "hi")]
    concepts = (Concept("sum", type=kind),) if kind else ()
    return sayso.train(Corpus(to_corpus(rows).rows, "en", concepts), encoder="none")


@pytest.mark.parametrize(
    ("kind", "said", "value", "as_said"),
    [
        ("number", "9" * 25, "9" * 25, True),
        ("number", "12345", 12345, False),
        ("number", "2019", 2019, False),
        ("number", "555-123-4567", "555-123-4567", True),
        ("amount", "$12.50", {"amount": 12.5, "currency": "USD"}, False),
        ("amount", "1,234.56", {"amount": 1234.56, "currency": None}, False),
        (None, "12345", "12345", False),
    ],
)
def test_a_number_in_digits_is_one_slot_however_its_words_are_tagged(kind, said, value, as_said):
    [slot] = paying(kind).parse(f"pay {said} now").slots
    assert (slot.value, slot.as_said, slot.start, slot.end) == (value, as_said, 4, 4 + len(said))
