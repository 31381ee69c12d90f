"""Cuts a rule file into statements, and each statement into pieces."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sayso.rules.findings import Place, RuleError, error, suggestion

MAX_NESTING = 20

WORD, QUOTED, LINE, END = "word", "quoted", "line", "end"

# Word processors replace arrows, dots and quotes as they are typed.
_PIECE = re.compile(
    r"""(?P<comment>(?<!\S)\#.*)
      | (?P<arrow>(?:--?|[=–—])>|→)
      | (?P<gap>\.\.\.|…)
      | (?P<quoted>["“«][^"“”«»]*["”»])
      | (?P<word>(?:[^\s()\[\]{}<>|=,:+"“”«»→…–—.-]+|[-–—](?!-?>)|\.(?!\.\.))+)
      | (?P<sign>\S)""",
    re.VERBOSE,
)
# Indented by mistake, these would pass for one more way to say the concept above.
_INDENTED_STATEMENT = re.compile(
    r"\s+(?:(?:certain\s+)?if\s.*(?:>|→|\sprefer\s)|(?:concept|phrase|list)\s+[^\s=]+\s*=)", re.I
)
_KINDS = {"arrow": "->", "gap": "..."}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Lexeme(NamedTuple):
    """`kind` is WORD, QUOTED, LINE (a line break), END, or the sign itself."""

    kind: str
    text: str
    line: int
    column: int


def statements(file: str, text: str) -> Iterator[Statement]:
    """A statement starts at the left margin and goes on over the indented lines below it."""
    lexemes: list[Lexeme] = []
    written: list[str] = []
    end = Lexeme(END, "", 0, 0)
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        found = [match for match in _PIECE.finditer(line) if match.lastgroup != "comment"]
        if not found:
            continue
        if lexemes and (
            found[0].start() == 0 or _INDENTED_STATEMENT.match(line, 0, found[-1].end())
        ):
            yield Statement(file, [*lexemes, end], " ".join(written))
            lexemes, written = [], []
        if lexemes:
            lexemes.append(end._replace(kind=LINE))
        lexemes += [_piece(match, number) for match in found]
        written.append(line[: found[-1].end()].strip())
        end = Lexeme(END, "", number, found[-1].end() + 1)
    if lexemes:
        yield Statement(file, [*lexemes, end], " ".join(written))


def _piece(match: re.Match[str], line: int) -> Lexeme:
    kind, text = match.lastgroup or "", match.group()
    if kind == QUOTED:
        text = text[1:-1].strip()
    return Lexeme(text if kind == "sign" else _KINDS.get(kind, kind), text, line, match.start() + 1)


class Statement:
    """A cursor over the lexemes of one statement."""

    def __init__(self, file: str, lexemes: list[Lexeme], text: str) -> None:
        self.file = file
        self.text = text
        self.next = lexemes[0]
        self._rest = iter(lexemes[1:])
        self._depth = 0
        self.by_line = False
        """Whether line breaks outside brackets count, as they do between ways of saying."""

    @property
    def place(self) -> Place:
        return Place(self.file, self.next.line, self.next.column)

    @property
    def keyword(self) -> str:
        return self.next.text.lower() if self.next.kind == WORD else ""

    def take(self) -> Lexeme:
        lexeme = self.next
        self.next = next(self._rest, lexeme)
        if self.next.kind == LINE and (self._depth or not self.by_line):
            self.next = next(self._rest)
        return lexeme

    def skip(self, kind: str) -> bool:
        found = self.next.kind == kind
        if found:
            self.take()
        return found

    def skip_keyword(self, keyword: str) -> bool:
        return self.keyword == keyword and self.skip(WORD)

    def need(self, kind: str, wanted: str, advice: str) -> str:
        if self.next.kind != kind:
            raise self.unexpected(wanted, advice)
        return self.take().text

    def name(self, wanted: str, advice: str) -> str:
        """A word, or any text in quotes."""
        if self.next.kind == QUOTED and self.next.text:
            return self.take().text
        return self.need(WORD, wanted, advice)

    @contextmanager
    def brackets(self, advice: str) -> Iterator[None]:
        """Take the opening bracket before the block, and its partner after."""
        place, opener = self.place, self.next.kind
        self._depth += 1
        if self._depth > MAX_NESTING:
            message = f"brackets nest more than {MAX_NESTING} deep. Split this into simpler lines."
            raise error("limit", place, message)
        self.take()
        yield
        closer = _CLOSERS[opener]
        if self.next.kind in (END, "->"):
            raise error("syntax", place, f"this {opener} is never closed. Add {closer}.")
        self._depth -= 1
        self.need(closer, closer, advice)

    def unexpected(self, wanted: str, advice: str, keywords: tuple[str, ...] = ()) -> RuleError:
        lexeme = self.next
        found = "the end of the line" if lexeme.kind in (LINE, END) else repr(lexeme.text[:40])
        if lexeme.kind in tuple('"“”«»'):
            advice = "Quotes come in pairs, on one line."
        elif lexeme.kind == WORD and keywords:
            advice = suggestion(lexeme.text, keywords, advice)
        return error("syntax", self.place, f"expected {wanted}, found {found}. {advice}")
