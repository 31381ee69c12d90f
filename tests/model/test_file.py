import json
import pickle
import shutil

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from safetensors.numpy import save_file

import sayso
from sayso.features.encoder import default_encoder
from sayso.model import file
from sayso.utterance import Slot, Utterance


@pytest.fixture
def saved(telephone, tmp_path):
    telephone.model(every=3, encoder="none").save(tmp_path / "model.sayso")
    return tmp_path / "model.sayso"


def test_a_file_cut_anywhere_is_refused(saved):
    whole = saved.read_bytes()
    for size in 0, 5, 8, 100, len(whole) // 2, len(whole) - 1:
        saved.write_bytes(whole[:size])
        with pytest.raises(sayso.ModelError, match="cut short"):
            sayso.load(saved)


def test_a_changed_byte_is_refused(saved):
    whole = saved.read_bytes()
    for at in 0, 7, 9, *range(300, len(whole), len(whole) // 40), len(whole) - 1:
        saved.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        with pytest.raises(sayso.ModelError, match="damaged"):
            sayso.load(saved)


def test_a_newer_format_is_refused(saved, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(file, "FORMAT", file.FORMAT + 1)
        file.write_state({"unheard": "of"}, saved)
    with pytest.raises(sayso.ModelError, match="Upgrade Sayso"):
        sayso.load(saved)


@pytest.mark.parametrize(
    "write",
    [
        lambda path: path.write_bytes(pickle.dumps({"weights": [1]})),
        lambda path: path.write_text('{"text": "pay my bill"}\n'),
        lambda path: save_file({"weights": np.ones(3)}, path),
        lambda path: save_file({"weights": np.ones(3)}, path, {"format": "pt"}),
    ],
)
def test_a_foreign_file_is_refused(write, saved):
    assert file.is_model_file(saved)
    write(saved)
    assert not file.is_model_file(saved)
    with pytest.raises(sayso.ModelError, match="not a Sayso model"):
        sayso.load(saved)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(sayso.ModelError, match="no such file"):
        sayso.load(tmp_path / "missing")
    with pytest.raises(sayso.ModelError, match="is a folder"):
        sayso.load(tmp_path)


def arrays_in(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(value, np.ndarray):
            yield node, key
        elif isinstance(value, dict | list):
            yield from arrays_in(value)


@pytest.mark.parametrize("options", [{}, {"classifier": "logistic", "tagger": "hmm"}], ids=str)
def test_arrays_that_do_not_fit_are_refused_despite_a_good_checksum(options, telephone, tmp_path):
    trips = [
        Utterance(f"roam in {city}", "Manage(activate,roaming)", (Slot("in", city, 8, 12),))
        for city in ("lyon", "nice", "metz", "oslo")
    ]
    path = tmp_path / "model"
    sayso.train([*telephone.train[::10], *trips * 3], rules=telephone.rules, **options).save(path)
    state, loaded = file.read_state(path), []
    for node, key in arrays_in(state):
        whole = node[key]
        changes = [whole[:-1], whole[None], *([whole[:, :-1]] if whole.ndim > 1 else [])]
        # Any list of known words, or of unconfirmed sentences, is a sound one.
        for changed in changes[key in ("words", "unconfirmed") :]:
            node[key] = changed
            file.write_state(state, path)
            try:
                sayso.load(path)
            except sayso.ModelError:
                continue
            loaded.append((key, whole.shape, node[key].shape))
        node[key] = whole
    assert not loaded
    file.write_state(state, path)
    assert sayso.load(path).parse("roam in oslo").slots


def test_a_moved_encoder_is_found_and_a_changed_one_is_refused(telephone, tmp_path):
    model, folder = telephone.model(every=3), tmp_path / "encoder"
    model.save(tmp_path / "model")
    folder.mkdir()
    for name in "config.json", "tokenizer.json", "model.safetensors":
        shutil.copyfile(hf_hub_download(default_encoder("en"), name), folder / name)
    assert sayso.load(tmp_path / "model", encoder=folder).parse("pay up") == model.parse("pay up")
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    pieces = tokenizer["model"]["vocab"]
    pieces["pay"], pieces["cat"] = pieces["cat"], pieces["pay"]
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    with pytest.raises(sayso.EncoderError, match="another encoder"):
        sayso.load(tmp_path / "model", encoder=folder)
