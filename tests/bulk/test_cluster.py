"""On a real cluster: a scheduler in this process, and workers in processes of their own."""

import itertools
import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

import sayso
from sayso import cluster
from sayso.bulk import runners
from sayso.lab import experiments
from sayso.model.model import with_parts

distributed = pytest.importorskip("distributed")


def scheduler():
    return distributed.LocalCluster(
        n_workers=0, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    )


@pytest.fixture(scope="module")
def client():
    with scheduler() as own, distributed.Client(own, set_as_default=False) as client:
        yield client


@pytest.fixture(scope="module")
def hire(client, tmp_path_factory):
    """Brings the cluster up to two workers, and gives the processes of those that are alive."""
    processes = []
    options = "--nthreads=2", "--no-nanny", "--no-dashboard", "--host=127.0.0.1"
    command = [sys.executable, "-m", "dask", "worker", client.scheduler.address, *options]

    def hire():
        processes[:] = [process for process in processes if process.poll() is None]
        while len(processes) < 2:
            folder = tmp_path_factory.mktemp("worker")
            own = {"SAYSO_CACHE": str(folder), "TMPDIR": str(folder), "HF_HUB_OFFLINE": "1"}
            processes.append(
                subprocess.Popen(
                    command, cwd=folder, env=os.environ | own, stderr=subprocess.DEVNULL
                )
            )
        client.wait_for_workers(2, timeout=120)
        return processes

    yield hire
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def address(client, hire):
    hire()
    return client.scheduler.address


def test_the_command_prints_the_same_lines(run, address, slot_model, requests):
    slot_model.save("model")
    rows = [json.dumps({"id": f"r{n}", "text": text}) for n, text in enumerate(requests * 8)]
    Path("rows.jsonl").write_text("\n".join([*rows, '{"text": 4}']))
    command = "parse", "model", "--file", "rows.jsonl", "--json"
    status, out, errors = run(*command, "--scheduler", address)
    assert (status, out.count("\n")) == (1, len(rows)) and "rows.jsonl:1201" in errors
    assert out == run(*command)[1]


def test_experiments_give_the_same_files_without_the_clients_disk(
    run, address, trains, monkeypatch
):
    monkeypatch.setenv("SAYSO_THREADS", "1")
    Path("rules.txt").write_bytes((trains / "rules.txt").read_bytes())
    Path("values.yml").write_bytes(
        (trains / "values.yml").read_bytes() + b"\nanimal: {values: animals.txt}\n"
    )
    Path("animals.txt").write_text("null\n007\nchien\n")
    sayso.write(sayso.read(trains / "train.jsonl")[::5], "rows.jsonl")
    command = "experiment learning-curve rows.jsonl --runs 2 --sizes 20,50 --encoder none"
    command += " --tagger hmm --rules rules.txt --values values.yml --out"
    assert run(*command.split(), "here")[0] == 0
    submit = cluster.DaskCluster.submit

    def without_files(*arguments):
        for name in "rules.txt", "values.yml", "animals.txt", "rows.jsonl":
            Path(name).unlink(missing_ok=True)
        return submit(*arguments)

    monkeypatch.setattr(cluster.DaskCluster, "submit", without_files)
    assert run(*command.split(), "there", "--scheduler", address)[0] == 0
    assert not Path("rules.txt").exists()
    for name in "results.csv", "report.html":
        assert Path("here", name).read_text() == Path("there", name).read_text()


@contextmanager
def changed(client, change):
    """Runs `change` on one worker, and puts its imports back afterwards."""
    worker = min(client.nthreads())
    keep = "import sys, sayso; sys.kept = sys.path[:], sayso\n"
    client.run(exec, keep + change, {}, workers=[worker])
    try:
        yield worker
    finally:
        back = "import sys; sys.path[:], sys.modules['sayso'] = sys.kept"
        client.run(exec, back, {}, workers=[worker])


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("fault", ["no Sayso", "Sayso 0.0.1, and this machine"])
def test_a_worker_without_this_sayso_is_named(client, address, slot_model, tmp_path, fault, late):
    (old := tmp_path / "sayso-0.0.1.dist-info").mkdir()
    (old / "METADATA").write_text("Metadata-Version: 2.1\nName: sayso\nVersion: 0.0.1\n")
    other = f"sys.path.insert(0, {str(tmp_path)!r})"
    change = "sys.modules['sayso'] = None" if fault == "no Sayso" else other
    with pytest.raises(sayso.SaysoError, match=f"has {fault}.*install Sayso") as raised:
        if late:
            with sayso.on_cluster(client), changed(client, change) as worker:
                # Dask may keep a few short tasks on the other worker.
                list(sayso.parse_stream(slot_model, ["oui"] * 50_000))
        else:
            with changed(client, change) as worker, sayso.on_cluster(client):
                pass
    assert worker in str(raised.value)


def test_a_worker_that_cannot_get_the_encoder_says_so(address, slot_model, tmp_path):
    class Elsewhere:
        name, sha256 = str(tmp_path / "only-on-the-client"), "0"

        def record(self):
            return {"name": self.name, "revision": None, "sha256": self.sha256}

    with (
        sayso.on_cluster(address),
        pytest.raises(sayso.EncoderError, match=r"worker tcp.*same path"),
    ):
        list(sayso.parse_stream(with_parts(slot_model, encoder=Elsewhere()), ["oui"]))


def test_parsing_is_bounded_and_survives_a_killed_worker(client, hire, telephone, monkeypatch):
    model, texts = telephone.model(every=3, encoder="none"), [row.text for row in telephone.test]
    victim, shared, read = hire()[0], [], itertools.count(1)
    pack = runners.pack_model
    monkeypatch.setattr(runners, "pack_model", lambda model: shared.append(model) or pack(model))
    rows = (text for text, _ in zip(itertools.cycle(texts), read))
    expected = itertools.cycle(model.parse_many(texts))
    with sayso.on_cluster(client):
        pairs = sayso.parse_stream(model, rows)
        for number, (_, parse) in enumerate(itertools.islice(pairs, 30_000)):
            assert parse == next(expected)
            if number == 5000:
                held = client.has_what().values()
                assert len(held) == 2 and all(held)
                victim.kill()
                victim.wait()
        pairs.close()
    assert next(read) <= 30_000 + 12 * runners.FULL_BATCH and shared == [model]
    assert len(client.nthreads()) == 1


def test_jobs_survive_a_killed_worker(client, hire, tmp_path):
    victim = hire()[0]
    doomed = victim.pid

    def job():
        if os.getpid() == doomed:
            os._exit(9)
        time.sleep(0.1)
        return [{"process": os.getpid()}]

    with sayso.on_cluster(client):
        done = dict(experiments.workers.finished([job] * 5))
    assert victim.wait(30) == 9
    assert sorted(done) == [*range(5)] and len({rows[0]["process"] for rows in done.values()}) == 1


def test_a_cluster_with_no_workers_is_waited_for_but_not_for_ever(slot_model, monkeypatch, caplog):
    monkeypatch.setattr(cluster, "_LOOK_EVERY", 0.1)
    monkeypatch.setattr(cluster, "_WORKERLESS_SECONDS", 0.3)
    with scheduler() as empty, sayso.on_cluster(empty.scheduler_address):
        with pytest.raises(sayso.SaysoError, match="dask worker tcp://"):
            list(sayso.parse_stream(slot_model, ["oui"]))
        assert "Waiting for one" in caplog.text


def test_a_lost_scheduler_is_reported(slot_model, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 2)
    with scheduler() as own, sayso.on_cluster(own.scheduler_address):
        pairs = sayso.parse_stream(slot_model, ["oui"])
        own.close()
        with pytest.raises(sayso.SaysoError, match="was lost"):
            list(pairs)


def test_an_address_where_nothing_listens_is_refused(run, slot_model, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as server:
        closed = f"127.0.0.1:{server.getsockname()[1]}"
    slot_model.save("model")
    command = "parse", "model", "--file", "-", "--scheduler"
    status, out, errors = run(*command, closed, stdin="oui")
    assert (status, out) == (1, "") and f"no Dask scheduler answers at {closed}" in errors
    for senseless in "", f"ftp://{closed}", "127.0.0.1:port":
        status, _, errors = run(*command, senseless)
        assert status == 2 and "`dask scheduler` prints" in errors
    assert run("parse", "model", "oui", "--scheduler", closed)[0] == 2


def test_a_missing_extra_gives_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with (
        pytest.raises(sayso.SaysoError, match=r"pip install 'sayso\[dask\]'"),
        sayso.on_cluster(""),
    ):
        pass
