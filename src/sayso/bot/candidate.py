"""Trains a candidate on all that a bot knows, and compares it with the live version."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sayso.bot import descriptions, recognition
from sayso.bot.disputes import disputes_since, undisputed
from sayso.bot.expectations import (
    FailedTest,
    check_tests,
    failed_tests,
    untested,
    with_todays_names,
)
from sayso.bot.folder import TESTS, BotFolder
from sayso.bot.gate import Answering, Comparison, compare, name_tests
from sayso.bot.holdout import Holdout
from sayso.bot.inventory import INVENTORY, Inventory, put_inventory
from sayso.bot.limits import within_limits
from sayso.bot.models import MODEL, intents_for, passing, put_model
from sayso.bot.references import Reference, find_regressions, older_references
from sayso.bot.spellings import as_known
from sayso.bot.store.evidence import Evidence
from sayso.bot.store.renames import Renames
from sayso.bot.store.versions import Changes, StoredVersion
from sayso.corpus import Corpus
from sayso.model import Model
from sayso.speech.recogniser import is_unheard
from sayso.training import train
from sayso.training.evidence import as_corpus
from sayso.training.requests import joins_are_common
from sayso.utterance import Utterance

_MOST_EXAMPLES = 2000
_RECENT, _SHOWN = 1000, 100


class CandidateVersion(NamedTuple):
    files: dict[str, str]
    report: dict[str, Any]
    comparison: Comparison | None
    changes: Changes
    remarks: Sequence[str] = ()
    """What its owner should know, whether or not it passes."""


def build(
    bot: BotFolder,
    known: Sequence[Evidence],
    parts: Holdout,
    names: Renames,
    live: StoredVersion | None,
) -> CandidateVersion:
    examples, tests, mask = current_examples(bot, names), _tests(bot, names), bot.masker().row
    old = Reference.open(bot, live, names) if live else None
    disputes = disputes_since(bot, old.number, names) if old else {}
    training = undisputed(parts.training, disputes, old.parses) if old else parts.training
    written, tested = list(map(mask, examples)), list(map(mask, tests))
    stored = list(map(mask, within_limits(examples, [turn.row for turn in training])))
    learnt = untested(written, tested, bot.language)
    corpus = replace(examples, rows=(*learnt, *untested(stored, tested, bot.language)))
    model = train(corpus, **_options(bot, names, examples))
    files = {MODEL: put_model(bot, model)}
    today = names.at(names.since)
    inventory = Inventory.of(model.intents, written, stored).renamed(today)
    new = Reference(0, model, today, inventory)
    data = _data(examples, parts._replace(training=training), model, today)
    data["set_aside"] = len(parts.training) - len(training)
    report: dict[str, Any] = {"model": model.version, "data": data}
    failed = failed_tests(tests, new.parses(tests), (old or new).parses(tests), bot.language)
    if tests:
        left_out = len(written) + len(stored) - len(corpus)
        report["tests"] = _tests_report(bot, tests, failed, left_out)
    comparison = None
    changes: Changes = {}
    with passing(bot) as folder:
        held_out = parts.held_out
        if bot.settings.speech:
            files[recognition.LANGUAGE_MODEL] = recognition.put_language_model(
                bot, model, corpus, folder
            )
            held_out = recognition.with_recordings(bot, held_out, folder)
        if live and old:
            answering = partial(_answering, bot, folder, any(e.row.audio for e in held_out))
            before, after = answering(old, live.files), answering(new, files)
            older = older_references(bot, old, names)
            regressions, inventory = find_regressions(
                new, old, older, known, learnt, disputes.values()
            )
            comparison = replace(
                compare(before, after, held_out, _must_hold(learnt, known)),
                regressions=regressions,
                failed_tests=[test for test in failed if test.new],
            )
            changes, report["changed"] = _changes(before, after, known[-_RECENT:])
            report |= {"compared_with": live.number, "comparison": comparison.report()}
    files[INVENTORY] = put_inventory(bot, inventory)
    remarks = list(_remarks(failed, data["set_aside"], compared=old is not None))
    return CandidateVersion(files, report, comparison, changes, remarks)


def _remarks(failed: Sequence[FailedTest], set_aside: int, *, compared: bool) -> Iterator[str]:
    if standing := [test for test in failed if not test.new]:
        yield f"It fails {name_tests(standing)}{', as the live version did' * compared}."
    if set_aside:
        count = f"{set_aside:,} turn{'s' * (set_aside > 1)}"
        yield f"It left out {count} like those that an earlier version was blocked for."


def current_examples(bot: BotFolder, names: Renames) -> Corpus:
    return _as_of_today(bot, bot.examples(), names)


def _as_of_today(bot: BotFolder, corpus: Corpus, names: Renames) -> Corpus:
    """Under today's names, and as text: recordings are heard with the general language model."""
    if any(map(is_unheard, corpus)):
        corpus = as_corpus(corpus, bot.language, recognition.recogniser(bot, {}, bot.scratch))
    rows = [replace(names.row(row), audio=None) for row in corpus]
    described = as_known(bot, list(map(names.row, descriptions.as_rows(corpus.descriptions))))
    pairs = zip(corpus.descriptions, described, strict=True)
    return replace(
        corpus,
        rows=as_known(bot, rows),
        descriptions=descriptions.from_rows(described),
        priority=tuple(
            str(row.intent) for name, row in pairs if row.intent and name in corpus.priority
        ),
    )


def _tests(bot: BotFolder, names: Renames) -> list[Utterance]:
    check_tests(tests := bot.tests())
    within = f"{bot.folder}{os.sep}"
    rows = (with_todays_names(row, names) for row in _as_of_today(bot, tests, names))
    return [replace(row, place=(row.place or TESTS).removeprefix(within)) for row in rows]


def _tests_report(
    bot: BotFolder, tests: Sequence[Utterance], failed: Sequence[FailedTest], left_out: int
) -> dict[str, Any]:
    mask = bot.masker().row
    masked = {(test.place, test.text): mask(test).text for test in tests}
    shown = [test._replace(text=masked[test.place, test.text]) for test in failed[:_SHOWN]]
    counts = {"count": len(tests), "failed": len(failed), "left_out": left_out}
    return counts | {"failures": [test._asdict() for test in shown]}


def _options(bot: BotFolder, names: Renames, examples: Corpus) -> dict[str, Any]:
    options = bot.options()
    # The examples settle it, so that no amount of labelling changes the shape of the answers.
    if options.get("joined_labels", "auto") == "auto":
        options["joined_labels"] = "whole" if joins_are_common(examples) else "cut"
    if budgets := options.get("intent_budgets"):
        options["intent_budgets"] = names.budgets(budgets)
    return options


def _answering(
    bot: BotFolder, folder: Path, hears: bool, version: Reference, files: Mapping[str, str]
) -> Answering:
    ears = recognition.recogniser(bot, files, folder) if hears else None
    return partial(intents_for, version.model, ears, version.names)


def _must_hold(examples: Sequence[Utterance], known: Sequence[Evidence]) -> list[Utterance]:
    """The examples, evenly thinned, but for those whose words somebody labelled otherwise."""
    meanings: dict[str, set[object]] = {}
    for row in (*examples, *(turn.row for turn in known)):
        if row.labelled:
            meanings.setdefault(row.text.casefold(), set()).add(row.intent)
    rows = [row for row in examples if row.labelled and len(meanings[row.text.casefold()]) == 1]
    return rows[:: 1 + len(rows) // _MOST_EXAMPLES]


def _data(examples: Corpus, parts: Holdout, model: Model, names: Renames) -> dict[str, int]:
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
