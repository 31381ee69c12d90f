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
LEAST_ODDS = -3.5
"""A less likely cut is not worth reading."""
_WEIGHTS = np.array(list(WEIGHTS.values()))
_WIDTH = len(WEIGHTS)
_JOINS, _ADDS, _OPENS, _DANGLES, _CUE, _BEGINS, _ENDS = range(7)
_LEAST_SHARE = 0.01
_NO_CUT = -99.0


class Scan(NamedTuple):
    odds: Array
    """For each token, the log odds that a request ends just before it."""
    best: Array
    """For each text, the highest of those."""
    cued: Array
    """For each text, whether it holds a word that may deny or correct."""
    signals: Array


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

    def scan(self, tokens: Tokens) -> Scan:
        size, count = len(tokens.hashes), len(tokens.bounds) - 1
        scan = Scan(
            np.empty(size), np.empty(count), np.empty(count, bool), np.empty((size, _WIDTH))
        )
        room = (
            np.empty(size, np.int64),
            np.empty((2, size)),
            np.empty(len(self.lengths), np.float32),
        )
        known = self.table, self.traits, self.bounds, self.intents, self.evidence, self.lengths
        _scan(*tokens[:4], *known, self.pairs, _WEIGHTS, *scan, *room)
        return scan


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


@compiled
def _scan(
    texts: Array,
    starts: Array,
    ends: Array,
    hashes: Array,
    table: Array,
    traits: Array,
    bounds: Array,
    intents: Array,
    evidence: Array,
    lengths: Array,
    pairs: Array,
    weights: Array,
    odds: Array,
    best: Array,
    cued: Array,
    signals: Array,
    words: Array,
    leads: Array,
    sums: Array,
) -> None:
    for text in range(len(best)):
        first, last = texts[text], texts[text + 1]
        best[text], cued[text] = _NO_CUT, False
        for at in range(first, last):
            word = find_key(table, hashes[at])
            words[at] = word if word >= 0 else len(traits) - 1
            cued[text] |= traits[words[at], _CUE] > 0
            odds[at] = _NO_CUT
        # The evidence for the best intent in the words up to each, and in those from each on.
        leader = 0
        for side in range(2):
            lead = 0.0
            for intent in range(len(sums)):
                sums[intent] = 0
            for step in range(last - first):
                at = last - 1 - step if side else first + step
                for entry in range(bounds[words[at]], bounds[words[at] + 1]):
                    sums[intents[entry]] += evidence[entry]
                    if sums[intents[entry]] > lead:
                        lead, leader = sums[intents[entry]], intents[entry]
                leads[side, at] = lead
        for cut in range(first + 1, last):
            left, after = traits[words[cut - 1]], cut
            if left[_JOINS] or left[_ADDS]:
                continue
            joins = adds = 0.0
            while after < last and (traits[words[after], _JOINS] or traits[words[after], _ADDS]):
                joins = max(joins, traits[words[after], _JOINS])
                adds = max(adds, traits[words[after], _ADDS], after - cut > 0)
                after += 1
            if after == last:
                continue
            right, own = traits[words[after]], signals[cut]
            gain = max(leads[0, cut - 1] + leads[1, after] - leads[1, first], 0)
            pause = starts[cut] - ends[cut - 1] > 1
            linked = max(joins, adds, pause)
            own[0], own[1] = 1, np.sqrt(gain)
            own[2] = np.sqrt(min(leads[0, cut - 1], leads[1, after]))
            own[3], own[4], own[5] = joins, adds, pause
            own[6], own[7] = right[_OPENS], left[_DANGLES]
            own[8], own[9] = right[_BEGINS], left[_ENDS]
            own[10] = not linked and find_key(pairs, _pair_key(hashes[cut - 1], hashes[cut])) >= 0
            own[11] = 1 / min(cut - first, last - after)
            own[12] = min(np.log((last - first) / lengths[leader]), 1.5)
            own[13], own[14] = linked * right[_OPENS], (1 - linked) * own[1]
            odds[cut] = 0
            for signal in range(len(weights)):
                odds[cut] += weights[signal] * own[signal]
            best[text] = max(best[text], odds[cut])
