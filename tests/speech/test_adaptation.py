"""From audio rows to models, pairs and the experiment, through the API and the commands."""

import json
from dataclasses import replace

import pytest
import typer
from typer.testing import CliRunner

import sayso
from sayso import DataError, OptionError, Utterance
from sayso.cli.evaluate import evaluate
from sayso.cli.lm import adapt, lm
from sayso.cli.train import train
from sayso.lab.experiments import run
from sayso.speech import Sphinx, build_language_model
from sayso.training.adaptation import Pair, build_pair, compare, scorable
from sayso.training.evidence import as_corpus
from sayso.utterance import Feedback, Hypothesis

QUICK = {"encoder": "none", "language": "en"}
APP = typer.Typer()
for command in train, evaluate, lm, adapt:
    APP.command()(command)


def call(*arguments):
    return CliRunner().invoke(APP, list(map(str, arguments)), catch_exceptions=False)


def turn(text, *answers):
    feedback = tuple(Feedback(*answer.split()) for answer in answers)
    return Utterance(text, nbest=(Hypothesis(text, 1.0),), feedback=feedback, audio="a.wav")


@pytest.fixture(scope="module")
def model(examples):
    return sayso.train(examples, **QUICK)


@pytest.fixture(scope="module")
def deaf(tmp_path_factory):
    """A language model that lacks the words of the line."""
    path = tmp_path_factory.mktemp("deaf") / "deaf.arpa"
    build_language_model(["one two three"], general_words=0).save(path)
    return path


def test_confirmed_rows_are_scored_against_what_was_confirmed():
    rows = [
        turn("a", "pay yes"),
        turn("b", "pay no", "agent yes"),
        replace(turn("c", "pay no"), intent="agent"),
        turn("d", "pay yes", "pay no"),
        turn("e"),
        replace(turn("f", "pay yes"), intent=None),
        replace(turn("g", "pay yes"), audio=None),
    ]
    assert [row.text for row in scorable(rows)] == list("abcf")
    assert [row.intent for row in scorable(rows)] == ["pay", "agent", "agent", None]


def test_audio_rows_are_trained_on_and_scored(voice, arpa, tmp_path):
    file, own = tmp_path / "bot.sayso", ("--language-model", arpa)
    call("train", voice.rows("train.jsonl", [0, 1]), "--out", file, "--encoder", "none", *own)
    result = json.loads(
        call("evaluate", file, voice.rows("test.jsonl", [2]), "--json", *own).stdout
    )
    assert sayso.load(file).parse("i have lost my phone").intent == "lost_phone"
    assert "wer" in json.dumps(result)


def test_the_word_error_rate_is_that_of_the_recogniser_given(voice, model, sphinx, deaf):
    rows = voice.rows("test.jsonl", [2])
    good = sayso.evaluate(model, rows, recogniser=sphinx)
    assert good.wer.value < 15 and good.accuracy.value == 100
    assert sayso.evaluate(model, rows, recogniser=Sphinx(language_model=deaf)).wer.value > 80


def test_audio_rows_are_cross_validated(voice, sphinx):
    result = sayso.cross_validate(voice.rows("all.jsonl", [0, 1]), 2, recogniser=sphinx, **QUICK)
    assert result.counts.rows == 6 and result.wer.value < 15


def test_only_rows_without_text_are_heard_and_only_once(voice):
    audio = str(voice.file("i have lost my phone"))
    silent = Utterance("", audio="gone.wav", asr_confidence=0.0)
    corpus = as_corpus([Utterance("", audio=audio), Utterance("typed", audio=audio), silent], "en")
    assert [row.text for row in corpus] == ["i have lost my phone", "typed", ""]


def test_french_is_never_given_to_the_english_recogniser(telephone_fr):
    rows = [Utterance("", row.intent, transcript=row.text, audio="a") for row in telephone_fr.test]
    with pytest.raises(OptionError, match="only English"):
        sayso.train(rows, encoder="none")


def test_a_pair_learns_from_confirmed_turns_and_is_kept_only_if_no_worse(
    voice, examples, model, deaf, tmp_path
):
    turns = [turn("my zebra is missing", "lost_phone yes"), turn("purple giraffe", "agent no")]
    new = build_pair([*sayso.read(examples), *turns], tmp_path / "new.arpa", **QUICK)
    text = (tmp_path / "new.arpa").read_text()
    assert "my zebra is" in text and "giraffe" not in text
    assert new.model.parse("zebra missing").ranking[0].intent == "lost_phone"
    old, rows = Pair(model, Sphinx(language_model=deaf)), voice.rows("test.jsonl", [2])
    better = compare(old, new, rows)
    assert better.keep and replace(better, current=better.candidate).keep
    assert not replace(better, current=better.candidate, candidate=better.current).keep
    with pytest.raises(DataError, match="cannot be compared"):
        compare(old, new, examples)


def test_adapt_writes_a_pair_unless_it_is_worse(voice, examples, arpa, deaf, tmp_path):
    model = sayso.train(examples, classifier="logistic", error_budget=0.01, seed=3, **QUICK)
    model.save(tmp_path / "bot.sayso")
    held, wrong = voice.rows("test.jsonl", [2]), tmp_path / "wrong.jsonl"
    sayso.write([replace(row, intent=row.intent + "?") for row in sayso.read(examples)], wrong)
    common = ["--model", tmp_path / "bot.sayso", "--test", held]
    common += ["--out", tmp_path / "new", "--language-model"]
    assert call("adapt", wrong, *common, arpa).exit_code == 3
    assert not (tmp_path / "new").exists()
    assert "New pair: IER 0.0%" in call("adapt", examples, *common, deaf).stdout
    assert {path.name for path in (tmp_path / "new").iterdir()} == {"model.sayso", "language.arpa"}
    assert sayso.load(tmp_path / "new/model.sayso").settings == model.settings
    with pytest.raises(DataError, match="also learnt from"):
        call("adapt", held, *common, arpa)


def test_lm_lists_unpronounced_words_and_never_costs_a_data_file(examples, tmp_path):
    (rows := tmp_path / "rows.jsonl").write_text('{"text": "cancel zorblax", "intent": "a"}\n')
    out = ["--language", "en", "--general-words", 0, "--out"]
    for _ in range(2):
        assert call("lm", rows, *out, tmp_path / "a.arpa").stdout == "zorblax\n"
    for _ in range(2):
        call("lm", examples, "--hints", "google", "--out", tmp_path / "hints.json")
    assert (
        "phone" in json.loads((tmp_path / "hints.json").read_text())["speechContexts"][0]["phrases"]
    )
    for arguments in [*out, rows], ["--hints", "twilio", "--out", rows]:
        with pytest.raises(OptionError, match="left alone"):
            call("lm", examples, *arguments)


def test_the_experiment_gives_both_error_rates_for_each_method(voice, tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_THREADS", "1")
    data, test = voice.rows("train.jsonl", [0, 1]), voice.rows("test.jsonl", [2])
    results = run("language-model", data, test=test, out=tmp_path, shots=1, batches=2, **QUICK)
    assert {row["method"] for row in results.rows} == {
        "stock", "first", "retrained", "all", "confirmed", "every batch",
    }  # fmt: skip
    assert all(row["wer"] < 50 and row["ier_low"] <= row["ier"] for row in results.rows)
    assert len(results.plots) == 3
