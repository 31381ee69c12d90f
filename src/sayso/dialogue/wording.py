"""Values in the words that a bot says, for a speech synthesiser to read."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, time
from typing import Any, Literal

from babel import Locale, UnknownLocaleError, dates, lists, numbers, units

from sayso.lang import DEFAULT_LANGUAGE, base_language, language_of
from sayso.lang.read_back import ReadBackWords

_SPELLED = ("digits", "code", "phone")
_DATED = ("date", "datetime", "birth_date", "period", "datetime_or_period")
_DAYS_WITHOUT_YEAR = range(300)
_UNITS = {"Y": "year", "M": "month", "W": "week", "D": "day"}
_TIME_UNITS = {"H": "hour", "M": "minute", "S": "second"}


class ValueWording:
    def __init__(self, language: str) -> None:
        self.words = language_of(language).get(ReadBackWords) or ReadBackWords()
        self._locale = _locale(language)

    def value(self, value: Any, type: str | None, today: date) -> str:
        """What does not fit its spoken type, such as a listed value, is said as it is."""
        with suppress(ValueError, TypeError, KeyError, ArithmeticError):
            return " ".join(self._typed(value, type, today).split())
        return str(value)

    def listed(self, items: Sequence[str], style: Literal["standard", "or"] = "standard") -> str:
        return lists.format_list(items, style, self._locale)

    def hints(self, type: str | None) -> list[str]:
        """Phrases for a recogniser to expect in a value of this type."""
        kinds = {"datetime": ("date", "time"), "period": ("date", "time"), "phone": ("digits",)}
        found = [
            h for k in kinds.get(type or "", [type or ""]) for h in self.words.hints.get(k, ())
        ]
        if type in _DATED:
            found += dates.get_day_names("wide", locale=self._locale).values()
            found += dates.get_month_names("wide", locale=self._locale).values()
        return found

    def _typed(self, value: Any, type: str | None, today: date) -> str:
        words = self.words
        if isinstance(value, bool):
            return words.yes if value else words.no
        if isinstance(value, Mapping):
            return self._amount(value) if "amount" in value else self._period(value, today)
        if type in _DATED:
            return self._moment(value, today)
        if type == "time":
            return self._time(time.fromisoformat(value))
        if type == "duration":
            return self._duration(value)
        if type == "ordinal":
            return self._rank(value)
        if type in _SPELLED:
            return " ".join(words.signs.get(sign, sign) for sign in str(value))
        if type == "email":
            return "".join(f" {words.signs[c]} " if c in words.signs else c for c in value)
        return self._number(value) if isinstance(value, float) else str(value)

    def _number(self, number: float) -> str:
        return numbers.format_decimal(
            number, locale=self._locale, decimal_quantization=False, group_separator=False
        )

    def _rank(self, number: int) -> str:
        return self.words.ordinals.get(self._locale.ordinal_form(number), "{}").format(number)

    def _moment(self, written: str, today: date) -> str:
        day, _, clock = written.partition("T")
        said = self._day(date.fromisoformat(day), today)
        if not clock:
            return said
        return self.words.day_and_time.format(said, self._time(time.fromisoformat(clock)))

    def _day(self, day: date, today: date) -> str:
        near = (day - today).days in _DAYS_WITHOUT_YEAR
        if (form := self.words.day if near else self.words.day_of_year) is None:
            return dates.format_date(day, "full" if near else "long", self._locale)
        ranked = self._locale.ordinal_form(day.day) in self.words.ranked_days
        return form.format(
            weekday=dates.format_date(day, "EEEE", self._locale),
            day=self._rank(day.day) if ranked else day.day,
            month=dates.format_date(day, "MMMM", self._locale),
            year=day.year,
        )

    def _time(self, clock: time) -> str:
        form = self.words.clock if clock.minute else self.words.full_hour
        named = self.words.named_times.get(f"{clock:%H:%M}")
        return named or dates.format_time(clock, form or "short", locale=self._locale)

    def _period(self, period: Mapping[str, str], today: date) -> str:
        words, start, end = self.words, period.get("from"), period.get("to")
        if not (start and end):
            form = words.since if start else words.until
            return form.format(self._moment(start or period["to"], today))
        if start == end:
            return self._moment(start, today)
        (day, _, first), (last_day, _, last) = start.partition("T"), end.partition("T")
        if day == last_day:
            hours = (self._time(time.fromisoformat(clock)) for clock in (first, last))
            return f"{self._moment(day, today)} {words.between.format(*hours)}"
        return words.between.format(self._moment(start, today), self._moment(end, today))

    def _amount(self, amount: Mapping[str, Any]) -> str:
        number, currency = amount["amount"], amount.get("currency")
        if not currency:
            return self._number(number)
        if currency not in self._locale.currencies:  # a bare sign, such as $
            return f"{self._number(number)} {currency}"
        name = numbers.get_currency_name(currency, number, self._locale)
        form = "0.##" if number == int(number) else "0.00#"
        return f"{numbers.format_decimal(number, form, self._locale)} {name}"

    def _duration(self, written: str) -> str:
        days, _, clock = written.partition("T")
        parts = [
            units.format_unit(float(count), f"duration-{names[letter]}", locale=self._locale)
            for half, names in ((days, _UNITS), (clock, _TIME_UNITS))
            for count, letter in re.findall(r"([\d.]+)([A-Z])", half)
        ]
        return self.listed(parts) or written


def _locale(language: str) -> Locale:
    for tag in language.replace("-", "_"), base_language(language):
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse(tag)
    return Locale.parse(DEFAULT_LANGUAGE)
