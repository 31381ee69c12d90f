"""Trains a candidate on all that a bot knows, and compares it with the live version."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sayso.bot import recognition
from sayso.bot.folder import BotFolder
from sayso.bot.gate import Answering, Comparison, compare
from sayso.bot.holdout import Split
from sayso.bot.limits import within_limits
from sayso.bot.models import MODEL, fetch_model, intents_for, passing, put_model
from sayso.bot.spellings import as_known
from sayso.bot.store.evidence import Evidence
from sayso.bot.store.renames import Renames
from sayso.bot.store.versions import Changes, StoredVersion
from sayso.corpus import Corpus
from sayso.errors import EncoderError, ModelError
from sayso.model import Model
from sayso.speech.recogniser import is_unheard
from sayso.training import train
from sayso.training.evidence import as_corpus
from sayso.utterance import Utterance

_MOST_EXAMPLES = 2000
_RECENT, _SHOWN = 1000, 100


class CandidateVersion(NamedTuple):
    files: dict[str, str]
    report: dict[str, Any]
    comparison: Comparison | None
    changes: Changes


def build(
    bot: BotFolder,
    known: Sequence[Evidence],
    parts: Split,
    names: Renames,
    live: StoredVersion | None,
) -> CandidateVersion:
    examples = current_examples(bot, names)
    rows = (*examples, *within_limits(examples, [turn.row for turn in parts.training]))
    corpus = replace(examples, rows=tuple(map(bot.masker().row, rows)))
    model = train(corpus, **_options(bot, names))
    files = {MODEL: put_model(bot, model)}
    today = names.at(names.since)
    report: dict[str, Any] = {"model": model.version, "data": _data(examples, parts, model, today)}
    with passing(bot) as folder:
        held_out = parts.held_out
        if bot.settings.speech:
            files[recognition.LANGUAGE_MODEL] = recognition.put_language_model(
                bot, model, corpus, folder
            )
            held_out = recognition.with_recordings(bot, held_out, folder)
        answering = partial(_answering, bot, folder, any(e.row.audio for e in held_out))
        old = None
        if live and live.files:
            # A live model that no longer opens must not bar one that does.
            with suppress(ModelError, EncoderError):
                old = answering(names.at(live.named), fetch_model(bot, live.files), live.files)
        if live is None or old is None:
            return CandidateVersion(files, report, None, {})
        new = answering(today, model, files)
        comparison = compare(old, new, held_out, _must_hold(examples, known))
        changes, report["changed"] = _changes(old, new, known[-_RECENT:])
    report |= {"compared_with": live.number, "comparison": comparison.report()}
    return CandidateVersion(files, report, comparison, changes)


def current_examples(bot: BotFolder, names: Renames) -> Corpus:
    """Under today's names, and as text: recordings are heard with the general language model."""
    examples = bot.examples()
    if any(map(is_unheard, examples)):
        examples = as_corpus(examples, bot.language, recognition.recogniser(bot, {}, bot.scratch))
    rows = [replace(names.row(row), audio=None) for row in examples]
    return replace(examples, rows=as_known(bot, rows))


def _options(bot: BotFolder, names: Renames) -> dict[str, Any]:
    options = bot.options()
    if budgets := options.get("intent_budgets"):
        # Of merged intents, the strictest budget holds.
        loosest_first = sorted(budgets.items(), key=lambda pair: -pair[1])
        options["intent_budgets"] = {n: b for old, b in loosest_first if (n := names.follow(old))}
    return options


def _answering(
    bot: BotFolder,
    folder: Path,
    hears: bool,
    names: Renames,
    model: Model,
    files: Mapping[str, str],
) -> Answering:
    ears = recognition.recogniser(bot, files, folder) if hears else None
    return partial(intents_for, model, ears, names)


def _must_hold(examples: Corpus, known: Sequence[Evidence]) -> list[Utterance]:
    """The examples, evenly thinned, but for those whose words somebody labelled otherwise."""
    meanings: dict[str, set[object]] = {}
    for row in (*examples, *(turn.row for turn in known)):
        if row.labelled:
            meanings.setdefault(row.text.casefold(), set()).add(row.intent)
    rows = [row for row in examples if row.labelled and len(meanings[row.text.casefold()]) == 1]
    return rows[:: 1 + len(rows) // _MOST_EXAMPLES]


def _data(examples: Corpus, parts: Split, model: Model, names: Renames) -> dict[str, int]:
    rows = [turn.row for turn in parts.training]
    said = [answer.answer for row in rows for answer in row.feedback]
    return {
        "intents": len(names.intents(model.intents)),
        "examples": len(examples),
        "labels": sum(row.labelled for row in rows),
        "yeses": said.count("yes"),
        "noes": said.count("no"),
        "unlabelled": sum(not row.labelled and not row.feedback for row in rows),
        "held_out": len(parts.held_out),
    }


def _changes(
    old: Answering, new: Answering, recent: Sequence[Evidence]
) -> tuple[Changes, dict[str, int]]:
    """The newest turns that the candidate answers otherwise, and how many there are."""
    rows = [turn.row for turn in recent]
    pairs = zip(recent, old(rows), new(rows), strict=True)
    changed = [(turn.seq, (before, after)) for turn, before, after in pairs if before != after]
    return dict(changed[-_SHOWN:]), {"turns": len(rows), "changed": len(changed)}
