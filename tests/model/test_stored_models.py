"""Models written by released versions keep their answers. Add files here; never rewrite one."""

import json
from pathlib import Path

import pytest

import sayso

STORED = Path(__file__).parent / "stored"
ANSWERS = json.loads((STORED / "answers.json").read_text("utf-8"))


@pytest.mark.parametrize("name", ANSWERS)
def test_a_released_model_gives_its_old_answers(name):
    model = sayso.load(STORED / name)
    for case in ANSWERS[name]:
        parse = model.parse(case["row"])
        assert parse.intent == case["intent"]
        # Processors round the encoder's 8-bit sums differently.
        assert parse.confidence == pytest.approx(case["confidence"], abs=0.03)
        assert [[slot.name, slot.value, slot.negated] for slot in parse.slots] == case["slots"]
