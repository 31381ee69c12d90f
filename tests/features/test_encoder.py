import json
import shutil
import sqlite3

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from scipy.special import erf, softmax
from tokenizers import Tokenizer

from sayso.errors import EncoderError
from sayso.features.encoder import default_encoder, load_encoder
from sayso.features.tokens import tokenize
from sayso.features.vector_cache import cache_file, cached_vectors

TEXTS = ["i don't want to pay my bill", "my router keeps blinking orange", "what's the weather"]


def reference_vectors(texts):
    """BERT in full precision, written from the paper."""
    weights = load_file(hf_hub_download(default_encoder("en"), "model.safetensors"))
    tokenizer = Tokenizer.from_file(hf_hub_download(default_encoder("en"), "tokenizer.json"))
    tokenizer.padding = None

    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def normal(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    for text in texts:
        ids = tokenizer.compile().encode(text).ids
        x = weights["embeddings.word_embeddings.weight"][ids]
        x = x + weights["embeddings.position_embeddings.weight"][: len(ids)]
        x = normal(
            x + weights["embeddings.token_type_embeddings.weight"][0], "embeddings.LayerNorm"
        )
        for layer in (f"encoder.layer.{number}" for number in range(6)):
            q, k, v = (
                dense(x, f"{layer}.attention.self.{part}").reshape(-1, 12, 32).swapaxes(0, 1)
                for part in ("query", "key", "value")
            )
            heard = (softmax(q @ k.swapaxes(1, 2) / 32**0.5, axis=2) @ v).swapaxes(0, 1)
            x = x + dense(heard.reshape(x.shape), f"{layer}.attention.output.dense")
            x = normal(x, f"{layer}.attention.output.LayerNorm")
            wide = dense(x, f"{layer}.intermediate.dense")
            x = x + dense(wide * (1 + erf(wide / 2**0.5)) / 2, f"{layer}.output.dense")
            x = normal(x, f"{layer}.output.LayerNorm")
        yield x.mean(0) / np.linalg.norm(x.mean(0))


@pytest.fixture(scope="module")
def encoder():
    return load_encoder(default_encoder("en"))


def test_vectors_agree_with_full_precision(encoder):
    cosines = (encoder.embed(TEXTS, "en") * list(reference_vectors(TEXTS))).sum(axis=1)
    assert cosines.min() > 0.97


def test_a_vector_does_not_depend_on_its_batch(encoder):
    together = encoder.embed([f"call number {n}" for n in range(70)] + TEXTS, "en")[-3:]
    encoder.forget()
    np.testing.assert_array_equal(together, [encoder.embed([text], "en")[0] for text in TEXTS])


def test_only_short_texts_are_remembered(encoder):
    encoder.forget()
    encoder.embed(["a short turn", "a long document " * 50], "en")
    assert encoder._recalled.cache_info().currsize == 1


def test_typing_style_does_not_change_a_vector(encoder):
    vectors = encoder.embed(["i don't want it", "Um, I DON’T want it!", "i dont uh want it"], "en")
    assert (vectors == vectors[0]).all()


@pytest.mark.parametrize("text", ["", "one", "unbelievably l'été 👍", "word after word " * 200])
def test_each_token_has_a_state(encoder, text):
    assert encoder.word_states([text], "en")[0].shape == (len(tokenize(text, "en")), 384)


def test_a_folder_serves_as_encoder_and_a_foreign_one_is_refused(encoder, tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_CACHE", str(tmp_path / "cache"))
    with pytest.raises(EncoderError, match=r"has no config\.json"):
        load_encoder(str(tmp_path))
    for file in ("config.json", "tokenizer.json", "model.safetensors"):
        shutil.copyfile(hf_hub_download(default_encoder("en"), file), tmp_path / file)
    assert load_encoder(str(tmp_path)).sha256 == encoder.sha256
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "gpt2"}))
    with pytest.raises(EncoderError, match="not a BERT-shaped"):
        load_encoder(str(tmp_path))


def test_the_cache_encodes_only_new_texts_and_survives_damage(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("SAYSO_CACHE", str(tmp_path))
    asked = []

    def lengths(texts):
        asked.append(list(texts))
        return np.array([[len(text)] for text in texts], np.float32)

    cached_vectors(["a", "secret"], "encoder", 1, lengths)
    assert cached_vectors(["secret", "new"], "encoder", 1, lengths).tolist() == [[6], [3]]
    assert cached_vectors(["a"], "another", 1, lengths).tolist() == [[1]]
    assert asked == [["a", "secret"], ["new"], ["a"]]
    assert b"secret" not in cache_file().read_bytes()
    assert sqlite3.connect(cache_file()).execute("SELECT count(*) FROM vectors").fetchone() == (4,)
    cache_file().write_bytes(b"not a database, by any means")
    assert cached_vectors(["a"], "encoder", 1, lengths).tolist() == [[1]]
    assert "not cached" in caplog.text
