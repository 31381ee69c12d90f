from dataclasses import replace

import numpy as np
import pytest

import sayso
from sayso import Corpus
from sayso.features.descriptions import in_first_person
from sayso.model import pipeline_of
from sayso.speech import phrase_hints
from sayso.utterance import Feedback

DESCRIBED = {
    "bookAppointment": "The caller wants a new visit",
    "pay_bill": "",
    "other": "The caller asks about their prescription or medicine",
    "Find(clinic,address)": "",
}
SAID = {
    "can I make an appointment for next week": "bookAppointment",
    "I'd like to settle my invoice": "pay_bill",
    "I've run out of my pills": "other",
    "where is your practice located": "Find(clinic,address)",
}


@pytest.fixture(scope="module")
def first_model():
    return sayso.train([{"intent": k, "description": v} for k, v in DESCRIBED.items()])


@pytest.mark.parametrize(
    ("language", "description", "said"),
    [
        ("en", "The caller wants a new visit", "I want a new visit"),
        ("en", "When a customer has lost their card", "I have lost my card"),
        ("en", "The user asks about their bill", "my bill"),
        ("en", "Opening hours of this branch", "Opening hours of this branch"),
        ("fr", "L'appelant souhaite payer sa facture", "je veux payer ma facture"),
        ("fr", "La cliente a perdu ses clés", "j'ai perdu mes clés"),
        ("de", "Der Anrufer will zahlen", "Der Anrufer will zahlen"),
    ],
)
def test_a_description_is_put_in_the_callers_words(language, description, said):
    assert in_first_person(description, language) == said


def test_names_and_descriptions_propose_and_never_accept(first_model):
    parses = first_model.parse_many([*SAID, "pay bill"])
    assert parses.intents == [*SAID.values(), "pay_bill"]
    assert set(parses.decisions) == {"confirm"}
    assert first_model.parse("the cat sat on the roof all night").decision == "reject"


def test_such_a_model_answers_the_same_once_saved(first_model, tmp_path):
    first_model.save(tmp_path / "a.sayso")
    loaded = sayso.load(tmp_path / "a.sayso")
    assert list(loaded.parse_many([*SAID])) == list(first_model.parse_many([*SAID]))


def test_traffic_with_no_answer_is_no_evidence(telephone):
    names = dict.fromkeys((row.intent for row in telephone.train if row.intent), "")
    traffic = tuple(row.observed() for row in telephone.train[::3])
    model = sayso.train(Corpus(traffic, "en", descriptions=names), encoder="none")
    assert "accept" not in model.parse_many(telephone.test).decisions


def test_a_name_among_many_examples_is_proposed_and_then_learnt(telephone):
    new = max(telephone.model().intents, key=len)
    others = tuple(row for row in telephone.train if row.intent != new)
    corpus = Corpus(others, "en", descriptions={new: ""})
    model = sayso.train(corpus)
    calls = [row.observed() for row in telephone.train if row.intent == new]
    heard = zip(calls, model.parse_many(calls).intents, strict=True)
    yeses = [replace(row, feedback=(Feedback(new, "yes"),)) for row, said in heard if said == new]
    head_start = pipeline_of(model).cascade.ensemble.head_start
    head_start.lift[:] = head_start.nearness[:] = 0
    assert len(yeses) > 2 * model.parse_many(calls).intents.count(new)
    model = sayso.train(corpus)
    taught = sayso.train(replace(corpus, rows=(*others, *yeses)))
    test = [row for row in telephone.test if row.intent == new]
    before, after = model.parse_many(test), taught.parse_many(test)
    assert np.mean(np.array(after.intents) == new) >= np.mean(np.array(before.intents) == new)
    assert (new, "accept") not in zip(before.intents, before.decisions, strict=True)
    assert (new, "accept") in zip(after.intents, after.decisions, strict=True)


def test_select_suggests_described_intents(telephone):
    rows = [row for row in telephone.test if row.intent]
    names = dict.fromkeys((row.intent for row in rows), "")
    corpus = Corpus(tuple(row.observed() for row in rows), "en", descriptions=names)
    choices = sayso.select(corpus, 30)
    right = [rows[choice.place].intent in dict(choice.suggestions) for choice in choices]
    assert np.mean(right) > 3 * 3 / len(names)  # three times chance, on the hardest rows


def test_cross_validation_learns_descriptions_in_every_fold_and_scores_none():
    rows = tuple(sayso.Utterance(text, intent) for text, intent in SAID.items())
    result = sayso.cross_validate(Corpus(rows, "en", descriptions=DESCRIBED), len(SAID))
    assert result.counts.rows == len(SAID)
    assert result.accuracy.value >= 50  # with no description, a lone example is always missed


def test_descriptions_give_hints():
    hints = phrase_hints(Corpus((), descriptions=DESCRIBED), language="en")
    assert {"prescription", "pay bill"} <= set(hints)
    assert not any("caller" in hint for hint in hints)
