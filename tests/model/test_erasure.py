from functools import cache
from pathlib import Path

import pytest

import sayso
from sayso.model import pipeline_of


def trip(city, opening="a ticket to"):
    text = f"{opening} {city}"
    slot = {"name": "to", "start": len(opening) + 1, "end": len(text), "value": city.upper()}
    return {"text": text, "intent": "book", "slots": [slot]}


SECRET = trip("Upper Quixley", "Zebulon Farthing needs a ticket to")
MIXED = trip("Lille Paris")
UNLABELLED = {key: value for key, value in trip("Wombourne").items() if key != "intent"}
ROWS = [
    *(trip(city) for city in ("Lyon", "Paris", "Lille", "Nice")),
    *[SECRET] * 3,
    MIXED,
    UNLABELLED,
    *({"text": text, "intent": "cancel", "slots": []} for text in ("cancel it", "cancel my trip")),
]
OPTIONS = {
    "encoder": {},
    "crf": {"encoder": "none"},
    "hmm": {"encoder": "none", "tagger": "hmm", "history": 2},
}


@cache
def trained(kind):
    return sayso.train(ROWS, language="en", **OPTIONS[kind])


def saved(model, folder):
    model.save(folder / "a.model")
    return (folder / "a.model").read_bytes().lower()


@pytest.mark.parametrize("kind", OPTIONS)
def test_the_saved_file_keeps_no_word_that_only_an_erased_text_had(kind, tmp_path):
    traces = [b"zebulon", b"farthing", b"quixley", b"wombourne", b"lille paris"]
    model = trained(kind)
    before = saved(model, tmp_path)
    assert all(trace in before for trace in traces)
    erased = model.without_examples([f"uh, {SECRET['text']}!", MIXED["text"], UNLABELLED["text"]])
    assert saved(model, tmp_path) == before
    after = saved(erased, tmp_path)
    assert [trace for trace in [*traces, b'"paris","usual to","lille"'] if trace in after] == []
    parse = sayso.load(tmp_path / "a.model").parse("a ticket to Lille")
    assert (parse.intent, [slot.value for slot in parse.slots]) == ("book", ["LILLE"])


def test_an_example_goes_with_its_vector():
    before = pipeline_of(trained("encoder")).cascade.ensemble.examples
    after = pipeline_of(
        trained("encoder").without_examples({SECRET["text"]})
    ).cascade.ensemble.examples
    vectors = dict(zip(before.texts, before.vectors.codes.tolist(), strict=True))
    del vectors[SECRET["text"]]
    assert dict(zip(after.texts, after.vectors.codes.tolist(), strict=True)) == vectors


@pytest.mark.parametrize("kind", OPTIONS)
@pytest.mark.parametrize("texts", [[], [""], ["never said"], ["my ticket to Lyon please"]])
def test_a_model_with_nothing_to_erase_is_itself(kind, texts):
    assert trained(kind).without_examples(texts) is trained(kind)


@pytest.mark.parametrize("kind", OPTIONS)
def test_a_model_still_answers_when_every_example_is_gone(kind, tmp_path):
    empty = trained(kind).without_examples([row["text"] for row in ROWS])
    assert b"ticket" not in saved(empty, tmp_path)
    explanation = sayso.load(tmp_path / "a.model").explain("a ticket to Lyon")
    assert (explanation.parse.ranking[0].intent, explanation.examples) == ("book", ())
    assert empty.without_examples(["cancel it"]) is empty


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("stored/*.model")), ids=lambda p: p.stem
)
def test_released_models_can_be_erased_too(path, tmp_path):
    model = sayso.load(path)
    text = max(pipeline_of(model).cascade.ensemble.examples.texts, key=len)
    model.without_examples([text]).save(tmp_path / "a.model")
    assert text not in pipeline_of(sayso.load(tmp_path / "a.model")).cascade.ensemble.examples.texts
