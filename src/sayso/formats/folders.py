"""A folder's files: which are for training, and which are kept apart to measure with."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Literal

from sayso.errors import DataError

type FolderSplit = Literal["train", "test", "all"]

# Data sets use these names whatever their language.
_HELD_OUT = re.compile(
    r"(?<![a-z])(?:(?P<test>test(?:s|ing)?|h[eo]ld[-_ ]?out)"
    r"|dev|val(?:id(?:ation)?)?|eval(?:uation)?)"
    r"(?:[-_ ]?(?:set|data|split))?(?![a-z])"
)
_TRAINING = re.compile(r"(?<![a-z])train(?:ing)?(?:[-_ ]?(?:set|data|split))?(?![a-z])")


def walk(folder: Path) -> Iterator[Path]:
    """Files in a fixed order, without hidden ones, Excel's locks and Python environments."""

    def fail(error: OSError) -> None:
        raise DataError(f"cannot read it: {error.strerror}.", error.filename)

    for root, folders, names in os.walk(folder, onerror=fail):
        skipped = "pyvenv.cfg" in names
        folders[:] = sorted(
            name for name in folders if not skipped and not name.startswith((".", "__", "node_m"))
        )
        yield from (Path(root, name) for name in sorted(names) if not name.startswith((".", "~$")))


def left_out(names: Collection[str], split: FolderSplit) -> dict[str, str]:
    """Those of a folder's data files that `split` does not read, each with the reason.

    "test" takes the test files, or else the development files, or else all.
    """
    twins = {_TRAINING.sub("/", part) for name in names for part in _parts(name)}
    kinds = {name: _kind(name, twins) for name in names}
    if split == "train":
        reason = "left out a file that is named as test data; name it outright to have it read"
        return {name: reason for name, kind in kinds.items() if kind}
    best = next((kind for kind in ("test", "dev") if kind in kinds.values()), None)
    reason = f"left out, as the folder has {best} data; name it outright to have it read"
    return {name: reason for name, kind in kinds.items() if split == "test" and kind != best}


def _parts(name: str) -> list[str]:
    """The names of the folders, and that of the file without its extension."""
    return re.sub(r"\.\w+(\.gz)?$", "", name.lower()).split("/")


def _kind(name: str, twins: Collection[str]) -> str | None:
    """`test_drive.csv` may hold an intent, so other words count only if `train` has them too."""
    for part in _parts(name):
        for found in _HELD_OUT.finditer(part):
            rest = f"{part[: found.start()]}/{part[found.end() :]}"
            is_dotted = rest.endswith("./") or rest.startswith("/.")
            if rest in twins or is_dotted or not re.search(r"[^\W\d_]{3}", rest):
                return "test" if found["test"] else "dev"
    return None
