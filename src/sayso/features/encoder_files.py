"""Finds or downloads an encoder, and keeps the converted form that runs here."""

import glob
import hashlib
import json
import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sayso.cache import cache_folder
from sayso.compiled import Array
from sayso.errors import EncoderError
from sayso.features.pooling import UnsupportedError, pools_first_piece

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_DESCRIPTION = "encoder.json"
_CONVERSION = 4  # raise when an encoder's files are read differently, so that it is converted anew
_WAY_OUT = "Pass --encoder with a local folder, or --encoder none to use words alone."

log = logging.getLogger("sayso")


class EncoderId(NamedTuple):
    """What a model records of its encoder."""

    name: str
    """A folder, or a name on Hugging Face."""
    revision: str | None = None
    """A commit on Hugging Face."""
    sha256: str | None = None
    """Of all that decides the vectors: the weights, the tokenizer and the pooling."""


def description_of(folder: Path) -> dict[str, Any]:
    return json.loads((folder / _DESCRIPTION).read_bytes())


def converted_folder(wanted: EncoderId) -> Path:
    """The folder of an encoder in the cache, where it is converted on first use."""
    local = Path(wanted.name)
    stem = local.name
    if local.is_dir():
        if missing := [file for file in _FILES if not (local / file).is_file()]:
            raise EncoderError(f"{local}: this encoder folder has no {missing[0]}. {_WAY_OUT}")
        paths = [local / "model.safetensors", *local.glob("*.json"), *local.glob("*/config.json")]
        stamps = [path.stat().st_mtime_ns for path in sorted(paths)]
        stem += "-" + _short_digest(f"{local} {stamps}")
    key = json.dumps([_CONVERSION, *wanted])
    cache = cache_folder()
    folder = cache / "encoders" / f"{stem}-{_short_digest(key)}"
    if folder.is_dir():
        return folder
    # The same checksum means the same vectors, whichever release or revision they came from.
    for kept in sorted(folder.parent.glob(f"{glob.escape(stem)}-*")) if wanted.sha256 else ():
        with suppress(OSError, ValueError):
            if description_of(kept)["sha256"] == wanted.sha256:
                return kept
    try:
        _convert(wanted, folder)
    except OSError as error:
        raise EncoderError(
            f"cannot keep the encoder in {cache}: {error.strerror}. "
            "Set SAYSO_CACHE to a folder that can be written."
        ) from error
    return folder


def _short_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@contextmanager
def _downloading(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub client passes on its transport's own errors
        cause = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
        raise EncoderError(
            f"the encoder {name} is not a folder and could not be downloaded ({cause}). {_WAY_OUT}"
        ) from error


def _is_missing(error: BaseException) -> bool:
    """A mirror's plain 404 reaches us as the cause of another error."""
    responses = (getattr(each, "response", None) for each in (error, error.__cause__))
    return any(response is not None and response.status_code == 404 for response in responses)


class _EncoderSource:
    """An encoder's own files: those in a folder, or those of one commit on Hugging Face."""

    def __init__(self, wanted: EncoderId) -> None:
        self.name, self.folder = wanted.name, Path(wanted.name)
        self.revision: str | None = None
        if not self.folder.is_dir():
            from huggingface_hub import hf_hub_download

            log.info("Fetching the encoder %s; this happens once.", self.name)
            with _downloading(self.name):
                config = hf_hub_download(self.name, "config.json", revision=wanted.revision)
            self.folder = Path(config).parent
            self.revision = self.folder.name  # the client names each commit's folder after it

    def path(self, file: str) -> Path:
        if self.revision:
            from huggingface_hub import hf_hub_download

            with _downloading(self.name):
                try:
                    hf_hub_download(self.name, file, revision=self.revision)
                except Exception as error:
                    if file in _FILES or not _is_missing(error):
                        raise
        return self.folder / file

    def read(self, file: str) -> Any:
        path = self.path(file)
        return json.loads(path.read_bytes()) if path.is_file() else None


def _convert(wanted: EncoderId, folder: Path) -> None:
    from safetensors import SafetensorError, safe_open

    from sayso.features.bert import build_graph

    name, source = wanted.name, _EncoderSource(wanted)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        staged = Path(scratch) / "encoder"
        staged.mkdir()
        try:
            config = source.read("config.json")
            if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
                raise EncoderError(f"{name} is not a BERT-shaped encoder. {_WAY_OUT}")
            (staged / _DESCRIPTION).write_text(json.dumps(_describe(source, config, wanted.sha256)))
            with safe_open(source.path("model.safetensors"), "np") as tensors:
                stored = {key.removeprefix("bert."): key for key in tensors.keys()}  # noqa: SIM118

                def weight(key: str) -> Array:
                    return tensors.get_tensor(stored[key]).astype(np.float32, copy=False)

                (staged / "graph.onnx").write_bytes(build_graph(weight, config).SerializeToString())
                pieces = weight("embeddings.word_embeddings.weight")
                np.save(staged / "pieces.npy", pieces.astype(np.float16))
        except UnsupportedError as error:
            raise EncoderError(f"{name}: Sayso cannot run {error}. {_WAY_OUT}") from None
        except (SafetensorError, AttributeError, KeyError, TypeError, ValueError) as error:
            raise EncoderError(f"{name}: unreadable encoder ({error!r}). {_WAY_OUT}") from error
        shutil.copyfile(source.path("tokenizer.json"), staged / "tokenizer.json")
        try:
            staged.rename(folder)
        except OSError:
            if not folder.is_dir():  # else another process converted it meanwhile
                raise


def _describe(
    source: _EncoderSource, config: dict[str, Any], sha256: str | None
) -> dict[str, object]:
    with source.path("model.safetensors").open("rb") as weights:
        digest = hashlib.file_digest(weights, "sha256")
    # Another tokenizer or pooling changes the vectors as surely as other weights do.
    digest.update(source.path("tokenizer.json").read_bytes())
    checksums = []
    for first_piece_only in False, True:
        pooled = digest.copy()
        pooled.update(bytes([first_piece_only]))
        checksums.append(pooled.hexdigest())
    if sha256 in checksums:  # a saved model needs the pooling that it was trained with
        first_piece_only = sha256 == checksums[True]
    elif (positions := config.get("position_embedding_type", "absolute")) != "absolute":
        raise UnsupportedError(f"its {positions} position embeddings")
    else:
        first_piece_only = pools_first_piece(source.read)
    return {
        "sha256": checksums[first_piece_only],
        "first_piece_only": first_piece_only,
        "positions": config["max_position_embeddings"],
        "revision": source.revision,
    }
