"""Tables of callers' words on standard output."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

_WIDTH_IN_A_FILE = 160


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(
        *(Column(name, overflow="fold") for name in header), box=box.SIMPLE_HEAD, show_edge=False
    )
    for row in rows:
        table.add_row(*map(_plain, row))
    console = Console()
    if not console.is_terminal:
        console.width = _WIDTH_IN_A_FILE
    console.print(table)


def _plain(cell: str) -> Text:
    """Neither markup nor a terminal's control codes take effect."""
    return Text("".join(c if c.isprintable() or c == "\n" else " " for c in cell))
