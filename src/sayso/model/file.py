"""The model file: safetensors arrays and one JSON tree that points into them. It holds no code."""

import hashlib
import json
import os
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from sayso.compiled import Array
from sayso.errors import ModelError
from sayso.formats.files import PathLike, replacing
from sayso.formats.outputs import MODEL, output
from sayso.model.migration import migrate

FORMAT = 3
"""A file of an earlier format is migrated as it is read."""
_TREE = "tree"
_POINTER = "\0array"  # no key from a user's data can look like this: readers refuse NUL


def write_state(state: dict[str, Any], path: PathLike) -> None:
    arrays = _flatten(state)
    manifest = {"format": FORMAT, "written_by": version("sayso"), "sha256": _digest(arrays)}
    with output(path, MODEL), replacing(path) as temporary:
        try:
            save_file(arrays, temporary, {"sayso": json.dumps(manifest)})
        except SafetensorError as error:
            raise ModelError(f"{path}: cannot write the model: {error}.") from None


def read_state(path: PathLike) -> dict[str, Any]:
    if not Path(path).is_file():
        cause = "this is a folder" if Path(path).is_dir() else "there is no such file"
        raise ModelError(f"{path}: {cause}. Give the model file that `sayso train` wrote.")
    try:
        with safe_open(path, "np") as file:
            manifest = json.loads(file.metadata()["sayso"])
            if manifest["format"] > FORMAT:
                raise ModelError(
                    f"{path}: Sayso {manifest['written_by']} wrote this model in format "
                    f"{manifest['format']}, and this release reads up to {FORMAT}. Upgrade Sayso."
                )
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if _digest(arrays) != manifest["sha256"]:
            raise damaged(path, "its checksum does not match")
        state = json.loads(
            arrays[_TREE].tobytes(),
            object_hook=lambda node: arrays[node[_POINTER]] if _POINTER in node else node,
        )
        migrate(state, manifest["format"], manifest["sha256"])
    except OSError as error:
        raise ModelError(f"{path}: cannot read it: {error.strerror or error}.") from None
    except (SafetensorError, KeyError, TypeError, ValueError, AttributeError) as error:
        raise ModelError(
            f"{path}: this is not a Sayso model, or it is damaged or cut short. "
            "Give the file that `sayso train` wrote."
        ) from error
    return state


def is_model_file(path: PathLike) -> bool:
    """Whether the file begins as a model does, damaged or not."""
    return os.access(path, os.R_OK) and Path(path).is_file() and MODEL.recognise(Path(path))


def damaged(path: PathLike, cause: str) -> ModelError:
    return ModelError(f"{path}: the model is damaged ({cause}). Copy it again, or train anew.")


def digest_of(state: dict[str, Any]) -> str:
    return _digest(_flatten(state))


def _flatten(state: dict[str, Any]) -> dict[str, Array]:
    arrays: dict[str, Array] = {}

    def point(item: Any) -> Any:
        if isinstance(item, Mapping):
            return dict(item)
        if isinstance(item, np.generic):
            return item.item()
        name = str(len(arrays))
        arrays[name] = np.ascontiguousarray(item)
        return {_POINTER: name}

    tree = json.dumps(state, default=point, separators=(",", ":"))
    return arrays | {_TREE: np.frombuffer(tree.encode(), np.uint8)}


def _digest(arrays: dict[str, Array]) -> str:
    digest = hashlib.sha256()
    for name in sorted(arrays):
        digest.update(f"{name} {arrays[name].dtype} {arrays[name].shape}".encode())
        digest.update(arrays[name].reshape(-1).data)
    return digest.hexdigest()
