"""What reading or writing left out or had to interpret."""

import logging
from dataclasses import dataclass, field


@dataclass
class Notes:
    """Remarks with counts, so that a thousand like cases make one line."""

    _seen: dict[str, tuple[int, str | None]] = field(default_factory=dict)

    def add(self, remark: str, place: str | None = None) -> None:
        count, first = self._seen.get(remark, (0, place))
        self._seen[remark] = count + 1, first

    def lines(self) -> tuple[str, ...]:
        found = []
        for remark, (count, place) in self._seen.items():
            if place is None:
                found.append(remark if count == 1 else f"{remark} ({count:,} times)")
            else:
                more = f" and {count - 1:,} more" if count > 1 else ""
                found.append(f"{place}{more}: {remark}")
        return tuple(found)

    def warn(self) -> None:
        for line in self.lines():
            logging.getLogger("sayso").warning(line)
