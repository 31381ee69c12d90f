import json
import shutil

import pytest

from benchmarks.__main__ import main
from benchmarks.classifiers import steps
from benchmarks.comparisons import few_shot, intents, matchers, rules, server, slots, templates
from benchmarks.job import Job, PeerOptions
from sayso import Slot, Utterance
from sayso.features.tokens import tokenize


@pytest.fixture
def job(tmp_path, telephone):
    corpus = tmp_path / "telephone"
    corpus.mkdir()
    for name in "train.jsonl", "test.jsonl":
        shutil.copy(telephone.folder / name, corpus)
    job = Job("part", corpus, tmp_path, "en", PeerOptions())
    job.folder.mkdir()
    return job


def test_the_command_runs_a_part_and_writes_the_page_again_without_running(job, tmp_path):
    page = tmp_path / "peers.md"
    places = ["--results", str(tmp_path / "kept"), "--out", str(page)]
    parts = ["--only", "rules", "replies", "--contender", "sayso", "--language", "en"]
    assert main(["peers", str(job.corpus), *parts, *places]) == 0
    written = page.read_text("utf-8")
    assert "| Intent and slots right | 100.0% |" in written
    assert "telephone has no turns after a confirmation prompt" in written
    assert "beside CRFsuite: it was not asked for" in written
    page.unlink()
    assert main(["peers", *places]) == 0
    assert page.read_text("utf-8") == written


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "nowhere is not a folder with a train.* file"),
        (["--rasa", "no-such-python"], "no-such-python is not a program"),
        (["--sample", "0"], "0 is not a whole number above 0"),
        ([], "holds no results yet"),
    ],
)
def test_bad_arguments_are_refused(arguments, message, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["peers", *arguments, "--results", str(tmp_path), "--out", str(tmp_path / "peers.md")])
    assert message in capsys.readouterr().err


def test_a_classifiers_accuracy_is_that_of_its_saved_model(job):
    import joblib

    intents.prepare_rows(job, few_shot.few_rows(job))
    steps.train(job, "scikit_learn", ["words"])
    figures = steps.parse(job, "scikit_learn", ["words"])
    saved = joblib.load(steps.model_folder(job, "scikit_learn", ["words"]) / "pipeline.joblib")
    assert figures["accuracy"] == pytest.approx(100 * saved.score(*job.kept("test")))
    assert 50 < figures["accuracy"] < 100


def test_the_servers_texts_are_all_new(job):
    trained = few_shot.few_rows(job)
    texts = [text.casefold() for text in server.fresh_texts(job, trained)]
    assert len(set(texts)) == len(texts) > 100 * len(job.test)
    assert not {row.text.casefold() for row in trained} & set(texts)
    assert {row.text.casefold() for row in (*job.train, *job.test)} >= set(texts[:200])


def test_hassil_reads_the_generated_templates_as_sayso_does(job):
    pytest.importorskip("hassil")
    rules.prepare(job)
    job.keep("cases", job.kept("cases")[:50])
    assert [matchers.run(job, tool)["right"] for tool in matchers.LOADERS] == [100] * 3


def test_templates_come_from_sentences_whose_values_were_said(job):
    def row(text, value):
        return {"text": text, "intent": "inform", "slots": [{"name": "food", "value": value}]}

    train = [row("I'd like Thai food!", "thai"), row("greek", "greek"), row("any", "dontcare")]
    for name, rows in ("train", train), ("test", [row("id like greek food", "greek")]):
        (job.corpus / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    templates.prepare(job)
    written, lists, _ = job.kept("grammar")
    assert written == [["id like {slot_food} food", "inform"], ["{slot_food}", "inform"]]
    assert lists == {"slot_food": ["greek", "thai"]}
    assert matchers.run(job, "sayso")["right"] == 100


def test_crfsuites_labels_keep_the_spans():
    spans = (Slot("from", None, 5, 12), Slot("to", None, 16, 20), Slot("to", None, 21, 25))
    row = Utterance("from le mans to lyon nice", slots=spans)
    tokens = tokenize(row.text, "en")
    assert slots.labels_of(tokens, spans) == ["O", "B-from", "I-from", "O", "B-to", "B-to"]
    assert slots.slots_of(tokens, slots.labels_of(tokens, spans)) == spans
    assert slots.span_f1([spans[:1]], [row]) == 50
