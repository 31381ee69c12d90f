import pytest

import sayso
from sayso.corpus import Corpus
from sayso.errors import OptionError
from sayso.formats import read, write
from sayso.formats.language import settle_language
from sayso.utterance import Utterance

ENGLISH = ["pay my bill", "cancel my line", "talk to an agent", "what is my balance"]
FRENCH = ["payer ma facture", "résilier ma ligne", "un conseiller", "mon solde"]


def corpus(texts, language=None):
    return Corpus(tuple(map(Utterance, texts)), language)


def choose_language(option, corpus):
    settled = settle_language(option, corpus)
    return settled.code, settled.source


@pytest.mark.parametrize("option", ["fr", "FR", "fr-FR", "fr_CA", "fra", "French", "français"])
def test_the_option_comes_first(option):
    assert choose_language(option, corpus(ENGLISH, "en")) == ("fr", "option")


@pytest.mark.parametrize("option", ["xx", "frnch", "", "und"])
def test_unknown_codes_are_refused(option):
    with pytest.raises(OptionError, match="--language"):
        choose_language(option, corpus(ENGLISH))


@pytest.mark.parametrize(
    ("texts", "language"),
    [
        (ENGLISH, "en"),
        (FRENCH, "fr"),
        ([text.upper() for text in FRENCH], "fr"),
        (["oui", "non", "merci", "bonjour"], "fr"),
        (["hi", "bye", "yes", "no"], "en"),
        (["mein konto ist gesperrt", "ich will zahlen"], "de"),
        (["я хочу оплатить счет"], "ru"),
    ],
)
def test_detection_on_a_few_short_rows(texts, language):
    assert choose_language(None, corpus(texts)) == (language, "detected")


def test_french_is_never_silently_english(caplog):
    assert choose_language(None, corpus(ENGLISH, "en-GB")) == ("en", "data")
    assert not caplog.messages
    assert choose_language(None, corpus(FRENCH, "en")) == ("en", "data")
    assert "--language fr" in caplog.messages[0]
    assert choose_language(None, corpus([*ENGLISH, "je veux payer ma facture"]))[0] == "fr"


@pytest.mark.parametrize("texts", [[], ["", "12"]])
def test_no_evidence_is_told(caplog, texts):
    assert choose_language(None, corpus(texts)) == ("en", "detected")
    assert "no language" in caplog.text


@pytest.mark.parametrize(
    ("option", "of_data", "of_rules", "tag"),
    [
        ("en_gb.UTF-8", None, None, "en-GB"),
        (None, "en-GB", None, "en-GB"),
        ("English", "en-GB", None, "en-GB"),
        (None, "en", "en-GB", "en-GB"),
        ("en-US", "en-GB", None, "en-US"),
        ("fr", "en-GB", None, "fr"),
    ],
)
def test_the_region_is_kept(option, of_data, of_rules, tag):
    assert settle_language(option, corpus(ENGLISH, of_data), of_rules).tag == tag


@pytest.mark.parametrize(
    "files",
    [
        {"a.jsonl": '{"text": "hi"}\n{"language": "en_GB"}', "b.jsonl": '{"language": "en"}'},
        {"a.jsonl": '{"locale": "en-GB", "annot_utt": "hi"}'},
        {"config.yml": "language: en-GB", "data/a.yml": "nlu:\n- intent: a\n  examples: [hi]"},
        {
            "agent.json": {"language": "en-gb"},
            "intents/a.json": {"name": "a"},
            "intents/a_usersays_en-gb.json": [{"data": [{"text": "hi"}]}],
        },
    ],
)
def test_readers_and_writers_keep_the_region(save, tmp_path, files):
    for name, content in files.items():
        save(f"data/{name}", content)
    write(read(tmp_path / "data", language="en"), tmp_path / "out.jsonl")
    assert read(tmp_path / "out.jsonl").language == "en-GB"


def test_two_regions_leave_none(save):
    found = read(save("a.jsonl", '{"text": "hi"}\n{"language": "en-GB"}\n{"language": "en-US"}'))
    assert found.language == "en"
    assert "several regions" in found.notes[0]


def test_a_declared_region_orders_a_saved_models_dates(save, tmp_path):
    rows = save("a.csv", "text,intent,slots\n,book,come on [May 3rd](date)\ncancel it,cancel,[]")
    about = save("b.jsonl", '{"language": "en-GB"}\n{"concept": {"name": "date", "type": "date"}}')
    sayso.train(read(rows, about), encoder="none").save(tmp_path / "m.sayso")
    [slot] = sayso.load(tmp_path / "m.sayso").parse("come on 03/04/2027").slots
    assert slot.value == "2027-04-03"
