"""Speaks a corpus down a noisy telephone line, and times audio to meaning.

CORPUS is a folder with train.jsonl.gz and test.jsonl.gz. `speak` needs `pip install piper-tts`, and
writes OUT/train.jsonl, dev.jsonl and test.jsonl, whose rows have `audio`, `transcript` and `intent`
and no text. Train and dev rows are drawn from the corpus's training rows and share a voice. Test
rows are drawn from its test rows and have another. The speech is synthetic. OUT/examples.jsonl has
--shots further training rows per intent, as text, for the first model.
"""

import argparse
import json
import random
import time
from collections import Counter
from pathlib import Path

import numpy as np
import soundfile
import soxr
from scipy.signal import butter, sosfilt

import sayso

VOICES = {"dev": "ljspeech", "test": "john", "train": "ljspeech"}
RATE = 8000
BAND = butter(4, [300, 3400], "bandpass", fs=RATE, output="sos")


def load_voice(name):
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from piper_tts import PiperConfig, PiperVoice

    file = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    model, config = (hf_hub_download("rhasspy/piper-voices", file + end) for end in ("", ".json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return PiperVoice(
        onnxruntime.InferenceSession(model, options),
        PiperConfig.from_dict(json.loads(Path(config).read_text())),
    )


def telephone(samples, rate, snr, rng):
    """8 kHz, 300 to 3,400 Hz, with a pause at each end and white noise `snr` dB below the voice."""
    voice = sosfilt(BAND, soxr.resample(samples, rate, RATE))
    level = voice.std() / 10 ** (snr / 20)
    voice = np.pad(voice, RATE // 5)
    noise = sosfilt(BAND, rng.standard_normal(len(voice)))
    line = voice + noise * level / noise.std()
    return line * 0.5 / np.abs(line).max()


def speak_rows(rows, split, out, snr):
    voice, lines = load_voice(VOICES[split]), []
    for number, row in enumerate(rows):
        name = f"{split}-{number:04}"
        clean = out / "clean" / f"{name}.flac"
        # Piper speaks differently each time, so its output is kept for other levels of noise.
        if not clean.exists():
            spoken = [chunk.audio_float_array for chunk in voice.synthesize(row.text)]
            soundfile.write(clean, np.concatenate(spoken), voice.config.sample_rate)
        line = telephone(*soundfile.read(clean), snr, np.random.default_rng(number))
        soundfile.write(out / "audio" / f"{name}.wav", line, RATE, "ULAW")
        fields = {"audio": f"audio/{name}.wav", "transcript": row.text, "intent": row.intent}
        lines.append(json.dumps(fields) + "\n")
    (out / f"{split}.jsonl").write_text("".join(lines))


def write_examples(rows, shots, path):
    seen = Counter()
    chosen = [row for row in rows if seen.update([row.intent]) or seen[row.intent] <= shots]
    sayso.write(chosen, path)


def speak(args):
    train, test = (list(sayso.read(args.corpus / f"{x}.jsonl.gz")) for x in ("train", "test"))
    random.Random(0).shuffle(train)
    random.Random(0).shuffle(test)
    for folder in "clean", "audio":
        (args.out / folder).mkdir(parents=True, exist_ok=True)
    splits = {
        "dev": train[: args.dev],
        "train": train[args.dev : args.dev + args.train],
        "test": test[: args.test],
    }
    write_examples(train[args.dev + args.train :], args.shots, args.out / "examples.jsonl")
    for split, rows in splits.items():
        speak_rows(rows, split, args.out, args.snr)
        print(f"{split}: {len(rows):,} rows by {VOICES[split]}", flush=True)


def time_recognition(args):
    from sayso.speech import Sphinx

    model, recogniser = sayso.load(args.model), Sphinx(language_model=args.language_model)
    files = [row.audio for row in sayso.read(args.rows)][: args.count]
    model.parse_many([recogniser.hear(files[0])])
    wall, cpu = time.perf_counter(), time.process_time()
    for file in files:
        model.parse_many([recogniser.hear(file)])[0]
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    seconds = sum(soundfile.info(file).duration for file in files)
    print(f"{len(files)} files, {seconds:.0f} s of audio")
    print(f"times real time: {seconds / wall:.1f} by the clock, {seconds / cpu:.1f} by CPU time")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True)
    speaking = commands.add_parser("speak", help="speak a corpus down a noisy line")
    speaking.set_defaults(run=speak)
    speaking.add_argument("corpus", type=Path)
    speaking.add_argument("out", type=Path)
    for name, default in ("train", 1200), ("dev", 80), ("test", 320), ("snr", 20), ("shots", 5):
        speaking.add_argument(f"--{name}", type=int, default=default, help="(%(default)s)")
    timing = commands.add_parser("time", help="time recognising and parsing rows with audio")
    timing.set_defaults(run=time_recognition)
    timing.add_argument("model", type=Path)
    timing.add_argument("rows", type=Path)
    timing.add_argument("--language-model", type=Path)
    timing.add_argument("--rows", dest="count", type=int, default=100)
