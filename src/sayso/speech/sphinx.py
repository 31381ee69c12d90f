"""The built-in recogniser: PocketSphinx."""

from functools import partial
from itertools import islice
from math import log
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any, Final

from sayso.errors import ModelError
from sayso.formats.files import PathLike, opened
from sayso.speech.audio import has_voice, read_audio
from sayso.speech.files import LOG_BASE, SphinxFiles, check_language, extra, lexicon_text
from sayso.speech.telephone import is_narrow, transform
from sayso.utterance import Hypothesis, Utterance

NBEST: Final = 5
_PATHS = 60
"""Paths through the lattice to look at. Many differ only in their timing."""
_SHARPNESS = 1024 / 20
"""PocketSphinx gives a path's likelihood to the power 1/1024; 1/20 is its scale for posteriors."""
# One pass, which looks for the nearest Gaussians at every second frame and leans on looking ahead.
# Narrower beams would be as fast, but lose many words in noise.
_SEARCH: Final = {"fwdflat": False, "ds": 2, "pl_weight": 9.0, "maxwpf": 20}
_SMALL_MODEL = 10_000_000
_STATES_IF_SMALL, _STATES_IF_LARGE = 1500, 3000
"""Phone models kept alive at a time, by the bytes of the language model."""
_NO_SPEECH = Utterance("", asr_confidence=0.0)


class Sphinx:
    """`model` is the folder of any Sphinx model; by default, PocketSphinx's English one.

    `language_model` replaces the model's, and `dictionary` adds to its pronunciations. Threads
    can share one, and take turns. Pickling copies the paths, for use in other processes.
    """

    def __init__(
        self,
        model: PathLike | None = None,
        language_model: PathLike | None = None,
        dictionary: PathLike | None = None,
        *,
        language: str | None = None,
    ) -> None:
        check_language(model, language)
        self.model, self.language_model, self.dictionary = (
            None if path is None else Path(path).absolute()
            for path in (model, language_model, dictionary)
        )
        # Both now, since the files may be replaced or gone by the time of the first call.
        self._wide, self._narrow = _load(
            SphinxFiles.of(self.model), self.language_model, self.dictionary
        )
        self._rate = int(self._wide.config["samprate"])
        self._lock = Lock()

    def check_language(self, language: str | None) -> None:
        """Raises `OptionError` if this is the English model and `language` is another."""
        check_language(self.model, language)

    def hear(self, audio: PathLike | bytes) -> Utterance:
        """The words of one turn, from a file or its bytes. Without speech, no words."""
        samples = read_audio(audio, self._rate)
        if not has_voice(samples, self._rate):
            return _NO_SPEECH
        decoder = self._narrow if is_narrow(samples, self._rate) else self._wide
        with self._lock:
            decoder.reinit_feat()  # Forgets the noise and the cepstral mean of the last recording.
            decoder.start_utt()
            try:
                decoder.process_raw((samples * 32767).astype("<i2").tobytes(), full_utt=True)
                so_far = decoder.hyp()
            finally:
                decoder.end_utt()
            return _heard(decoder, so_far)

    def __reduce__(self) -> tuple[type[Sphinx], tuple[Path | None, ...]]:
        return type(self), (self.model, self.language_model, self.dictionary)


def _load(files: SphinxFiles, language_model: Path | None, lexicon: Path | None) -> tuple[Any, Any]:
    """A decoder for microphones, and one for telephones."""
    language_model = language_model or files.general
    if language_model is None:
        raise ModelError(
            f"{files.acoustics}: no language model lies with it. "
            "Build one with `sayso lm`, and give --language-model."
        )
    if not language_model.is_file():
        raise ModelError(f"{language_model}: there is no such file. `sayso lm` builds one.")
    vocabulary = _vocabulary(language_model)
    small = language_model.stat().st_size < _SMALL_MODEL
    search = _SEARCH | {"maxhmmpf": _STATES_IF_SMALL if small else _STATES_IF_LARGE}
    with TemporaryDirectory() as folder:
        words = files.lexicon
        if vocabulary or lexicon or not words:
            # PocketSphinx takes seconds over a lexicon far larger than the language model.
            known = files.pronunciations(lexicon)
            used = {w: ways for w, ways in known.items() if not vocabulary or w in vocabulary}
            if not used:
                raise ModelError(
                    f"{language_model}: the dictionary has none of its words. Check that they are "
                    "in the same language and letter case."
                )
            words = Path(folder, "merged.dict")
            words.write_bytes(lexicon_text(used).encode())
        paths = {"hmm": str(files.acoustics), "lm": str(language_model), "dict": str(words)}
        decoder = partial(extra("pocketsphinx").Decoder, **paths, **search, loglevel="FATAL")
        try:
            wide = decoder()
            if (matrices := transform(wide.config)) is None:
                return wide, wide
            (file := Path(folder, "telephone.mllr")).write_text(matrices)
            return wide, decoder(mllr=str(file))
        except RuntimeError:
            raise ModelError(
                f"{language_model}: PocketSphinx cannot load it with {files.acoustics}. Check "
                "that both are whole, and that it is a language model such as `sayso lm` writes."
            ) from None


def _vocabulary(language_model: Path) -> set[str] | None:
    """The words of an ARPA file; None for a binary one."""
    with opened(language_model) as source:
        if b"\\data\\" not in source.peek(4096):
            return None
        content = source.read()
    if not content.rstrip().endswith(b"\\end\\"):  # PocketSphinx would take it, or crash.
        raise ModelError(f"{language_model}: the file is cut short. Copy or build it again.")
    unigrams = content.partition(b"\\1-grams:")[2].partition(b"\n\\")[0]
    return set(unigrams.decode(errors="replace").split())


def _heard(decoder: Any, so_far: Any) -> Utterance:
    best = decoder.hyp()
    if best is None and so_far and so_far.hypstr:
        # A recording that stops inside a word can leave no lattice, and so no posteriors.
        return Utterance(so_far.hypstr, nbest=(Hypothesis(so_far.hypstr, 1.0),))
    if best is None or not best.hypstr:
        return _NO_SPEECH
    # As whole logarithms, whose differences are exact: earlier recordings shift them all alike.
    scores: dict[str, int] = {}
    for path in islice(decoder.nbest() or (), _PATHS):
        if path and path.score:  # Half a minute of speech underflows, and has no alternatives.
            score = round(log(path.score, LOG_BASE))
            scores[path.hypstr] = max(score, scores.get(path.hypstr, score))
    # The search for alternatives is rougher than that for the best, which therefore stays first.
    weights, top = {best.hypstr: 1.0}, max(scores.values(), default=0)
    for text in sorted(scores, key=scores.__getitem__, reverse=True):
        if len(weights) < NBEST:
            weights.setdefault(text, LOG_BASE ** (_SHARPNESS * (scores[text] - top)))
    total = sum(weights.values())
    nbest = tuple(Hypothesis(text, weight / total) for text, weight in weights.items())
    return Utterance(best.hypstr, nbest=nbest, asr_confidence=_confidence(decoder))


def _confidence(decoder: Any) -> float:
    chances = [min(part.prob, 1.0) for part in decoder.seg() if part.word[0] not in "<[+"]
    return sum(chances) / max(len(chances), 1)
