from collections import Counter

import pytest

import sayso
from sayso.model import inputs, pipeline_of
from sayso.rules import Rules
from sayso.utterance import Utterance

RULES = """language en
concept bill = bill
concept swearing = damn
concept phone = phone
concept parcel = parcel
certain if bill -> complaint
certain if swearing -> reject
if phone -> top_up
if parcel -> track_order
"""


@pytest.fixture(scope="module")
def contrary(telephone, tmp_path_factory):
    """A hybrid whose rules mostly contradict its rows."""
    path = tmp_path_factory.mktemp("rules") / "contrary.txt"
    path.write_text(RULES)
    return telephone.fit(encoder="none", rules=path)


def test_rules_alone_need_no_rows(telephone):
    model = sayso.train(rules=telephone.rules, classifier="none")
    assert model.parse_many(["pay my bill", "nice weather"]).intents == ["pay_bill", None]
    assert pipeline_of(model).encoder is None


def test_a_certain_rule_always_wins(contrary, telephone):
    texts = [row.text for row in telephone.train if "bill" in row.text.split()]
    answers = {(p.intent, p.confidence, p.decision) for p in contrary.parse_many(texts)}
    assert answers == {("complaint", 1, "accept")}
    assert contrary.parse("my damn internet is down").decision == "reject"


def test_other_rules_count_as_far_as_the_rows_bear_them_out(contrary, telephone):
    assert contrary.parse("i lost my phone").intent == "lost_phone"
    plain = telephone.model(encoder="none").parse("parcel")
    assert contrary.parse("parcel").intent == "track_order"
    assert contrary.parse("parcel").confidence > dict(plain.ranking).get("track_order", 0)


def test_an_explanation_names_concepts_and_rule(contrary):
    explanation = contrary.explain("pay my bill")
    found = explanation.to_json()
    assert found["rule"]["line"] == 6 and found["rule"]["file"].endswith("contrary.txt")
    assert "bill" in found["concepts"][0] and "contrary.txt:6" in "\n".join(explanation.lines())
    assert not explanation.words  # the classifier has no score for an intent that only rules know


def test_concepts_help_the_classifier_when_rows_are_few(telephone):
    plain = telephone.fit(10, encoder="none")
    hybrid = telephone.fit(10, encoder="none", rules=telephone.rules)
    errors = [sayso.evaluate(model, telephone.test).ier.value for model in (plain, hybrid)]
    assert errors[1] < errors[0] * 2 / 3


def test_rules_and_raw_traffic_go_past_the_rules(telephone):
    alone = sayso.train(rules=telephone.rules, classifier="none")
    taught = sayso.train([row.text for row in telephone.train], rules=telephone.rules)
    missed = [row for row in telephone.test if row.intent and not alone.parse(row).intent]
    right = sum(taught.parse(row).intent == row.intent for row in missed)
    assert right >= len(missed) / 2 > 0


def test_rules_teach_from_the_transcript(telephone):
    heard = {"play my pill": "pay my bill", "route her town": "the router is down"}
    rows = [Utterance(text, transcript=said) for text, said in heard.items()] * 10
    model = sayso.train(rows, rules=telephone.rules, encoder="none")
    assert model.parse_many(list(heard)).intents == ["pay_bill", "internet_fault"]


def test_rules_in_words_teach_from_rows_in_digits(tmp_path):
    path = tmp_path / "rules.txt"
    path.write_text("concept two = two\nconcept ten = ten\nif two -> couple\nif ten -> group")
    rows = ["2 seats by the window", "10 seats on the coach"] * 10
    model = sayso.train(rows, rules=path, language="en", encoder="none")
    assert model.parse_many(["by the window", "on the coach"]).intents == ["couple", "group"]


def test_training_reads_each_text_once(telephone, monkeypatch):
    times, read = Counter(), Rules.read

    def counted(rules, *given):
        times[given] += 1
        return read(rules, *given)

    monkeypatch.setattr(Rules, "read", counted)
    rows = [*telephone.train[::5], *(row.observed() for row in telephone.train[1::2])]
    sayso.train(rows, rules=telephone.rules, encoder="none")
    assert len(times) > 300 and set(times.values()) == {1}


@pytest.mark.parametrize("classifier", ["none", "default"])
def test_composed_intents_keep_their_names_across_parts(
    classifier, telephone, tmp_path, monkeypatch
):
    path = tmp_path / "rules.txt"
    concepts = "".join(f"concept {name} = {name}\n" for name in ("red", "blue", "green"))
    path.write_text(f"{concepts}certain if red or blue or green -> Paint([red], [blue], [green])")
    model = telephone.fit(5, encoder="none", classifier=classifier, rules=path)
    texts = ["red", "pay my bill", "blue", "green", "blue", "", "red"]
    monkeypatch.setattr(inputs, "_ROWS_AT_ONCE", 2)
    parses = model.parse_many(texts)
    assert list(parses) == [model.parse(text) for text in texts]
    assert parses.intents[2:5] == ["Paint(blue)", "Paint(green)", "Paint(blue)"]
