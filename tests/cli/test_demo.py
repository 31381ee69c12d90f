import importlib
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx

import sayso

COMMAND = sys.executable, "-m", "sayso", "demo", "--language", "fr", "--encoder", "none"


@contextmanager
def served(folder):
    """Runs the demo, and follows the link that it ends on."""
    command = *COMMAND, "--port", "0"
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = next(line for line in process.stdout if "sign-in" in line).split()[-1]
            url = link.partition("/admin/")[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                form = {"code": link.partition("code=")[2]}
                assert "<nav" in client.post(link, data=form, follow_redirects=True).text
                yield client
        finally:
            process.terminate()


def test_the_demo_ends_on_a_page_with_work_to_do_and_keeps_that_work(tmp_path):
    with served(tmp_path) as client:
        overview = client.get("/admin/overview").json()
        assert overview["version"] == 1 and overview["queue"] > 100 and overview["clusters"] > 0
        assert overview["totals"] == {}
        (row,) = client.post("/admin/queue/claim", json={"claimant": "a", "count": 1}).json()[
            "rows"
        ]
        client.put(f"/turns/{row['id']}/label", json={"intent": "mine"})
        turns = client.get("/admin/export").text
    assert '"mine"' in turns
    assert sayso.load(tmp_path / "sayso-demo/router.sayso").language == "fr"
    with served(tmp_path) as client:
        assert client.get("/admin/export").text == turns
        assert len(client.get("/admin/versions").json()["versions"]) == 1
        assert client.get("/admin/overview").json()["working"] != "retrain"


def test_the_default_port_gives_way_only_when_it_is_taken(monkeypatch):
    demo = importlib.import_module("sayso.cli.demo")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(demo, "PORT", port)
        assert demo._free_port() == 0
    assert demo._free_port() == port
