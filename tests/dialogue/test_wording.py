from datetime import date, datetime

import pytest

from sayso.dialogue import ValueWording
from sayso.values import read_spoken

TODAY = date(2027, 3, 10)
MORNING = {"from": "2027-03-11T06:00:00", "to": "2027-03-11T12:00:00"}
SAID = [
    ("en", "date", "2027-03-22", "Monday, March 22nd"),
    ("en", "date", "2028-03-01", "March 1st, 2028"),
    ("en", "birth_date", "1985-04-13", "April 13th, 1985"),
    ("en", "time", "16:30", "4:30 PM"),
    ("en", "time", "12:00", "noon"),
    ("en", "datetime", "2027-03-11T20:00:00", "Thursday, March 11th at 8 PM"),
    ("en", "duration", "PT1H30M", "1 hour and 30 minutes"),
    ("en", "amount", {"amount": 20.5, "currency": "EUR"}, "20.50 euros"),
    ("en", "digits", "007", "0 0 7"),
    ("en", "ordinal", 3, "3rd"),
    ("en", "email", "ann.lee@example.com", "ann dot lee at example dot com"),
    ("en", "yes_no", False, "no"),
    ("fr", "date", "2027-04-01", "jeudi 1er avril"),
    ("fr", "time", "16:05", "16 h 05"),
    ("fr", "time", "09:00", "9 heures"),
    ("fr", "number", 2.5, "2,5"),
    ("fr", "duration", "P2D", "2 jours"),
    ("es", "date", "2027-03-12", "viernes 12 de marzo"),
    ("es", "datetime", "2027-03-12T16:30:00", "viernes 12 de marzo a las 16:30"),
]


@pytest.mark.parametrize(("language", "type", "value", "words"), SAID)
def test_a_value_is_said_so_that_it_reads_back_as_itself(language, type, value, words):
    assert ValueWording(language).value(value, type, TODAY) == words
    assert read_spoken(type, words, language, datetime(2027, 3, 10, 14, 20)) == value


@pytest.mark.parametrize(
    ("language", "type", "value", "words"),
    [
        ("en", "period", MORNING, "Thursday, March 11th between 6 AM and noon"),
        ("en", "period", {"to": "2027-03-12"}, "until Friday, March 12th"),
        ("en", "date", "as soon as possible", "as soon as possible"),
        ("en", "time", 5, "5"),
        ("de", "date", "2027-03-12", "Freitag, 12. März 2027"),
        ("tlh", "number", 3, "3"),
    ],
)
def test_periods_listed_values_and_other_languages(language, type, value, words):
    assert ValueWording(language).value(value, type, TODAY) == words
