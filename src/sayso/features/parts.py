"""The parts of structured labels such as `Manage(cancel,line)` or `affirm+inform(food)`."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from sayso.compiled import Array

_PIECE = re.compile(r"[(),+#/]|[^(),+#/]+")


def parts_of(label: str) -> list[str]:
    """Each predicate, and each argument both alone and under its predicate."""
    parts: dict[str, None] = {}
    open_predicates: list[str] = []
    name = ""
    for piece in _PIECE.findall(label):
        if piece == "(":
            open_predicates.append(name)
        elif piece == ")":
            del open_predicates[-1:]
        elif piece not in ",+#/" and (name := piece.strip()):
            parts[name] = None
            if open_predicates:
                parts[f"{open_predicates[-1]}({name})"] = None
    return list(parts)


def shared_parts(labels: Sequence[str]) -> Array:
    """A 0/1 matrix of labels by parts, for the parts that several labels have in common."""
    parts = [parts_of(label) for label in labels]
    counts = Counter(part for label_parts in parts for part in label_parts)
    shared = [part for part, count in counts.items() if 1 < count < len(labels)]
    matrix = [[part in label_parts for part in shared] for label_parts in parts]
    return np.array(matrix, np.float32).reshape(len(labels), len(shared))


def name_as_words(label: str) -> str:
    """`payBill` and `pay_bill` as "pay bill"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label)))
