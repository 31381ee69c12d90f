"""Taking the words of some training rows out of a model, without training it again."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from sayso.features.tokens import hash_word, tokenize_many
from sayso.intents.examples import Examples
from sayso.intents.quantised import QuantisedVectors
from sayso.masking import Masker, could_be, has_mask
from sayso.model.normalisation import normalise
from sayso.model.pipeline import Pipeline
from sayso.slots import SlotFiller

type Wording = tuple[str, ...]


def erased(pipeline: Pipeline, texts: Collection[str]) -> Pipeline:
    """The same object if it holds nothing of `texts`."""
    cascade, filler = pipeline.cascade, pipeline.filler
    examples = cascade.ensemble.examples if cascade else None
    erasure = Erasure.of(texts, examples.texts if examples else [], pipeline.language)
    if cascade and examples and (rest := erasure.from_examples(examples)) is not examples:
        cascade = replace(cascade, ensemble=replace(cascade.ensemble, examples=rest))
    # Arrays are shared between the two states, so comparing them is by identity.
    if filler and (state := erasure.from_filler(before := filler.state())) != before:
        filler = SlotFiller.restore(state, pipeline.dictionary, pipeline.encoder)
    if cascade is pipeline.cascade and filler is pipeline.filler:
        return pipeline
    return replace(pipeline, cascade=cascade, filler=filler)


@dataclass(frozen=True)
class Erasure:
    """A word or phrase must go if an erased text has it and no example that stays does."""

    erased: set[Wording]
    examples: list[Wording]

    @classmethod
    def of(cls, texts: Collection[str], examples: list[str], language: str) -> Erasure:
        # A model holds numbers in words or in digits, depending on its age and its dictionary.
        written = list(texts)
        spelled = normalise(written, language).texts(written)
        forms = [*written, *spelled, *_masked(texts, examples, language)]
        return cls(set(_wordings(forms, language)), _wordings(examples, language))

    @cached_property
    def _words(self) -> set[str]:
        return set().union(*self.erased).difference(*self._staying)

    @cached_property
    def _staying(self) -> list[Wording]:
        return [wording for wording in self.examples if wording not in self.erased]

    def _phrases(self, among: Iterable[str], skipped: Collection[str] = ()) -> set[str]:
        among = set(among)
        said = _occurring(among, self.erased, skipped)
        # With a stand-in in it, a phrase is in no text as it stands.
        mixed = {phrase for phrase in among if not self._words.isdisjoint(phrase.split(" "))}
        return mixed | (said - _occurring(said, self._staying, skipped))

    def from_examples(self, examples: Examples) -> Examples:
        """The same object if there is nothing to take out."""
        kept = np.flatnonzero([wording not in self.erased for wording in self.examples])
        hashes = np.array([hash_word(word) for word in self._words], np.uint64)
        words = examples.words[~np.isin(examples.words, hashes)]
        if len(kept) == len(examples.texts) and len(words) == len(examples.words):
            return examples
        return replace(
            examples,
            texts=[examples.texts[index] for index in kept],
            classes=examples.classes[kept],
            vectors=None
            if examples.vectors is None
            else QuantisedVectors(examples.vectors.codes[kept]),
            words=words,
        )

    def from_filler(self, state: dict[str, Any]) -> dict[str, Any]:
        """`state` is a slot filler's, and is left as it is."""
        crf, hmm = state["crf"], state["hmm"]
        return state | {
            "lexicon": self._from_lexicon(state["lexicon"]),
            "crf": crf and crf | {"gazetteer": self._from_gazetteer(crf["gazetteer"])},
            "hmm": hmm and self._from_decoder(hmm),
        }

    def _from_lexicon(self, lexicon: dict[str, Any]) -> dict[str, Any]:
        values, unasked = lexicon["values"], lexicon["unasked_answers"]
        gone = self._phrases(phrase for said in values.values() for phrase in said)
        return lexicon | {
            "values": {name: _without(said, gone) for name, said in values.items()},
            "plain_words": [word for word in lexicon["plain_words"] if word not in self._words],
            "markers": _without(lexicon["markers"], self._words),
            "unasked_answers": [answer for answer in unasked if answer[-1] not in gone],
        }

    def _from_gazetteer(self, gazetteer: dict[str, Any]) -> dict[str, Any]:
        return gazetteer | {
            "phrases": _without(gazetteer["phrases"], self._phrases(gazetteer["phrases"])),
            "words": _without(gazetteer["words"], self._words),
        }

    def _from_decoder(self, decoder: dict[str, Any]) -> dict[str, Any]:
        # A count holds a word and, backwards, those before it that are not null words.
        runs = [[*history[::-1], word] for _, _, word, _, *history in decoder["counts"]]
        null_words = set(decoder["null_words"])
        phrases = [" ".join(word for word in run if word not in null_words) for run in runs]
        gone = self._phrases(phrases, null_words)
        return decoder | {
            "counts": [
                count
                for count, run, phrase in zip(decoder["counts"], runs, phrases, strict=True)
                if phrase not in gone and self._words.isdisjoint(run)
            ],
            "null_words": sorted(null_words - self._words),
            "classes": decoder["classes"] and _without(decoder["classes"], self._words),
        }


def _masked(texts: Collection[str], examples: list[str], language: str) -> list[str]:
    """The examples that masking made of these texts, whatever state or label called for it."""
    by_length = defaultdict(list)
    for example in filter(has_mask, examples):
        by_length[len(example)].append(example)
    found = list(map(Masker(language).text, texts)) if by_length else []
    for text in texts:
        fitting = (example for example in by_length[len(text)] if could_be(example, text))
        # An example that is all mask fits any text of its length, and holds nothing of it.
        found += [example for example in fitting if any(map(str.isalnum, example))]
    return found


def _wordings(texts: list[str], language: str) -> list[Wording]:
    tokens = tokenize_many(texts, language)
    letters = tokens.letters.tobytes().decode("utf-32-le")
    words = [letters[first:last] for first, last in pairwise(tokens.letter_bounds.tolist())]
    return [tuple(words[first:last]) for first, last in pairwise(tokens.bounds.tolist())]


def _occurring(
    phrases: Iterable[str], wordings: Iterable[Wording], skipped: Collection[str]
) -> set[str]:
    wanted = {tuple(phrase.split(" ")) for phrase in phrases}
    lengths = defaultdict(set)
    for phrase in wanted:
        lengths[phrase[0]].add(len(phrase))
    found = set()
    for wording in wordings if wanted else ():
        words = tuple(word for word in wording if word not in skipped)
        runs = (words[at : at + n] for at, word in enumerate(words) for n in lengths.get(word, ()))
        found |= wanted.intersection(runs)
    return {" ".join(phrase) for phrase in found}


def _without(entries: dict[str, Any], keys: set[str]) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if key not in keys}
