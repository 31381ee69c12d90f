"""Turns the weights of a BERT-shaped encoder into an 8-bit ONNX graph, without PyTorch."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from sayso.compiled import Array

_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own fused operators
# Without VNNI, x86 adds pairs of 8-bit products in 16 bits, which 7-bit weights cannot overflow.
_WEIGHT_RANGE = 63


class _Graph:
    def __init__(self, weight: Callable[[str], Array], config: Mapping[str, Any]) -> None:
        self.weight = weight
        self.config = config
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, values: Array) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(values), name))
        return name

    def node(self, operator: str, *inputs: str, domain: str = _RUNTIME, **settings: Any) -> str:
        name = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], domain=domain, **settings))
        return name

    def dense(self, states: str, layer: str) -> str:
        matrix = self.weight(f"{layer}.weight").T
        scale = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / _WEIGHT_RANGE
        return self.node(
            "DynamicQuantizeMatMul",
            states,
            self.constant(np.rint(matrix / scale).astype(np.int8)),
            self.constant(scale),
            "",
            self.constant(self.weight(f"{layer}.bias")),
        )

    def add_and_normalise(self, first: str, second: str, layer: str) -> str:
        gain, bias = (self.constant(self.weight(f"{layer}.{part}")) for part in ("weight", "bias"))
        epsilon = self.config["layer_norm_eps"]
        total = self.node("Add", first, second, domain="")
        return self.node("LayerNormalization", total, gain, bias, domain="", epsilon=epsilon)

    def block(self, states: str, layer: str) -> str:
        parts = (
            self.dense(states, f"{layer}.attention.self.{p}") for p in ("query", "key", "value")
        )
        heads = self.config["num_attention_heads"]
        attended = self.node("MultiHeadAttention", *parts, num_heads=heads)
        mixed = self.dense(attended, f"{layer}.attention.output.dense")
        states = self.add_and_normalise(mixed, states, f"{layer}.attention.output.LayerNorm")
        wide = self.node("Gelu", self.dense(states, f"{layer}.intermediate.dense"))
        narrow = self.dense(wide, f"{layer}.output.dense")
        return self.add_and_normalise(narrow, states, f"{layer}.output.LayerNorm")


def build_graph(weight: Callable[[str], Array], config: Mapping[str, Any]) -> ModelProto:
    """A graph from the vectors of one text's word pieces to their final states.

    The table of piece vectors stays outside, mapped from disk, as most of it is never read.
    """
    graph = _Graph(weight, config)
    positions = weight("embeddings.position_embeddings.weight")
    positions = positions + weight("embeddings.token_type_embeddings.weight")[0]
    length = graph.node("Shape", "pieces", domain="", start=1, end=2)
    zero = graph.constant(np.zeros(1, np.int64))
    used = graph.node("Slice", graph.constant(positions), zero, length, domain="")
    states = graph.add_and_normalise("pieces", used, "embeddings.LayerNorm")
    for layer in range(config["num_hidden_layers"]):
        states = graph.block(states, f"encoder.layer.{layer}")
    shape: list[int | str] = [1, "length", config["hidden_size"]]
    ends = [
        [helper.make_tensor_value_info(n, TensorProto.FLOAT, shape)] for n in ("pieces", states)
    ]
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", ends[0], ends[1], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=8,
    )
