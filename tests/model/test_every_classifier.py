"""What holds of a model whatever its classifier. One that is registered is tested here."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sayso
from sayso.model import inputs, pipeline_of
from sayso.settings import CLASSIFIERS
from sayso.utterance import MAX_TEXT

KINDS = {
    **{name: {"classifier": name} for name in CLASSIFIERS},
    "words": {"encoder": "none"},
    "hybrid": {"encoder": "none", "rules": True},
    "rules": {"classifier": "none", "rules": True},
}
ODD = ["", " ", "?!", "uh um", "👍", "\0", "счёт 付款", "a" * MAX_TEXT, "bill " * 300, "1e999"]


@pytest.fixture(scope="module", params=KINDS)
def options(request, telephone):
    chosen = KINDS[request.param]
    return {"every": 3} | chosen | ({"rules": telephone.rules} if "rules" in chosen else {})


@pytest.fixture(scope="module")
def model(telephone, options):
    return telephone.model(**options)


@pytest.fixture(scope="module")
def texts(telephone):
    return [row.text for row in telephone.test[::2]] + ODD


def test_answers_are_well_formed(model, texts):
    parses = model.parse_many(texts)
    assert parses.intents == [parse.intent for parse in parses]
    assert parses.confidences.tolist() == [parse.confidence for parse in parses]
    assert list(parses[3:9]) == list(parses)[3:9]
    for parse in parses:
        names, chances = [c.intent for c in parse.ranking], [c.confidence for c in parse.ranking]
        assert len(set(names)) == len(names) and set(names) <= set(model.intents)
        assert chances == sorted(chances, reverse=True) and min(chances, default=0) >= 0
        assert (parse.intent is None) == (parse.decision == "reject")
        assert 0 < parse.confidence <= 1
        assert sum(chances) + (parse.intent is None) * parse.confidence <= 1.001
        assert parse.intent is None or (parse.intent, parse.confidence) == parse.ranking[0]


def test_the_same_seed_gives_the_same_bytes_on_any_number_of_threads(
    telephone, options, model, tmp_path, monkeypatch
):
    model.save(tmp_path / "first")
    for threads in "1", "3":
        monkeypatch.setenv("SAYSO_THREADS", threads)
        telephone.fit(**options).save(tmp_path / threads)
        assert (tmp_path / threads).read_bytes() == (tmp_path / "first").read_bytes()


def test_an_answer_is_the_same_alone_in_a_batch_and_reloaded(model, texts, tmp_path, monkeypatch):
    alone = [model.parse(text) for text in texts]
    assert list(model.parse_many(texts)) == alone
    assert list(model.parse_many({"text": text} for text in texts[::-1])) == alone[::-1]
    model.save(tmp_path / "model")
    reloaded = sayso.load(tmp_path / "model")
    assert reloaded.version == model.version
    reloaded.clear_cache()
    monkeypatch.setattr(inputs, "_ROWS_AT_ONCE", 7)
    monkeypatch.setenv("SAYSO_THREADS", "3")
    assert list(reloaded.parse_many(texts)) == alone


def test_threads_can_share_a_model(model, texts):
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(model.parse, texts)) == list(model.parse_many(texts))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(data=st.data())
def test_typing_style_changes_nothing(model, telephone, data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    text = pick(*(row.text for row in telephone.test)) + pick("", " café", " i don't")
    typed = pick("", "Um, ", "... ")
    for word in text.split():
        word = pick(str.lower, str.upper, str.title)(word).replace("'", pick("'", "’", "ʼ", "`"))
        typed += word + pick(" ", "  ", ", ", "! ", "\u00a0", "\n", " uh ", ", hmm... ")
    typed = unicodedata.normalize(pick("NFC", "NFD", "NFKC"), typed)
    # Only the search for further requests and refusals heeds pauses.
    whole = pipeline_of(model).classify([typed, text]).parses
    assert whole[0] == whole[1]


@pytest.mark.parametrize("text", ["", "  \n", "?!...", "uh, um", "xqzv", "sdfkj wpeoi zxmcn"])
def test_silence_and_gibberish_are_rejected(model, text):
    assert model.parse(text).decision == "reject"


def test_context_that_training_never_had_does_no_harm(model):
    text = "i want to pay my bill"
    row = {"text": text, "state": "new", "turn": 7, "nbest": [{"text": text}, {"text": "a bill"}]}
    assert model.parse(row).intent == model.parse(text).intent == "pay_bill"


def test_no_rows_give_no_answers(model):
    parses = model.parse_many([])
    assert (list(parses), parses.intents, len(parses.confidences)) == ([], [], 0)


def test_anything_can_be_explained(model, texts):
    for text in texts[:5] + ODD:
        explanation = model.explain(text)
        assert explanation.parse == model.parse(text)
        assert {"words", "examples"} <= explanation.to_json().keys()
        assert all(line.isprintable() for line in explanation.lines())


@pytest.mark.parametrize(
    "item", [None, 3, b"pay", {"txt": "pay"}, "a" * (MAX_TEXT + 1), "\ud83d"], ids=range(6)
)
def test_a_bad_row_is_refused_alone_and_in_a_batch(model, item):
    with pytest.raises(sayso.DataError):
        model.parse(item)
    with pytest.raises(sayso.DataError, match="row 2"):
        model.parse_many(["pay", item])
