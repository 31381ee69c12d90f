import json

import pytest

import sayso


@pytest.mark.parametrize("kind", ["slots", "rules alone"])
def test_each_line_holds_its_rows_id_and_parse(kind, run, slot_model, trains, requests):
    alone = sayso.train(rules=trains / "rules.txt", values=trains / "values.yml", classifier="none")
    model = slot_model if kind == "slots" else alone
    model.save("model")
    texts = [*requests, "", "?"]
    ids = [7, 'é "\\\n\u2028x', *map(str, range(2, len(texts)))]
    rows = "".join(json.dumps({"id": i, "text": t}) + "\n" for i, t in zip(ids, texts, strict=True))
    lines = run("parse", "model", "--file", "-", "--json", stdin=rows)[1].splitlines()
    parses = model.parse_many(texts)
    assert any(parses.slots) and parses.decisions == [parse.decision for parse in parses]
    for line, identity, parse in zip(map(json.loads, lines), ids, parses, strict=True):
        assert (line["id"], line["intent"]) == (identity, parse.intent)
        assert (line["decision"], line["confidence"]) == (
            parse.decision,
            round(parse.confidence, 4),
        )
        assert [entry["intent"] for entry in line["ranking"]] == [name for name, _ in parse.ranking]
        assert [slot["value"] for slot in line["slots"]] == [slot.value for slot in parse.slots]
