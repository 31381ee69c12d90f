"""Finds or downloads an encoder, and keeps the converted form that runs here."""

from __future__ import annotations

import hashlib
import json
import logging
import os
import shutil
import tempfile
from pathlib import Path

import numpy as np
import platformdirs

from sayso.compiled import Array
from sayso.errors import EncoderError

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_POOLING = "1_Pooling/config.json"
_CONVERSION = 3  # raise when the converted files change, so that old ones are not reused
_WAY_OUT = "Pass --encoder with a local folder, or --encoder none to use words alone."

log = logging.getLogger("sayso")


def cache_folder() -> Path:
    return Path(os.environ.get("SAYSO_CACHE") or platformdirs.user_cache_dir("sayso"))


def converted_folder(name: str) -> Path:
    """The folder of the encoder `name` (on Hugging Face, or a path), converted on first use."""
    local = Path(name)
    key = f"{_CONVERSION} {name}"
    if local.is_dir():
        if missing := [file for file in _FILES if not (local / file).is_file()]:
            raise EncoderError(f"{name}: this encoder folder has no {missing[0]}. {_WAY_OUT}")
        paths = [local / file for file in (*_FILES, _POOLING)]
        key += "".join(str(path.stat().st_mtime_ns) for path in paths if path.exists())
    cache = cache_folder()
    folder = cache / "encoders" / f"{local.name}-{hashlib.sha256(key.encode()).hexdigest()[:12]}"
    if not folder.is_dir():
        try:
            _convert(local if local.is_dir() else _download(name), folder, name)
        except OSError as error:
            raise EncoderError(
                f"cannot keep the encoder in {cache}: {error.strerror}. "
                "Set SAYSO_CACHE to a folder that can be written."
            ) from error
    return folder


def _download(name: str) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    log.info("Fetching the encoder %s; this happens once.", name)
    try:
        paths = [hf_hub_download(name, file) for file in _FILES]
        try:
            hf_hub_download(name, _POOLING)
        except RemoteEntryNotFoundError:
            log.info("%s does not say how to pool its states, so their mean is used.", name)
    except Exception as error:  # the hub client passes on its transport's own errors
        cause = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
        raise EncoderError(
            f"the encoder {name} is not a folder and could not be downloaded ({cause}). {_WAY_OUT}"
        ) from error
    return Path(paths[0]).parent


def _convert(source: Path, folder: Path, name: str) -> None:
    from safetensors import SafetensorError, safe_open

    from sayso.features.bert import build_graph

    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        staged = Path(scratch) / "encoder"
        staged.mkdir()
        try:
            config = json.loads((source / "config.json").read_bytes())
            if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
                raise EncoderError(f"{name} is not a BERT-shaped encoder. {_WAY_OUT}")
            with safe_open(source / "model.safetensors", "np") as tensors:
                stored = {key.removeprefix("bert."): key for key in tensors.keys()}  # noqa: SIM118

                def weight(key: str) -> Array:
                    return tensors.get_tensor(stored[key]).astype(np.float32, copy=False)

                (staged / "graph.onnx").write_bytes(build_graph(weight, config).SerializeToString())
                pieces = weight("embeddings.word_embeddings.weight")
                np.save(staged / "pieces.npy", pieces.astype(np.float16))
        except (SafetensorError, KeyError, TypeError, ValueError) as error:
            raise EncoderError(f"{name}: unreadable encoder ({error!r}). {_WAY_OUT}") from error
        shutil.copyfile(source / "tokenizer.json", staged / "tokenizer.json")
        (staged / "encoder.json").write_text(json.dumps(_describe(source, config)))
        try:
            staged.rename(folder)
        except OSError:
            if not folder.is_dir():  # else another process converted it meanwhile
                raise


def _describe(source: Path, config: dict[str, int]) -> dict[str, object]:
    pooling = json.loads((source / _POOLING).read_bytes()) if (source / _POOLING).exists() else {}
    first_piece_only = bool(pooling.get("pooling_mode_cls_token"))
    with (source / "model.safetensors").open("rb") as weights:
        digest = hashlib.file_digest(weights, "sha256")
    # Another tokenizer or pooling changes the vectors as surely as other weights do.
    digest.update((source / "tokenizer.json").read_bytes() + bytes([first_piece_only]))
    return {
        "sha256": digest.hexdigest(),
        "first_piece_only": first_piece_only,
        "positions": config["max_position_embeddings"],
    }
