"""Chooses what a bot's labellers see next, and looks for clusters that no intent covers."""

import time
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from sayso.bot.candidate import current_examples
from sayso.bot.folder import BotFolder
from sayso.bot.masking import mask_named_slots
from sayso.bot.models import fetch_model
from sayso.bot.store import clusters, counters, evidence, queue, renames, turns, versions
from sayso.bot.store.evidence import Evidence
from sayso.corpus import Corpus
from sayso.model import Model
from sayso.selection.choice import choose
from sayso.selection.discovery import Group, discover

QUEUED = 200
_GROUPED = 5000  # the newest turns: a cluster matters while it is still being said
_MOST_CLUSTERS = 30


def survey(bot: BotFolder) -> None:
    """For the holder of `Store.working`."""
    mask_named_slots(bot)
    with bot.store.writing() as connection:
        start, live = counters.read(connection), versions.live(connection)
        newest, names = turns.newest(connection), renames.read(connection)
        skipped = queue.skipped(connection)
        if live:  # before that there is nothing to audit, and every label is needed
            queue.draw_audit(connection, versions.last_trained_turn(connection), start.key)
    known = [
        turn for turn in evidence.gather(bot.store) if turn.row.labelled or not turn.understood
    ]
    examples = current_examples(bot, names)
    model = fetch_model(bot, live.files) if live and live.files else None
    # An audit's label stays unseen, so that it does not steer which rows get labelled.
    pool = [
        turn for turn in known if not turn.audit and (turn.row.labelled or turn.seq not in skipped)
    ]
    labelled = tuple(row for row in examples if row.labelled)
    corpus = replace(examples, rows=(*labelled, *(turn.row for turn in pool)))
    choices = choose(corpus, QUEUED, **bot.options()) if any(not r.labelled for r in corpus) else []
    chosen = {pool[c.place - len(labelled)].seq: c for c in choices if c.row.text.strip()}
    suggestions = {seq: choice.suggestions for seq, choice in chosen.items()}
    with bot.store.writing() as connection:
        queue.refill(connection, {seq: c.weight for seq, c in chosen.items()}, suggestions)
    groups = _groups(bot, known, model)
    seqs = {turn.row.id: turn.seq for turn in known}
    with bot.store.writing() as connection:
        counters.lock(connection)
        if counters.read(connection).erasures != start.erasures:
            return  # the key phrases may come from a turn that is gone
        clusters.clear(connection)
        follow = renames.read(connection).at(live.named if live else 0).follow
        for group in groups:
            members = [seqs[row.id] for row in group.rows]
            clusters.add(connection, members, group.phrases, follow(group.nearest_intent))
        waiting = queue.waiting(connection)
        counters.put(connection, surveyed=newest, surveyed_at=ceil(time.time()), queued=waiting)


def _groups(bot: BotFolder, known: Sequence[Evidence], model: Model | None) -> list[Group]:
    rows = [turn.row for turn in known[-_GROUPED:] if not turn.row.intent and not turn.row.yeses]
    if not rows:
        return []
    encoder = None if model else bot.options().get("encoder")
    found = discover(Corpus(tuple(rows)), model, language=bot.language, encoder=encoder)
    return found[:_MOST_CLUSTERS]
