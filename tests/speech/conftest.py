"""Speech made on the spot by a Piper voice, for the real recogniser to hear."""

import importlib.util
import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import soundfile

from sayso.speech import Sphinx, build_language_model

SAID = {
    "pay_bill": ["i want to pay my bill", "can i make a payment", "i need to settle my bill"],
    "lost_phone": ["i have lost my phone", "my phone was stolen", "somebody took my phone"],
    "agent": ["let me speak to a person", "i want to talk to an agent", "get me an operator"],
}


class Voice:
    def __init__(self, folder):
        from piper_tts import SynthesisConfig

        path = Path(__file__).parents[2] / "benchmarks" / "speech.py"
        spec = importlib.util.spec_from_file_location("speech_benchmark", path)
        script = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(script)
        self.folder, self._line = folder, script.telephone
        self._voice = script.load_voice("john")
        # Without its noise, Piper says a text the same way every time.
        self._steady = SynthesisConfig(noise_scale=0, noise_w_scale=0, length_scale=1.1)
        self.rate = self._voice.config.sample_rate
        self.samples = cache(self._samples)

    def _samples(self, text):
        (chunk,) = self._voice.synthesize(text, self._steady)
        return 0.8 * np.pad(chunk.audio_float_array, self.rate // 5)

    def file(self, text):
        path = self.folder / f"{text}.wav"
        soundfile.write(path, self.samples(text), self.rate)
        return path

    def call(self, text):
        path = self.folder / f"{text} by telephone.wav"
        line = self._line(self.samples(text), self.rate, 30, np.random.default_rng(0))
        soundfile.write(path, line, 8000, "ULAW")
        return path

    def rows(self, name, places):
        """A file of rows with audio and no text, from these places in each intent's list."""
        rows = [
            {"audio": self.file(texts[at]).name, "transcript": texts[at], "intent": intent}
            for intent, texts in SAID.items()
            for at in places
        ]
        (self.folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return self.folder / name


@pytest.fixture(scope="session")
def voice(tmp_path_factory):
    return Voice(tmp_path_factory.mktemp("spoken"))


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    path = tmp_path_factory.mktemp("written") / "examples.jsonl"
    rows = ({"text": text, "intent": intent} for intent, texts in SAID.items() for text in texts)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture(scope="session")
def arpa(tmp_path_factory):
    path = tmp_path_factory.mktemp("language") / "line.arpa"
    texts = [text for texts in SAID.values() for text in texts]
    build_language_model(texts, general_words=1000).save(path)
    return path


@pytest.fixture(scope="session")
def sphinx(arpa):
    return Sphinx(language_model=arpa)
