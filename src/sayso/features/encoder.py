"""The sentence encoder: a vector for each text, and one for each of its words."""

import math
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from sayso.compiled import Array
from sayso.errors import EncoderError
from sayso.features.encoder_files import EncoderId, converted_folder, description_of
from sayso.features.tokens import tokenize
from sayso.features.vector_cache import cached_vectors
from sayso.lang import every, language_of
from sayso.lang.encoder import MULTILINGUAL, DefaultEncoder
from sayso.lang.tokens import TokenRules
from sayso.progress import track
from sayso.threads import chunks, spread

_WINDOW = 126  # word pieces read at once; longer texts are read in several windows
_CHUNK = 32
_REMEMBERED = 20_000
_LONGEST_REMEMBERED = 300  # characters; longer texts seldom come again, and would fill memory


def default_encoder(language: str) -> str:
    return (language_of(language).get(DefaultEncoder) or MULTILINGUAL).name


def load_encoder(name: str) -> Encoder:
    """The encoder in this folder, or on Hugging Face as NAME or NAME@REVISION."""
    wanted = _identify(name)
    folder = converted_folder(wanted)
    with _running(name, folder):
        revision = description_of(folder).get("revision") or wanted.revision
        return _shared(wanted.name, revision, folder)


def load_recorded(record: Mapping[str, Any], substitute: str | None = None) -> Encoder:
    """The encoder of a saved model, or `substitute` if that says where it is now."""
    named = _identify(substitute or record["name"])
    revision = named.revision if substitute else record["revision"]
    folder = converted_folder(EncoderId(named.name, revision or named.revision, record["sha256"]))
    with _running(named.name, folder):
        return _shared(named.name, revision, folder)


def _identify(name: str) -> EncoderId:
    if Path(name).is_dir():
        return EncoderId(str(Path(name).resolve()))
    for pinned in MULTILINGUAL, *every(DefaultEncoder).values():
        if name == pinned.name:
            return EncoderId(name, pinned.revision, pinned.sha256)
    repository, _, revision = name.partition("@")
    return EncoderId(repository, revision or None)


@cache
def _shared(name: str, revision: str | None, folder: Path) -> Encoder:
    return Encoder(name, revision, folder)


@contextmanager
def _running(name: str, folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise EncoderError(
            f"the encoder {name} cannot be run ({error}). Delete {folder} to convert it again."
        ) from error


class Encoder:
    """Runs texts one by one, since 8-bit scaling would let a batch change a text's vector."""

    def __init__(self, name: str, revision: str | None, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        # For a program that imported it before Sayso, when the environment could not yet say so.
        onnxruntime.disable_telemetry_events()
        description = description_of(folder)
        self.name, self.revision = name, revision
        self.sha256: str = description["sha256"]
        self._identity = f"{folder.name} {self.sha256} {onnxruntime.__version__}"
        self._first_piece_only = description["first_piece_only"]
        self._window = min(_WINDOW, description["positions"] - 2)
        self._table = np.asarray(np.load(folder / "pieces.npy", mmap_mode="r"))
        self.size: int = self._table.shape[1]
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._opening, self._closing = self._tokenizer.encode("").ids
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            folder / "graph.onnx",
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # the fused form is not vectorised
        )
        self._pieces = lru_cache(_REMEMBERED)(self._split_word)
        self._recalled = lru_cache(_REMEMBERED)(self._pool)

    def record(self) -> dict[str, Any]:
        """What a model keeps, for `load_recorded` to find the same encoder anywhere."""
        return EncoderId(self.name, self.revision, self.sha256)._asdict()

    def embed(self, texts: Sequence[str], language: str) -> Array:
        """One vector of length 1 per text."""
        distinct = {text: index for index, text in enumerate(dict.fromkeys(texts))}
        vectors = _each(lambda text: self._vector(text, language), list(distinct))
        stacked = np.array(vectors, np.float32).reshape(-1, self.size)
        return stacked if len(distinct) == len(texts) else stacked[[distinct[t] for t in texts]]

    def embed_cached(self, texts: Sequence[str], language: str) -> Array:
        """As `embed`, through the cache on disk: for rows that training will meet again."""
        return cached_vectors(
            texts, f"{self._identity} {language}", self.size, lambda new: self.embed(new, language)
        )

    def bags(self, texts: Sequence[str], language: str) -> Array:
        """For each text, the direction of its word pieces' own vectors, before any layer."""
        bags = np.empty((len(texts), self.size), np.float32)
        for bag, text in zip(bags, texts, strict=True):
            pieces = list(chain.from_iterable(self._words(text, language)))
            self._table[pieces].sum(axis=0, dtype=np.float32, out=bag)
            bag /= math.sqrt(bag @ bag) or 1
        return bags

    def word_states(self, texts: Sequence[str], language: str) -> list[Array]:
        """For each text, one row per token of `tokenize(text, language)`."""
        return _each(lambda text: self._word_states(text, language), texts)

    def word_vectors(self, texts: Sequence[str], language: str) -> list[Array]:
        """As `word_states`, but the mean of each word's pieces' own vectors, before any layer."""
        means = (
            [
                self._table[word].mean(axis=0, dtype=np.float32)
                for word in self._words(text, language)
            ]
            for text in texts
        )
        return [np.array(words, np.float32).reshape(-1, self.size) for words in means]

    def forget(self) -> None:
        """Drop every remembered text."""
        self._pieces.cache_clear()
        self._recalled.cache_clear()

    def _vector(self, text: str, language: str) -> Array:
        return (self._recalled if len(text) <= _LONGEST_REMEMBERED else self._pool)(text, language)

    def _pool(self, text: str, language: str) -> Array:
        windows = self._run(self._words(text, language))
        states = np.concatenate([w[:1] for w in windows] if self._first_piece_only else windows)
        total = states.sum(axis=0)
        return total / np.sqrt(total @ total)

    def _word_states(self, text: str, language: str) -> Array:
        words = self._words(text, language)
        if not words:
            return np.zeros((0, self.size), np.float32)
        states = np.concatenate([window[1:-1] for window in self._run(words)])
        sizes = np.array([len(word) for word in words])
        return np.add.reduceat(states, np.cumsum(sizes) - sizes) / sizes[:, None].astype(np.float32)

    def _words(self, text: str, language: str) -> list[list[int]]:
        """The pieces of each word, spelled with its accents but otherwise in one plain way."""
        # The tokenizer drops apostrophes. Putting them back by rule keeps typing style out.
        rules = language_of(language).get(TokenRules) or TokenRules()
        before, after = rules.apostrophe_before, rules.apostrophe_after
        tokens = tokenize(text, language)
        words: list[list[int]] = []
        previous = ""
        for token in tokens:
            spelled = unicodedata.normalize("NFKC", text[token.start : token.end]).lower()
            if previous in after:
                pieces = self._pieces(f"{previous}'{spelled}")[len(self._pieces(previous)) :]
            else:
                pieces = self._pieces(f"'{spelled}" if words and token.word in before else spelled)
            words.append(pieces or [self._closing])
            previous = token.word
        return words

    def _split_word(self, word: str) -> list[int]:
        return self._tokenizer.encode(word).ids[1:-1]

    def _run(self, words: list[list[int]]) -> list[Array]:
        windows = chunks(list(chain.from_iterable(words)), self._window) or [[]]
        inputs = (self._table[[self._opening, *window, self._closing]] for window in windows)
        return [
            self._session.run(None, {"pieces": pieces.astype(np.float32)[None]})[0][0]
            for pieces in inputs
        ]


def _each(function: Callable[[str], Array], texts: Sequence[str]) -> list[Array]:
    if len(texts) <= _CHUNK:
        return [function(text) for text in texts]
    parts = chunks(texts, _CHUNK)
    done = spread(lambda part: [function(text) for text in part], parts)
    return list(chain.from_iterable(track(done, "Encoding", len(parts))))
