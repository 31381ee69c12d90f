"""The default tagger: a conditional random field over sparse features and the encoder's states."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise, repeat
from typing import Any

import numpy as np

from sayso.compiled import Array
from sayso.features.encoder import Encoder
from sayso.progress import track
from sayso.slots.augmentation import augmented, surface_forms
from sayso.slots.dataset import SequenceDataset
from sayso.slots.features import columns_of, features_of
from sayso.slots.gazetteer import Gazetteer
from sayso.slots.labels import OUTSIDE, LabelSet
from sayso.slots.lattice import BEAM, best_spans
from sayso.slots.linear import Linear
from sayso.slots.network import Network
from sayso.slots.prior import SlotPrior
from sayso.slots.sentence import Sentence, Tag, bounds_of
from sayso.values import Dictionary

_FOLDS = 8
# Augmentation tops a small training set up to so many times its size, within these bounds.
_COPIES, _FEWEST, _MOST = 20, 400, 3000
_MOST_WORDS = 75_000  # so that a few long documents do not become thousands
# Models are surer on their training rows than they deserve to be on others, so the shares add up
# to less than one.
_LINEAR_ALONE, _LINEAR_SHARE, _NETWORK_SHARE = 0.8, 0.35, 0.4
# Words that a model has not met look like words outside any slot, which costs recall.
_OUTSIDE_COST = 0.2
# Without the network, adding up weights and following labels is most of the time spent.
_LEAST_WEIGHT, _QUICK_BEAM = 0.04, 8.0
# Several times quicker than calling the class.
_tag = partial(tuple.__new__, Tag)


@dataclass
class CrfTagger:
    """The linear model and the network are trained apart, and their scores averaged.

    Trained as one, the linear part would fit the rows before the network had learnt anything.
    """

    labels: LabelSet
    gazetteer: Gazetteer
    linear: Linear
    network: Network | None
    dictionary: Dictionary
    encoder: Encoder | None

    @classmethod
    def fit(
        cls,
        sentences: Sequence[Sentence],
        dictionary: Dictionary,
        encoder: Encoder | None,
        lexical_classes: bool,
        seed: int,
    ) -> CrfTagger:
        from threadpoolctl import threadpool_limits

        random = np.random.default_rng(seed)
        labels = _labels({tag.name for s in sentences for tag in s.tags}, dictionary)
        # A sentence's gazetteer comes from the other folds, so that values are new in training
        # about as often as in use. Repeats of a sentence share a fold.
        folds: list[list[Sentence]] = [[] for _ in range(_FOLDS)]
        for sentence in sentences:
            folds[zlib.crc32(ascii(sentence.words).encode()) % _FOLDS].append(sentence)
        gazetteers = list(Gazetteer.without_each(folds, lexical_classes))
        listed = surface_forms(labels.names, dictionary) if lexical_classes else {}
        most = _MOST_WORDS * len(sentences) // max(sum(len(s.words) for s in sentences), 1)
        wanted = min(max(_COPIES * len(sentences), _FEWEST), _MOST, most) - len(sentences)
        for fold in folds if wanted > 0 else ():
            fold += augmented(sentences, fold, wanted // _FOLDS, dictionary, listed, random)
        gazetteer = Gazetteer.fit(sentences, lexical_classes)
        dataset = SequenceDataset.of(folds, gazetteers, labels, random)
        # The products are too small to gain from threads, and a busy machine makes them crawl.
        with threadpool_limits(1, "blas"):
            linear, network = Linear.fit(dataset, labels, random), None
            if encoder is not None:
                states = _training_states(folds, len(dataset.gold), encoder, dictionary.language)
                network = Network.fit(dataset, states, labels, random)
            else:
                linear = linear.pruned(_LEAST_WEIGHT)
        return cls(labels, gazetteer, linear, network, dictionary, encoder)

    @property
    def lexical_classes(self) -> bool:
        return self.gazetteer.classes

    def tag(
        self,
        sentences: Sequence[Sentence],
        prior: SlotPrior,
        wide: Sequence[bool],
        quick: bool = False,
    ) -> list[list[Tag]]:
        """Each best path, or a `wide` sentence's likely spans. `quick` does without the encoder.

        Any `tags` that a sentence has are kept to.
        """
        bounds = bounds_of(sentences)
        features = features_of(columns_of(sentences, self.gazetteer), bounds)
        scores = self.linear.scores(features)
        if self.network is not None and self.encoder is not None and not quick:
            texts = [sentence.text for sentence in sentences]
            states = self.encoder.word_states(texts, self.dictionary.language)
            scores *= _LINEAR_SHARE
            for (first, last), word_states in zip(pairwise(bounds), states, strict=True):
                if first < last:
                    network_scores = self.network.scores(features[first:last], word_states)
                    scores[first:last] += _NETWORK_SHARE * network_scores
            (transitions, weights), beam = self._whole_chain, BEAM
        else:
            scores *= _LINEAR_ALONE
            (transitions, weights), beam = self._linear_chain, _QUICK_BEAM
        scores[:, OUTSIDE] -= _OUTSIDE_COST
        scores -= prior.penalties(sentences, self.labels.opened)
        for sentence, offset in zip(sentences, bounds.tolist(), strict=False):
            for tag in sentence.tags:
                self.labels.fix(tag, scores[offset : offset + len(sentence.words)])
        chain = transitions, weights, self.labels.inner
        spans, chances = best_spans(scores, bounds, *chain, beam, np.array(wide, bool))
        tags: list[list[Tag]] = [[] for _ in sentences]
        numbers, openings, firsts, lasts = spans.T.tolist()
        names = [self.labels.opened[label] for label in openings]
        fields = zip(names, firsts, lasts, repeat(None), chances.tolist(), repeat(None))
        for number, tag in zip(numbers, map(_tag, fields), strict=True):
            tags[number].append(tag)
        return tags

    @cached_property
    def _linear_chain(self) -> tuple[Array, Array]:
        transitions = _LINEAR_ALONE * self.linear.transitions + self.labels.barriers
        return transitions, np.exp(transitions)

    @cached_property
    def _whole_chain(self) -> tuple[Array, Array]:
        assert self.network is not None
        learnt = _LINEAR_SHARE * self.linear.transitions + _NETWORK_SHARE * self.network.transitions
        return learnt + self.labels.barriers, np.exp(learnt + self.labels.barriers)

    def state(self) -> dict[str, Any]:
        return {
            "names": self.labels.names,
            "gazetteer": self.gazetteer.state(),
            "linear": self.linear.state(),
            "network": self.network and self.network.state(),
        }

    @classmethod
    def restore(
        cls, state: dict[str, Any], dictionary: Dictionary, encoder: Encoder | None
    ) -> CrfTagger:
        labels = _labels(set(state["names"]), dictionary)
        linear = Linear.restore(state["linear"], labels)
        network = state["network"] and Network.restore(state["network"], labels)
        gazetteer = Gazetteer.restore(state["gazetteer"])
        return cls(labels, gazetteer, linear, network, dictionary, encoder)


def _labels(names: set[str], dictionary: Dictionary) -> LabelSet:
    concepts = {name: concept.name for name in names if (concept := dictionary.concept_of(name))}
    return LabelSet(names, concepts)


def _training_states(
    folds: Sequence[Sequence[Sentence]], tokens: int, encoder: Encoder, language: str
) -> Array:
    texts = [sentence.text for fold in folds for sentence in fold]
    states, filled = np.empty((tokens, encoder.size), np.float32), 0
    starts = range(0, len(texts), 512)
    for start in track(starts, "Encoding words", len(starts)):
        for word_states in encoder.word_states(texts[start : start + 512], language):
            states[filled : filled + len(word_states)] = word_states
            filled += len(word_states)
    return states
