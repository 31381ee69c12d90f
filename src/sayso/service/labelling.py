"""The routes for labels, the queue, clusters and intents' names."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field

from sayso.bot import Label, QueuedTurn
from sayso.model import slots_to_rows
from sayso.service import admin_replies as replies
from sayso.service import bodies
from sayso.service.parts import parts_of

router = APIRouter(tags=["labelling"])


class Turns(bodies.Body):
    ids: Annotated[list[bodies.Id], Field(max_length=bodies.MAX_BATCH)]


@router.put("/turns/{id:path}/label", response_model=replies.Labelled)
def label_turn(request: Request, id: bodies.NameInPath, label: bodies.LabelBody) -> dict[str, Any]:
    """Label a turn, replacing any label that it has."""
    return parts_of(request).bot.label(id, **label.model_dump())._asdict()


@router.delete("/turns/{id:path}/label", response_model=replies.Unlabelled)
def unlabel_turn(request: Request, id: bodies.NameInPath) -> dict[str, bool]:
    return {"removed": parts_of(request).bot.unlabel(id) > 0}


@router.put("/dialogues/{id:path}/label", response_model=replies.Labelled)
def label_dialogue(
    request: Request, id: bodies.NameInPath, label: bodies.DialogueLabelBody
) -> dict[str, Any]:
    """Label a call after the fact, such as with the queue where an agent finally sent it."""
    return parts_of(request).bot.label_dialogue(id, **label.model_dump())._asdict()


@router.post("/labels", response_model=replies.Recorded)
def label_many(request: Request, body: bodies.LabelsBody) -> dict[str, int]:
    """Label many turns, such as a cluster's: all of them, or none."""
    labels = [Label(**label.model_dump()) for label in body.labels]
    return {"recorded": parts_of(request).bot.label_many(labels)}


@router.post("/labels/remove", response_model=replies.Removed)
def unlabel_many(request: Request, body: Turns) -> dict[str, int]:
    """Take many labels back: all of them, or none."""
    return {"removed": parts_of(request).bot.unlabel(*body.ids)}


@router.post(
    "/admin/queue/claim", response_model=replies.Claimed, response_model_exclude_unset=True
)
def claim(request: Request, body: bodies.Claim) -> dict[str, Any]:
    """The next rows to label. For a quarter of an hour nobody else gets them."""
    queue = parts_of(request).bot.queue
    claimed = queue.claim(body.claimant, body.count)
    return {"rows": list(map(_queued_row, claimed)), "waiting": queue.waiting()}


def _queued_row(turn: QueuedTurn) -> dict[str, Any]:
    suggestions = [
        {"intent": intent, "confidence": round(chance, 4)} for intent, chance in turn.suggestions
    ]
    return vars(turn) | {"suggestions": suggestions, "slots": slots_to_rows(turn.slots)}


@router.post("/admin/queue/release", status_code=204)
def release(request: Request, body: bodies.Claimant) -> None:
    """Hand back the rows that a labeller holds."""
    parts_of(request).bot.queue.release(body.claimant)


@router.post("/admin/queue/skip", status_code=204)
def skip(request: Request, body: bodies.Skip) -> None:
    """Take a row out of the queue for good, or put it back."""
    parts_of(request).bot.queue.skip(body.id, body.skipped)


@router.get("/admin/clusters", response_model=replies.ClustersReply)
def list_clusters(request: Request) -> dict[str, Any]:
    """Groups of like turns that no intent covers, the largest first."""
    return {"clusters": list(map(asdict, parts_of(request).bot.clusters.all()))}


@router.get("/admin/clusters/{number}", response_model=replies.Members)
def show_cluster(request: Request, number: bodies.NumberInPath) -> dict[str, Any]:
    """Its most typical turns that have no intent yet. Name them with `POST /labels`."""
    return {"rows": list(map(asdict, parts_of(request).bot.clusters.turns(number)))}


@router.get("/admin/intents", response_model=replies.IntentsReply)
def list_intents(request: Request) -> dict[str, Any]:
    """Today's intents with their counts, the former ones, and the slots' names."""
    intents = parts_of(request).bot.intents
    return {
        "intents": list(map(asdict, intents.all())),
        "former": [{"intent": old, "now": new} for old, new in intents.former().items()],
        "slots": intents.slots(),
    }


@router.post("/admin/intents/rename", status_code=204)
def rename(request: Request, body: bodies.Rename) -> None:
    """Rename, merge or retire an intent. Its examples, labels and answers follow."""
    parts_of(request).bot.intents.rename(body.intent, body.to)


@router.post("/admin/intents/restore", status_code=204)
def restore(request: Request, body: bodies.FormerIntentBody) -> None:
    """Take a rename, merge or retirement back."""
    parts_of(request).bot.intents.restore(body.intent)


@router.post("/admin/intents/free", status_code=204)
def free(request: Request, body: bodies.FormerIntentBody) -> None:
    """Let a new intent take a former name. What has the name by now goes on following."""
    parts_of(request).bot.intents.free(body.intent)
