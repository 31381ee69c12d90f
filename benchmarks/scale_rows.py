"""Makes the rows that `scale.py` times, in any number and length, from a corpus' words."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import sayso

TURN_WORDS, PAGE_WORDS = 5, 500


class Shape(NamedTuple):
    rows: int
    intents: int
    words: int

    @classmethod
    def named(cls, name: str) -> Shape:
        if not (found := re.fullmatch(r"([1-9]\d*)x([1-9]\d*)(p?)", name)):
            raise ValueError(name)
        return cls(int(found[1]), int(found[2]), PAGE_WORDS if found[3] else TURN_WORDS)

    def __str__(self) -> str:
        kind = "pages" if self.words == PAGE_WORDS else "turns"
        return f"{self.rows:,} {kind}, {self.intents:,} intents"


class RowGenerator:
    """A made intent has the words of one of the corpus' intents, and a topic word of its own."""

    def __init__(self, corpus: sayso.Corpus, shape: Shape) -> None:
        words = defaultdict(list)
        for row in corpus:
            words[row.intent] += re.findall(r"[^\W\d_]+", row.text.lower())
        self.sources = list(words.values())
        self.random, self.shape = random.Random(0), shape
        long = sorted({word for source in self.sources for word in source if len(word) > 4})
        self.topics = [
            self.random.choice(long) + self.random.choice(long)[-4:] for _ in range(shape.intents)
        ]

    def row(self, number: int) -> dict[str, Any]:
        intent = number % self.shape.intents
        source, words = self.sources[intent % len(self.sources)], []
        while len(words) < self.shape.words:
            start = self.random.randrange(len(source))
            words += source[start : start + 2]
        # Slips keep the vocabulary growing with the rows, as it does in real traffic.
        words = [self._slip(word) if self.random.random() < 0.02 else word for word in words]
        before, topic = " ".join(words[: self.shape.words - 1]), self.topics[intent]
        text = f"{before} {topic}"
        slot = {"name": f"topic{intent % 5}", "start": len(before) + 1, "end": len(text)}
        return {"text": text, "intent": f"intent{intent}", "slots": [slot]}

    def _slip(self, word: str) -> str:
        at = self.random.randrange(len(word))
        return word[:at] + self.random.choice("aeilnorst") + word[at + 1 :]

    def versions(self, number: int) -> Iterator[tuple[str, dict[str, Any]]]:
        """The row as each file has it. Traffic has two labels per intent, or one row in fifty."""
        row = self.row(number)
        text, labelled = {"text": row["text"]}, {"text": row["text"], "intent": row["intent"]}
        known = number < max(2 * self.shape.intents, self.shape.rows // 50)
        right = self.random.random() < 0.8
        proposed = row["intent"] if right else f"intent{(number + 1) % self.shape.intents}"
        answer = {"proposed": proposed, "answer": "yes" if right else "no"}
        yield "slots", row
        yield "labelled", labelled
        yield "traffic", labelled if known else text
        yield "answers", labelled if known else text | {"feedback": [answer]}
        yield "new", {key: value for key, value in self.row(number).items() if key != "slots"}

    def write(self, folder: Path, language: str) -> None:
        with ExitStack() as stack:
            files = {}
            for number in range(self.shape.rows):
                for name, row in self.versions(number):
                    if name not in files:
                        files[name] = stack.enter_context((folder / f"{name}.jsonl").open("w"))
                    print(json.dumps(row), file=files[name])
        rules = [
            f"concept topic{number} = {topic}\nif topic{number} -> intent{number}\n"
            for number, topic in list(enumerate(self.topics))[::2]
        ]
        (folder / "rules.txt").write_text(f"language {language}\n{''.join(rules)}", "utf-8")
