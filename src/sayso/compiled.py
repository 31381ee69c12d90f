"""The one way that hot loops are compiled, and the array type that they take.

A kernel allocates nothing: its caller hands it the arrays to fill, which makes it quick to compile.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

type Array = np.ndarray[Any, np.dtype[Any]]


_OPTIONS: dict[str, Any] = {
    # Reordering sums lets them use vector units; infinities and NaN keep their meaning.
    "fastmath": {"reassoc", "contract", "nsz"},
    "error_model": "numpy",
}


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    try:
        return numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    except RuntimeError:  # no folder can be written, so each process compiles its own
        return numba.njit(nogil=True, **_OPTIONS)(function)


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """A step that only kernels call, and that is compiled as a part of them."""
    return register_jitable(**_OPTIONS)(function)
