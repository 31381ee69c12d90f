import json
import shutil

import pytest

from sayso import train
from sayso.corpus import Concept
from sayso.errors import DataError, OptionError
from sayso.formats import files, read
from sayso.formats.dictionary import concepts_of_mapping
from sayso.formats.rows import concept_to_row
from sayso.utterance import Slot
from sayso.values import Dictionary


def phrase(*chunks, **keys):
    return {"data": [{"text": c} if isinstance(c, str) else c for c in chunks], **keys}


@pytest.fixture
def agent(save, tmp_path):
    heating = {"text": "heating ", "alias": "bill", "meta": "@kind"}
    two = {"text": "two", "alias": "n", "meta": "@sys.number"}
    content = {
        "agent": {"language": "en", "supportedLanguages": ["fr"]},
        "intents/pay it": {"name": "pay", "contexts": ["billing"]},
        "intents/pay it_usersays_en": [
            phrase({"text": "pay ", "meta": "@sys.ignore"}, heating, two),
            phrase("pay @kind:bill", isTemplate=True),
        ],
        "intents/pay it_usersays_fr": [phrase("payer")],
        "intents/x": {"name": "Default Fallback Intent", "fallbackIntent": True},
        "intents/x_usersays_en": [phrase("nice weather")],
        "intents/y": {"name": "off", "priority": -1},
        "intents/y_usersays_en": [phrase("old")],
        "entities/kind": {"name": "kind", "automatedExpansion": False},
        "entities/kind_entries_en": [{"value": "gas", "synonyms": ["gas", "heating"]}],
        "entities/ref": {"name": "ref", "isRegexp": True},
        "entities/ref_entries_en": [{"value": "[A-Z]{3}", "synonyms": ["[A-Z]{3}"]}],
    }
    for name, value in content.items():
        save(f"export/bot/{name}.json", value)
    return tmp_path / "export" / "bot"


@pytest.mark.parametrize("form", ["folder", "parent", "zip", "zip of parent"])
def test_dialogflow(agent, tmp_path, form):
    path = agent.parent if "parent" in form else agent
    corpus = read(shutil.make_archive(tmp_path / "a", "zip", path) if "zip" in form else path)
    assert [(row.text, row.intent, row.state) for row in corpus] == [
        ("pay heating two", "pay", "billing"),
        ("nice weather", None, None),
    ]
    assert corpus[0].slots == (Slot("bill", "gas", 4, 11), Slot("n", None, 12, 15))
    assert sorted(corpus.concepts, key=lambda concept: concept.name) == [
        Concept("kind", {"gas": ("heating",)}, closed=True, slots=("bill",)),
        Concept("ref", patterns=("[A-Z]{3}",)),
        Concept("sys.number", type="number", slots=("n",)),
    ]
    assert corpus.language == "en"
    for remark in ("left out fr", "template", "switched off"):
        assert any(remark in note for note in corpus.notes)


def test_a_parameter_has_the_entity_that_its_intent_gives_it(agent, save, tmp_path):
    def marked(slot, entity):
        return phrase({"text": "heating", "alias": slot, "meta": entity})

    for name, phrases in {
        "count": [marked("bill", "@sys.number")],
        "ask": [marked("bill", "@sys.any"), marked("kind", "@sys.any")],
    }.items():
        save(f"export/bot/intents/{name}.json", {"name": name})
        save(f"export/bot/intents/{name}_usersays_en.json", phrases)
    corpus = read(agent)
    assert {slot.value for row in corpus if row.intent == "ask" for slot in row.slots} == {None}
    listed = {c.name: concept_to_row(c) for c in corpus.concepts}
    in_file = concepts_of_mapping({row.pop("name"): row for row in listed.values()})
    saved = json.loads(json.dumps(Dictionary(corpus.concepts, "en").state()))
    for dictionary in Dictionary(in_file, "en"), Dictionary.restore(saved):
        assert dictionary.resolve("bill", "heating", intent="pay").value == "gas"
        assert dictionary.resolve("bill", "two", intent="count").value == 2
        assert dictionary.resolve("bill", "two", intent="ask").value == "two"
        assert dictionary.resolve("kind", "heating", intent="ask").value == "heating"


def test_a_value_of_one_intent_is_not_given_in_another(save, tmp_path):
    save("trips/agent.json", {"language": "en"})
    save("trips/entities/port.json", {"name": "port"})
    save("trips/entities/port_entries_en.json", [{"value": "DVR", "synonyms": ["Dover"]}])
    for name, entity, towns in ("ferry", "@port", ["Dover"]), ("bus", "@sys.any", ["Ely", "Rye"]):
        marked = ({"text": town, "alias": "to", "meta": entity} for town in towns)
        phrases = [phrase(f"{lead} {name} to ", to) for to in marked for lead in ("a", "the next")]
        save(f"trips/intents/{name}.json", {"name": name})
        save(f"trips/intents/{name}_usersays_en.json", phrases)
    model = train(read(tmp_path / "trips"), encoder="none")
    for intent, value in ("ferry", "DVR"), ("bus", "Dover"):
        parse = model.parse(f"a {intent} to Dover")
        assert (parse.intent, [slot.value for slot in parse.slots]) == (intent, [value])


def test_dialogflow_languages(agent):
    corpus = read(agent, language="fr-FR")
    assert ([row.text for row in corpus], corpus.language) == (["payer"], "fr")
    with pytest.raises(OptionError, match="en, fr, but no de"):
        read(agent, language="de")


def test_dialogflow_faults(agent, save):
    save("export/bot/intents/x_usersays_en.json", [{"data": 3}])
    with pytest.raises(DataError, match=r"x_usersays_en.json, phrase 1: `data`"):
        read(agent)
    save("export/bot/flows/Start/Start.json", {})
    with pytest.raises(DataError, match="Dialogflow CX"):
        read(agent)


def test_a_zip_is_measured_unpacked(agent, save, tmp_path, monkeypatch):
    save("export/bot/big.json", " " * 200_000)
    monkeypatch.setattr(files, "MAX_BYTES", 100_000)
    with pytest.raises(DataError, match="once unpacked"):
        read(shutil.make_archive(tmp_path / "a", "zip", agent))


def test_snips(save):
    def slot(text, entity, name):
        return {"text": text, "entity": entity, "slot_name": name}

    examples = [
        phrase("pay ", slot("heating", "kind", "bill"), " ", slot("now", "snips/datetime", "when")),
        phrase(slot("water", "kind", "bill")),
    ]
    kind = {"data": [{"value": "gas", "synonyms": ["heating"]}], "automatically_extensible": False}
    dataset = {"language": "en", "intents": {"pay": {"utterances": examples}}}
    corpus = read(save("a.json", dataset | {"entities": {"kind": kind, "snips/datetime": {}}}))
    assert (corpus[0].text, corpus[0].intent, corpus.language) == ("pay heating now", "pay", "en")
    assert corpus[0].slots == (Slot("bill", "gas", 4, 11), Slot("when", None, 12, 15))
    assert corpus.concepts == (
        Concept("kind", {"gas": ("heating",), "water": ()}, closed=True, slots=("bill",)),
        Concept("snips/datetime", type="datetime", slots=("when",)),
    )
