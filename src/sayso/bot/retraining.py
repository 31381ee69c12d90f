"""Records a candidate as a version, and promotes it if the gate and the settings allow."""

import time

from sqlalchemy import Connection

from sayso.bot.candidate import CandidateVersion, build
from sayso.bot.folder import BotFolder
from sayso.bot.gate import Comparison
from sayso.bot.holdout import split
from sayso.bot.models import drop_unused_files
from sayso.bot.store import counters, evidence, queue, renames, versions
from sayso.bot.store.versions import Caution, Status, StoredVersion
from sayso.errors import SaysoError, StoreError


def retrain(bot: BotFolder) -> StoredVersion:
    """For the holder of `Store.working`. Faulty files give a version that says so."""
    started, sources = time.monotonic(), bot.sources()
    with bot.store.writing() as connection:
        start, live = counters.read(connection), versions.live(connection)
        names, seen = renames.read(connection), versions.last_trained_turn(connection)
        queue.draw_audit(connection, seen, start.key)
    known = evidence.gather(bot.store)
    written = {names.row(row).intent for row in bot.outline().rows}
    parts, failure = split(known, live.through if live else None, written), None
    try:
        candidate = build(bot, known, parts, names, live)
        candidate.report["seconds"] = round(time.monotonic() - started, 1)
    except StoreError:
        raise
    except SaysoError as error:
        candidate, failure = CandidateVersion({}, {}, None, {}), str(error)
    with bot.store.writing() as connection:
        counters.lock(connection)  # no promotion or rollback may slip in from here
        counters.add(connection, "requested", -start.requested)
        status, reason = _rule(bot, connection, live, candidate.comparison, failure)
        if not (failure or live) and _is_premature(bot, candidate):
            status, reason = "waiting", "It has one intent, for every caller. Label a second."
        # Answers that were held out are still to be learnt, but not in a loop of blocked tries.
        unlearnt = sum(bool(turn.row.feedback) for turn in known if turn.seq > parts.through)
        counters.put(connection, learnt=start.evidence - (unlearnt if status == "live" else 0))
        number = versions.add(
            connection,
            "waiting" if status == "live" else status,
            " ".join([reason, *candidate.remarks]),
            named=names.since,
            through=seen if failure else parts.through,
            sources=sources,
            files=candidate.files,
            report=candidate.report,
        )
        versions.add_changes(connection, number, candidate.changes)
        if status == "live":
            versions.promote(connection, number, watched=_is_thin(bot, candidate.comparison))
        versions.retire_files(connection)
        version = versions.find(connection, number)
    drop_unused_files(bot)
    return version


def _is_premature(bot: BotFolder, candidate: CandidateVersion) -> bool:
    """One intent in a bot's files is its owner's choice. From traffic, it is just the first."""
    outline = bot.outline()
    is_designed = outline.rows or outline.described or "rules" in bot.options()
    return not is_designed and candidate.report["data"]["intents"] == 1


def _is_thin(bot: BotFolder, comparison: Comparison | None) -> bool:
    if comparison is None:
        return False
    unheard = bot.settings.speech is not None and not comparison.recordings.turns
    return not comparison.is_proven or unheard


def _rule(
    bot: BotFolder,
    connection: Connection,
    compared: StoredVersion | None,
    comparison: Comparison | None,
    failure: str | None,
) -> tuple[Status, str]:
    now = counters.read(connection)
    if failure:
        return "failed", failure
    if comparison is None:  # with no model that answers, nothing is worth waiting for
        return "live", "The live model does not open." if compared else "The first model."
    if not comparison.passes:
        return "blocked", comparison.reason
    if bot.settings.retraining.promotion == "manual":
        return "waiting", f"{comparison.reason} Promotion is set to manual."
    if now.caution == Caution.HELD:
        return "waiting", f"{comparison.reason} A rollback is in force."
    if compared and compared.number != versions.live_number(connection):
        return "waiting", f"{comparison.reason} The live version changed meanwhile."
    if now.caution == Caution.WARY and comparison.verdict != "better":
        return "waiting", f"{comparison.reason} After the last rollback, it has to be better."
    return "live", comparison.reason
