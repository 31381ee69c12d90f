"""Recordings as samples, within limits, and whether anybody speaks in them."""

import io
import os
from typing import Final

import numpy as np

from sayso.compiled import Array
from sayso.errors import DataError
from sayso.formats.files import PathLike, opened, place_of
from sayso.speech.files import extra

MAX_SECONDS: Final = 60
MAX_BYTES: Final = 25_000_000
"""Room for a minute of 32-bit stereo at 48 kHz."""
MAX_CHANNELS: Final = 8
RATES: Final = range(8000, 192_001)

_PEAK = 0.7
_SILENT = 1e-4
_FRAME, _STEP = 0.06, 0.02
_PITCH = (60, 450)
_LOUDER = 4.0
"""Speech has at least this many times the power of the quiet between its sounds."""
_VOICED = 0.28
_VOICED_FRAMES = 3
_TONE = 0.985


def read_audio(audio: PathLike | bytes, rate: int) -> Array:
    """One channel at `rate`, from -1 to 1, as loud whatever the level of the recording."""
    place = "audio" if isinstance(audio, bytes) else place_of(audio)
    samples, recorded_rate = _decode(_content(audio, place), place)
    if not np.isfinite(samples).all():
        raise DataError("the recording is damaged: some samples are not numbers.", place)
    if not len(samples) or np.ptp(samples, axis=0).max() < _SILENT:
        return np.zeros(0, np.float32)
    mono = _mixed(samples / np.abs(samples).max())
    if recorded_rate != rate:
        mono = extra("soxr").resample(mono, recorded_rate, rate)
    return mono * (_PEAK / max(np.abs(mono).max(initial=0), _SILENT))


def _content(audio: PathLike | bytes, place: str) -> bytes:
    if not isinstance(audio, bytes):
        with opened(os.fspath(audio)) as source:
            audio = bytes(source.read(MAX_BYTES + 1))
    if len(audio) > MAX_BYTES:
        cause = f"a recording is limited to {MAX_BYTES // 10**6} MB. Give one turn, as FLAC or Ogg."
        raise DataError(cause, place)
    return audio


def _decode(content: bytes, place: str) -> tuple[Array, int]:
    soundfile = extra("soundfile")
    try:
        with soundfile.SoundFile(io.BytesIO(content)) as sound:
            rate, channels = sound.samplerate, sound.channels
            if rate not in RATES or channels > MAX_CHANNELS:
                raise DataError(
                    f"the recording says it has {channels:,} channels at {rate:,} Hz. Give up to "
                    f"{MAX_CHANNELS} channels at {RATES[0]:,} to {RATES[-1]:,} Hz.",
                    place,
                )
            # The header's length is not trusted: a stream's writer cannot know it.
            samples = sound.read(MAX_SECONDS * rate + 1, "float32", always_2d=True)
    except soundfile.LibsndfileError as error:
        raise DataError(
            f"this is damaged, or is no recording ({error.error_string.rstrip('.')}). "
            "Give WAV, FLAC, Ogg or MP3.",
            place,
        ) from None
    if len(samples) > MAX_SECONDS * rate:
        cause = f"the recording is longer than {MAX_SECONDS} seconds. Give one turn at a time."
        raise DataError(cause, place)
    return samples, rate


def _mixed(samples: Array) -> Array:
    """A channel wired the wrong way round would cancel the other, so it is turned over."""
    centred = samples - samples.mean(axis=0)
    loudest = centred[:, centred.var(axis=0).argmax()]
    return centred @ np.where(loudest @ centred < 0, -1, 1).astype(np.float32)


def has_voice(samples: Array, rate: int) -> bool:
    """Whether something stands out that has a voice's pitch. Hiss, hum, clicks and tones do not.

    A recogniser finds words in anything, most of all one that expects a few particular words.
    """
    size, step = int(_FRAME * rate), int(_STEP * rate)
    if len(samples) < size:
        return False
    window = np.hanning(size)
    frames = np.lib.stride_tricks.sliding_window_view(samples, size)[::step] * window
    spectra = np.abs(np.fft.rfft(frames, 2 * size)) ** 2
    hertz = np.fft.rfftfreq(2 * size, 1 / rate)
    spectra[:, (hertz < 200) | (hertz > 3400)] = 0
    power = spectra.sum(axis=1)
    loud = spectra[power > max(_LOUDER * np.percentile(power, 5), power.max() / 1000)]
    if not len(loud) or np.median(_share_of_two_tones(loud)) > _TONE:
        return False
    lags = slice(rate // _PITCH[1], rate // _PITCH[0])
    # The root flattens resonances, which would make coloured noise look periodic.
    echoes = np.fft.irfft(np.sqrt(loud))
    return bool((echoes[:, lags].max(axis=1) > _VOICED * echoes[:, 0]).sum() >= _VOICED_FRAMES)


def _share_of_two_tones(spectra: Array) -> Array:
    """Ringing, busy and key tones are one or two pure frequencies."""
    rest, bins = spectra.copy(), np.arange(spectra.shape[1])
    for _ in range(2):
        rest[np.abs(bins - rest.argmax(axis=1)[:, None]) <= 4] = 0
    return 1 - rest.sum(axis=1) / spectra.sum(axis=1)
