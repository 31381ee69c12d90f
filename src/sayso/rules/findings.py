"""What can be wrong with a rule file, and where."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sayso.errors import DataError

MAX_ERRORS = 50
"""A file with more is not a rule file, and suggestions for all of them would be slow."""


class Place(NamedTuple):
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True)
class Finding:
    """An error stops the rules from loading. A warning points at a line that does nothing."""

    severity: Literal["error", "warning"]
    kind: str
    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.severity}: {self.message}"


class RuleError(DataError):
    """The message gives the first error; `findings` has them all."""

    findings: tuple[Finding, ...] = ()


def error(kind: str, place: Place, message: str) -> RuleError:
    return refusal([Finding("error", kind, place, message)])


def refusal(findings: Sequence[Finding]) -> RuleError:
    ordered = sorted(findings, key=lambda finding: finding.place)[:MAX_ERRORS]
    more = " `sayso rules check` lists the other errors." if len(ordered) > 1 else ""
    raised = RuleError(ordered[0].message + more, str(ordered[0].place))
    raised.findings = tuple(ordered)
    return raised


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the nearest known word, or else `otherwise`."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        word, sorted(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=70
    )
    return f"Did you mean {found[0]}?" if found else otherwise
