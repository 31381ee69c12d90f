import itertools
from dataclasses import replace

import pytest

import sayso
from sayso.model import pipeline_of
from sayso.settings import CLASSIFIERS
from sayso.training import validation
from sayso.utterance import Hypothesis, Slot, Utterance

WORDS = {"encoder": "none", "language": "en"}
OFF_TOPIC = [
    "who won the football match last night",
    "give me a recipe for pancakes",
    "the giraffe is the tallest animal",
    "no darling, put the cat down",
    "what is the capital of peru",
]


def test_quality_in_english(telephone):
    result = sayso.evaluate(telephone.model(), telephone.test)
    assert result.accuracy.value >= 92 and result.reject_recall.value >= 80
    assert result.accepted.value >= 30 and result.accepted_error.value <= 5
    assert result.calibration_error.value <= 12


@pytest.mark.parametrize(
    ("options", "floor"),
    [({"encoder": "none"}, 78), ({"classifier": "logistic"}, 70), ({"classifier": "boosting"}, 55)],
)
def test_quality_on_words_alone(telephone, telephone_fr, options, floor):
    for example in telephone, telephone_fr:
        result = sayso.evaluate(example.model(**options), example.test)
        assert result.accuracy.value >= floor


@pytest.mark.parametrize("every", [1, 5])
def test_off_topic_speech_is_rejected_with_no_reject_to_learn_from(telephone, every):
    model = sayso.train([row for row in telephone.train[::every] if row.intent], language="en")
    assert model.parse_many([*OFF_TOPIC, "xqzv wpeoi"]).intents == [None] * 6
    assert sayso.evaluate(model, telephone.test).ier_deletions.value <= 20


def test_the_encoder_is_skipped_where_words_settle_the_matter(telephone, monkeypatch):
    model, asked = telephone.model(), []
    embed = pipeline_of(model).encoder.embed
    monkeypatch.setattr(
        pipeline_of(model).encoder, "embed", lambda t, code: asked.extend(t) or embed(t, code)
    )
    model.parse_many([row.text for row in telephone.train] + OFF_TOPIC)
    assert set(OFF_TOPIC) <= set(asked) and len(asked) < len(telephone.train)


def test_a_smaller_budget_accepts_less_and_changes_no_intent(telephone):
    models = [
        telephone.model(error_budget=0.005),
        telephone.model(),
        telephone.model(error_budget=0.2),
    ]
    results = [sayso.evaluate(model, telephone.test) for model in models]
    assert results[0].accepted.value < results[1].accepted.value < results[2].accepted.value
    assert results[2].accepted_error.value <= 20
    assert len({tuple(model.parse_many(telephone.test).intents) for model in models}) == 1


def test_an_intent_has_a_budget_of_its_own(telephone):
    loose = telephone.model(error_budget=0.2)
    strict = telephone.fit(error_budget=0.2, intent_budgets={"pay_bill": 0.001})
    pairs = zip(loose.parse_many(telephone.test), strict.parse_many(telephone.test), strict=True)
    changes = {(a.intent, a.decision, b.decision) for a, b in pairs if a != b}
    assert changes == {("pay_bill", "accept", "confirm")}
    with pytest.raises(sayso.OptionError, match="Did you mean pay_bill"):
        telephone.fit(5, encoder="none", intent_budgets={"pay_bil": 0.01})


@pytest.mark.parametrize("classifier", CLASSIFIERS)
@pytest.mark.parametrize(
    ("field", "values"), [("state", ("ask(pay)", "ask(stop)")), ("turn", (0, 9))]
)
def test_state_and_turn_decide_between_like_words_and_may_be_missing(classifier, field, values):
    rows = [
        Utterance(text, intent, dialogue=f"{intent} {n}", **{field: value})
        for intent, value in zip(("pay", "stop"), values, strict=True)
        for n in range(15)
        for text in ("yes please", f"{intent} it")
    ]
    model = sayso.train(rows, classifier=classifier, **WORDS)
    asked = [{"text": "yes please", field: value} for value in values]
    assert model.parse_many([*asked, "pay it", "stop it"]).intents == ["pay", "stop"] * 2
    assert model.parse("yes please").decision != "accept"
    if field == "state":
        assert model.parse("yes please", state=values[1]).intent == "stop"


def test_lower_hypotheses_rescue_a_misheard_turn(telephone):
    model = telephone.model(encoder="none")
    nbest = ("play my pill", 0.4), ("pay my bill", 0.35), ("pay the bill", 0.25)
    row = Utterance("play my pill", nbest=tuple(Hypothesis(*entry) for entry in nbest))
    assert model.parse(row).intent == "pay_bill" != model.parse(row.text).intent
    assert model.parse(replace(row, text="")).ranking[0].intent == "pay_bill"


def test_a_rare_combination_borrows_from_its_parts():
    verbs = {"start": ["enable", "activate", "open"], "stop": ["disable", "cancel", "close"]}
    nouns = {"line": ["line", "number"], "mail": ["voicemail", "mailbox"], "tv": ["tv", "telly"]}

    def right_answers(label):
        rows = [
            Utterance(f"{opening} {said} my {thing}", label(verb, noun))
            for verb, noun in itertools.product(verbs, nouns)
            for opening in ("please", "can you")
            for said, thing in itertools.product(verbs[verb], nouns[noun])
        ]
        rare = [row for row in rows if row.intent == label("stop", "tv")]
        model = sayso.train([row for row in rows if row not in rare[1:]], **WORDS)
        return sum(p.ranking[0].intent == rare[0].intent for p in model.parse_many(rare[1:]))

    by_parts, whole = right_answers("Manage({},{})".format), right_answers("{}_{}".format)
    assert by_parts > whole


@pytest.mark.parametrize(
    "options",
    [{"language": "en"}, *({"classifier": c} | WORDS for c in CLASSIFIERS)],
    ids=["encoder", *CLASSIFIERS],
)
class TestScantData:
    def test_one_intent(self, options, telephone, caplog):
        model = sayso.train([row for row in telephone.train if row.intent == "pay_bill"], **options)
        assert model.parse_many(["pay my bill", "xqzv", ""]).intents == ["pay_bill", None, None]
        assert "only one intent" in caplog.text

    def test_one_row(self, options):
        model = sayso.train([Utterance("pay my bill", "pay")], **options)
        assert model.parse_many(["pay my bill", ""]).intents == ["pay", None]

    def test_one_row_does_not_make_gibberish_acceptable(self, options):
        assert (
            sayso.train([Utterance("pay my bill", "pay")], **options).parse("xqzv").decision
            != "accept"
        )

    def test_one_example_each(self, options, caplog):
        rows = [Utterance("pay my bill", "pay"), Utterance("the router is down", "fault")]
        model = sayso.train(rows, **options)
        assert model.parse_many(rows).intents == ["pay", "fault"]
        assert "single example" in caplog.text

    def test_one_text_under_two_labels(self, options, telephone, caplog):
        twins = [Utterance("The blue form!", "pay_bill"), Utterance("the blue form", "top_up")]
        rows = [row for row in telephone.train if row.intent in ("pay_bill", "top_up", "tv_fault")]
        parse = sayso.train(rows + twins, **options).parse("the blue form")
        assert {intent for intent, _ in parse.ranking[:2]} == {"pay_bill", "top_up"}
        assert parse.decision != "accept" and "more than one label" in caplog.text

    def test_all_texts_empty(self, options):
        rows = [Utterance("", "pay"), Utterance(" ", "stop"), Utterance("?", "stop")]
        assert sayso.train(rows, **options).parse_many(["", "xqzv"]).intents == [None, None]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no rows"),
        ([Utterance("hm what", None)] * 3, "has an intent"),
        (["a", "b"], "has an intent"),
    ],
)
def test_nothing_to_learn_from_is_refused(rows, message):
    with pytest.raises(sayso.DataError, match=message):
        sayso.train(rows, **WORDS)


def test_slots_can_be_learnt_without_intents():
    cities = ["paris", "lyon", "nice", "lille", "brest", "metz"]
    rows = [Utterance(f"go to {c}", slots=(Slot("to", c, 6, 6 + len(c)),)) for c in cities] * 3
    parse = sayso.train(rows, **WORDS).parse("go to lyon")
    assert (parse.intent, [(s.name, s.value) for s in parse.slots]) == (None, [("to", "lyon")])


def test_an_explanation_names_words_and_examples(telephone):
    for model in telephone.model(), telephone.model(encoder="none"):
        explanation = model.explain("Please, I'd like to PAY my zorblat bill")
        assert explanation.words[0].word == "PAY" and explanation.words[0].weight > 0
        assert explanation.unknown_words == ("zorblat",)
        assert explanation.examples[0].intent == "pay_bill"
        assert {example.text for example in explanation.examples} <= {
            r.text for r in telephone.train
        }


@pytest.mark.parametrize("by_dialogue", [False, True])
def test_cross_validation_trains_on_no_held_out_dialogue_or_wording(
    telephone, by_dialogue, monkeypatch
):
    rows = [
        replace(row, text=text, id=f"{n} {text}", dialogue=str(n // 3) if by_dialogue else None)
        for n, row in enumerate(telephone.train[:120:2])
        for text in (row.text, f"Um, {row.text.upper()}!")
    ]
    taught = []

    def train(corpus, **options):
        taught.append({row.id for row in corpus})
        return sayso.train(corpus, **options)

    def group(row):
        return row.dialogue or row.id.split()[0]

    monkeypatch.setattr(validation, "train", train)
    assert sayso.cross_validate(rows, 3, **WORDS).to_json()["counts"]["rows"] == len(rows)
    assert all(sum(row.id not in ids for ids in taught) == 1 for row in rows)
    for ids in taught:
        held = {group(row) for row in rows if row.id not in ids}
        assert held and held.isdisjoint(group(row) for row in rows if row.id in ids)
