"""Turns the live model's parses into the bot's: calibrated, and decided by the measured policy."""

import hashlib
import random
from collections.abc import Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from sayso.bot.allowed import in_model_names
from sayso.bot.budget.judged_turns import sentence_of
from sayso.bot.budget.measurement import Measurement
from sayso.bot.budget.policy import Policy
from sayso.bot.store.renames import Renames
from sayso.bot.store.turns import Basis
from sayso.labels import intents_in
from sayso.model import Model, Parses, pipeline_of
from sayso.parse import Candidate, Decision, Parse, Request
from sayso.utterance import Utterance


class Decided(NamedTuple):
    parse: Parse
    unasked: Parse
    """Without the draw: for a turn that is not kept, whose answer would be lost."""
    basis: Basis


def decide(
    rows: Sequence[Utterance],
    answers: Sequence[bool | None],
    model: Model,
    names: Renames,
    measurement: Measurement | None,
) -> list[Decided]:
    """`answers` says whether each row's client reports callers' answers, where that is known.

    With no `measurement`, the model's own thresholds decide.
    """
    parses = model.parse_many([in_model_names(row, model, names) for row in rows])
    policy = (measurement or Measurement()).policy
    forbidden = _never_accepted(parses, names) if parses.extras else set()
    found = []
    for row, known, raw, reject, trusted in zip(
        rows, answers, parses, parses.predictions.reject.tolist(), _trusted(parses), strict=True
    ):
        parse = names.parse(raw)
        first, chance = parse.ranking[0] if parse.ranking else ("", 0.0)
        # The model's best intent may have been retired, or overtaken by two that were merged.
        best = names.at(names.live).follow(raw.ranking[0].intent) if raw.ranking else None
        silent = known is None and measurement is not None and measurement.silent
        measured = measurement is not None and known is not False and not silent
        probability = float(parse.decision == "confirm")
        basis = Basis(chance, parse.decision, probability, measured, silent, known, trusted)
        if not (measured and best and chance):
            found.append(Decided(parse, parse, basis))
            continue
        if parse.intent is None and (parse.declined or parse.act):  # it is known what was meant
            found.append(Decided(parse, parse, basis._replace(trusted=False)))
            continue
        also = tuple(_judged(request, row, policy, trusted, forbidden) for request in parse.also)
        # A turn is accepted whole or not at all, and a rename may have taken from it.
        whole = all(request.decision == "accept" for request in also)
        whole &= (len(also), len(parse.declined)) == (len(raw.also), len(raw.declined))
        parse, basis = replace(parse, also=also), basis._replace(trusted=trusted and whole)
        verdict = policy.judge(
            first, sentence_of(row.text), chance, reject, basis.trusted and best == first
        )
        urgent = any(intent in model.priority_intents for intent in intents_in(raw.intent))
        if (also or urgent) and verdict.decision == "reject":  # either would be lost
            verdict = verdict._replace(decision="confirm", probability=1.0)
        asked = 0 < verdict.probability < 1 and _draw(row) < verdict.probability
        if parse.intent is None and (asked or verdict.decision != "reject"):
            # Slots depend on the intent, and these were found for a reject.
            (slots,) = pipeline_of(model).slots([row], [raw.ranking[0].intent])
            parse = replace(parse, slots=slots)
        unasked = _recalibrated(parse, verdict.decision, verdict.chance, verdict.reject)
        drawn = (
            _recalibrated(parse, "confirm", verdict.chance, verdict.reject) if asked else unasked
        )
        basis = basis._replace(unasked=verdict.decision, probability=verdict.probability)
        found.append(Decided(drawn, unasked, basis))
    return found


def _trusted(parses: Parses) -> list[bool]:
    """The model forbids accepting badly heard words, and an intent with no threshold."""
    thresholds = parses.accept_from.take(parses.predictions.ranking[:, 0], mode="clip")
    return (parses.trusted & (thresholds <= 1)).tolist()


def _never_accepted(parses: Parses, names: Renames) -> set[str | None]:
    pairs = zip(parses.names, parses.accept_from.tolist(), strict=False)
    return {names.at(names.live).follow(name) for name, threshold in pairs if threshold > 1}


def _judged(
    request: Request, row: Utterance, policy: Policy, trusted: bool, forbidden: Set[str | None]
) -> Request:
    """A further request has to earn its accept as a first one does."""
    sentence = sentence_of(row.text[request.start : request.end])
    trusted &= request.intent not in forbidden
    verdict = policy.judge(request.intent, sentence, request.confidence, 0.0, trusted)
    return replace(request, confidence=verdict.chance, decision=verdict.decision)


def _draw(row: Utterance) -> float:
    """From 0 to 1, and the same on every replica for a turn that can be retried."""
    if row.id is None and None in (row.dialogue, row.turn):
        return random.random()
    name = repr((row.id, row.dialogue, row.turn, row.text)).encode()
    return int.from_bytes(hashlib.blake2b(name, digest_size=6).digest()) / 2**48


def _recalibrated(parse: Parse, decision: Decision, chance: float, reject: float) -> Parse:
    (first, before), *others = parse.ranking
    scale = (1 - chance) / max(1 - before, 1e-9)
    rest = [Candidate(intent, min(share * scale, chance)) for intent, share in others]
    intent, confidence = (None, reject) if decision == "reject" else (first, chance)
    ranking = (Candidate(first, chance), *rest)
    return replace(parse, intent=intent, confidence=confidence, decision=decision, ranking=ranking)
