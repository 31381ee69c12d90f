import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.features.numerals import spell, spell_many
from sayso.values import read_spoken

SAID = {
    "en": {
        "2 tickets, on May 3rd.": "two tickets, on May third.",
        "June 3, 2025": "June third, twenty twenty five",
        "7:30 p.m.": "seven thirty p m.",
        "7.05PM": "seven oh five p m",
        "at 7am or 8:00 pm or 9:00": "at seven a m or eight p m or nine o'clock",
        "I am up at seven thirty AM": "I am up at seven thirty a m",
        "730 p.m. or 1015am": "seven thirty p m. or ten fifteen a m",
        "5 amps": "five amps",
        "$20.50.": "twenty dollars fifty.",
        "$1, £20.00 or €0.99": "one dollar, twenty pounds or ninety nine cents",
        "20.05 euros": "twenty euros five cents",
        "$2.5 million": "two point five million dollars",
        "1,250 at 3.75%": "one thousand two hundred fifty at three point seven five percent",
        "-5, 10-12": "minus five, ten-twelve",
        "007 75011 20000": "zero zero seven seven five zero one one twenty thousand",
        "555-0142": "five five five zero one four two",
    },
    "fr": {
        "le 1er mai, en 1re ou 2ème": "le premier mai, en première ou deuxième",
        "19h30, 21 h, 1:05": "dix neuf heures trente, vingt et une heures, une heure cinq",
        "8 h 15 ou 9 heures 2 fois": "huit heures quinze ou neuf heures deux fois",
        "20,50 € ou 20,50 euros": "vingt euros cinquante ou vingt euros cinquante",
        "1 500 à 2,25\u00a0%": "mille cinq cents à deux virgule vingt cinq pour cent",
        "06 80 en 1995": "zéro six quatre vingts en mille neuf cent quatre vingt quinze",
        "2 hôtels, 3 européens": "deux hôtels, trois européens",
    },
}


@pytest.mark.parametrize(("language", "text"), [(k, text) for k in SAID for text in SAID[k]])
def test_numbers_become_what_a_caller_says(language, text):
    assert spell(text, language).text == SAID[language][text]


@pytest.mark.parametrize("language", ["en", "fr-CA"])
@pytest.mark.parametrize("text", ["AB12 mp3 4x4", "03/04/2025", "2025-03-22", "1.2.3", "٣", "i am"])
def test_names_and_what_has_many_readings_stay(language, text):
    assert spell(text, language).text == text


def test_other_languages_and_kept_spans_stay():
    assert spell("2 Karten", "de").text == "2 Karten"
    assert spell("2 of 12345", "en", [(5, 10)]).text == "two of 12345"


SEEDED = settings(derandomize=True, deadline=None, max_examples=200, database=None)
PARTS = [*"0125 .,:-$€%hé\0\ud800", "00", "30", "9" * 16, " pm", "ten", " AM", "rd", "May "]
TEXTS = st.lists(st.sampled_from(PARTS), max_size=8).map("".join)


@SEEDED
@given(st.lists(TEXTS, min_size=1, max_size=4), st.sampled_from(["en", "fr"]))
def test_a_text_is_spelled_alike_in_bulk_and_its_spans_stay_inside(texts, language):
    changed = spell_many(texts * 16, language)
    assert [changed.get(t, t) for t in texts] == [spell(t, language).text for t in texts]
    text = f"so {texts[0]} then"
    spelled = spell(text, language)
    size = len(spelled.text)
    assert spelled.forward(len(text) - 4, len(text)) == (size - 4, size)
    assert spelled.back(0, size) == (0, len(text))
    for _, (first, last) in (piece for edit in spelled.edits for piece in edit.pieces):
        start, end = spelled.back(first, last)
        assert 3 <= start < end <= len(text) - 5


@SEEDED
@given(st.integers(1, 99_999), st.integers(0, 99), st.integers(1, 12), st.integers(0, 59))
def test_the_words_have_the_value_of_the_digits(whole, cents, hour, minute):
    for language, type, text in [
        ("en", "amount", f"${whole:,}.{cents:02}"),
        ("fr", "amount", f"{whole},{cents:02} €"),
        ("en", "time", f"{hour}:{minute:02} p.m."),
        ("fr", "time", f"{hour + 11}h{minute:02}"),
    ]:
        value = read_spoken(type, text, language)
        assert value is not None
        assert read_spoken(type, spell(text, language).text, language) == value
