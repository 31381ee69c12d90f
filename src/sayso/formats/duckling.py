"""Duckling's dimensions as concepts, and their values as Rasa hands them to forms and actions."""

import re
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any, Final

from sayso.corpus import Concept
from sayso.utterance import Value

DIMENSIONS: Final = {
    "amount-of-money": "amount",
    "time": "datetime_or_period",
    "duration": "duration",
    "email": "email",
    "phone-number": "phone",
    "ordinal": "ordinal",
    "number": "number",
}
"""The type that stands in for each."""
UNREAD: Final = ("credit-card-number", "distance", "quantity", "temperature", "url", "volume")

_SIGNS = {"USD": "$", "GBP": "£"}
_PLAIN: dict[str, Any] = {"number": int | float, "ordinal": int, "email": str, "phone-number": str}
_DURATION = re.compile(r"P([0-9.]+[YMWD])*(T([0-9.]+[HMS])+)?(?<!P)")
_MOMENT = re.compile(r"[12]\d{3}-\d\d-\d\d(T[\d:+-]+)?")
_DAY = 86_400
_UNITS = {"Y": ("year", 365 * _DAY), "M": ("month", 30 * _DAY), "W": ("week", 7 * _DAY)}
_UNITS |= {"D": ("day", _DAY), "TH": ("hour", 3600), "TM": ("minute", 60), "TS": ("second", 1)}


def is_dimension(concept: Concept) -> bool:
    return concept.type is not None and DIMENSIONS.get(concept.name) == concept.type


def duckling_fields(dimension: str, value: Value | None) -> dict[str, Any] | None:
    """The `entity`, `value` and `additional_info`; None for a listed value of another form."""
    info: dict[str, Any] = {"value": value}
    if isinstance(value, Mapping) and dimension == "time":
        info = _period(value)
    elif isinstance(value, Mapping):
        amount, currency = value["amount"], value["currency"]
        info = {"value": int(amount) if amount == int(amount) else amount}
        if currency:
            info["unit"] = _SIGNS.get(currency, currency)
        else:
            dimension = "number"
    elif dimension == "duration" and _DURATION.fullmatch(str(value)):
        info = _duration(str(value))
    elif dimension == "time" and _MOMENT.fullmatch(str(value)):
        info = _instant(str(value))
    elif not isinstance(value, _PLAIN.get(dimension, ())):
        return None
    info["type"] = "value" if "value" in info else "interval"
    if dimension == "time":
        info["values"] = [dict(info)]
    ends = {end: info[end]["value"] if end in info else None for end in ("to", "from")}
    return {"entity": dimension, "value": info.get("value", ends), "additional_info": info}


def _instant(iso: str, grain: str | None = None) -> dict[str, Any]:
    """One with no offset is in the zone of this machine, as the turn's time was."""
    moment = datetime.fromisoformat(iso)
    finest = "second" if moment.second else "minute" if moment.minute else "hour"
    zoned = moment if moment.tzinfo else moment.astimezone()
    return {
        "value": zoned.isoformat(timespec="milliseconds"),
        "grain": grain or (finest if "T" in iso else "day"),
    }


def _period(ends: Mapping[str, str]) -> dict[str, Any]:
    """An interval ends as its last day does, and a calendar week, month or year is one value."""
    ends = dict(ends)
    if "T" not in ends.get("to", "T"):
        after = date.fromisoformat(ends["to"]) + timedelta(1)
        ends["to"] = after.isoformat()
        if "T" not in ends.get("from", "T"):
            first = date.fromisoformat(ends["from"])
            if grain := _calendar_unit(first, after):
                return _instant(ends["from"], grain)
    return {end: _instant(iso) for end, iso in ends.items()}


def _calendar_unit(first: date, after: date) -> str | None:
    days = (after - first).days
    if days == 7 and first.weekday() == 0:
        return "week"
    if first.day == after.day == 1 and days <= 31:
        return "month"
    is_year = first.day == after.day == first.month == after.month == 1 and days <= 366
    return "year" if is_year else None


def _duration(iso: str) -> dict[str, Any]:
    """In the largest unit that makes it whole, and none larger than the smallest that was said."""
    days, _, clock = iso.partition("T")
    parts = [
        (Decimal(count), _UNITS[mark + letter])
        for mark, text in (("", days), ("T", clock))
        for count, letter in re.findall(r"([0-9.]+)([A-Z])", text)
    ]
    seconds = round(sum(count * size for count, (_, size) in parts))
    if all(unit in ("year", "month") for _, (unit, _) in parts) and len(parts) > 1:
        unit, count = "month", round(parts[0][0] * 12 + parts[1][0])
    else:
        smallest = min(size for _, (_, size) in parts)
        fitting = ((u, s) for u, s in _UNITS.values() if s <= smallest and seconds % s == 0)
        unit, size = next(fitting)
        count = seconds // size
    normalized = {"value": seconds, "unit": "second"}
    return {"value": count, "unit": unit, unit: count, "normalized": normalized}
