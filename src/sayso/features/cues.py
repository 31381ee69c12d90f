"""What the dialogue and the recogniser say of a turn, as hashed features."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import NO_CONTEXT, Batch, Context
from sayso.features.ngrams import Sparse
from sayso.features.parts import parts_of
from sayso.features.tokens import hash_word

_WEIGHT, _FAINT_WEIGHT = 0.3, 0.2


def cue_rows(batch: Batch) -> tuple[Sparse, Sparse]:
    """Two blocks of rows whose columns are hashes: named facts, and words paired with the state."""
    contexts = batch.contexts or [NO_CONTEXT] * len(batch)
    return _named(contexts, np.diff(batch.tokens.bounds).tolist()), _in_state(batch, contexts)


def _named(contexts: Sequence[Context], lengths: list[int]) -> Sparse:
    found: list[tuple[np.uint64, float]] = []
    bounds = [0]
    for context, length in zip(contexts, lengths, strict=True):
        score = context.nbest[0].score if context.nbest else None
        sureness = int(10 * score) if score is not None and 0 <= score <= 1 else None
        found += _of_turn(context.state, context.turn, sureness, min(length, 4))
        found += [(hash_word(cue), _WEIGHT) for cue in context.cues]
        bounds.append(len(found))
    keys = np.array([key for key, _ in found], np.uint64)
    return Sparse(np.array(bounds), keys, np.array([value for _, value in found], np.float32))


@lru_cache(maxsize=16384)
def _of_turn(
    state: str | None, turn: int | None, sureness: int | None, length: int
) -> list[tuple[np.uint64, float]]:
    strong, faint = ["always"], []
    if state is not None:
        strong += [f"state {state}", *(f"state has {part}" for part in parts_of(state))]
        faint.append(f"{min(length, 3)} words in state {state}")
    if turn is not None:
        strong.append(f"turn {min(turn.bit_length(), 4)}")
    if sureness is not None:
        faint += [f"sureness {sureness // 2}", f"{length} words at sureness {sureness // 3}"]
    return [(hash_word(name), _WEIGHT) for name in strong] + [
        (hash_word(name), _FAINT_WEIGHT) for name in faint
    ]


def _in_state(batch: Batch, contexts: Sequence[Context]) -> Sparse:
    """Each word paired with the state, since what "north" means depends on the question."""
    tokens, shares, bounds = batch.hypotheses
    states = [context.state for context in contexts]
    hashes = np.array([0 if state is None else hash_word(state) for state in states], np.uint64)
    sizes = np.diff(tokens.bounds)
    of_token: Array = np.repeat(np.repeat(hashes, np.diff(bounds)), sizes)
    values = np.repeat(_WEIGHT * shares / np.sqrt(np.maximum(sizes, 1)), sizes)
    # Tripled, so that a word and a state of the same spelling do not cancel out.
    keys = tokens.hashes ^ (of_token * np.uint64(3))
    return Sparse(tokens.bounds[bounds], keys, values.astype(np.float32)).where(of_token != 0)
