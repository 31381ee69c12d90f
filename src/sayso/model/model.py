"""Parsing with a trained model, and saving and loading it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from sayso.compiled import Array
from sayso.errors import EncoderError
from sayso.features.batch import Batch
from sayso.features.encoder import Encoder, load_recorded
from sayso.formats import checks
from sayso.formats.files import PathLike
from sayso.formats.rows import to_utterance
from sayso.intents.asr import AsrCalibrator
from sayso.intents.calibrator import Predictions
from sayso.intents.cascade import NEVER, Cascade
from sayso.intents.combiner import RuleCombiner, Votes
from sayso.model import file
from sayso.model.erasure import Erasure
from sayso.model.explanation import Explanation, add_evidence
from sayso.model.inputs import Checked, Item, as_rows, as_written, checked, in_parts
from sayso.model.parses import Parses
from sayso.model.settings import settings_of
from sayso.model.shapes import check_shapes
from sayso.model.spelling import fill_spelled, read_spelled
from sayso.options import checks_options
from sayso.parse import Parse
from sayso.progress import track
from sayso.rules import Reading, Rules
from sayso.slots import SlotFiller
from sayso.threads import spread
from sayso.utterance import Slot
from sayso.values import Dictionary

_SWITCHES = ("spelled", "spelled_slots")
_WARMING = "1,500.50 € on 3 May at 5:30, 21st"


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Model:
    """Made by `sayso.train` or `sayso.load`. It never changes, so threads can share one."""

    language: str
    intents: Sequence[str]
    accept_from: Array
    """The confidence at which each intent is accepted, and last, that for any other."""
    dictionary: Dictionary
    encoder: Encoder | None = None
    cascade: Cascade | None = None
    rules: Rules | None = None
    combiner: RuleCombiner | None = None
    filler: SlotFiller | None = None
    spelled: bool = True
    """Whether the classifiers and rules read numbers in words. Those of format 1 do not."""
    spelled_slots: bool = False
    """Whether the filler was taught with `spelled_rows`."""
    kept_settings: Mapping[str, Any] = field(default_factory=dict)

    @property
    def settings(self) -> dict[str, Any]:
        """The options of `train` that made this model, but for `rules` and `values`.

        A model of 0.2.0 has only those that its parts show, and so no seed and no error budget.
        """
        settings = {"language": self.dictionary.language, **deepcopy(self.kept_settings)}
        if self.encoder and settings.get("encoder", "").partition("@")[0] != self.encoder.name:
            settings["encoder"] = self.encoder.name
        return settings

    @checks_options
    def parse(self, item: Item, *, state: str | None = None) -> Parse:
        """What one text or row means. `state` is the dialogue's state, such as the last prompt."""
        return self._parse(_one(item, state))[0]

    @checks_options
    def parse_many(self, items: Iterable[Item]) -> Parses:
        """Parse texts or rows on all cores; each gets the answer that it would get alone."""
        every = checked(items)
        parts = in_parts(every)
        if len(parts) < 2:
            return self._parse(every)
        return _joined(list(track(spread(self._parse, parts), "Parsing", len(parts))), self.intents)

    @checks_options
    def explain(self, item: Item, *, state: str | None = None) -> Explanation:
        """The parse, with the words, nearest examples and rule behind it."""
        one = _one(item, state)
        readings = self._read(one)
        explanation = Explanation(self._parse(one)[0], reading=readings[0] if readings else None)
        if self.cascade is None:
            return explanation
        batch = self._batch(one, ())
        return add_evidence(explanation, batch, self.cascade, self.intents, self.encoder)

    def warm_up(self) -> None:
        """Compile and load now all that parsing would otherwise stop for, on some later turn."""
        self.dictionary.warm_up()
        if self.cascade:  # so that every stage runs, whatever the words make of it
            self.cascade.settling_from(NEVER).predict(self.view([_WARMING]), self.encoder)
        self.parse(_WARMING)

    def without_examples(self, texts: Collection[str]) -> Model:
        """This model less the words of `texts`, or itself if it holds none. Its weights stay."""
        cascade, filler = self.cascade, self.filler
        examples = cascade.ensemble.examples if cascade else None
        texts = [texts] if isinstance(texts, str) else texts
        erasure = Erasure.of(texts, examples.texts if examples else [], self.language)
        if cascade and examples and (rest := erasure.from_examples(examples)) is not examples:
            cascade = replace(cascade, ensemble=replace(cascade.ensemble, examples=rest))
        # Arrays are shared between the two states, so comparing them is by identity.
        if filler and (state := erasure.from_filler(before := filler.state())) != before:
            filler = SlotFiller.restore(state, self.dictionary, self.encoder)
        if cascade is self.cascade and filler is self.filler:
            return self
        return replace(self, cascade=cascade, filler=filler)

    def view(self, items: Checked) -> Batch:
        """What the classifiers see of these rows."""
        return self._batch(items, self._read(items))

    def _batch(self, items: Checked, readings: Sequence[Reading]) -> Batch:
        batch = as_written(items, self.language, readings)
        return batch.spelled() if self.spelled else batch

    def _read(self, items: Checked) -> list[Reading]:
        if self.rules and self.spelled:
            return [read_spelled(self.rules, self.dictionary, row) for row in as_rows(items)]
        return [self.rules.read_row(row) for row in as_rows(items)] if self.rules else []

    def _parse(self, items: Checked) -> Parses:
        readings = self._read(items)
        batch = self._batch(items, readings)
        names, predictions = self._predict(batch, readings)
        thresholds = self.accept_from.take(predictions.ranking[:, 0], mode="clip")
        if (confidences := batch.asr_confidences()) is not None:
            asr_calibrator = (self.cascade and self.cascade.asr_calibrator) or AsrCalibrator()
            predictions = asr_calibrator.weigh(predictions, confidences)
            thresholds[~asr_calibrator.trusts(confidences)] = np.inf
        parses = Parses(names, predictions, predictions.chances[:, 0] >= thresholds)
        if self.filler is None and self.rules is None:
            return parses
        slots = self._fill(items, parses.intents)
        if readings:
            learnt = self.filler.learnt_names if self.filler else frozenset()
            slots = [_with_ruled(*pair, learnt) for pair in zip(slots, readings, strict=True)]
        return replace(parses, slots=slots)

    def _fill(self, items: Checked, intents: list[str | None]) -> list[tuple[Slot, ...]]:
        if self.filler is None:
            return [()] * len(items)
        # The dictionary reads digits as well as words; it is a tagger that knows only one way.
        if self.spelled_slots and self.filler.tagger:
            return fill_spelled(self.filler, self.dictionary, as_rows(items), intents)
        return self.filler.fill(as_rows(items), intents)

    def _predict(self, batch: Batch, readings: list[Reading]) -> tuple[Sequence[str], Predictions]:
        predictions = self.cascade.predict(batch, self.encoder) if self.cascade else None
        if self.combiner is None:
            return self.intents, predictions or Predictions.rejecting(len(batch))
        index = dict(self._index)
        votes = Votes.of(readings, index)
        if predictions is None:
            return list(index), self.combiner.alone(votes)
        return list(index), self.combiner.overrule(predictions, votes)

    @cached_property
    def _index(self) -> dict[str, int]:
        return {intent: place for place, intent in enumerate(self.intents)}

    @cached_property
    def version(self) -> str:
        """A name that follows from the model's content, and survives saving and loading."""
        return file.digest_of(self._state())[:12]

    def save(self, path: PathLike) -> None:
        """Write the model as one file, replacing any that is there in one step."""
        file.write_state(self._state() | {"settings": self.kept_settings}, path)

    def _state(self) -> dict[str, Any]:
        """All that answers depend on."""
        return {
            "language": self.language,
            "intents": list(self.intents),
            "accept_from": self.accept_from,
            "dictionary": self.dictionary.state(),
            "encoder": self.encoder and self.encoder.record(),
            "cascade": self.cascade and self.cascade.state(),
            "rules": self.rules and self.rules.state(),
            "arbiter": self.combiner and asdict(self.combiner),
            "filler": self.filler and self.filler.state(),
            # Left out when false, so that a model of format 1 keeps its version.
            **{switch: True for switch in _SWITCHES if getattr(self, switch)},
        }

    def __repr__(self) -> str:
        encoder = self.encoder.name if self.encoder else "none"
        return (
            f"<Model of {len(self.intents)} intents, language {self.language}, encoder {encoder}>"
        )


@checks_options
def load(path: PathLike, *, encoder: PathLike | None = None) -> Model:
    """Open a model file. `encoder` is a folder with the model's encoder, if that has moved."""
    state = file.read_state(path)
    try:
        found = state["encoder"] and _same_encoder(path, state["encoder"], encoder)
        dictionary = Dictionary.restore(state["dictionary"])
        model = Model(
            language=state["language"],
            intents=tuple(state["intents"]),
            accept_from=state["accept_from"],
            dictionary=dictionary,
            encoder=found,
            cascade=state["cascade"] and Cascade.restore(state["cascade"]),
            rules=state["rules"] and Rules.restore(state["rules"], dictionary),
            combiner=state["arbiter"] and RuleCombiner(**state["arbiter"]),
            filler=state["filler"] and SlotFiller.restore(state["filler"], dictionary, found),
            spelled="spelled" in state,
            spelled_slots="spelled_slots" in state,
            kept_settings=settings_of(state),
        )
        check_shapes(model)
    except (KeyError, IndexError, TypeError, ValueError, AttributeError) as error:
        raise file.damaged(path, f"{type(error).__name__}: {error}") from error
    return model


def _same_encoder(path: PathLike, wanted: dict[str, str], folder: PathLike | None) -> Encoder:
    encoder = load_recorded(wanted, None if folder is None else str(folder))
    if encoder.sha256 != wanted["sha256"]:
        raise EncoderError(
            f"{path} was trained with another encoder than the one now in {encoder.name}. Pass "
            f"--encoder with a folder that holds the original {wanted['name']}, or train anew."
        )
    return encoder


def _one(item: Item, state: str | None) -> Checked:
    if isinstance(item, str) and state is None:
        return [checks.text(item, "text")]
    row = to_utterance(item)
    if state is not None:
        return [replace(row, state=checks.optional_name(state, "state"))]
    return [row]


def _joined(parts: list[Parses], intents: Sequence[str]) -> Parses:
    index = {intent: place for place, intent in enumerate(intents)}
    for part in parts:
        if len(part.names) > len(intents):  # rules composed intents, numbered part by part
            places = [index.setdefault(name, len(index)) for name in part.names]
            part.predictions.ranking[:] = np.array([*places, -1])[part.predictions.ranking]
    return Parses(
        list(index),
        Predictions.joined([part.predictions for part in parts]),
        np.concatenate([part.accepted for part in parts]),
        parts[0].slots and list(chain.from_iterable(part.slots or () for part in parts)),
    )


def _with_ruled(
    found: tuple[Slot, ...], reading: Reading, learnt: frozenset[str]
) -> tuple[Slot, ...]:
    """Rules fill the slots that no row taught, and any slot when a certain rule fired."""
    certain = reading.rule is not None and reading.rule.certain
    ruled = [slot for slot in reading.slots if certain or slot.name not in learnt]
    kept = [slot for slot in found if not any(_clash(slot, other) for other in ruled)]
    return tuple(sorted(kept + ruled, key=lambda slot: (slot.start is None, slot.start)))


def _clash(one: Slot, other: Slot) -> bool:
    if one.start is None or one.end is None or other.start is None or other.end is None:
        return one.name == other.name
    return one.start < other.end and other.start < one.end
