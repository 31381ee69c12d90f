"""A language is one folder. Each run has a process of its own, since tables are found once."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """
import json, sys
from datetime import datetime

import sayso.lang

sayso.lang.__path__ += sys.argv[1:]  # as if its folders lay in lang/

from sayso.dialogue import read_reply
from sayso.features.tokens import tokenize
from sayso.training.off_topic import off_topic_texts
from sayso.values import read_spoken

sayso.train("rows.jsonl", language="eo", values="values.yml", encoder="none").save("model")
model = sayso.load("model")
now = datetime(2027, 3, 10, 9)

def slots(text):
    found = model.parse(sayso.Utterance(text, time=now)).slots
    return [[slot.name, slot.value, slot.negated] for slot in found]

def reply(text):
    try:
        return read_reply(text, "eo")
    except sayso.SaysoError as error:
        return str(error)

print(json.dumps({
    "intent": model.parse("nuu mi volas bileton").intent,
    "words": [token.word for token in tokenize("nuu jes", "eo")],
    "denial": slots("bileton ne al Parizo sed al Romo"),
    "correction": slots("bileton al Parizo pardonu al Romo"),
    "homophone": slots("bileton al Philladelphio"),
    "step": read_spoken("date", "post 3 tagoj", "eo", now),
    "day": slots("bileton por postmorgaŭ"),
    "replies": [reply(text) for text in ("ĝuste dankon", "ne al Romo", "mi ne scias")],
    "off topic": off_topic_texts("eo")[0],
}))
"""
ROWS = {
    "buy": ["mi volas bileton", "unu bileton bonvolu", "aĉeti bileton", "vendu al mi bileton"],
    "cancel": ["nuligu mian vojaĝon", "mi volas nuligi", "nuligu ĉion", "bonvolu nuligi"],
}
EXPECTED = {
    "words": ["jes"],
    "denial": [["city", "Parizo", True], ["city", "Romo", False]],
    "correction": [["city", "Parizo", True], ["city", "Romo", False]],
    "homophone": [["city", "Filadelfio", False]],
    "step": "2027-03-13",
    "day": [["date", "2027-03-12", False]],
    "replies": [["yes", None], ["no", "al Romo"], ["unclear", None]],
    "off topic": "fermu la fenestron",
}


@pytest.fixture
def run(tmp_path):
    rows = ({"text": text, "intent": intent} for intent in ROWS for text in ROWS[intent])
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "values.yml").write_text(
        "city: {closed: true, values: [Parizo, Romo, Filadelfio]}\ndate: {type: date}\n"
    )

    def run(*folders):
        command = [sys.executable, "-c", SCRIPT, *folders]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def test_a_folder_is_all_that_a_language_needs(run):
    assert run(Path(__file__).parent / "toy") == {"intent": "buy", **EXPECTED}


def test_without_its_folder_a_language_has_intents_and_none_of_those_words(run):
    answers = run()
    assert answers["intent"] == "buy"
    assert [key for key in EXPECTED if answers[key] == EXPECTED[key]] == []
    assert "not in 'eo'" in answers["replies"][0]
