"""A model's parts, and the path of a parse through them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.dialogue.acts import SaidAct
from sayso.features.batch import Batch
from sayso.features.encoder import Encoder
from sayso.intents.asr import AsrCalibrator
from sayso.intents.calibrator import Predictions
from sayso.intents.cascade import Cascade
from sayso.intents.combiner import RuleCombiner, Votes
from sayso.intents.composer import Composer
from sayso.intents.priority import PriorityDetector
from sayso.model.acts import ActIntents, find_acts, reach_intents, with_answers
from sayso.model.allowed import keep_allowed
from sayso.model.caller_values import has_caller_values, with_caller_values
from sayso.model.inputs import Checked, as_rows, batch_of
from sayso.model.normalisation import Normalised, Numerals, normalise
from sayso.model.offsets import to_written
from sayso.model.parses import Extras, Parses
from sayso.model.priority import raise_priority
from sayso.model.requests import phraser_of, with_requests
from sayso.model.tagging import fill_slots
from sayso.phrasing import Phraser
from sayso.rules import Reading, Rules
from sayso.slots import SlotFiller
from sayso.utterance import Slot, Utterance
from sayso.values import Dictionary


class Classified(NamedTuple):
    """The turns read whole, without slots, and what later steps need of that work."""

    parses: Parses
    normalised: Normalised
    readings: list[Reading]
    batch: Batch
    acts: dict[int, SaidAct]


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Pipeline:
    """All that a model's answers depend on."""

    language: str
    intents: tuple[str, ...]
    numerals: Numerals = "words"
    dictionary: Dictionary
    encoder: Encoder | None
    rules: Rules | None
    cascade: Cascade | None
    composer: Composer | None = None
    combiner: RuleCombiner | None
    filler: SlotFiller | None
    accept_from: Array
    """The confidence at which each intent is accepted, and last, that for any other."""
    act_intents: ActIntents = field(default_factory=dict)
    priority: PriorityDetector | None = None

    @property
    def priority_intents(self) -> tuple[str, ...]:
        return self.priority.intents if self.priority else ()

    def parse(self, items: Checked) -> Parses:
        return keep_allowed(self, items, raise_priority(self, items, self.understand(items)))

    def understand(self, items: Checked) -> Parses:
        """The parse before priority intents are raised, and those not allowed are left out."""
        parses, normalised, readings, batch, said = self.classify(items)

        # 4. The slots, given that intent.
        slots = None
        if self.filler or self.rules or has_caller_values(items):
            slots = self._fill(items, parses.intents, normalised, readings)
        acts = with_answers(said, items, slots, self.dictionary)
        if slots or acts:
            extras = {row: Extras(act=act) for row, act in acts.items()}
            parses = replace(parses, slots=slots, extras=extras)

        # 5. A turn that refuses, corrects or joins requests is read again, part by part.
        return with_requests(self, items, batch, parses)

    def classify(self, items: Checked) -> Classified:
        # 1. Numbers are spelled out.
        normalised = self.normalise(items)

        # 2. The rules read each row, and the concepts that they find become cues.
        readings = self.read(items, normalised)
        batch = batch_of(items, normalised, readings)

        # 3. The intent, by the classifiers, the rules' votes and the recogniser's confidence.
        # `Parses` derives the decision from these predictions and the thresholds.
        names, predictions = self._predict(batch, readings)
        said = find_acts(items, batch)
        reach_intents(said, self.act_intents, names, predictions)
        predictions, trusted = self._weigh_recognition(predictions, batch)
        if self.cascade and len(self.cascade.unconfirmed.keys):
            trusted &= ~self.cascade.unconfirmed.holds(batch)
        parses = Parses(names, predictions, self.accept_from, trusted)
        return Classified(parses, normalised, readings, batch, said)

    @cached_property
    def phraser(self) -> Phraser | None:
        return phraser_of(self.cascade, self.intents, self.language, self.numerals)

    def slots(self, items: Checked, intents: list[str | None]) -> list[tuple[Slot, ...]]:
        """Those that the rows would have had with these intents."""
        normalised = self.normalise(items)
        return self._fill(items, intents, normalised, self.read(items, normalised))

    def normalise(self, items: Checked) -> Normalised:
        return normalise(items, self.language, self.numerals)

    def read(self, items: Checked, normalised: Normalised) -> list[Reading]:
        if self.rules is None:
            return []
        return apply_rules(self.rules, as_rows(items), normalised, self.dictionary)

    def _predict(self, batch: Batch, readings: list[Reading]) -> tuple[Sequence[str], Predictions]:
        """The names are the model's intents, and then any that were composed."""
        predictions = self.cascade.predict(batch, self.encoder) if self.cascade else None
        if self.combiner is None and self.composer is None:
            return self.intents, predictions or Predictions.rejecting(len(batch))
        indexes = dict(self._indexes)
        if self.composer and self.cascade and predictions:
            examples = self.cascade.ensemble.examples
            self.composer.revise(predictions, batch, examples, self.encoder, indexes)
        if self.combiner is None:
            return list(indexes), predictions or Predictions.rejecting(len(batch))
        votes = Votes.of(readings, indexes)
        if predictions is None:
            return list(indexes), self.combiner.alone(votes)
        return list(indexes), self.combiner.overrule(predictions, votes)

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {intent: index for index, intent in enumerate(self.intents)}

    def _weigh_recognition(
        self, predictions: Predictions, batch: Batch
    ) -> tuple[Predictions, Array]:
        """Also gives whether each row was heard well enough to be accepted."""
        if (confidences := batch.asr_confidences()) is None:
            return predictions, np.ones(len(batch), bool)
        calibrator = (self.cascade and self.cascade.asr_calibrator) or AsrCalibrator()
        return calibrator.weigh(predictions, confidences), calibrator.trusts(confidences)

    def _fill(
        self,
        items: Checked,
        intents: list[str | None],
        normalised: Normalised,
        readings: list[Reading],
    ) -> list[tuple[Slot, ...]]:
        slots: list[tuple[Slot, ...]] = [()] * len(items)
        if self.filler:
            slots = fill_slots(self.filler, as_rows(items), intents, normalised, self.dictionary)
        if readings:
            learnt = self.filler.learnt_names if self.filler else frozenset()
            slots = [_with_rule_slots(*pair, learnt) for pair in zip(slots, readings, strict=True)]
        return with_caller_values(items, slots, self.dictionary)

    def state(self) -> dict[str, Any]:
        return {
            "language": self.language,
            "intents": list(self.intents),
            "numerals": self.numerals,
            "dictionary": self.dictionary.state(),
            "encoder": self.encoder and self.encoder.record(),
            "rules": self.rules and self.rules.state(),
            "cascade": self.cascade and self.cascade.state(),
            "combiner": self.combiner and asdict(self.combiner),
            "filler": self.filler and self.filler.state(),
            "accept_from": self.accept_from,
            "act_intents": self.act_intents,
            **({"priority": self.priority.state()} if self.priority else {}),
            **({"composer": self.composer.state()} if self.composer else {}),
        }

    @classmethod
    def restore(cls, state: dict[str, Any], encoder: Encoder | None) -> Pipeline:
        dictionary = Dictionary.restore(state["dictionary"])
        return cls(
            language=state["language"],
            intents=tuple(state["intents"]),
            numerals=state["numerals"],
            dictionary=dictionary,
            encoder=encoder,
            rules=state["rules"] and Rules.restore(state["rules"], dictionary),
            cascade=state["cascade"] and Cascade.restore(state["cascade"]),
            composer=state.get("composer")
            and Composer.restore(state["composer"], state["intents"]),
            combiner=state["combiner"] and RuleCombiner(**state["combiner"]),
            filler=state["filler"] and SlotFiller.restore(state["filler"], dictionary, encoder),
            accept_from=state["accept_from"],
            act_intents=state["act_intents"],
            priority=state.get("priority") and PriorityDetector.restore(state["priority"]),
        )


def apply_rules(
    rules: Rules, rows: Sequence[Utterance], normalised: Normalised, dictionary: Dictionary
) -> list[Reading]:
    """Rules read a row as it was written. If none fires on its digits, one may on their words."""
    readings = [rules.read_row(row) for row in rows]
    for index, row in enumerate(rows):
        if readings[index].rule is None and normalised.changes(row.text):
            reading = rules.read_row(replace(row, text=normalised.text(row.text), nbest=()))
            if reading.rule is not None:
                spelled = normalised.with_offsets(row.text)
                slots = to_written(reading.slots, row, spelled, {}, dictionary)
                readings[index] = reading._replace(slots=slots)
    return readings


def _with_rule_slots(
    found: tuple[Slot, ...], reading: Reading, learnt: frozenset[str]
) -> tuple[Slot, ...]:
    """Rules fill the slots that were not learnt from rows, and any when a certain rule fired."""
    certain = reading.rule is not None and reading.rule.certain
    ruled = [slot for slot in reading.slots if certain or slot.name not in learnt]
    kept = [slot for slot in found if not any(_clash(slot, other) for other in ruled)]
    return tuple(sorted(kept + ruled, key=lambda slot: (slot.start is None, slot.start)))


def _clash(one: Slot, other: Slot) -> bool:
    if one.start is None or one.end is None or other.start is None or other.end is None:
        return one.name == other.name
    return one.start < other.end and other.start < one.end
