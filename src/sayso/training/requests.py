"""Makes a row of each request in a turn, so that no intent is taught another request's words."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from math import comb

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.special import log_softmax

from sayso.compiled import Array
from sayso.features.descriptions import described_rows
from sayso.features.tokens import tokenize
from sayso.formats.intent_names import names_in, respelled
from sayso.labels import intents_in, is_joined
from sayso.masking import with_stand_ins
from sayso.settings import Settings
from sayso.training.calibration import prior_mix
from sayso.training.cascade import encoded
from sayso.training.resources import Resources
from sayso.training.training_set import TrainingSet, intents_of
from sayso.utterance import Feedback, Marker, Slot, Utterance

Span = tuple[int, int]

_WHOLE = "\0whole"
"""The key under which a part remembers its turn. No row of a file has it."""
_COMMON_ROWS, _COMMON_SHARE = 10, 0.1
_MOST_CUTTINGS, _MOST_TEACHERS = 60, 3000
_EVENNESS = 1.0
"""How much a cut is held to give each request a fair share of the words."""

log = logging.getLogger("sayso")


def joins_are_common(rows: Sequence[Utterance]) -> bool:
    labels = [row.intent for row in rows if isinstance(row.intent, str)]
    return sum(map(is_joined, labels)) >= max(_COMMON_ROWS, _COMMON_SHARE * len(labels))


def by_request(
    rows: Sequence[Utterance],
    descriptions: Mapping[str, str],
    resources: Resources,
    settings: Settings,
) -> list[Utterance]:
    """A row stays as it is, unless an answer is to some of its words or its label is to be cut."""
    rows = [part for row in rows for part in _by_answered_span(row)]
    counts = Counter(name for row in rows for name in names_in(row))
    if not (joined := [label for label, _ in counts.most_common() if is_joined(label)]):
        return rows
    orders = {frozenset(intents_in(label)): label for label in reversed(joined)}
    spellings = {label: orders[frozenset(intents_in(label))] for label in joined}
    rows = [respelled(row, spellings) for row in rows]
    ruled = resources.rules.intents if resources.rules else ()
    whole = settings.joined_labels == "whole" or any(map(is_joined, ruled))
    if whole or (settings.joined_labels == "auto" and joins_are_common(rows)):
        return rows
    # A label whose pieces occur nowhere else, such as `tv+internet`, is just a name.
    uses = Counter(i for label in {*counts, *descriptions, *ruled} for i in intents_in(label))
    to_cut = {label for label in joined if any(uses[i] > 1 for i in intents_in(label))}
    to_cut.difference_update(descriptions)
    return _cut(rows, to_cut, descriptions, resources, settings.seed) if to_cut else rows


def _by_answered_span(row: Utterance) -> list[Utterance]:
    if row.labelled or all(answer.start is None for answer in row.feedback):
        return [row]
    spans: defaultdict[Span, list[Feedback]] = defaultdict(list)
    for answer in row.feedback:
        span = answer.start or 0, answer.end or len(row.text)
        spans[span].append(replace(answer, start=None, end=None))
    return [replace(_part(row, span), feedback=tuple(said)) for span, said in spans.items()]


def _part(row: Utterance, span: Span) -> Utterance:
    """Other hearings of the turn cannot be cut at the same place, so they are left out."""
    start, end = span

    def within[Placed: (Slot, Marker)](items: Sequence[Placed]) -> tuple[Placed, ...]:
        return tuple(
            item
            if item.start is None or item.end is None
            else replace(item, start=item.start - start, end=item.end - start)
            for item in items
            if item.start is None or start <= item.start < (item.end or 0) <= end
        )

    replies = (
        replace(reply, slots=slots)
        for reply in row.slot_feedback
        if (slots := within(reply.slots))
        and (reply.answer != "no" or len(slots) == len(reply.slots))
    )
    placed = row.slots is not None and all(slot.start is not None for slot in row.slots)
    return replace(
        row,
        text=row.text[start:end],
        slots=within(row.slots or ()) if placed else None,
        markers=within(row.markers),
        slot_feedback=tuple(replies),
        transcript=None,
        nbest=(),
        audio=None,
        extra={_WHOLE: row.extra.get(_WHOLE, row.text)},
    )


def wholes(rows: Sequence[Utterance]) -> dict[str, str]:
    """For each text that is only known as a part, the turn that it was cut from."""
    uncut = {row.text for row in rows if _WHOLE not in row.extra}
    return {row.text: row.extra[_WHOLE] for row in rows if row.text not in uncut}


def _meant(row: Utterance) -> object:
    return row.intent if row.labelled or not row.yeses else row.yeses[-1]


def _cut(
    rows: list[Utterance],
    labels: Collection[str],
    descriptions: Mapping[str, str],
    resources: Resources,
    seed: int,
) -> list[Utterance]:
    """Each row with one of these labels is cut where the other rows' intents fit its parts best."""
    cuttings = {
        at: list(_cuttings(row, resources)) for at, row in enumerate(rows) if _meant(row) in labels
    }
    log.info("Rows whose label joins intents are learnt as a request for each: %d.", len(cuttings))
    spans = {(at, span) for at, ways in cuttings.items() for way in ways for span in way}
    texts = sorted({rows[at].text[start:end] for at, (start, end) in spans})
    meant = ((row, _meant(row)) for at, row in enumerate(rows) if at not in cuttings)
    taught = [replace(row, intent=intent) for row, intent in meant if isinstance(intent, str)]
    taught = taught[:: 1 + len(taught) // _MOST_TEACHERS]
    taught += described_rows(descriptions, resources.language)
    names = sorted({*intents_of(taught), *(name for label in labels for name in intents_in(label))})
    fits = _log_chances(texts, taught, names, resources, seed) if texts else {}
    found: list[Utterance] = []
    for at, row in enumerate(rows):
        if at in cuttings:
            found += _best_parts(row, cuttings[at], fits, names)
        else:  # a no to two requests together says nothing of either
            answers = tuple(answer for answer in row.feedback if answer.proposed not in labels)
            found.append(row if answers == row.feedback else replace(row, feedback=answers))
    return found


def _best_parts(
    row: Utterance, cuttings: list[list[Span]], fits: Mapping[str, Array], names: list[str]
) -> Iterator[Utterance]:
    intents, ways = intents_in(_meant(row)), []
    columns = [names.index(intent) for intent in intents]
    for spans in cuttings:
        table = np.array([fits[row.text[start:end]][columns] for start, end in spans])
        order = linear_sum_assignment(table, maximize=True)
        evenness = _EVENNESS * np.log([max(end - start, 1) for start, end in spans]).sum()
        ways.append((table[order].sum() + evenness, spans, [intents[at] for at in order[1]]))
    _, spans, assigned = max(ways)
    for span, intent in zip(spans, assigned, strict=True):
        if row.labelled:
            yield replace(_part(row, span), intent=intent, feedback=())
        else:
            yield replace(_part(row, span), feedback=(Feedback(intent, "yes"),))


def _cuttings(row: Utterance, resources: Resources) -> Iterator[list[Span]]:
    """Ways to cut the text between words, and outside slots, into a span for each intent."""
    count, text = len(intents_in(_meant(row))), row.text
    slots = [(slot.start, slot.end or 0) for slot in row.slots or () if slot.start is not None]
    starts = [token.start for token in tokenize(text, resources.language)[1:]]
    cuts = [at for at in starts if text[at - 1].isspace() and not any(a < at < b for a, b in slots)]
    if len(cuts) < count - 1:
        yield [(0, len(text))] * count
        return
    kept = len(cuts)
    while comb(kept, count - 1) > _MOST_CUTTINGS:
        kept -= 1
    for chosen in combinations([cuts[n * len(cuts) // kept] for n in range(kept)], count - 1):
        bounds = pairwise([0, *chosen, len(text)])
        yield [(start, start + len(text[start:end].rstrip())) for start, end in bounds]


def _log_chances(
    texts: list[str], taught: list[Utterance], names: list[str], resources: Resources, seed: int
) -> dict[str, Array]:
    """For each text, of each of `names`, by classifiers that are fitted once and not calibrated."""
    language, encoder = resources.language, resources.encoder
    taught = with_stand_ins(taught, language)
    rows = TrainingSet.of(taught, resources.view(taught), np.ones(len(taught)), names)
    ensemble = replace(rows, batch=encoded(rows.batch, encoder)).fit_ensemble("default", seed)
    batch = encoded(resources.view(with_stand_ins(map(Utterance, texts), language)), encoder)
    scores = ensemble.on_words(batch)
    scores = ensemble.with_encoder(batch, scores) if encoder else scores
    logits = sum(scores.views[name] * weight for name, weight in prior_mix(scores).items())
    return dict(zip(texts, log_softmax(logits, axis=1), strict=True))
