"""Times each endpoint of a bot, in a process that `scale` starts on its folder and reads.

CPU time is that of the server and its jobs. Memory is what the server holds afterwards.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import httpx
import psutil

from benchmarks.service import running, settle
from benchmarks.serving import tree_megabytes
from sayso.bot.folder import SETTINGS
from sayso.service.bodies import MAX_BATCH

CALLS, VIEWS = 50, 10
BATCH_CHARACTERS = 1_500_000  # a body may have 2 MB
PAGE_DATA = "overview", "versions", "versions/1", "clusters", "intents"

Request = tuple[str, str, Any]


def requests(rows: list[dict[str, str]]) -> Iterator[tuple[str, list[Request]]]:
    """Each route's requests. Later ones answer and label the turns of earlier ones."""
    size = min(MAX_BATCH, BATCH_CHARACTERS // max(len(row["text"]) for row in rows))
    run = f"{time.time_ns():x}"  # a kept bot has the turns of earlier runs
    turns = [
        {"text": row["text"], "id": f"{run}-t{n}", "dialogue": f"{run}-d{n}"}
        for n, row in enumerate(islice(cycle(rows), CALLS + size))
    ]
    labels = [{"id": turn["id"], "intent": row["intent"]} for turn, row in zip(turns, cycle(rows))]

    def each(method: str, path: str, body: Callable[[int], Any]) -> tuple[str, list[Request]]:
        return f"{method} {path}", [
            (method, path.format(**turns[n]), body(n)) for n in range(CALLS)
        ]

    def same(method: str, path: str, body: Any = None, count: int = 1) -> tuple[str, list[Request]]:
        return f"{method} {path}", [(method, path, body)] * count

    yield each("POST", "/parse", lambda n: turns[n])
    yield each("POST", "/model/parse", lambda n: {"text": turns[n]["text"]})
    yield f"POST /parse/batch of {size:,}", [("POST", "/parse/batch", {"rows": turns[CALLS:]})]
    yield each(
        "POST",
        "/turns/{id}/feedback",
        lambda n: {"proposed": labels[n]["intent"], "text": f"no, {turns[n - 1]['text']}"},
    )
    yield each("POST", "/dialogues/{dialogue}/outcome", lambda n: {"outcome": "completed"})
    yield each("PUT", "/turns/{id}/label", lambda n: {"intent": labels[n]["intent"]})
    yield each("DELETE", "/turns/{id}/label", lambda n: None)
    yield each("PUT", "/dialogues/{dialogue}/label", lambda n: {"intent": labels[n]["intent"]})
    yield f"POST /labels of {size:,}", [("POST", "/labels", {"labels": labels[CALLS:]})]
    ids = [label["id"] for label in labels[CALLS:]]
    yield f"POST /labels/remove of {size:,}", [("POST", "/labels/remove", {"ids": ids})]
    yield same("POST", "/admin/queue/claim", {"claimant": run}, VIEWS)
    yield same("POST", "/admin/queue/release", {"claimant": run}, VIEWS)
    for path in "/health", "/status", "/metrics", *(f"/admin/{name}" for name in PAGE_DATA):
        yield same("GET", path, count=VIEWS)
    yield same("GET", "/admin/export")
    yield same("POST", "/admin/intents/rename", {"intent": rows[0]["intent"], "to": "other"})
    yield same("POST", "/admin/intents/restore", {"intent": rows[0]["intent"]})


def send(client: httpx.Client, batch: list[Request]) -> None:
    for method, path, body in batch:
        client.request(method, path, json=body)


def fill_queue(client: httpx.Client) -> None:
    """The bot chooses rows and looks for clusters once its queue runs low."""
    claimant = {"claimant": "filler"}
    for row in client.post("/admin/queue/claim", json=claimant | {"count": 100}).json()["rows"][
        20:
    ]:
        client.post("/admin/queue/skip", json={"id": row["id"]})
    client.post("/admin/queue/release", json=claimant)
    settle(client)


def erase(client: httpx.Client, text: str) -> None:
    name = client.post("/parse", json={"text": text}).json()["id"]
    client.delete(f"/turns/{name}")
    settle(client)  # a job's CPU time shows only once it has ended


def cpu_of(server: psutil.Process) -> float:
    return sum(server.cpu_times()[:4])


def report(server: psutil.Process, case: str, used: float, started: float) -> None:
    cells = cpu_of(server) - used, time.perf_counter() - started, tree_megabytes(server)
    print(json.dumps([case, *cells]), flush=True)


def main(folder: Path) -> None:
    with (folder / "new.jsonl").open() as lines:
        rows = list(map(json.loads, islice(lines, CALLS + MAX_BATCH)))
    # A retraining would be counted with whichever request it met.
    settings = folder / "bot" / SETTINGS
    settings.write_text(settings.read_text().replace("# automatic = true", "automatic = false"))
    started = time.perf_counter()
    with running(folder / "bot") as client:
        (server,) = psutil.Process().children()
        report(server, "serve", 0, started)
        steps = [("filling the queue", partial(fill_queue, client))]
        steps += [
            (f"{len(batch)} x {name}" if batch[1:] else name, partial(send, client, batch))
            for name, batch in requests(rows)
        ]
        steps += [("DELETE /turns/{id}", partial(erase, client, rows[0]["text"]))]
        for case, step in steps:
            used, started = cpu_of(server), time.perf_counter()
            step()
            report(server, case, used, started)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
