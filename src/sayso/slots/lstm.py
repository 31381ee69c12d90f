"""One direction of a long short-term memory layer, over sentences laid end to end.

The four gates sit side by side: input, forget, output, candidate. Sentences go one at a time, so
a sentence's result never depends on its batch.
"""

import numpy as np

from sayso.compiled import Array, compiled, inlined

_f = np.float32


@inlined
def _tanh(x: np.float32) -> np.float32:
    """A Padé approximant, good to 1e-4, which unlike the library's tanh runs on vector units."""
    x = min(max(x, _f(-4.97)), _f(4.97))
    s = x * x
    above = _f(135135) + s * (_f(17325) + s * (_f(378) + s))
    return x * above / (_f(135135) + s * (_f(62370) + s * (_f(3150) + s * _f(28))))


def forward(gates: Array, recurrent: Array, order: Array, opens: Array) -> tuple[Array, Array]:
    """Outputs and cells. `gates` comes as the inputs' share and is left as the gates' values.

    Tokens are read in `order`, and memory is cleared at the steps where `opens` is set.
    """
    outputs, cells = np.zeros((2, len(gates), len(recurrent)), _f)
    _forward(gates, recurrent, order, opens, outputs, cells)
    return outputs, cells


@compiled
def _forward(
    gates: Array, recurrent: Array, order: Array, opens: Array, outputs: Array, cells: Array
) -> None:
    size = len(recurrent)
    for step in range(len(order)):
        gate, cell, output = gates[order[step]], cells[order[step]], outputs[order[step]]
        if not opens[step]:
            past, past_cell = outputs[order[step - 1]], cells[order[step - 1]]
            for i in range(0, size, 4):
                a, b, c, d = past[i], past[i + 1], past[i + 2], past[i + 3]
                p, q, r, s = recurrent[i], recurrent[i + 1], recurrent[i + 2], recurrent[i + 3]
                for j in range(4 * size):
                    gate[j] += a * p[j] + b * q[j] + c * r[j] + d * s[j]
            for j in range(size):
                cell[j] = past_cell[j]
        for j in range(3 * size):
            gate[j] = _f(0.5) + _f(0.5) * _tanh(_f(0.5) * gate[j])
        admit, keep, show, new = _split(gate)
        for j in range(size):
            new[j] = _tanh(new[j])
        for j in range(size):
            cell[j] = keep[j] * cell[j] + admit[j] * new[j]
        for j in range(size):
            output[j] = show[j] * _tanh(cell[j])


def backward(
    by_outputs: Array, gates: Array, cells: Array, recurrent: Array, order: Array, opens: Array
) -> Array:
    """The gradient by the gates' inputs, given that by the outputs, which is used up."""
    by_gates, scratch = np.empty(gates.shape, _f), np.zeros((3, len(recurrent)), _f)
    _backward(by_outputs, gates, cells, recurrent, order, opens, by_gates, scratch)
    return by_gates


@compiled
def _backward(
    by_outputs: Array,
    gates: Array,
    cells: Array,
    recurrent: Array,
    order: Array,
    opens: Array,
    by_gates: Array,
    scratch: Array,
) -> None:
    size, one = len(recurrent), _f(1)
    by_cell, empty, squashed = scratch[0], scratch[1], scratch[2]
    for step in range(len(order) - 1, -1, -1):
        by_gate, by_output = by_gates[order[step]], by_outputs[order[step]]
        cell, past_cell = cells[order[step]], empty if opens[step] else cells[order[step - 1]]
        admit, keep, show, new = _split(gates[order[step]])
        by_admit, by_keep, by_show, by_new = _split(by_gate)
        for j in range(size):
            squashed[j] = _tanh(cell[j])
        for j in range(size):
            by_cell[j] += by_output[j] * show[j] * (one - squashed[j] * squashed[j])
            by_show[j] = by_output[j] * squashed[j] * show[j] * (one - show[j])
        for j in range(size):
            by_admit[j] = by_cell[j] * new[j] * admit[j] * (one - admit[j])
            by_new[j] = by_cell[j] * admit[j] * (one - new[j] * new[j])
        for j in range(size):
            by_keep[j] = by_cell[j] * past_cell[j] * keep[j] * (one - keep[j])
            by_cell[j] *= _f(0) if opens[step] else keep[j]
        if not opens[step]:
            by_past = by_outputs[order[step - 1]]
            for i in range(0, size, 2):
                p, q, a, b = recurrent[i], recurrent[i + 1], _f(0), _f(0)
                for j in range(4 * size):
                    a += p[j] * by_gate[j]
                    b += q[j] * by_gate[j]
                by_past[i] += a
                by_past[i + 1] += b


@inlined
def _split(gate: Array) -> tuple[Array, Array, Array, Array]:
    size = len(gate) // 4
    return gate[:size], gate[size : 2 * size], gate[2 * size : 3 * size], gate[3 * size :]
