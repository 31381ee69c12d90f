"""Fits an acoustic model of wideband speech to what a telephone line lets through.

Above the line's band, the front end's filters hold only what leaks from those just below, and the
line's noise fills the valleys of the spectrum. Both are nearly linear in the log spectrum, so one
matrix moves all the model's means to where such speech lies.
"""

from typing import Any

import numpy as np

from sayso.compiled import Array

_TOP = 3700
"""No filter centred above this many hertz gets anything of its own from the line."""
_LEAKING = 1400
_CONTRAST = 0.8
_BLOCK = 512
_EMPTY = 1e-6


def is_narrow(samples: Array, rate: int) -> bool:
    """By content, since calls are often stored at a higher rate than they were carried at."""
    blocks = samples[: len(samples) // _BLOCK * _BLOCK].reshape(-1, _BLOCK)
    power = (np.abs(np.fft.rfft(blocks * np.hanning(_BLOCK))) ** 2).sum(axis=0)
    return bool(power[np.fft.rfftfreq(_BLOCK, 1 / rate) > 4400].sum() < _EMPTY * power.sum())


def transform(config: Any) -> str | None:
    """The text of an MLLR file. None for a model that needs none, or has other features."""
    size, filters, lifter = config["ceplen"], config["nfilt"], config["lifter"]
    usual = config["transform"] == "dct" and config["feat"] == "1s_c_d_dd" and not config["lda"]
    low, high = (np.log1p(config[edge] / 700) for edge in ("lowerf", "upperf"))
    mels = np.linspace(low, high, filters + 2)
    centres = 700 * np.expm1(mels[1:-1])
    lost, leaking = centres > _TOP, (centres > _LEAKING) & (centres <= _TOP)
    if not (usual and lost.any() and config["svspec"] == "0-12/13-25/26-38"):
        return None
    line = np.eye(filters)
    line[lost] = leaking / leaking.sum()
    orders = np.arange(size)[:, None]
    cepstra = np.cos(np.pi * orders * (np.arange(filters) + 0.5) / filters)
    cepstra[0] /= np.sqrt(2)
    if lifter:
        cepstra *= 1 + lifter // 2 * np.sin(np.pi * orders / lifter)
    matrix = _CONTRAST * cepstra @ line @ np.linalg.pinv(cepstra)
    # One class and three streams, each with a matrix, a bias and a scale for the variances.
    stream = [size, *matrix.ravel().round(6), *[0] * size, *[1] * size]
    return " ".join(map(str, [1, 3, *stream * 3])) + "\n"
