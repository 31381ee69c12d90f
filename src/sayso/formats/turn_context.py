"""The keys of a row that hold for its turn alone: the intents allowed, and the caller's values."""

from collections.abc import Mapping, Set
from dataclasses import replace
from typing import Any, Final

from sayso.errors import DataError
from sayso.formats import checks
from sayso.utterance import MAX_ALLOWED, CallerValues, Utterance

MAX_CALLER_VALUES: Final = 1000
"""Of one turn, with their synonyms and their slots' names."""
LONGEST_CALLER_VALUE: Final = 200


def with_context(row: Utterance, allowed: object, values: object) -> Utterance:
    """Whichever of the two is given replaces the row's."""
    if allowed is not None:
        row = replace(row, allowed_intents=allowed_intents(allowed))
    return row if values is None else replace(row, caller_values=caller_values(values))


def allowed_intents(given: object) -> tuple[str, ...] | None:
    if given is None:
        return None
    names = checks.listed(
        sorted(given, key=str) if isinstance(given, Set) else given, "allowed_intents"
    )
    if len(names) > MAX_ALLOWED:
        cause = f"`allowed_intents` has {len(names):,} names, and the limit is {MAX_ALLOWED:,}."
        raise DataError(cause)
    return tuple(checks.name(name, "an entry of allowed_intents") for name in names)


def caller_values(given: object) -> CallerValues:
    """Each slot has a list of values, or an object from each value to its synonyms."""
    found: dict[str, dict[str | float, tuple[str, ...]]] = {}
    size = 0
    for slot, values in ({} if given is None else checks.mapping(given, "caller_values")).items():
        name = checks.name(_short(slot, "caller_values"), "a key of caller_values")
        key, found[name] = f"caller_values.{name}", {}
        size += 1
        for value in values if isinstance(values, Mapping) else checks.listed(values, key):
            synonyms = checks.listed(values[value], key) if isinstance(values, Mapping) else ()
            if (size := size + 1 + len(synonyms)) > MAX_CALLER_VALUES:
                break
            if _short(value, key) in found[name]:
                raise DataError(f"`{key}` has {value!r} twice, so its place there is unclear.")
            found[name][value] = tuple(str(_short(synonym, key)) for synonym in synonyms)
        if size > MAX_CALLER_VALUES:
            raise DataError(
                f"`caller_values` has over {MAX_CALLER_VALUES:,} slots, values and synonyms. "
                "Put those that all callers share in the dictionary."
            )
    return found


def _short(value: Any, key: str) -> Any:
    if not isinstance(value, str):
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise checks.wrong(key, "a list of strings or numbers", value)
        checks.number(value, key)
    elif not 0 < len(checks.text(value, key).strip()) <= LONGEST_CALLER_VALUE:
        raise checks.wrong(key, f"texts of 1 to {LONGEST_CALLER_VALUE} characters", value)
    return value


def caller_values_to_row(values: CallerValues) -> dict[str, Any]:
    return {
        slot: {value: list(synonyms) for value, synonyms in listed.items()}
        if any(listed.values())
        else list(listed)
        for slot, listed in values.items()
    }
