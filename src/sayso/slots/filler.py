"""Learns slots from rows and finds them in new utterances."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property, partial
from itertools import islice
from typing import Any, Literal

from sayso.errors import DataError, OptionError
from sayso.features.encoder import Encoder
from sayso.settings import Settings
from sayso.slots import nbest
from sayso.slots.annotation import annotate, intent_of, removing_intents
from sayso.slots.calibration import SlotCalibrator
from sayso.slots.crf import CrfTagger
from sayso.slots.feedback import Reading, rows_from_feedback
from sayso.slots.hmm import ConceptDecoder
from sayso.slots.knowledge import SlotKnowledge
from sayso.slots.lexicon import Lexicon
from sayso.slots.markers import Markers
from sayso.slots.prior import SlotPrior
from sayso.slots.resolver import SlotResolver
from sayso.slots.sentence import REJECTED, Found, Sentence, Tag, Wording, add_matches, sentences_of
from sayso.utterance import Slot, Utterance
from sayso.values import Dictionary

MAX_SLOT_NAMES = 1000
_CHARACTERS_AT_ONCE, _SENTENCES_AT_ONCE = 8_000, 200


class SlotFiller:
    """Without a `tagger`, which takes a labelled slot to train, only the dictionary finds slots."""

    def __init__(
        self,
        tagger: CrfTagger | ConceptDecoder | None,
        dictionary: Dictionary,
        lexicon: Lexicon,
        prior: SlotPrior,
        calibrator: SlotCalibrator | None = None,
    ) -> None:
        self.tagger, self._calibrator = tagger, calibrator
        self._dictionary, self._lexicon, self._prior = dictionary, lexicon, prior
        classes = tagger is None or tagger.lexical_classes
        self._resolver = SlotResolver(SlotKnowledge(dictionary, lexicon, prior, classes))

    @classmethod
    def fit(
        cls,
        rows: Sequence[Utterance],
        dictionary: Dictionary,
        *,
        encoder: Encoder | None,
        tagger: Literal["crf", "hmm"] = Settings.tagger,
        markers: Markers = Settings.markers,
        history: int = Settings.history,
        lexical_classes: bool = Settings.lexical_classes,
        seed: int = Settings.seed,
    ) -> SlotFiller:
        """`markers` and `history` concern the concept decoder, `encoder` and `seed` the CRF."""
        removing = removing_intents(rows, dictionary.language)
        answered = [row for row in rows if row.slots is None and row.slot_feedback]
        rows = [row for row in rows if row.slots is not None]
        _check([*rows, *answered], tagger, markers, history)

        def learn(
            rows: Sequence[Utterance], encoder: Encoder | None, tagger: str = tagger
        ) -> SlotFiller:
            prior = SlotPrior.fit(
                (intent_of(row), (slot.name for slot in row.slots or ())) for row in rows
            )
            annotated = annotate(rows, dictionary) if any(row.slots for row in rows) else []
            lexicon = Lexicon.fit(annotated, dictionary, removing)
            sentences = [sentence for _, sentence in annotated]
            trained: CrfTagger | ConceptDecoder | None = None
            if lexicon.values and tagger == "hmm":
                trained = ConceptDecoder.fit(sentences, markers, history, lexical_classes)
            elif lexicon.values:
                trained = CrfTagger.fit(sentences, dictionary, encoder, lexical_classes, seed)
            return cls(trained, dictionary, lexicon, prior)

        taught = rows_from_feedback(
            rows, answered, dictionary, lambda part: learn(part, None, "crf")._complete
        )
        filler = learn([*rows, *taught], encoder)
        _warn_of_unaligned(rows, filler.learnt_names)
        filler._calibrator = SlotCalibrator.fit(rows, lambda part: learn(part, None).fill)
        return filler

    @cached_property
    def learnt_names(self) -> frozenset[str]:
        """The names of the slots that were learnt from rows."""
        return frozenset(self._lexicon.values)

    @property
    def state_count(self) -> int:
        """The concept decoder's states, or the CRF's labels."""
        if isinstance(self.tagger, ConceptDecoder):
            return len(self.tagger.states)
        return self.tagger.labels.size if self.tagger else 0

    def fill(
        self,
        rows: Sequence[Utterance],
        intents: Sequence[str | None],
        found: Mapping[int, Found] | None = None,
    ) -> list[tuple[Slot, ...]]:
        """Each row's slots in order, given its predicted intent, or None for a reject.

        `found` has, by row, values that are known besides those that the dictionary finds.
        """
        if self.tagger is None and not self._dictionary.concepts:
            return [() for _ in rows]
        turns = [(row, intent or REJECTED) for row, intent in zip(rows, intents, strict=True)]
        best = list(self._read(((row.text, row, intent) for row, intent in turns), found or {}))
        listed = [(at, nbest.hypotheses(row)) for at, row in enumerate(rows) if len(row.nbest) > 1]
        others = self._read(
            ((text, *turns[at]) for at, shares in listed for text in list(shares)[1:]),
            {},
            quick=True,
        )
        for at, shares in listed:
            readings = [best[at], *islice(others, len(shares) - 1)]
            expected = partial(self._prior.chance, turns[at][1])
            best[at] = nbest.merge(readings, list(shares.values()), expected)
        if self._calibrator:
            return [tuple(map(self._calibrator.apply, slots)) for slots in best]
        return best

    def _read(
        self, wordings: Iterator[Wording], found: Mapping[int, Found], quick: bool = False
    ) -> Iterator[tuple[Slot, ...]]:
        resolver, done = self._resolver, 0
        for batch in _batches(wordings):
            sentences = sentences_of(batch, self._dictionary)
            for index, sentence in enumerate(sentences if found else (), done):
                if given := found.get(index):
                    add_matches(sentence, given)
            done += len(batch)
            is_open = list(map(resolver.has_a_say, sentences))
            tags = self._tag(sentences, is_open, quick)
            for sentence, spans, weighed in zip(sentences, tags, is_open, strict=True):
                yield (resolver.resolve if weighed else resolver.as_tagged)(sentence, spans)

    def _complete(self, sentences: Sequence[Sentence]) -> Iterator[Reading]:
        for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
            batch = sentences[start : start + _SENTENCES_AT_ONCE]
            tags = self._tag(batch, [True] * len(batch), quick=True)
            yield from zip(tags, map(self._resolver.resolve, batch, tags, strict=True), strict=True)

    def _tag(self, sentences: Sequence[Sentence], wide: list[bool], quick: bool) -> list[list[Tag]]:
        if self.tagger is None:
            return [[] for _ in sentences]
        return self.tagger.tag(sentences, self._prior, wide, quick)

    def state(self) -> dict[str, Any]:
        return {
            "crf": self.tagger.state() if isinstance(self.tagger, CrfTagger) else None,
            "hmm": self.tagger.state() if isinstance(self.tagger, ConceptDecoder) else None,
            "lexicon": asdict(self._lexicon),
            "prior": asdict(self._prior),
            "calibrator": self._calibrator and asdict(self._calibrator),
        }

    @classmethod
    def restore(
        cls, state: dict[str, Any], dictionary: Dictionary, encoder: Encoder | None
    ) -> SlotFiller:
        tagger: CrfTagger | ConceptDecoder | None = None
        if state["crf"]:
            tagger = CrfTagger.restore(state["crf"], dictionary, encoder)
        elif state["hmm"]:
            tagger = ConceptDecoder.restore(state["hmm"])
        lexicon, prior = Lexicon(**state["lexicon"]), SlotPrior(**state["prior"])
        line = state["calibrator"]
        return cls(tagger, dictionary, lexicon, prior, line and SlotCalibrator(**line))


def _batches(wordings: Iterator[Wording]) -> Iterator[list[Wording]]:
    """Cut by length, which keeps the score tables small however many rows there are."""
    batch, size = [], 0
    for wording in wordings:
        batch.append(wording)
        size += len(wording[0]) + 1
        if size >= _CHARACTERS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _check(
    rows: Sequence[Utterance], tagger: Literal["crf", "hmm"], markers: Markers, history: int
) -> None:
    Settings(tagger=tagger, markers=markers, history=history)
    if tagger == "hmm" and markers == "manual" and not any(row.markers for row in rows):
        raise OptionError("no row with slots has manual markers. Use automatic ones, such as 2,1.")
    names = len(_names(rows))
    if names > MAX_SLOT_NAMES:
        raise DataError(
            f"the rows use {names:,} slot names, and the limit is {MAX_SLOT_NAMES:,}. "
            "Check that no value is written as a name."
        )


def _names(rows: Sequence[Utterance]) -> set[str]:
    return {slot.name for row in rows for slot in (*(row.slots or ()), *row.feedback_slots)}


def _warn_of_unaligned(rows: Sequence[Utterance], learnt: frozenset[str]) -> None:
    if unaligned := sorted(_names(rows) - learnt):
        logging.getLogger("sayso").warning(
            "No row could teach the slots %s: their values were not found in the words. "
            "Give them offsets, or list the ways to say the values in the dictionary.",
            ", ".join(unaligned),
        )
