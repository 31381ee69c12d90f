"""Codes, digit strings, phone numbers, addresses, names and dates of birth."""

import random
import time
from datetime import date, datetime, timedelta
from pathlib import Path

import phonenumbers
import pytest
from babel.dates import format_date
from num2words import num2words

from sayso.corpus import Concept
from sayso.features.tokens import tokenize
from sayso.values import Dictionary, find_spoken, read_spoken
from sayso.values.spoken import read_in
from sayso.values.words import Words

NOW = datetime(2027, 3, 10, 14, 20)
LINES = (Path(__file__).parent / "tables" / "strings.txt").read_text("utf-8").splitlines()
ROWS = [line.split(" | ") for line in LINES if not line.startswith("#")]


def shown(match):
    value = f"{match.value['amount']:g}" if isinstance(match.value, dict) else match.value
    return f"{value}{'' if match.exact else '?'}"


@pytest.mark.parametrize(("language", "type", "text", "expected"), ROWS)
def test_the_table(language, type, text, expected):
    tokens = tokenize(text, language)
    if type.endswith("*"):
        matches = find_spoken(type[:-1], text, tokens, language, NOW)
    else:
        matches = [read_in(type, Words(text, tokens, language, NOW, marked=True))]
    assert (", ".join(shown(match) for match in matches if match) or "-") == expected


@pytest.mark.parametrize("tag", ["en-US", "en-GB", "en-IN", "fr-FR", "fr-CA", "es-ES", "es-MX"])
def test_a_phone_number_is_read_whole_or_not_at_all(tag):
    number = phonenumbers.example_number_for_type(tag[3:], phonenumbers.PhoneNumberType.MOBILE)
    national = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)
    said = [num2words(digit, lang=tag[:2]) for digit in national if digit.isdigit()]
    whole = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    assert read_spoken("phone", " ".join(said), tag) == read_spoken("phone", national, tag) == whole
    for lost in range(1, len(said)):
        text = " ".join(said[:lost] + said[lost + 1 :])
        assert not any(m.exact for m in find_spoken("phone", text, tokenize(text, tag), tag))


@pytest.mark.parametrize("tag", ["en_US", "en_GB", "fr_FR", "es_ES"])
def test_dates_of_birth_agree_with_babel(tag):
    draw = random.Random(0)
    for _ in range(50):
        born = date(1930, 1, 1) + timedelta(draw.randrange(33_000))
        for form in "short", "medium", "long":
            said = format_date(born, form, locale=tag)
            assert read_spoken("birth_date", said, tag, NOW) == born.isoformat(), said


def test_any_spelled_name_comes_back():
    draw = random.Random(0)
    for _ in range(300):
        letters = draw.choices("abcdefghijklmnopqrstuvwxyz", k=draw.randint(3, 9))
        for language in "en", "fr", "es":
            said = " ".join(letters)
            assert read_spoken("name", said, language) == "".join(letters).title(), language


@pytest.mark.parametrize(
    ("pattern", "text", "value"),
    [
        (r"[\w.]+@[\w.]+", "it is pat dot jones at example dot org", "pat.jones@example.org"),
        (r"[A-Z]{2}\d{4}", "it is see d one to three for", "CD1234"),
    ],
)
def test_a_pattern_fits_what_is_said_aloud(pattern, text, value):
    dictionary = Dictionary([Concept("it", patterns=(pattern,))], "en")
    assert [match.value for match in dictionary.find(text, tokenize(text, "en"))] == [value]


@pytest.mark.parametrize("type", ["digits", "code", "phone", "email", "name", "birth_date"])
@pytest.mark.parametrize("piece", ["a ", "one for ", "x dot y at ", "eight hundred two ", "mr de "])
def test_time_grows_in_line_with_the_text(type, piece):
    def seconds(times):
        text = piece * times
        began = time.process_time()
        find_spoken(type, text, tokenize(text, "en"), "en", NOW)
        return time.process_time() - began

    short = seconds(60)
    assert any(seconds(240) < 8 * short + 0.05 for _ in range(3))
