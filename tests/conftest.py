import itertools
import json
import os
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from functools import cache
from importlib.resources import files
from pathlib import Path

import httpx
import pytest

import sayso

# These run a bot on its database, start other processes, or hear recordings.
SLOW = (
    *("benchmarks/", "bot/", "bulk/test_cluster", "cli/test_demo", "docs/test_examples"),
    *("lab/experiments/", "masking/test_bots", "model/test_stored", "phone/", "service/"),
    *("speech/", "test_compiled", "test_estimator", "test_lazy", "test_network"),
)
NEED_A_PROGRAM = {"browser", "postgres", "serve"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no browser, database or download")


def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        slow = [item for item in items if item.nodeid.removeprefix("tests/").startswith(SLOW)]
        slow += [item for item in items if NEED_A_PROGRAM.intersection(item.fixturenames)]
        config.hook.pytest_deselected(items=list(left_out := dict.fromkeys(slow)))
        items[:] = [item for item in items if item not in left_out]


@pytest.fixture(scope="session", autouse=True)
def skip_downloads(request):
    """With --quick, a test ends as skipped at the point where it would fetch an encoder."""
    with pytest.MonkeyPatch.context() as patch:
        if request.config.option.quick:
            patch.setenv("HF_HUB_OFFLINE", "1")
            patch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: pytest.skip("quick"))
        yield


def pytest_configure(config):
    """One cache for the whole run, never the user's. Workers of pytest-xdist inherit it."""
    if not hasattr(config, "workerinput"):
        folder = os.environ["SAYSO_CACHE"] = tempfile.mkdtemp(prefix="sayso-tests-")
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.fixture(scope="module", autouse=True)
def seed_stores():
    """A store's random key draws its audit sample, and so decides what a candidate learns."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.randbits", random.Random(0).getrandbits)
        yield


@pytest.fixture(scope="session")
def steps():
    """`steps(work)` counts the calls that this thread makes in `work`, built-in ones included.

    Unlike time, that does not move with the machine's load or a garbage collection. It misses
    loops within one built-in call, such as a pattern's backtracking.
    """

    def count(work):
        events, earlier = itertools.count(), sys.getprofile()
        sys.setprofile(lambda *_: next(events))
        try:
            work()
        finally:
            sys.setprofile(earlier)
        return next(events) // 2  # a call and its return

    return count


class Telephone:
    """The shipped call-routing example, and models that are trained on it once."""

    def __init__(self, language):
        self.language = language
        self.folder = files("sayso") / "examples" / "telephone" / language
        self.rules = self.folder / "rules.txt"
        self.train = sayso.read(self.folder / "train.jsonl")
        self.test = sayso.read(self.folder / "test.jsonl")
        self.model = cache(self.fit)

    def fit(self, every=1, **options):
        return sayso.train(self.train[::every], language=self.language, **options)


@pytest.fixture(scope="session")
def telephone():
    return Telephone("en")


@pytest.fixture(scope="session")
def telephone_fr():
    return Telephone("fr")


class Service:
    """A real `sayso serve` on a free port. `client` sends no token, and `admin` the admin's."""

    def __init__(self, folder, log, **environment):
        self.folder, self.log = Path(folder), log
        command = [sys.executable, "-m", "sayso", "serve", folder, "--port", "0"]
        with log.open("a") as errors:
            self.process = subprocess.Popen(
                command,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                env=os.environ | environment,
            )
        self.process.stdout.readline()
        self.link = self.process.stdout.readline().rpartition(" ")[2].strip()
        assert self.link, log.read_text()
        self.url = self.link.partition("/admin/")[0]
        self.token = (os.environ | environment).get("SAYSO_ADMIN_TOKEN") or (
            (self.folder / ".sayso/admin-token").read_text().strip()
        )
        self.client, self.admin = (
            httpx.Client(base_url=self.url, timeout=120, trust_env=False) for _ in range(2)
        )
        self.admin.headers["Authorization"] = f"Bearer {self.token}"

    def rows(self):
        return [json.loads(line) for line in self.admin.get("/admin/export").iter_lines()]

    def until(self, condition):
        """The deadline only ends a test that hangs."""
        deadline = time.monotonic() + 300
        while not (found := condition()):
            assert time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.1)
        return found

    def stop(self):
        self.client.close()
        self.admin.close()
        self.process.terminate()
        self.process.communicate()


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    """`serve(folder, SAYSO_TOKEN=...)` starts a bot, which runs until the module's tests end."""
    started = []

    def start(folder, **environment):
        started.append(Service(folder, tmp_path_factory.mktemp("log") / "log", **environment))
        return started[-1]

    yield start
    for service in started:
        if service.process.returncode is None:
            service.stop()


@pytest.fixture(scope="session")
def make_bot(telephone, tmp_path_factory):
    """A bot with no encoder, from every `every`th telephone row. The rest can be its traffic."""
    from sayso.bot.creation import create
    from sayso.bot.folder import BotFolder

    def make(every=2, traffic=False, settings="", rows=None, encoder="none"):
        if rows is None:
            rows = list(telephone.train[::every])
            rest = (row for place, row in enumerate(telephone.train) if place % every)
            rows += [row.observed() for row in rest] if traffic else []
        folder = tmp_path_factory.mktemp("bot")
        create(folder, sayso.Corpus(tuple(rows)), language="en", encoder="none").store.close()
        (folder / "settings.toml").write_text(
            f'language = "en"\n[training]\nencoder = "{encoder}"\n{settings}'
        )
        return BotFolder(folder)

    return make


class Postgres:
    """A server of this test run's own, on a free loopback port."""

    def __init__(self, programs, folder):
        self.programs, self.folder, self.databases = programs, folder, itertools.count()
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root
        if self.user:
            shutil.chown(folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.run("initdb", "--auth=trust", "--username=sayso", "--encoding=UTF8", "--no-sync")
        self.start()

    def run(self, program, *arguments):
        command = [self.programs / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self.run("pg_ctl", "start", "--wait", "--log", f"{self.folder}/log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self):
        import psycopg

        server, name = f"postgresql://sayso@127.0.0.1:{self.port}", f"bot{next(self.databases)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


@pytest.fixture(scope="session")
def postgres():
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")][0]
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    with tempfile.TemporaryDirectory(prefix="sayso-postgres-") as folder:
        server = Postgres(Path(found).parent, folder)
        yield server
        server.stop()
