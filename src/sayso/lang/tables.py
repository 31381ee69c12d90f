"""What people write in a table besides the data: the names of columns, of reject, of a total."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class TableWords:
    """A table is read before its language is known, so the words of every language count.

    Each string is a list of words parted by spaces. A word is written in lower case, with no
    accent, space or punctuation, and its plural in -s is understood.
    """

    text: Sequence[str]
    """Names of the text column, in ranks: the first rank of every language comes first."""
    intent: Sequence[str]
    """Names of the intent column, ranked alike."""
    transcript: str
    """Names of the reference words, which are the text if there is no speech beside them."""
    description: str
    """Names of the column that says what an intent is for."""
    other_keys: Mapping[str, str]
    """More names for the other keys of a row."""
    call_log: str
    """Words in the names of a call log's usual columns, which hold no labels."""
    reject: str
    """Labels that mean reject."""
    total: str
    """What begins the row of sums under a table."""
    value: str
    name: str
    """In a list of values, their column is called `value`, or as the concept is, or `name`."""
    synonyms: str
    """Patterns for how the name of a column of synonyms begins."""
    errors: str
    """What a spreadsheet shows for a formula that failed, exactly as it writes it."""
