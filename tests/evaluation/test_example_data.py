"""The shipped examples keep the promises of their README."""

from collections import Counter
from datetime import date
from importlib.resources import files

import pytest
from babel.dates import format_date

from sayso.features.tokens import tokenize
from sayso.formats import read
from sayso.formats.dictionary import read_dictionary

EXAMPLES = files("sayso") / "examples"


def splits(folder):
    return [read(EXAMPLES / folder / f"{name}.jsonl") for name in ("train", "test")]


def words(text, language="fr"):
    return tuple(token.word for token in tokenize(text, language))


def train_slots():
    rows = [row for split in splits("trains") for row in split]
    return [(row, slot, row.text[slot.start : slot.end]) for row in rows for slot in row.slots]


@pytest.mark.parametrize(
    ("folder", "language"), [("telephone/en", "en"), ("telephone/fr", "fr"), ("trains", "fr")]
)
def test_rows_are_marked_and_test_texts_are_new(folder, language):
    train, test = splits(folder)
    assert {row.extra["labelled_by"] for row in (*train, *test)} == {"model"}
    seen, new = ({words(row.text, language) for row in split} for split in (train, test))
    assert seen & new <= {()}  # Fillers alone leave no words.


@pytest.mark.parametrize("split", [0, 1])
def test_both_languages_have_the_same_intents(split):
    english, french = (
        Counter(row.intent for row in splits(f"telephone/{language}")[split])
        for language in ("en", "fr")
    )
    assert english == french
    assert {"pay_bill", "talk_to_agent", "Manage(cancel,line)", None} <= set(english)


def test_listed_values_match_their_spans():
    listed = {
        (slot, words(said)): value
        for concept in read_dictionary(EXAMPLES / "trains" / "values.yml")
        for slot in (concept.name, *concept.slots)
        for value, synonyms in concept.values.items()
        for said in (value, *synonyms)
    }
    for _, slot, said in train_slots():
        if slot.name in ("from", "to", "period", "class"):
            assert listed[slot.name, words(said)] == slot.value


def test_dates_follow_from_the_time_of_the_turn():
    relative = {"aujourd'hui": 0, "demain": 1, "après-demain": 2}
    for row, slot, said in train_slots():
        if slot.name == "date":
            day = date.fromisoformat(slot.value)
            ahead = (day - row.time.date()).days
            if said in relative:
                assert ahead == relative[said]
            elif " " in said:
                assert said.endswith(format_date(day, "MMMM", "fr")) and 0 <= ahead < 365
            else:
                assert said == format_date(day, "EEEE", "fr") and 1 <= ahead <= 7
