"""Best paths and probabilities over a chain of labels, for both taggers.

`scores[t, j]` is the log score of label `j` at token `t`, and `transitions[i, j]` that of `j`
after `i`. The last row and column of `transitions` stand for the edges of the sentence. A label
more than `beam` below the best at its token is not followed further, so the work per token grows
with the number of labels and not with its square.
"""

import numpy as np

from sayso.compiled import Array, compiled, inlined

BEAM = 12.0
LIKELY = 0.01
_HOPELESS = 1e-5
# Keeps every path possible in floating point, however badly a label scores.
_FLOOR = -80.0


@inlined
def _exp(x: float) -> float:
    """A series for a small power, squared up: unlike the library's, it runs on vector units."""
    x /= 256
    power = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24))))
    for _ in range(8):
        power *= power
    return power


@inlined
def _largest(values: Array) -> float:
    top = values[0]
    for value in values:
        top = max(top, value)
    return top


@inlined
def viterbi(
    scores: Array,
    transitions: Array,
    allowed: Array,
    best: Array,
    before: Array,
    lists: Array,
    path: Array,
) -> None:
    """Fill in the best `path` through the labels that are `allowed` at each token.

    `best` and `before` are scratch, with a row and a column more than `scores`; `lists` has two
    such rows.
    """
    length, size = scores.shape
    alive, earlier, count = lists[0], lists[1], 1
    alive[0] = size
    for t in range(length + 1):
        alive, earlier, earlier_count, count = earlier, alive, count, 0
        for j in range(size + 1):
            if (j < size and allowed[t, j]) if t < length else j == size:
                top = -np.inf
                for index in range(earlier_count):
                    i = earlier[index]
                    score = (best[t - 1, i] if t else 0.0) + transitions[i, j]
                    if score > top:
                        top, before[t, j] = score, i
                best[t, j] = top + (scores[t, j] if t < length else 0.0)
                alive[count] = j
                count += 1
    for t in range(length, 0, -1):
        path[t - 1] = before[t, path[t] if t < length else size]


@inlined
def forward_backward(
    scores: Array, weights: Array, beam: float, alpha: Array, beta: Array, ahead: Array
) -> None:
    """Fill in the last three for a non-empty sentence, where `weights` is `exp(transitions)`.

    Label `i` at `t` has the probability `alpha[t, i] * beta[t, i]`; with `j` after it,
    `alpha[t, i] * weights[i, j] * ahead[t + 1, j]`.
    """
    length, size = scores.shape
    limit = np.exp(-beam)
    for t in range(length):
        now, emitted = alpha[t], ahead[t]
        for j in range(size):
            now[j], beta[t, j] = 0.0 if t else weights[size, j], 0.0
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


def _tables(bounds: Array, size: int) -> Array:
    """Room for `forward_backward` on the longest sentence."""
    return np.empty((3, (bounds[1:] - bounds[:-1]).max(initial=0), size))


def gradients(
    scores: Array, gold: Array, bounds: Array, weights: Array, beam: float
) -> tuple[Array, Array]:
    """Of minus the log probability of the `gold` labels: by scores, and by transitions."""
    slopes = np.empty(scores.shape, np.float32), np.zeros(weights.shape, np.float32)
    _fill_gradients(scores, gold, bounds, weights, beam, _tables(bounds, scores.shape[1]), *slopes)
    return slopes


@compiled
def _fill_gradients(
    scores: Array,
    gold: Array,
    bounds: Array,
    weights: Array,
    beam: float,
    tables: Array,
    by_scores: Array,
    by_transitions: Array,
) -> None:
    size, alpha, beta, ahead = scores.shape[1], tables[0], tables[1], tables[2]
    for sentence in range(len(bounds) - 1):
        first, last = bounds[sentence], bounds[sentence + 1]
        forward_backward(scores[first:last], weights, beam, alpha, beta, ahead)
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


def best_spans(
    scores: Array,
    bounds: Array,
    transitions: Array,
    weights: Array,
    inner: Array,
    beam: float,
    wide: Array,
) -> tuple[Array, Array]:
    """The spans on each sentence's best path as (sentence, label, first, last), and their chances.

    A span opens on a label whose `inner` is not -1 and runs on through that inner label. Its
    chance is that of all paths with exactly this span. A sentence that is `wide` gives every span
    with a chance of `LIKELY`, whether or not it is on the best path.
    """
    room = len(scores) + int((bounds[1:] - bounds[:-1])[wide].sum() / LIKELY)
    spans, chances = np.empty((room, 4), np.int64), np.empty(room)
    tables = _tables(bounds, scores.shape[1])
    _, length, size = tables.shape
    best, before = np.empty((length + 1, size + 1)), np.zeros((length + 1, size + 1), np.int32)
    lists, path = np.empty((2, size + 1), np.int32), np.empty(length, np.int64)
    scratch = tables, np.empty((length, size), bool), best, before, lists, path
    count = _fill_spans(
        scores, bounds, transitions, weights, inner, beam, wide, *scratch, spans, chances
    )
    # The last digits can differ from one process to another.
    return spans[:count], chances[:count].round(8)


@inlined
def _going_on(tables: Array, weights: Array, t: int, label: int, inner: int) -> float:
    """The chance of `inner` at `t`, given `label` just before."""
    return weights[label, inner] * tables[2, t, inner] / max(tables[1, t - 1, label], 1e-300)


@inlined
def _add_likely(
    sentence: int,
    length: int,
    tables: Array,
    weights: Array,
    inner: Array,
    spans: Array,
    chances: Array,
    count: int,
) -> int:
    for first in range(length):
        for opening in range(len(inner)):
            reached = tables[0, first, opening] * tables[1, first, opening]
            label, last = opening, first + 1
            while 0 <= inner[opening] != opening and reached >= LIKELY and last <= length:
                onward = 0.0
                if last < length:
                    onward = _going_on(tables, weights, last, label, inner[opening])
                if reached * (1 - onward) >= LIKELY and count < len(spans):
                    spans[count, 0], spans[count, 1] = sentence, opening
                    spans[count, 2], spans[count, 3] = first, last
                    chances[count] = min(reached * (1 - onward), 1.0)
                    count += 1
                reached, label, last = reached * onward, inner[opening], last + 1
    return count


@compiled
def _fill_spans(
    scores: Array,
    bounds: Array,
    transitions: Array,
    weights: Array,
    inner: Array,
    beam: float,
    wide: Array,
    tables: Array,
    allowed: Array,
    best: Array,
    before: Array,
    lists: Array,
    path: Array,
    spans: Array,
    chances: Array,
) -> int:
    count, alpha, beta, ahead = 0, tables[0], tables[1], tables[2]
    for sentence in range(len(bounds) - 1):
        token_scores = scores[bounds[sentence] : bounds[sentence + 1]]
        if not len(token_scores):
            continue
        forward_backward(token_scores, weights, beam, alpha, beta, ahead)
        if wide[sentence]:
            length = len(token_scores)
            count = _add_likely(sentence, length, tables, weights, inner, spans, chances, count)
            continue
        for t in range(len(token_scores)):
            for j in range(token_scores.shape[1]):
                allowed[t, j] = not alpha[t, j] * beta[t, j] < _HOPELESS
        viterbi(token_scores, transitions, allowed, best, before, lists, path)
        t = 0
        while t < len(token_scores):
            first, label = t, path[t]
            t += 1
            if inner[label] < 0:
                continue
            chance = alpha[first, label] * beta[first, label]
            while t < len(token_scores):
                goes_on = _going_on(tables, weights, t, path[t - 1], inner[label])
                if path[t] != inner[label]:
                    chance *= 1 - goes_on
                    break
                chance *= goes_on
                t += 1
            spans[count, 0], spans[count, 1] = sentence, label
            spans[count, 2], spans[count, 3] = first, t
            chances[count] = min(max(chance, 0.0), 1.0)
            count += 1
    return count
