"""The sentence encoder that a model gets by default."""

from typing import NamedTuple


class DefaultEncoder(NamedTuple):
    """Pinned, so that an edit on Hugging Face changes nothing here."""

    name: str
    revision: str
    """Its commit there."""
    sha256: str


MULTILINGUAL = DefaultEncoder(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "6dc472c5b5ccb681f1641bfb6ef4b784e08475158825b252780942451c17b3be",
)
"""For a language without this table."""
