"""The rows in a bot's `tests` folder: what they expect, and keeping them out of training."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, get_args

from sayso.errors import DataError
from sayso.evaluation.mistakes import ParsedRow
from sayso.evaluation.slots import Matches
from sayso.formats.rows import REJECT
from sayso.parse import Decision, Parse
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
        if not (test.known or allowed):
            raise DataError("the test has no `intent`, `slots` or `decision`.", test.place)
        possible = {"accept", "confirm"} if test.intent else {"reject"}
        if test.labelled and allowed and possible.isdisjoint(allowed):
            cause = f"the intent {test.intent or REJECT} cannot have the decision {allowed[0]}."
            raise DataError(cause, test.place)


def _decisions(test: Utterance) -> list[str]:
    """A list, or in a table's cell, words such as `confirm, reject`."""
    given = test.extra.get("decision")
    words = [] if given is None else re.findall(r"\w+", str(given).lower())
    if not set(words) <= set(get_args(Decision)):
        cause = f"`decision` must be accept, confirm or reject, but it is {given!r:.40}."
        raise DataError(cause, test.place)
    return words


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
    if test.labelled and test.intent != parse.intent:
        faults["intent"] = f"gives {parse.intent or REJECT}, not {test.intent or REJECT}"
        if parse.decision == "accept":
            faults["acting"] = "accepts it"
    if (allowed := _decisions(test)) and parse.decision not in allowed:
        faults["decision"] = f"decides {parse.decision}, not {' or '.join(allowed)}"
    if test.slots is not None and (test.slots or parse.slots):
        for error in Matches([ParsedRow(test, parse, "")], language).errors():
            slot = error.expected or error.predicted
            faults[f"slot {slot and slot.name}"] = f"slot {error.kind}"
    return faults
