"""The rows in a bot's `tests` folder: what they expect, and keeping them out of training."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

from sayso.bot.store.renames import Renames
from sayso.errors import DataError
from sayso.evaluation.mistakes import ParsedRow
from sayso.evaluation.slots import Matches
from sayso.formats.rows import REJECT
from sayso.labels import intents_in, joined, label_of, same_label
from sayso.parse import Act, Decision, Parse
from sayso.training.folds import wordings
from sayso.utterance import Utterance


class FailedTest(NamedTuple):
    place: str
    text: str
    faults: list[str]
    new: bool
    """The live version has not got one of these faults. Only then is the candidate held."""


def check_tests(tests: Sequence[Utterance]) -> None:
    """A test that could never fail, or never pass, is a slip."""
    for test in tests:
        allowed = _decisions(test)
        if not (test.known or allowed or _declined(test) is not None or _act(test)):
            cause = "the test has no `intent`, `slots`, `decision`, `declined` or `act`."
            raise DataError(cause, test.place)
        if _act(test) not in (None, *(acts := get_args(Act.__value__))):
            cause = f"`act` must be one of {', '.join(acts)}, but it is {_act(test)!r:.40}."
            raise DataError(cause, test.place)
        possible = {"accept", "confirm"} if test.intent else {"reject"}
        if test.labelled and allowed and possible.isdisjoint(allowed):
            cause = f"the intent {test.intent or REJECT} cannot have the decision {allowed[0]}."
            raise DataError(cause, test.place)


def _decisions(test: Utterance) -> list[str]:
    """A list, or in a table's cell, words such as `confirm, reject`."""
    given = test.extra.get("decision")
    words = [] if given is None else re.findall(r"\w+", str(given).lower())
    if not set(words) <= set(get_args(Decision.__value__)):
        cause = f"`decision` must be accept, confirm or reject, but it is {given!r:.40}."
        raise DataError(cause, test.place)
    return words


def _act(test: Utterance) -> object:
    return test.extra.get("act") or None


def _declined(test: Utterance) -> set[str] | None:
    """A list, or in a table's cell, a label such as `cancel+upgrade`."""
    given = test.extra.get("declined")
    if given is None or given == "":
        return None
    names = given if isinstance(given, list) else [given]
    if not all(isinstance(name, str) for name in names):
        raise DataError(f"`declined` must name intents, but it is {given!r:.40}.", test.place)
    return {intent for name in names for intent in intents_in(name)}


def with_todays_names(test: Utterance, names: Renames) -> Utterance:
    if not (declined := _declined(test)):
        return test
    today = sorted(filter(None, map(names.follow, declined)))
    return replace(test, extra={**test.extra, "declined": today})


def untested(
    rows: Sequence[Utterance], tests: Sequence[Utterance], language: str
) -> list[Utterance]:
    """The rows that have no test's words. In another dialogue state, words mean something else."""
    if not tests:
        return list(rows)
    states: defaultdict[bytes, set[str | None]] = defaultdict(set)
    for test, wording in zip(tests, wordings([test.text for test in tests], language), strict=True):
        states[wording].add(test.state)

    def is_tested(row: Utterance, wording: bytes) -> bool:
        tested = states.get(wording, set())
        return bool(tested) and (row.state is None or bool(tested & {None, row.state}))

    pairs = zip(rows, wordings([row.text for row in rows], language), strict=True)
    return [row for row, wording in pairs if not is_tested(row, wording)]


def failed_tests(
    tests: Sequence[Utterance],
    parses: Sequence[Parse],
    live_parses: Sequence[Parse],
    language: str,
) -> list[FailedTest]:
    """The new failures first."""
    failed = []
    for test, parse, live in zip(tests, parses, live_parses, strict=True):
        if faults := _faults(test, parse, language):
            new = not faults.keys() <= _faults(test, live, language).keys()
            failed.append(FailedTest(test.place or "", test.text, list(faults.values()), new))
    return sorted(failed, key=lambda failure: not failure.new)


def _faults(test: Utterance, parse: Parse, language: str) -> dict[str, str]:
    """By what is at fault. They quote no slot's value, which may be secret."""
    faults = {}
    if test.labelled and not same_label(test.intent, label_of(parse)):
        faults["intent"] = f"gives {label_of(parse) or REJECT}, not {test.intent or REJECT}"
        if parse.decision == "accept":
            faults["acting"] = "accepts it"
    if (allowed := _decisions(test)) and parse.decision not in allowed:
        faults["decision"] = f"decides {parse.decision}, not {' or '.join(allowed)}"
    if (declined := _declined(test)) is not None and declined != set(parse.declined):
        found, wanted = (joined(sorted(names)) or "nothing" for names in (parse.declined, declined))
        faults["declined"] = f"declines {found}, not {wanted}"
    if _act(test) not in (None, parse.act):
        faults["act"] = f"has the act {parse.act or 'none'}, not {_act(test)}"
    if test.slots is not None and (test.slots or parse.all_slots):
        for error in Matches([ParsedRow(test, parse, "")], language).errors():
            slot = error.expected or error.predicted
            faults[f"slot {slot and slot.name}"] = f"slot {error.kind}"
    return faults
