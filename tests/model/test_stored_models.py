"""Models written by released versions keep their answers. Add files here; never rewrite one."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import sayso

STORED = Path(__file__).parent / "stored"
ANSWERS = json.loads((STORED / "answers.json").read_text("utf-8"))
MENDED = {
    "Je souhaite 2 places de Saint-Quentin à Paris le 14 avril.": [
        *(["tickets", 2, False], ["from", "Saint-Quentin", False]),
        *(["to", "Paris", False], ["date", "2027-04-14", False]),
    ],
    "je change je pars de melun et non de paris": [
        *(["from", "Melun", False], ["from", "Paris", True])
    ],
}
"""The right slots, where a tagger once overruled its dictionary and gave wrong ones."""


@pytest.mark.parametrize("name", ANSWERS)
def test_a_released_model_gives_its_old_answers(name):
    model = sayso.load(STORED / name)
    for case in ANSWERS[name]:
        parse = model.parse(case["row"])
        assert parse.intent == case["intent"]
        # Processors round the encoder's 8-bit sums differently.
        assert parse.confidence == pytest.approx(case["confidence"], abs=0.03)
        expected = MENDED.get(case["row"]["text"], case["slots"])
        assert [[slot.name, slot.value, slot.negated] for slot in parse.slots] == expected


VERSIONS = {
    "format-1-boosting-hmm.model": "b04c83fca09f",
    "format-1-encoder.model": "6f2709b76b8a",
    "format-1-words-crf-rules.model": "b38c5798e40b",
    "format-2-numbers-hearing.model": "422adad562ea",
    "format-2-sketch.model": "80bd144a6307",
    "format-3-masks-descriptions.model": "5109ce939448",
}
"""As the release that wrote each file gave it."""


@pytest.mark.parametrize("name", ANSWERS)
def test_a_released_model_keeps_its_version_and_answers_when_saved_again(name, tmp_path):
    model, rows = sayso.load(STORED / name), [case["row"] for case in ANSWERS[name]]
    model.save(tmp_path / name)
    saved = sayso.load(tmp_path / name)
    assert model.version == saved.version == VERSIONS[name]
    assert list(saved.parse_many(rows)) == list(model.parse_many(rows))
    assert saved.settings == model.settings


WARMED = """
import json, sys
import sayso
from numba.core.dispatcher import Dispatcher

def compiling(kernel, signature):
    sys.exit(f"{kernel} was compiled late, for {signature}")

model = sayso.load(sys.argv[1])
model.warm_up()
Dispatcher.compile, modules = compiling, set(sys.modules)
rows = json.loads(sys.argv[2])
model.parse_many(rows)
for row in rows:
    model.parse(row)
print(*{name.partition(".")[0] for name in sys.modules.keys() - modules})
"""


@pytest.mark.parametrize("name", ANSWERS)
def test_nothing_is_compiled_or_imported_after_warming_up(name):
    heard = {"text": "", "state": "ask", "turn": 2, "nbest": [{"text": "à Lyyon"}, {"text": "2"}]}
    rows = [case["row"] for case in ANSWERS[name]] + ["", "demain à Marseile 👍", heard]
    command = [sys.executable, "-c", WARMED, STORED / name, json.dumps(rows)]
    assert subprocess.check_output(command, text=True).split() == []
