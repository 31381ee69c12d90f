"""The routes for labels, the queue, clusters and intents' names."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field
from sqlalchemy import Connection

from sayso.bot import feedback, naming
from sayso.bot.spellings import known_intents
from sayso.bot.store import clusters, counters, labels, queue, renames, turns, versions
from sayso.errors import ConflictError, DataError
from sayso.formats.intent_names import respellings, with_one_spelling
from sayso.formats.notes import Notes
from sayso.formats.rows import REJECT, to_utterance
from sayso.model.parses import slots_to_rows
from sayso.service import admin_replies as replies
from sayso.service import bodies
from sayso.service.live import Live
from sayso.service.parts import Parts, parts_of

router = APIRouter(tags=["labelling"])

_SUGGESTED, _SAMPLES = 5, 3


class Turns(bodies.Body):
    ids: Annotated[list[bodies.Id], Field(max_length=bodies.MAX_BATCH)]


@router.put("/turns/{id:path}/label", response_model=replies.Labelled)
def label_turn(request: Request, id: bodies.NameInPath, label: bodies.Label) -> dict[str, Any]:
    """Label a turn, replacing any label that it has."""
    parts = parts_of(request)
    with parts.bot.store.writing() as connection:
        return _put_one(connection, parts, turns.find(connection, id), label)


@router.delete("/turns/{id:path}/label", response_model=replies.Unlabelled)
def unlabel_turn(request: Request, id: bodies.NameInPath) -> dict[str, bool]:
    with parts_of(request).bot.store.writing() as connection:
        return {"removed": labels.remove(connection, [turns.find(connection, id)]) > 0}


@router.put("/dialogues/{id:path}/label", response_model=replies.Labelled)
def label_dialogue(
    request: Request, id: bodies.NameInPath, label: bodies.DialogueLabel
) -> dict[str, Any]:
    """Label a call after the fact, such as with the queue where an agent finally sent it."""
    parts = parts_of(request)
    with parts.bot.store.writing() as connection:
        turn = feedback.request_of(connection, id, parts.bot.language, label.turn, label.intent)
        return _put_one(connection, parts, turn, label)


@router.post("/labels", response_model=replies.Recorded)
def label_many(request: Request, body: bodies.Labels) -> dict[str, int]:
    """Label many turns, such as a cluster's: all of them, or none."""
    parts = parts_of(request)
    with parts.bot.store.writing() as connection:
        found = turns.find_all(connection, [str(label.id) for label in body.labels])
        return {"recorded": _put(connection, parts, found, body.labels)[1]}


@router.post("/labels/remove", response_model=replies.Removed)
def unlabel_many(request: Request, body: Turns) -> dict[str, int]:
    """Take many labels back: all of them, or none."""
    with parts_of(request).bot.store.writing() as connection:
        found = turns.find_all(connection, list(map(str, body.ids)))
        return {"removed": labels.remove(connection, found)}


def _put_one(
    connection: Connection, parts: Parts, turn: turns.Stored, label: bodies.Label
) -> dict[str, Any]:
    (own,), recorded = _put(connection, parts, [turn], [label])
    return {"id": turn.id, "intent": own.intent, "recorded": recorded > 0}


def _put(
    connection: Connection,
    parts: Parts,
    stored: Sequence[turns.Stored],
    given: Sequence[bodies.Label],
) -> tuple[list[labels.Label], int]:
    """The labels as they were understood, and how many are new."""
    live = parts.line.live
    answering = live.intents if live else frozenset()
    known = answering | known_intents(parts.bot, connection, answering)
    spellings = respellings((str(label.intent).strip() for label in given if label.intent), known)
    read = list(map(partial(_label, renames.read(connection), spellings), stored, given))
    pairs = list(zip(stored, read, strict=True))
    ask = partial(_answer, live) if live else None
    return read, labels.put(connection, pairs, parts.bot.masker(), ask)


def _label(
    names: renames.Renames, spellings: dict[str, str], turn: turns.Stored, label: bodies.Label
) -> labels.Label:
    row = to_utterance({"text": turn.text, "intent": label.intent, "slots": label.slots})
    if not row.labelled:
        raise DataError("`intent` is blank. Give a name, or null for a reject.")
    given = spellings.get(row.intent, row.intent) if isinstance(row.intent, str) else None
    intent = names.follow(given)
    if given and intent is None:
        raise ConflictError(f"the intent {given!r} was retired. Restore it, or free its name.")
    return labels.Label(intent, row.slots, label.labeller)


def _answer(live: Live, turn: turns.Stored) -> tuple[int, str | None]:
    return live.number, live.names.parse(live.model.parse(turns.row_of(turn))).intent


@router.post(
    "/admin/queue/claim", response_model=replies.Claimed, response_model_exclude_unset=True
)
def claim(request: Request, body: bodies.Claim) -> dict[str, Any]:
    """The next rows to label. For a quarter of an hour nobody else gets them."""
    bot, line, *_ = parts_of(request)
    with bot.store.writing() as connection:
        stored = queue.claim(connection, body.claimant, body.count)
        names, waiting = renames.read(connection), queue.waiting(connection)
        version, surveyed = versions.live(connection), counters.read(connection).surveyed_at
    outdated = version is not None and version.time > surveyed
    live = line.live
    parses = live.model.parse_many(list(map(turns.row_of, stored))) if live and stored else None
    rows = []
    for place, turn in enumerate(stored):
        parse = parses[place] if parses else None
        # Choosing saw the whole traffic, so its suggestions come before the live model's,
        # until that model has learnt from labels that choosing did not see.
        suggested = dict(names.ranking(() if parse and outdated else turn.suggestions))
        for intent, chance in live.names.parse(parse).ranking if live and parse else ():
            suggested.setdefault(intent, min([chance, *suggested.values()]))
        rows.append(
            {
                **_shown(turn),
                "weight": turn.weight,
                "audit": turn.audit,
                "suggestions": [
                    {"intent": intent, "confidence": round(chance, 4)}
                    for intent, chance in list(suggested.items())[:_SUGGESTED]
                ],
                "slots": slots_to_rows(parse.slots if parse else ()),
            }
        )
    return {"rows": rows, "waiting": waiting}


def _shown(turn: turns.Stored) -> dict[str, Any]:
    others = [own["text"] for own in turn.context.get("nbest", ()) if own["text"] != turn.text]
    state = turn.context.get("state")
    return {"id": turn.id, "text": turn.text, "state": state, "also_heard": others[:_SAMPLES]}


@router.post("/admin/queue/release", status_code=204)
def release(request: Request, body: bodies.Claimant) -> None:
    """Hand back the rows that a labeller holds."""
    with parts_of(request).bot.store.writing() as connection:
        queue.release(connection, body.claimant)


@router.post("/admin/queue/skip", status_code=204)
def skip(request: Request, body: bodies.Skip) -> None:
    """Take a row out of the queue for good, or put it back."""
    with parts_of(request).bot.store.writing() as connection:
        queue.skip(connection, turns.find(connection, str(body.id)).seq, body.skipped)


@router.get("/admin/clusters", response_model=replies.Clusters)
def list_clusters(request: Request) -> dict[str, Any]:
    """Groups of like turns that no intent covers, the largest first."""
    with parts_of(request).bot.store.reading() as connection:
        follow = renames.read(connection).follow
        return {
            "clusters": [
                cluster._asdict()
                | {"nearest_intent": follow(cluster.nearest_intent)}
                | {
                    "examples": [
                        t.text for t in clusters.turns_of(connection, cluster.id, _SAMPLES)
                    ]
                }
                for cluster in clusters.listed(connection)
            ]
        }


@router.get("/admin/clusters/{number}", response_model=replies.Members)
def show_cluster(request: Request, number: bodies.NumberInPath) -> dict[str, Any]:
    """Its most typical turns that have no intent yet. Name them with `POST /labels`."""
    with parts_of(request).bot.store.reading() as connection:
        stored = clusters.turns_of(connection, number, clusters.MOST_SHOWN)
        rejected = labels.of_turns(connection, [turn.seq for turn in stored])
    return {"rows": [_shown(turn) | {"rejected": turn.seq in rejected} for turn in stored]}


@router.get("/admin/intents", response_model=replies.Intents)
def list_intents(request: Request) -> dict[str, Any]:
    """Today's intents with their counts, the former ones, and the slots' names."""
    parts = parts_of(request)
    with parts.bot.store.reading() as connection:
        names = renames.read(connection)
        return {
            "intents": _intents(parts, connection),
            "former": [{"intent": old, "now": new} for old, new in sorted(names.names.items())],
            "slots": sorted({*parts.bot.outline().slots, *labels.slot_names(connection)}),
        }


def _intents(parts: Parts, connection: Connection) -> list[dict[str, Any]]:
    names, labelled, live = renames.read(connection), labels.sizes(connection), parts.line.live
    answering = set(names.intents(live.model.intents if live else ()))
    known = known_intents(parts.bot, connection, answering)
    rows = with_one_spelling(list(map(names.row, parts.bot.outline().rows)), known, Notes())
    pairs = [(row.intent, row.text) for row in rows if isinstance(row.intent, str)]
    examples, samples = Counter(intent for intent, _ in pairs), dict(reversed(pairs))
    return [
        {"intent": name, "examples": examples[name], "labels": labelled[name]}
        | {"sample": samples.get(name), "live": name in answering}
        for name in sorted({*answering, *examples, *filter(None, labelled)})
    ]


@router.post("/admin/intents/rename", status_code=204)
def rename(request: Request, body: bodies.Rename) -> None:
    """Rename, merge or retire an intent. Its examples, labels and answers follow."""
    parts, new = parts_of(request), body.to and body.to.strip()
    if new in ("", REJECT):
        raise DataError("`to` is no name. Give null to retire the intent.")
    with parts.bot.store.reading() as connection:
        known = [entry["intent"] for entry in _intents(parts, connection)]
        meant = renames.read(connection).names
    free_it = None
    if new and new in meant and meant[new] != body.intent and body.intent in known:
        free_it = naming.freeing(parts.bot, new)
    with parts.bot.store.writing() as connection:
        if free_it:
            free_it(connection)
        renames.rename(connection, body.intent, new, known)
    parts.supervisor.follow()


@router.post("/admin/intents/restore", status_code=204)
def restore(request: Request, body: bodies.FormerIntent) -> None:
    """Take a rename, merge or retirement back."""
    parts = parts_of(request)
    with parts.bot.store.writing() as connection:
        renames.restore(connection, body.intent)
    parts.supervisor.follow()


@router.post("/admin/intents/free", status_code=204)
def free(request: Request, body: bodies.FormerIntent) -> None:
    """Let a new intent take a former name. What has the name by now goes on following."""
    parts = parts_of(request)
    free_it = naming.freeing(parts.bot, body.intent)
    with parts.bot.store.writing() as connection:
        free_it(connection)
    parts.supervisor.follow()
