import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from num2words import num2words

import sayso
from sayso.corpus import Concept, Corpus
from sayso.masking import Masker, has_mask, with_stand_ins
from sayso.model import pipeline_of
from sayso.speech import phrase_hints
from sayso.utterance import Hypothesis, Slot, Utterance

CARD = "4539 1488 0343 6467"
SECRETS = ("4539", "1488", "thirty nine", "eighty eight", "zebulon")
ROWS = [
    Utterance(f"charge my card {CARD}", "pay", (Slot("card", CARD, 15, 34),)),
    Utterance("mail the bill to zebulon@example.com", "pay", ()),
    *(Utterance(text, "pay", ()) for text in ("pay my bill", "I want to pay", "settle the bill")),
    *(Utterance(text, "agent", ()) for text in ("an agent", "a person please", "get me someone")),
]


def train(rows, **options):
    return sayso.train(rows, **{"language": "en", "encoder": "none"} | options)


def stand_in(text, language="en", **fields):
    (row,) = with_stand_ins([Masker(language).row(Utterance(text, **fields))], language)
    return row


def assert_no_secret(written):
    assert not [secret for secret in SECRETS if secret in written]


@pytest.mark.parametrize("language", ["en", "fr"])
@settings(max_examples=100, derandomize=True, deadline=None)
@given(digits=st.text("0123456789", min_size=5, max_size=30), spoken=st.booleans())
def test_a_stand_in_has_the_shape_and_is_masked_in_its_turn(language, digits, spoken):
    said = " ".join(num2words(int(digit), lang=language) for digit in digits) if spoken else digits
    masked = Masker(language).text(f"ref {said} ok")
    text = stand_in(f"ref {said} ok", language).text
    assert len(text) == len(masked)
    assert not has_mask(text)
    assert re.sub("[# ]+", " ", Masker(language).text(text)) == "ref ok"
    if len(said) > 16 or not spoken:
        assert text[4].isalpha() == (len(said) > 16)


def test_a_stand_in_follows_from_the_mask_alone():
    texts = {stand_in(f"order {number}").text for number in ("48219307", "11112222", "########")}
    assert len(texts) == 1


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("call 415-555-1234", r"call \d{3}-\d{3}-\d{4}"),
        ("ann.lee@acme.org", r"[a-z]{3}\.[a-z]{3}@[a-z]{4}\.[a-z]{3}"),
        ("born 03/05/1984", r"born (0\d|1[0-2])/(0\d|1[0-2])/(19|20)\d\d"),
        ("born on the third of May 1984", r"born on the .*[A-Z][a-z]+.*"),
        ("press # or say order #12", "press # or say order #12"),
    ],
)
def test_shapes(text, shape):
    assert re.fullmatch(shape, stand_in(text).text)


@pytest.mark.parametrize("tagger", ["crf", "hmm"])
def test_a_model_holds_no_secret_and_shows_no_stand_in(tagger, tmp_path):
    model = train(ROWS, tagger=tagger)
    model.save(tmp_path / "model")
    assert_no_secret((tmp_path / "model").read_bytes().decode("latin-1"))
    shown = [example.text for example in model.explain("charge my card").examples]
    assert shown[0] == "charge my card #### #### #### ####"
    other = [Utterance("charge my card 5105 1051 0510 5100", "pay", ROWS[0].slots), *ROWS[1:]]
    assert train(other, tagger=tagger).version == model.version


def test_a_model_that_was_trained_unmasked_explains_with_masks(monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(Masker, "row", lambda self, row: row)
        model = train(ROWS)
    assert "zebulon" in str(pipeline_of(model).cascade.ensemble.examples.texts)
    assert_no_secret(str([example.text for example in model.explain("charge the bill").examples]))


def test_erasure_finds_a_masked_example_by_either_text():
    rows = [*ROWS, Utterance("surely 482", "pay", state="ask_pin")]
    model = train(rows)
    for text, word in (
        (ROWS[0].text, "charge"),
        ("charge my card #### #### #### ####", "charge"),
        (rows[-1].text, "surely"),
    ):
        assert word in str(model.explain(word).examples)
        assert word not in str(model.without_examples([text]).explain(word).examples)
    assert model.without_examples(["nothing of the kind"]) is model


def test_reports_groups_and_hints_hold_no_secret(tmp_path):
    wrong = [Utterance(row.text, "agent", ()) for row in ROWS[:2]]
    evaluation = sayso.evaluate(train(ROWS), [*wrong, *ROWS])
    evaluation.write_report(tmp_path / "report.html")
    for written in (tmp_path / "report.html").read_text(), str(evaluation.to_json()):
        assert "card #### ####" in written
        assert_no_secret(re.sub(r"(?s)<svg.*?</svg>|\.\d+", "", written))
    hints = phrase_hints(ROWS, language="en", service="vosk")
    assert_no_secret(str(hints))
    assert {"charge", "zero", "nine"} <= set(" ".join(hints).split())
    traffic = [Utterance(f"my voucher {CARD} fails")] * 6
    (group,) = sayso.discover(traffic, language="en", encoder="none")
    assert_no_secret(str((group.phrases, group.examples)))
    assert group.rows[0].text == traffic[0].text
    (choice,) = sayso.select([*ROWS, *traffic], 1, language="en", encoder="none")
    assert choice.row.text == traffic[0].text


def test_numbers_that_carry_an_intent_stay():
    frames = ("I need my {}", "send the {} please", "where is the {} form", "no {} came")
    forms = {"income": "1099", "mortgage": "1098"}
    rows = [Utterance(f.format(n), intent) for intent, n in forms.items() for f in frames]
    model = train(rows)
    assert [model.parse(f"my {n}").ranking[0].intent for n in forms.values()] == list(forms)
    assert Masker.of("en", rows).text("a 1099 and a 4821") == "a 1099 and a ####"


@pytest.mark.parametrize(
    "rows",
    [
        [Utterance("it is 4821", "verify")] * 5,
        [Utterance(f"{word} my pin is 4821", "verify") for word in ("so", "yes", "well")],
        [Utterance(f"{word} 4821", "verify", dialogue="a") for word in ("so", "yes", "well")],
        [Utterance(f"{word} 4821", "verify", (Slot("n", 4821),)) for word in ("so", "yes", "well")],
    ],
)
def test_a_repeated_secret_is_still_one(rows):
    assert Masker.of("en", rows).text("4821") == "####"


def test_listed_numbers_stay_and_closed_values_are_learnt():
    form = Concept("form", {"1040": ("ten forty",)}, closed=True)
    masker = Masker.of("en", concepts=[form], rules=[("rules.txt", "concept w = form 8829")])
    for text in "a 1040", "a ten forty", "an 8829":
        assert masker.text(text) == text
    assert masker.text("my pin is 1040") == "my pin is ####"
    rows = (Utterance("send a 1040", "send", (Slot("form", "1040", 7, 11),)), *ROWS)
    (slot,) = train(Corpus(rows, concepts=(form,))).parse("send a 1040").slots
    assert (slot.name, slot.value) == ("form", "1040")


def test_a_label_says_what_a_number_is_and_a_guess_does_not():
    row, year = Utterance("play 1994 hits"), (Slot("year", "1994", 5, 9),)
    assert Masker("en").row(Utterance(row.text, slots=year)).slots == year
    assert Masker("en").row(row, year).text == "play #### hits"


def test_a_named_slot_is_masked_wherever_it_is():
    masker = Masker("en", slots=frozenset({"name"}))
    row = Utterance(
        "I am Ann Lee",
        slots=(Slot("name", "Ann Lee"),),
        nbest=(Hypothesis("I am Anne Leigh"),),
        state="confirm(name=Ann Lee, size=big)",
    )
    assert masker.row(row) == Utterance(
        "I am ███ ███",
        slots=(Slot("name", "███ ███"),),
        nbest=(Hypothesis("I am ████ █████"),),
        state="confirm(name=███ ███, size=big)",
    )
    assert masker.row(Utterance("Ann Lee", state="ask_name")).text == "███ ███"
    assert masker.row(stored := Utterance("it's ███", state="ask_name")) is stored
    assert masker.row(Utterance("yes", state="confirm_name")).text == "yes"


@pytest.mark.parametrize("offsets", [True, False])
def test_rows_that_were_stored_masked_teach_their_slot(offsets):
    frames = ("where is order {}", "track {} please", "{}", "my parcel {} is late")
    slots = [
        Slot("order", "#" * 8, *((f.index("{"), f.index("{") + 8) if offsets else ()))
        for f in frames
    ]
    rows = [Utterance(f.format("#" * 8), "track", (s,)) for f, s in zip(frames, slots, strict=True)]
    model, draw = train([*rows * 10, *ROWS[2:]]), random.Random(0)
    for frame in frames:
        number = str(draw.randrange(10**7, 10**8))
        assert [slot.value for slot in model.parse(frame.format(number)).slots] == [number]
