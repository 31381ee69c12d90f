"""Rows whose cells have shifted, because a text holds the separator and has no quotes."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from sayso.formats.sheet import Line

ADVICE: Final = "Put quotes around a text that holds the separator."
_SAMPLE = 100  # rows that show whether another column holds labels too


class ShiftDetector:
    """Such a row may still fit under the header, so it is told by how it differs from the rest.

    The end of its text stands in the next cell: it begins with a space, or makes the row longer
    than most, or takes the place of a label, which stands further right.
    """

    def __init__(self, lines: Iterable[Line], text: int, intent: int | None) -> None:
        self._next = text + 1
        self._intent = intent if intent is not None and intent > text else None
        self._labels: Counter[str] = Counter()
        self._unspaced: set[str] = set()
        widths: Counter[int] = Counter()
        spaced, top = 0, list[list[str]]()
        for _, cells in lines:
            widths[len(cells)] += 1
            spaced += (is_spaced := self._is_spaced(cells))
            self._labels[label := self._label(cells)] += 1
            if not is_spaced:
                self._unspaced.add(label)
            if len(top) < _SAMPLE:
                top.append(cells)
        del self._labels[""]
        self._width = min(widths, key=lambda width: (-widths[width], width), default=0)
        self._spaces_are_rare = spaced == 1 or 2 * spaced <= widths.total()
        self._has_one_phrase = sum(" " in label for label in self._labels) == 1
        self._has_more_labels = sum(bool(self._later_labels(cells)) for cells in top) > 1

    def has_shifted(self, cells: list[str]) -> bool:
        label, is_wide = self._label(cells), len(cells) > self._width
        if self._is_spaced(cells) and not (label and label in self._unspaced):
            if self._spaces_are_rare and (is_wide or label.count(" ") > 1):
                return True
            # Some people type a space after every separator, but nobody after only the first.
            if label and any(cell[:1].strip() for cell in cells[self._next + 1 :]):
                return self._spaces_are_rare or " " in label or self._labels[label] == 1
        is_odd = is_wide or (" " in label and self._has_one_phrase and not self._has_more_labels)
        return is_odd and self._labels[label] == 1 and bool(self._later_labels(cells) - {label})

    def _later_labels(self, cells: list[str]) -> set[str]:
        later = [] if self._intent is None else cells[self._intent + 1 :]
        return {cell for cell in map(str.strip, later) if cell in self._labels}

    def _is_spaced(self, cells: list[str]) -> bool:
        cell = cells[self._next] if self._next < len(cells) else ""
        return cell.startswith(" ") and not cell.isspace()

    def _label(self, cells: list[str]) -> str:
        has_label = self._intent is not None and self._intent < len(cells)
        return cells[self._intent or 0].strip() if has_label else ""
