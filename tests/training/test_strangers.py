"""Traffic that is largely out of scope: a bot knows some of the telephone example's intents."""

import logging
import random
import re
from dataclasses import replace

import pytest

import sayso
from sayso import Feedback, Utterance


@pytest.fixture(scope="module")
def small_bot(telephone):
    """Four examples of each of `known` intents, the other rows as traffic, and the test rows."""

    def make(known):
        names = sorted({row.intent for row in telephone.train if row.intent})
        names = random.Random(0).sample(names, min(known, len(names)))
        rows = random.Random(0).sample(list(telephone.train), len(telephone.train))
        examples = [row for name in names for row in [r for r in rows if r.intent == name][:4]]

        def relabelled(rows):
            return [row if row.intent in names else replace(row, intent=None) for row in rows]

        traffic = relabelled(row for row in rows if row not in examples)
        return examples, traffic, relabelled(telephone.test)

    return make


def train(rows):
    return sayso.train(rows, language="en")


def errors(model, rows):
    found = model.parse_many(rows).intents
    return (
        100 * sum(intent != row.intent for intent, row in zip(found, rows, strict=True)) / len(rows)
    )


def asked(model, rows):
    """Simulated callers answer the first two proposals, and are not asked about rejects."""
    for row, parse in zip(rows, model.parse_many(rows), strict=True):
        answers = []
        for proposed, _ in parse.ranking[:2] if parse.intent else ():
            answers.append(Feedback(proposed, "yes" if proposed == row.intent else "no"))
            if proposed == row.intent:
                break
        yield replace(row.observed(), feedback=tuple(answers))


@pytest.mark.parametrize("known", [4, 10, 100])
def test_traffic_does_no_harm_and_answers_show_its_share_of_strangers(small_bot, known, caplog):
    examples, traffic, test = small_bot(known)
    first = train(examples)
    silent = train(examples + [row.observed() for row in traffic])
    assert errors(silent, test) <= errors(first, test) + 2.5  # five of the 220 rows
    with caplog.at_level(logging.INFO, "sayso"):
        answered = train(examples + list(asked(first, traffic)))
    assert errors(answered, test) <= 0.75 * errors(first, test)
    [share] = re.findall(r"about (\d+)% of the traffic is out of scope", caplog.text)
    truth = 100 * sum(row.intent is None for row in traffic) / len(traffic)
    assert int(share) == pytest.approx(truth, abs=10)


def test_answers_to_the_bots_questions_do_not_become_intents(telephone):
    days = "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"
    examples = list(telephone.train[::5])
    examples += [Utterance(f"book an engineer for {day}", "book_visit") for day in days]
    replies = [form.format(day) for day in days for form in ("{}", "on {}", "{} please", "for {}")]
    turns = [Utterance(text, state="request(date)") for text in replies]
    before, after = (train(rows).parse_many(turns) for rows in (examples, examples + 10 * turns))
    assert sum(map(bool, after.intents)) <= sum(map(bool, before.intents))
    assert "accept" not in [parse.decision for parse in after]


def test_a_sentence_is_accepted_on_several_callers_yeses_and_not_on_one(telephone, tmp_path):
    said, yes = "what about the thing with my line", (Feedback("pay_bill", "yes"),)
    others = list(asked(train(telephone.train[::2]), telephone.train[1::2]))

    def decision(*dialogues):
        turns = [Utterance(said, feedback=yes, dialogue=name) for name in dialogues]
        train([*telephone.train[::2], *others, *turns]).save(tmp_path / "model")
        return sayso.load(tmp_path / "model").parse(f"Uh, {said}?").decision

    assert decision(*["one"] * 500) == "confirm"
    assert decision("one", "two", "three") == "accept"


def test_a_cluster_becomes_a_reject_only_once_it_has_refused_two_intents(telephone):
    forms = "my {} needs watering", "the {} needs watering", "our {} needs watering badly"
    said = [
        form.format(plant) for form in forms for plant in ("rose", "fern", "palm", "ivy", "oak")
    ]
    first = train(telephone.train[::2])
    others = list(asked(first, telephone.train[1::2]))

    def believed_out_of_scope(*refused):
        noes = tuple(Feedback(intent, "no") for intent in refused)
        model = train(
            [*telephone.train[::2], *others, *(Utterance(s, feedback=noes) for s in said)]
        )
        return model.parse_many(said).intents.count(None)

    assert believed_out_of_scope("pay_bill") < len(said)
    assert believed_out_of_scope("pay_bill", "top_up") == len(said)
