"""Where a turn might be cut into two requests, from its words alone. Every turn pays for this."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array, compiled, inlined
from sayso.features.ngrams import build_table, find_key
from sayso.features.tokens import Tokens, extend_hash, hash_word, tokenize_many
from sayso.lang import language_of
from sayso.lang.negation import NegationCues
from sayso.lang.phrasing import PhrasingCues

WEIGHTS = {
    "one": -3.35,
    "gain": 4.18,
    "weaker side": -1.59,
    "joins": 2.81,
    "adds": 6.55,
    "pause": 0.79,
    "opens": 1.25,
    "dangles": -1.04,
    "begins examples": 0.61,
    "ends examples": 0.32,
    "seen together": -1.9,
    "shorter side": -2.66,
    "length": -0.48,
    "linked opening": -1.94,
    "bare gain": -1.96,
}
"""The log odds of a cut, by signal. `benchmarks/phrasing.py` fits them."""
_LEAST_ODDS, _LEAST_PROMISE, _BY_LENGTH, _BY_CONFIDENCE = -3.5, -3.25, 1.5, 0.3
"""A cut is worth reading from the first of these log odds. It must also reach the second, after
gaining by the turn's length and losing by how sure the model is of the turn as a whole."""
_WEIGHTS = np.array(list(WEIGHTS.values()))
_ODDS, _PROMISING, _BEFORE, _AFTER, _WORD = range(len(WEIGHTS), len(WEIGHTS) + 5)
_JOINS, _ADDS, _OPENS, _DANGLES, _CUE, _BEGINS, _ENDS = range(7)
_LEAST_SHARE = 0.01
NO_CUT = -99.0


class Scan(NamedTuple):
    gaps: Array
    """For each token, the signals of a cut just before it, and then what `_scan` works out."""
    worth_reading: Array
    """For each text, whether it has a promising cut, or a word that may deny or correct."""

    @property
    def signals(self) -> Array:
        return self.gaps[:, :_ODDS]

    @property
    def odds(self) -> Array:
        """The log odds of each cut. Where none is possible, they are `NO_CUT`."""
        return self.gaps[:, _ODDS]

    @property
    def promising(self) -> Array:
        return self.gaps[:, _PROMISING].nonzero()[0]


@dataclass(frozen=True)
class CutFinder:
    """What the examples and the language say of each word. `table` gives a word's row."""

    table: Array
    traits: Array
    bounds: Array
    intents: Array
    evidence: Array
    """Word `w` speaks for `intents[bounds[w]:bounds[w + 1]]` by as much as this holds there."""
    lengths: Array
    """The mean number of words in each intent's examples."""
    pairs: Array
    """A table of the pairs of words that follow each other in an example."""

    @classmethod
    def fit(cls, texts: list[str], classes: Array, count: int, language: str) -> CutFinder:
        tokens = tokenize_many(texts, language)
        listed = [np.array([*map(hash_word, words)], np.uint64) for words in _lists(language)]
        keys, words = np.unique(np.concatenate([tokens.hashes, *listed]), return_inverse=True)
        words, sizes = words[: len(tokens.hashes)], np.diff(tokens.bounds)
        traits = np.zeros((len(keys) + 1, _ENDS + 1), np.float32)  # the last row is for unknowns
        for trait, hashes in enumerate(listed):
            traits[keys.searchsorted(hashes), trait] = 1
        uses = np.bincount(words, minlength=len(traits))
        firsts, lasts = tokens.bounds[:-1][sizes > 0], tokens.bounds[1:][sizes > 0] - 1
        usual = (len(firsts) + 1) / (len(words) + 1)
        for trait, edges in (_BEGINS, firsts), (_ENDS, lasts):
            there = np.bincount(words[edges], minlength=len(traits))
            traits[:, trait] = np.log((there / usual + 1) / (uses + 1))
        rows = np.maximum(np.bincount(classes, minlength=count), 1)
        lengths = np.maximum(np.bincount(classes, sizes, count) / rows, 1)
        pairs = np.zeros(len(words), np.uint64)
        _fill_pair_keys(tokens.hashes, pairs)
        pairs = np.delete(pairs, lasts)
        evidence = _evidence(words, np.repeat(classes, sizes), rows, len(traits))
        return cls(build_table(keys), traits, *evidence, lengths, build_table(np.unique(pairs)))

    def scan(self, tokens: Tokens, confidences: Array) -> Scan:
        """`confidences` has the chance of each text's best intent, in its first column."""
        gaps, sums = np.empty((len(tokens.hashes), _WORD + 1)), np.empty(len(self.lengths))
        worth_reading = np.empty(len(confidences), bool)
        known = self.table, self.traits, self.bounds, self.intents, self.evidence, self.lengths
        _scan(*tokens[:4], confidences, *known, self.pairs, gaps, worth_reading, sums)
        return Scan(gaps, worth_reading)


def _lists(language: str) -> list[frozenset[str]]:
    cues = language_of(language).get(PhrasingCues) or PhrasingCues()
    negation = language_of(language).get(NegationCues)
    triggers = cues.triggers | (negation.triggers if negation else frozenset())
    return [cues.joins, cues.adds, cues.opens, cues.dangles, triggers]


def _evidence(words: Array, classes: Array, rows: Array, size: int) -> tuple[Array, Array, Array]:
    """A word speaks for an intent by that intent's share of its uses, if all had as many rows."""
    cells, uses = np.unique(words * len(rows) + classes, return_counts=True)
    word, intent = np.divmod(cells, len(rows))
    rates = uses / rows[intent]
    shares = rates / (np.bincount(word, rates)[word] + 0.5 / rows[intent])
    kept = shares >= _LEAST_SHARE
    evidence = np.sqrt(shares[kept]).astype(np.float32)
    return word[kept].searchsorted(np.arange(size + 1)), intent[kept], evidence


@compiled
def _fill_pair_keys(hashes: Array, keys: Array) -> None:
    for at in range(len(hashes) - 1):
        keys[at] = _pair_key(hashes[at], hashes[at + 1])


@inlined
def _pair_key(left: np.uint64, right: np.uint64) -> np.uint64:
    return extend_hash(extend_hash(left, np.uint64(1)), right)


@inlined
def _fill_leads(own: Array, bounds: Array, intents: Array, evidence: Array, sums: Array) -> int:
    """The best intent's evidence in the words up to each, and from each on. Gives that intent."""
    leader = 0
    for column in _BEFORE, _AFTER:
        lead = 0.0
        for intent in range(len(sums)):
            sums[intent] = 0
        for step in range(len(own)):
            at = step if column == _BEFORE else len(own) - 1 - step
            word = int(own[at, _WORD])
            for entry in range(bounds[word], bounds[word + 1]):
                sums[intents[entry]] += evidence[entry]
                if sums[intents[entry]] > lead:
                    lead, leader = sums[intents[entry]], intents[entry]
            own[at, column] = lead
    return leader


@inlined
def _fill_signals(
    own: Array, cut: int, traits: Array, pause: bool, together: bool, length: float
) -> bool:
    """In the order of `WEIGHTS`. False if no request can end here."""
    left, after = traits[int(own[cut - 1, _WORD])], cut
    joins = adds = 0.0
    while after < len(own) and not (left[_JOINS] or left[_ADDS]):
        right = traits[int(own[after, _WORD])]
        if right[_JOINS] or right[_ADDS]:
            joins, adds = max(joins, right[_JOINS]), max(adds, right[_ADDS], after > cut)
            after += 1
            continue
        before, beyond, signals = own[cut - 1, _BEFORE], own[after, _AFTER], own[cut]
        gain, linked = np.sqrt(max(before + beyond - own[0, _AFTER], 0)), max(joins, adds, pause)
        signals[0], signals[1], signals[2] = 1, gain, np.sqrt(min(before, beyond))
        signals[3], signals[4], signals[5] = joins, adds, pause
        signals[6], signals[7] = right[_OPENS], left[_DANGLES]
        signals[8], signals[9], signals[10] = right[_BEGINS], left[_ENDS], together and not linked
        signals[11], signals[12] = 1 / min(cut, len(own) - after), length
        signals[13], signals[14] = linked * right[_OPENS], (1 - linked) * gain
        return True
    return False


@compiled
def _scan(
    texts: Array,
    starts: Array,
    ends: Array,
    hashes: Array,
    confidences: Array,
    table: Array,
    traits: Array,
    bounds: Array,
    intents: Array,
    evidence: Array,
    lengths: Array,
    pairs: Array,
    gaps: Array,
    worth_reading: Array,
    sums: Array,
) -> None:
    for text in range(len(worth_reading)):
        first, own = texts[text], gaps[texts[text] : texts[text + 1]]
        worth_reading[text] = False
        for at in range(len(own)):
            found = find_key(table, hashes[first + at])
            word = found if found >= 0 else len(traits) - 1
            own[at, _WORD], own[at, _ODDS], own[at, _PROMISING] = word, NO_CUT, 0
            worth_reading[text] |= traits[word, _CUE] > 0
        usual = lengths[_fill_leads(own, bounds, intents, evidence, sums)]
        length = min(np.log(max(len(own), 1) / usual), 1.5)
        sure = min(max(confidences[text, 0], 0.003), 0.997)
        least = _LEAST_PROMISE - _BY_LENGTH * length + _BY_CONFIDENCE * np.log(sure / (1 - sure))
        for cut in range(1, len(own)):
            at = first + cut
            together = bool(find_key(pairs, _pair_key(hashes[at - 1], hashes[at])) >= 0)
            if _fill_signals(own, cut, traits, starts[at] - ends[at - 1] > 1, together, length):
                odds = 0.0
                for signal in range(_ODDS):
                    odds += _WEIGHTS[signal] * own[cut, signal]
                own[cut, _ODDS], own[cut, _PROMISING] = odds, odds >= max(least, _LEAST_ODDS)
                worth_reading[text] |= own[cut, _PROMISING] > 0
