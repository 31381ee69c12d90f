"""A back-off trigram model of a few sentences, smoothed towards a general model.

It is interpolated Kneser-Ney, except that what each context holds back is shared between the
shorter context and the general model in the same context. The more is known of a context, the
less the general model has to say.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import log10
from typing import Final

from sayso.speech.spelling import GAP

START: Final = "<s>"
END: Final = "</s>"
ORDER: Final = 3

type Phrase = tuple[str, ...]
type General = Callable[[str, Phrase], float]
"""The chance of a word after a context."""
type Counts = dict[Phrase, Counter[str]]

_DISCOUNTS = (0.6, 0.75, 0.8)
"""By the length of the context."""
_STRENGTH = (100.0, 1.0, 1.0)
"""Counts that go to what was not seen, besides the discounts."""
_GENERAL_SHARE = (1.0, 0.6, 0.3)
_RAREST = (0.0, 2e-7, 1e-6)
"""The general model is asked about an n-gram if it is expected to be at least this frequent."""
_NOTABLE = 1.5
"""The n-gram is then listed if it comes out so many times likelier than by backing off."""
_LEFT = 1e-4


@dataclass(repr=False)
class Ngrams:
    chances: dict[Phrase, dict[str, float]] = field(default_factory=dict)
    """By context, the words that are listed after it."""
    backoffs: dict[Phrase, float] = field(default_factory=dict)

    def chance(self, word: str, context: Phrase = ()) -> float:
        if (listed := self.chances.get(context, {}).get(word)) is not None:
            return listed
        if not context:
            return self.chances[()][GAP]
        return self.backoffs.get(context, 1.0) * self.chance(word, context[1:])

    def arpa(self) -> Iterator[str]:
        """The lines of the file."""
        sections: list[list[str]] = [[] for _ in range(ORDER)]
        for context, listed in sorted(self.chances.items()):
            for word, chance in sorted(listed.items()):
                words = (*context, word)
                line = f"{log10(chance) if chance else -99:.6f}\t{' '.join(words)}"
                if len(words) < ORDER:
                    line += f"\t{log10(self.backoffs.get(words, 1)):.6f}"
                sections[len(context)].append(line)
        yield "\\data\\"
        yield from (f"ngram {order}={len(lines)}" for order, lines in enumerate(sections, 1))
        for order, lines in enumerate(sections, 1):
            yield from ("", f"\\{order}-grams:", *lines)
        yield from ("", "\\end\\")


def estimate(
    sentences: Iterable[Sequence[str]], vocabulary: Iterable[str], general: General
) -> Ngrams:
    """A whole sentence has `START` and `END`. `vocabulary` has the words to add to theirs."""
    counts = _count(sentences)
    model = Ngrams()
    model.chances[()] = _unigrams(counts.get((), Counter()), vocabulary, general)
    frequencies: dict[Phrase, float] = {
        (word,): chance for word, chance in model.chances[()].items() if word != GAP
    }
    frequencies[START,] = frequencies.pop((END,))
    for _ in range(ORDER - 1):
        ranked: dict[Phrase, list[tuple[float, str]]] = {}
        longer: dict[Phrase, float] = {}
        for context, frequency in frequencies.items():
            if (shorter := context[1:]) not in ranked:
                pairs = ((-p, w) for w, p in model.chances.get(shorter, {}).items() if w != GAP)
                ranked[shorter] = sorted(pairs)
            least = _RAREST[len(context)] / frequency
            likely = ranked[shorter][: bisect(ranked[shorter], (-least, ""))]
            _add(model, context, counts.get(context, {}), [word for _, word in likely], general)
            if len(context) < ORDER - 1:
                listed = model.chances.get(context, {}).items()
                longer |= {(*context, w): frequency * p for w, p in listed if w != END}
        frequencies = longer
    return model


def _count(sentences: Iterable[Sequence[str]]) -> Counts:
    """Shorter n-grams count once for each word that they follow, and at each unknown start."""
    counts: Counts = defaultdict(Counter)
    for sentence in sentences:
        context: Phrase = ()
        for word in sentence:
            if word not in (START, GAP):
                for cut in range(len(context) + 1):
                    counts[context[cut:]][word] += 1
                    if counts[context[cut:]][word] > 1:
                        break
            context = () if word == GAP else (*context, word)[1 - ORDER :]
    return dict(counts)


def _weights(seen: Mapping[str, int], length: int) -> tuple[dict[str, float], float]:
    """The discounted share of each word, and the share that is held back."""
    total = sum(seen.values()) + _STRENGTH[length]
    discounted = {word: (count - _DISCOUNTS[length]) / total for word, count in seen.items()}
    return discounted, 1 - sum(discounted.values())


def _unigrams(
    seen: Mapping[str, int], vocabulary: Iterable[str], general: General
) -> dict[str, float]:
    discounted, held = _weights(seen, 0)
    prior = {word: general(word, ()) for word in sorted({*vocabulary, *seen, END})}
    # What the general model gives to the words left out is the chance of an unknown word.
    prior[GAP] = max(1 - sum(prior.values()), _LEFT)
    scale = held / sum(prior.values())
    return {START: 0.0} | {word: discounted.get(word, 0) + scale * p for word, p in prior.items()}


def _add(
    model: Ngrams, context: Phrase, seen: Mapping[str, int], likely: list[str], general: General
) -> None:
    discounted, held = _weights(seen, len(context))
    share, shorter = _GENERAL_SHARE[len(context)], context[1:]
    listed, covered = {}, 0.0
    for word in dict.fromkeys((*seen, *likely)):
        lower = model.chance(word, shorter)
        mixed = (1 - share) * lower + share * general(word, context)
        if word in discounted or mixed > _NOTABLE * lower:
            listed[word] = discounted.get(word, 0) + held * mixed
            covered += lower
    if listed:
        # The general model's figures are rounded, and can add up to more than one.
        scale = min(1, (1 - _LEFT * held) / sum(listed.values()))
        model.chances[context] = {word: scale * chance for word, chance in listed.items()}
        model.backoffs[context] = (1 - sum(model.chances[context].values())) / (1 - covered)
