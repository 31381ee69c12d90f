import pytest

from sayso.corpus import Corpus
from sayso.errors import OptionError
from sayso.formats.language import choose_language
from sayso.utterance import Utterance

ENGLISH = ["pay my bill", "cancel my line", "talk to an agent", "what is my balance"]
FRENCH = ["payer ma facture", "résilier ma ligne", "un conseiller", "mon solde"]


def corpus(texts, language=None):
    return Corpus(tuple(map(Utterance, texts)), language)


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
