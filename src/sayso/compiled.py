"""The one way that hot loops are compiled, and the array type that they take."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    # Reordering sums lets them use vector units; infinities and NaN keep their meaning.
    options = {"reassoc", "contract", "nsz"}
    jit = numba.njit(cache=True, nogil=True, fastmath=options, error_model="numpy")
    return cast(_Function, jit(function))
