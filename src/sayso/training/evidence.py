"""Gathers what the user gave, and says what in it will hurt."""

import logging
import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from sayso.corpus import Corpus
from sayso.errors import DataError
from sayso.formats import read, to_corpus
from sayso.formats.files import PathLike
from sayso.formats.intent_names import respellings
from sayso.formats.language import settle_language
from sayso.labels import intents_in
from sayso.model.inputs import Item
from sayso.progress import quietly
from sayso.speech.recogniser import Recogniser, hear_rows, is_unheard
from sayso.training.folds import wordings
from sayso.utterance import Utterance

type Data = PathLike | Iterable[Item]

MAX_INTENTS = 5000
_SHOWN = 5

log = logging.getLogger("sayso")


def as_corpus(
    data: Data, language: str | None = None, recogniser: Recogniser | None = None
) -> Corpus:
    """With recordings that have no text heard by `recogniser`, or else by the built-in one."""
    corpus = unheard_corpus(data, language)
    if not (unheard := [row for row in corpus if is_unheard(row)]):
        return corpus
    from sayso.speech.sphinx import Sphinx

    if recogniser is None:
        recogniser = Sphinx(language=language or _language_in_writing(corpus))
    elif isinstance(recogniser, Sphinx):
        recogniser.check_language(language or _language_in_writing(corpus))
    heard = iter(hear_rows(unheard, recogniser))
    return replace(corpus, rows=tuple(next(heard) if is_unheard(row) else row for row in corpus))


def _language_in_writing(corpus: Corpus) -> str | None:
    """What an English recogniser writes is English whatever was said, so this is asked before."""
    texts = tuple(Utterance(text) for row in corpus if (text := row.transcript or row.text))
    with quietly():
        return settle_language(None, replace(corpus, rows=texts)).code if texts else corpus.language


def unheard_corpus(data: Data, language: str | None = None) -> Corpus:
    """`data` is a path, a corpus, or texts and rows."""
    if isinstance(data, str | os.PathLike):
        return read(data, language=language)
    return to_corpus(data, intents=())


def scoring_corpus(data: Data, language: str | None, intents: Collection[str]) -> Corpus:
    """Rows to score on: a folder's test files, with their labels spelled as in `intents`."""
    if isinstance(data, str | os.PathLike):
        return read(data, language=language, split="test", intents=intents)
    return to_corpus(data, intents)


def review_rules(intents: Collection[str], rows: Sequence[Utterance]) -> None:
    """A rule is a program, so the name in it is not changed to match the rows."""
    labels = {row.intent for row in rows if isinstance(row.intent, str)}
    for name, label in respellings(intents, labels).items():
        log.warning(f"The rules' `{name}` and `{label}` are two intents. Spell them alike.")


def review_labels(rows: Sequence[Utterance], described: Collection[str], language: str) -> None:
    sizes = Counter(row.intent for row in rows if isinstance(row.intent, str))
    sizes.update(dict.fromkeys(described, 0))
    if len(sizes) > MAX_INTENTS:
        raise DataError(
            f"the rows have {len(sizes):,} intents, and the limit is {MAX_INTENTS:,}. "
            "Check that the intent column is the right one."
        )
    if len(sizes) == 1:
        log.warning("There is only one intent, so the model can only tell it from a reject.")
    shown = Counter(intent for row in rows for intent in intents_in(row.intent))
    if lone := sorted(intent for intent, size in shown.items() if size == 1):
        subject = "One intent has" if len(lone) == 1 else f"{len(lone):,} intents have"
        log.warning("%s a single example; a few more would help: %s.", subject, _some(lone))
    if bare := sorted(intent for intent, size in sizes.items() if size == 0):
        subject = "One intent has" if len(bare) == 1 else f"{len(bare):,} intents have"
        log.info("%s no example, and will be confirmed until taught: %s.", subject, _some(bare))
    if conflicts := _conflicts(rows, language):
        subject = "One text has" if len(conflicts) == 1 else f"{len(conflicts):,} texts have"
        log.warning(
            "%s more than one label. The model leans to the commoner, and is less sure: %s.",
            subject,
            _some(conflicts, "; "),
        )


def _conflicts(rows: Sequence[Utterance], language: str) -> list[str]:
    """Recognised speech is left out: there, different requests do come out as the same words."""
    typed = [row for row in rows if row.transcript is None and not row.nbest]
    labels: defaultdict[object, dict[object, Utterance]] = defaultdict(dict)
    for row, wording in zip(typed, wordings([row.text for row in typed], language), strict=True):
        labels[wording, row.state].setdefault(row.intent, row)
    return [
        f"{next(iter(by_label.values())).text[:60]!r} is "
        + " and ".join(map(_label_at, by_label.values()))
        for by_label in labels.values()
        if len(by_label) > 1
    ]


def _label_at(row: Utterance) -> str:
    return f"{row.intent or 'a reject'}{f' ({row.place})' if row.place else ''}"


def _some(items: Sequence[str], separator: str = ", ") -> str:
    return separator.join(items[:_SHOWN]) + (f"{separator}..." if len(items) > _SHOWN else "")
