"""Which files an encoder is made from, and how its pooling is read. The hub is a local server."""

import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from huggingface_hub import constants, hf_hub_download
from safetensors.numpy import load_file, save_file

import sayso
from sayso.errors import EncoderError
from sayso.features.encoder import default_encoder, load_encoder, load_recorded
from sayso.features.encoder_files import EncoderId, converted_folder, description_of

POOLING = "1_Pooling/config.json"
FIRST, SECOND = "a" * 40, "b" * 40


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """The default encoder's embeddings, cut to eight dimensions, with no layer."""
    folder = tmp_path_factory.mktemp("small")
    weights = load_file(hf_hub_download(default_encoder("en"), "model.safetensors"))
    kept = {key: weights[key][..., :8].copy() for key in weights if key.startswith("embeddings")}
    save_file(kept, folder / "model.safetensors")
    shutil.copyfile(
        hf_hub_download(default_encoder("en"), "tokenizer.json"), folder / "tokenizer.json"
    )
    with open(hf_hub_download(default_encoder("en"), "config.json")) as config:  # noqa: PTH123
        changed = json.load(config) | {"hidden_size": 8, "num_hidden_layers": 0}
    (folder / "config.json").write_text(json.dumps(changed))
    return folder


@pytest.fixture
def make(small, tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_CACHE", str(tmp_path / "cache"))

    def make(files, name="encoder"):
        folder = shutil.copytree(small, tmp_path / name)
        for file, content in files.items():
            (folder / file).parent.mkdir(exist_ok=True)
            (folder / file).write_text(json.dumps(content))
        return str(folder)

    return make


def modules(*kinds, package="sentence_transformers.models"):
    listed = enumerate(("Transformer", *kinds))
    return {"modules.json": [{"path": f"{n}_{k}", "type": f"{package}.{k}"} for n, k in listed]}


def is_first_piece(encoder):
    """With no layer, the first piece's state is the same for every text."""
    return np.allclose(*encoder.embed(["pay my bill", "cancel"], "en"))


@pytest.mark.parametrize(
    ("files", "first_piece"),
    [
        ({}, False),
        ({POOLING: {"pooling_mode": "cls"}}, True),
        ({POOLING: {"pooling_mode": ["cls"]}}, True),
        ({POOLING: {"pooling_mode": "mean", "pooling_mode_cls_token": True}}, False),
        ({POOLING: {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}}, True),
        ({POOLING: {"pooling_mode_mean_sqrt_len_tokens": True}}, False),
        (
            modules("Normalize", "Pooling") | {"2_Pooling/config.json": {"pooling_mode": "cls"}},
            True,
        ),
        ({"config_sentence_transformers.json": {"prompts": {"query": "query: "}}}, False),
    ],
)
def test_pooling_is_read_as_sentence_transformers_writes_it(make, files, first_piece):
    assert is_first_piece(load_encoder(make(files))) == first_piece


PROMPTED = {"prompts": {"query": "query: "}, "default_prompt_name": "query"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({POOLING: {"pooling_mode": "lasttoken"}}, "mode lasttoken"),
        ({POOLING: {"pooling_mode": ["cls", "mean"]}}, r"mode cls \+ mean"),
        ({POOLING: {"pooling_mode_max_tokens": True}}, "mode max"),
        ({POOLING: {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": True}}, r"cls \+"),
        ({POOLING: ["mean"]}, "unreadable"),
        (modules("Pooling", "Dense"), "models.Dense"),
        (modules("Pooling", package="custom"), "custom.Transformer"),
        (modules("Pooling"), f"without {POOLING}"),
        (modules(), "no Pooling"),
        ({"config_sentence_transformers.json": PROMPTED}, "default prompt 'query: '"),
    ],
)
def test_what_cannot_be_run_is_refused_by_name(make, files, cause):
    with pytest.raises(EncoderError, match=cause):
        load_encoder(make(files))


@pytest.mark.parametrize("mode", ["cls", "max"])
def test_a_model_keeps_the_pooling_that_it_was_trained_with(make, mode):
    """Release 0.2.0 took the mean for these."""
    mean = load_encoder(make({}, "plain")).sha256
    folder = make({POOLING: {"pooling_mode": mode}})
    recorded = load_recorded({"name": folder, "revision": None, "sha256": mean})
    assert recorded.sha256 == mean and not is_first_piece(recorded)
    if mode == "cls":
        assert is_first_piece(load_encoder(folder))


@pytest.fixture
def hub(make, tmp_path, monkeypatch):
    """Its main branch is at `hub["main"]`. The second commit changes the pooling and a weight."""
    make({POOLING: {"pooling_mode": "cls"}}, FIRST)
    edited = make({}, SECOND) + "/model.safetensors"
    save_file({key: array + 1 for key, array in load_file(edited).items()}, edited)
    branches = {"main": FIRST}

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            revision, _, file = self.path.partition("/resolve/")[2].partition("/")
            commit = branches.get(revision, revision)
            path = tmp_path / commit / file
            content = path.read_bytes() if path.is_file() else b""
            self.send_response(200 if content else 404)
            self.send_header("X-Repo-Commit", commit)
            self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
            self.send_header("Content-Length", str(len(content)))
            if not content:
                self.send_header("X-Error-Code", "EntryNotFound")
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache/hub"))
        monkeypatch.setattr(
            "huggingface_hub.hf_hub_download",
            lambda *given, **named: hf_hub_download(*given, **named, endpoint=address),
        )
        yield branches
        server.shutdown()


def test_a_model_loads_on_a_new_machine_after_an_upstream_edit(hub, telephone, tmp_path):
    hub["main"] = SECOND
    model = telephone.fit(every=10, encoder="maker/small")
    model.save(tmp_path / "model")
    shutil.rmtree(tmp_path / "cache")
    hub["main"] = FIRST
    assert load_encoder("maker/small").revision == FIRST
    assert sayso.load(tmp_path / "model").parse("pay my bill") == model.parse("pay my bill")
    assert load_encoder(f"maker/small@{SECOND}").revision == SECOND


def test_an_older_conversion_serves_its_models_but_not_a_new_training(hub, make, tmp_path):
    mean = converted_folder(EncoderId(make({}, "plain")))
    key = hashlib.sha256(b"3 maker/small").hexdigest()[:12]  # as release 0.2.0 named it
    mean = mean.rename(mean.with_name(f"small-{key}"))
    record = {"name": "maker/small", "revision": None, "sha256": description_of(mean)["sha256"]}
    assert load_recorded(record).record() == record
    assert not (tmp_path / "cache/hub").exists()
    assert is_first_piece(load_encoder("maker/small"))


@pytest.mark.parametrize("name", [default_encoder("en"), default_encoder("fr")])
def test_a_default_encoder_is_pinned_to_a_commit_that_has_its_checksum(name):
    encoder = load_encoder(name)
    digest = hashlib.sha256()
    for file in "model.safetensors", "tokenizer.json":
        with open(hf_hub_download(name, file, revision=encoder.revision), "rb") as opened:  # noqa: PTH123
            hashlib.file_digest(opened, lambda: digest)
    digest.update(b"\0")
    assert len(encoder.revision) == 40 and encoder.sha256 == digest.hexdigest()
