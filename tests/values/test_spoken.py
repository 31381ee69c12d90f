import json
import re
import time
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st
from num2words import num2words

from sayso.errors import OptionError
from sayso.features.tokens import tokenize
from sayso.formats.dictionary import TYPES
from sayso.values import find_spoken, read_spoken
from sayso.values.readings import scan
from sayso.values.screening import possible_starts
from sayso.values.spoken import READERS
from sayso.values.words import Words

NOW = datetime(2027, 3, 10, 14, 20)
LANGUAGES = st.sampled_from(["en", "fr"])
seeded = settings(derandomize=True, deadline=None, max_examples=200)


def table(name):
    for language in ("en", "fr", "es"):
        path = Path(__file__).parent / "tables" / f"{name}_{language}.txt"
        for line in path.read_text("utf-8").splitlines():
            if line and not line.startswith("#"):
                yield (language, *(cell.strip() for cell in line.split("|")))


def value_of(type, cell):
    if cell == "-":
        return None
    if type == "amount":
        amount, _, currency = cell.partition(" ")
        return {"amount": float(amount), "currency": currency or None}
    if type == "period":
        return {key: end for key, end in zip(("from", "to"), cell.split(".."), strict=True) if end}
    return float(cell) if type in ("number", "ordinal", "year") else cell


def found(type, text, language):
    return [m.value for m in find_spoken(type, text, tokenize(text, language), language, NOW)]


@pytest.mark.parametrize(("language", "type", "said", "cell"), list(table("spoken")))
def test_marked_words_are_read(language, type, said, cell):
    assert read_spoken(type, said, language, NOW) == value_of(type, cell)


@pytest.mark.parametrize(("language", "type", "text", "cells"), list(table("found")))
def test_values_are_found_in_a_sentence(language, type, text, cells):
    expected = [value_of(type, cell) for cell in cells.split(", ") if cell != "-"]
    assert found(type, text, language) == expected


@pytest.mark.parametrize("type", ["date", "time", "datetime", "period"])
def test_no_value_starts_where_none_is_looked_for(type):
    for language, kind, text, _ in (*table("spoken"), *table("found")):
        if kind == type:
            words = Words(text, tokenize(text, language), language, NOW)
            starts = {reading.start for reading in scan(READERS[type], words)}
            assert starts <= set(possible_starts(type, words)), text


def test_a_match_covers_whole_tokens():
    text = "un train euh demain à 8h30 merci"
    tokens = tokenize(text, "fr")
    [match] = find_spoken("datetime", text, tokens, "fr", NOW)
    assert text[tokens[match.first].start : tokens[match.last - 1].end] == "demain à 8h30"


@seeded
@given(st.integers(-(10**4), 10**11), st.sampled_from(["en", "fr", "fr_BE", "fr_CH"]))
def test_numbers_agree_with_num2words(number, language):
    said = num2words(number, lang=language)
    assert read_spoken("number", said, language) == number
    assert found("number", f"ok {said} ok", language) == [number]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("form", ["ordinal", "ordinal_num"])
def test_ordinals_agree_with_num2words(language, form):
    for number in range(1, 1000):
        # Its French keeps the plural s, as in "quatre-vingtsième".
        said = num2words(number, lang=language, to=form).replace("tsième", "tième")
        assert read_spoken("ordinal", said, language) == number


@seeded
@given(st.integers(1000, 2999), LANGUAGES)
def test_years_agree_with_num2words(year, language):
    assert read_spoken("year", num2words(year, lang=language, to="year"), language) == year


@seeded
@given(st.integers(0, 10**8), LANGUAGES)
def test_amounts_agree_with_num2words_and_babel(cents, language):
    amount = cents / 100
    spoken = num2words(amount, lang=language, to="currency", currency="EUR")
    for said in (spoken, format_currency(amount, "EUR", locale=language)):
        assert read_spoken("amount", said, language) == {"amount": amount, "currency": "EUR"}
    assert read_spoken("number", format_decimal(amount, locale=language), language) == amount


@seeded
@given(
    st.dates(date(1900, 1, 1), date(2100, 1, 1)),
    st.sampled_from(["en_US", "en_GB", "fr", "de", "es", "it"]),
    st.sampled_from(["medium", "long", "full"]),
)
def test_dates_agree_with_babel(day, locale, width):
    assert read_spoken("date", format_date(day, width, locale), locale, NOW) == day.isoformat()


@seeded
@given(st.datetimes(datetime(2000, 1, 1), datetime(2100, 1, 1)), st.integers(1, 7))
def test_a_weekday_is_the_next_such_day(now, ahead):
    day = now.date() + timedelta(ahead)
    assert read_spoken("date", format_date(day, "EEEE", "fr"), "fr", now) == day.isoformat()


WORDS = sorted({word for _, _, said, _ in table("spoken") for word in said.split()})


@seeded
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=6), LANGUAGES)
def test_any_words_give_ordered_matches_and_no_error(words, language):
    text = " ".join(words)
    tokens = tokenize(text, language)
    for type in TYPES:
        read_spoken(type, text, language, NOW)
        matches = find_spoken(type, text, tokens, language, NOW)
        places = [place for match in matches for place in range(match.first, match.last)]
        assert places == sorted(set(places) & set(range(len(tokens))))


@pytest.mark.parametrize(
    ("language", "type", "said", "value"),
    [
        ("en-US", "date", "01/02/2027", "2027-01-02"),
        ("en-GB", "date", "01/02/2027", "2027-02-01"),
        ("en-AU", "amount", "ten dollars", {"amount": 10, "currency": "AUD"}),
        ("fr-CA", "amount", "10 $", {"amount": 10, "currency": "CAD"}),
        ("es-MX", "amount", "$1,500.50", {"amount": 1500.5, "currency": "MXN"}),
        ("es-MX", "amount", "diez dólares", {"amount": 10, "currency": "USD"}),
        ("ja", "number", "3万", 30_000),
        ("pl", "number", "5 tys.", 5000),
        ("de", "number", "zwölf", 12),
        ("de", "number", "1.200,5", 1200.5),
        ("de", "ordinal", "dritte", 3),
        ("de", "date", "übermorgen", "2027-03-12"),
        ("de", "date", "nächste Woche", None),
        ("de", "time", "acht Uhr", "08:00"),
        ("es", "number", "treinta y dos", 32),
        ("es", "date", "mañana", "2027-03-11"),
        ("es", "amount", "veinte euros", {"amount": 20, "currency": "EUR"}),
        ("pl", "number", "dwa", None),
        ("xx", "number", "12", 12),
        ("xx", "date", "tomorrow", None),
    ],
)
def test_regions_and_other_languages(language, type, said, value):
    assert read_spoken(type, said, language, NOW) == value


def test_a_time_zone_is_kept_across_a_change_of_clocks():
    now = datetime(2027, 3, 28, 1, 30, tzinfo=ZoneInfo("Europe/Paris"))
    assert read_spoken("datetime", "in one hour", "en", now) == "2027-03-28T03:30:00+02:00"
    assert read_spoken("datetime", "tomorrow at noon", "en", now) == "2027-03-29T12:00:00+02:00"


def test_without_a_time_dates_count_from_the_present():
    before = date.today().isoformat()
    assert read_spoken("date", "today", "en") in (before, date.today().isoformat())


@pytest.mark.parametrize("type", ["number", "amount", "datetime", "period"])
@pytest.mark.parametrize(
    "piece", ["one two to three or ten ", "12 - 3, ", "monday no friday at 9 "]
)
def test_time_grows_in_line_with_the_text(type, piece):
    def seconds(times):
        began = time.process_time()
        found(type, piece * times, "en")
        return time.process_time() - began

    short = seconds(10)
    assert any(seconds(40) < 8 * short + 0.05 for _ in range(3))


def test_an_unknown_type_is_named():
    with pytest.raises(OptionError, match=r"'colour'.*number, ordinal"):
        read_spoken("colour", "red", "en")


def test_the_examples_of_the_manual_hold():
    page = (Path(__file__).parents[2] / "docs" / "values.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (.+) \| (.+) \| `(.+)` \|$", page, re.MULTILINE)
    assert {row[0] for row in rows} == set(TYPES)
    for type, english, french, value in rows:
        assert read_spoken(type, english, "en", NOW) == json.loads(value)
        assert read_spoken(type, french, "fr", NOW) == json.loads(value)
