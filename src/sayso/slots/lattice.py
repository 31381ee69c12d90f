"""Best paths and probabilities over a chain of labels, for both taggers.

`scores[t, j]` is the log score of label `j` at token `t`, and `transitions[i, j]` that of `j`
after `i`. The last row and column of `transitions` stand for the edges of the sentence. A label
more than `beam` below the best at its token is not followed further, so the work per token grows
with the number of labels and not with its square.
"""

from __future__ import annotations

import numpy as np

from sayso.compiled import Array, compiled

BEAM = 12.0
_HOPELESS = 1e-5
# Keeps every path possible in floating point, however badly a label scores.
_FLOOR = -80.0


@compiled
def _exp(x: float) -> float:
    """A series for a small power, squared up: unlike the library's, it runs on vector units."""
    x /= 256
    power = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24))))
    for _ in range(8):
        power *= power
    return power


@compiled
def _largest(values: Array) -> float:
    top = values[0]
    for value in values:
        top = max(top, value)
    return top


@compiled
def viterbi(scores: Array, transitions: Array, allowed: Array) -> Array:
    """The best path through the labels that are `allowed` at each token."""
    length, size = scores.shape
    best, before = np.zeros((length + 1, size + 1)), np.empty((length + 1, size + 1), np.int32)
    alive, earlier, count = np.empty(size + 1, np.int32), np.empty(size + 1, np.int32), 1
    alive[0] = size
    for t in range(length + 1):
        alive, earlier, earlier_count, count = earlier, alive, count, 0
        for j in range(size + 1):
            if (j < size and allowed[t, j]) if t < length else j == size:
                top = -np.inf
                for i in earlier[:earlier_count]:
                    score = (best[t - 1, i] if t else 0.0) + transitions[i, j]
                    if score > top:
                        top, before[t, j] = score, i
                best[t, j] = top + (scores[t, j] if t < length else 0.0)
                alive[count] = j
                count += 1
    path = np.empty(length, np.int64)
    for t in range(length, 0, -1):
        path[t - 1] = before[t, path[t] if t < length else size]
    return path


@compiled
def forward_backward(scores: Array, weights: Array, beam: float) -> tuple[Array, Array, Array]:
    """`alpha`, `beta` and `ahead` of a non-empty sentence, where `weights` is `exp(transitions)`.

    Label `i` at `t` has the probability `alpha[t, i] * beta[t, i]`; with `j` after it,
    `alpha[t, i] * weights[i, j] * ahead[t + 1, j]`.
    """
    length, size = scores.shape
    alpha, beta = np.zeros((length, size)), np.zeros((length, size))
    ahead = np.empty((length, size))
    limit = np.exp(-beam)
    for t in range(length):
        now, emitted = alpha[t], ahead[t]
        for j in range(0 if t else size):
            now[j] = weights[size, j]
        for i in range(size if t else 0):
            before = alpha[t - 1, i]
            if before > 0:
                for j in range(size):
                    now[j] += before * weights[i, j]
        top, total = _largest(scores[t]), 0.0
        for j in range(size):
            emitted[j] = _exp(max(scores[t, j] - top, _FLOOR))
        for j in range(size):
            now[j] *= emitted[j]
            total += now[j]
        scale = 1 / total
        for j in range(size):
            now[j] = now[j] * scale if now[j] >= limit * total else 0.0
        for j in range(size):
            emitted[j] *= scale
    total = 0.0
    for i in range(size):
        total += alpha[length - 1, i] * weights[i, size]
    for t in range(length - 1, -1, -1):
        for i in range(size):
            if alpha[t, i] and t == length - 1:
                beta[t, i] = weights[i, size] / total
            elif alpha[t, i]:
                onward = 0.0
                for j in range(size):
                    onward += weights[i, j] * ahead[t + 1, j]
                beta[t, i] = onward
            ahead[t, i] *= beta[t, i]
    return alpha, beta, ahead


@compiled
def gradients(
    scores: Array, gold: Array, bounds: Array, weights: Array, beam: float
) -> tuple[Array, Array]:
    """Of minus the log probability of the `gold` labels: by scores, and by transitions."""
    size = scores.shape[1]
    by_scores = np.empty(scores.shape, np.float32)
    by_transitions = np.zeros(weights.shape, np.float32)
    for sentence in range(len(bounds) - 1):
        first, last = bounds[sentence], bounds[sentence + 1]
        alpha, beta, ahead = forward_backward(scores[first:last], weights, beam)
        for t in range(last - first):
            for i in range(size):
                chance = alpha[t, i] * beta[t, i]
                by_scores[first + t, i] = chance
                if t == 0:
                    by_transitions[size, i] += chance
                if first + t == last - 1:
                    by_transitions[i, size] += chance
                elif chance:
                    before = alpha[t, i]
                    for j in range(size):
                        by_transitions[i, j] += before * weights[i, j] * ahead[t + 1, j]
            by_scores[first + t, gold[first + t]] -= 1
            by_transitions[gold[first + t - 1] if t else size, gold[first + t]] -= 1
        by_transitions[gold[last - 1], size] -= 1
    return by_scores, by_transitions


@compiled
def best_spans(
    scores: Array, bounds: Array, transitions: Array, weights: Array, inner: Array, beam: float
) -> tuple[Array, Array]:
    """The spans on each sentence's best path as (sentence, label, first, last), and their chances.

    A span opens on a label whose `inner` is not -1 and runs on through that inner label. Its
    chance is that of all paths with exactly this span.
    """
    spans, chances = np.empty((len(scores), 4), np.int64), np.empty(len(scores))
    count = 0
    for sentence in range(len(bounds) - 1):
        own = scores[bounds[sentence] : bounds[sentence + 1]]
        if not len(own):
            continue
        alpha, beta, ahead = forward_backward(own, weights, beam)
        allowed = np.empty(own.shape, np.bool_)
        for t in range(len(own)):
            for j in range(own.shape[1]):
                allowed[t, j] = not alpha[t, j] * beta[t, j] < _HOPELESS
        path = viterbi(own, transitions, allowed)
        t = 0
        while t < len(own):
            first, label = t, path[t]
            t += 1
            if inner[label] < 0:
                continue
            chance = alpha[first, label] * beta[first, label]
            while t < len(own):
                goes_on = weights[path[t - 1], inner[label]] * ahead[t, inner[label]]
                goes_on /= max(beta[t - 1, path[t - 1]], 1e-300)
                if path[t] != inner[label]:
                    chance *= 1 - goes_on
                    break
                chance *= goes_on
                t += 1
            spans[count, 0], spans[count, 1] = sentence, label
            spans[count, 2], spans[count, 3] = first, t
            chances[count] = min(max(chance, 0.0), 1.0)
            count += 1
    return spans[:count], chances[:count]
