"""The dialplan of the docs in a real Asterisk, with a scripted speech engine and desks."""

import base64
import json
import re
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("asterisk"), reason="Asterisk is not installed")

PAGE = Path(__file__).parents[2] / "docs/phone.md"
# No channel driver is among them, so Asterisk opens no port.
MODULES = (
    *("pbx_config", "app_stack", "res_curl", "res_clioriginate", "func_curl", "func_json"),
    *("func_strings", "func_dialplan", "func_base64", "func_env"),
)
STAND_INS = {
    r"Speech(Create|Destroy)\(\)": "NoOp()",
    r"SpeechBackground\(.*\)": "Gosub(scripted,listen,1)",
    r"SPEECH_TEXT\(0\)": "heard",
    r"Dial\(PJSIP/(\w+).*\)": r"Gosub(scripted,dial,1(\1))",
}
SCRIPTED = """
[scripted]
exten => call,1,Goto(sayso,s,1)
exten => listen,1,Set(heard=${BASE64_DECODE(${SHIFT(SCRIPT)})})
 same => n,Set(heard=${heard:1})
 same => n,Return()
exten => dial,1,Set(FILE(${DIALLED})=${ARG1})
 same => n,Hangup()
"""


class Switch:
    def __init__(self, folder):
        self.folder, self.calls = folder, 0
        dialplan = re.search(r"(?s)```ini\n(.*?)```", PAGE.read_text("utf-8"))[1]
        for application, stand_in in STAND_INS.items():
            dialplan = re.sub(application, stand_in, dialplan)
        places = "etc", "run", "spool", "db", "log", "key", "cache"
        files = {
            "extensions": dialplan + SCRIPTED,
            "modules": "[modules]\n" + "".join(f"load = {name}.so\n" for name in MODULES),
            "asterisk": "[directories]\n" + "".join(f"ast{x}dir = {folder}\n" for x in places),
            "stasis": "",
        }
        for name, text in files.items():
            (folder / f"{name}.conf").write_text(text)
        self.command = ["asterisk", "-C", folder / "asterisk.conf"]
        with (folder / "console").open("w") as log:
            self.process = subprocess.Popen([*self.command, "-fvvv"], stdout=log, stderr=log)

    def until(self, condition):
        for _ in range(3000):
            if condition():
                return
            assert self.process.poll() is None, f"Asterisk ended: {self.console()[-2000:]}"
            time.sleep(0.02)
        pytest.fail(self.console()[-2000:])

    def console(self):
        return (self.folder / "console").read_text(errors="replace")

    def tell(self, line):
        return subprocess.run([*self.command, "-rx", line], capture_output=True).returncode == 0

    def call(self, url, *turns):
        """The desk at which a caller who says these things ends."""
        self.calls += 1
        dialled = self.folder / f"dialled-{self.calls}"
        script = ",".join(base64.b64encode(f"-{turn}".encode()).decode() for turn in turns)
        for name, value in ("SAYSO", url), ("SCRIPT", script), ("DIALLED", dialled):
            assert self.tell(f"dialplan set global {name} {value}")
        self.tell("channel originate Local/call@scripted/n application Wait 60")
        self.until(lambda: dialled.exists() and dialled.read_text())
        return dialled.read_text()


@pytest.fixture(scope="module")
def switch():
    with tempfile.TemporaryDirectory() as folder:  # short enough for the path of a socket
        switch = Switch(Path(folder))
        try:
            switch.until(lambda: switch.tell("core waitfullybooted"))
            yield switch
        finally:
            switch.process.kill()
            switch.process.wait()


@pytest.fixture(scope="module")
def service(serve, make_bot):
    settings = "error_budget = 0.15\n[budget]\nmeasured = false\n[retraining]\nautomatic = false"
    return serve(make_bot(every=1, settings=settings).folder)


@pytest.fixture
def replying():
    """A server that gives these replies in turn, and then the last one again."""
    replies = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            reply = replies.pop(0) if replies[1:] else replies[0]
            self.send_response(200)
            self.end_headers()
            self.wfile.write((reply if isinstance(reply, str) else json.dumps(reply)).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield lambda *given: replies.extend(given) or f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_clear_request_is_put_through(switch, service):
    assert switch.call(service.url, "i want to pay my bill", "yes") == "billing"


def test_a_reject_is_asked_again_and_then_goes_to_the_person(switch, service):
    assert switch.call(service.url, "", "my internet is down", "1") == "support"
    assert switch.call(service.url, "", "") == "operator"


def test_a_callers_words_stay_text(switch, service):
    switch.call(service.url, 'café, "x": ${EPOCH} $[1 + 1] (a\\b) null', "0")
    assert "café, x EPOCH 1  1 ab null" in [row["text"] for row in service.rows()]


UNSURE = {"id": "t-1", "intent": "pay_bill", "decision": "confirm"}
NO = {"answer": "no", "next": {"intent": "internet_fault", "confidence": 0.5}}


def test_after_a_no_the_next_intent_is_offered(switch, replying):
    url = replying(UNSURE, NO, {"answer": "yes", "next": None})
    assert switch.call(url, "hm", "no", "yes") == "support"


@pytest.mark.parametrize(
    "replies",
    [
        [UNSURE, {"answer": "unclear", "next": None}],
        [UNSURE, {"answer": "no", "next": {"intent": None}}],
        [UNSURE, {"answer": None, "next": False}],
        [UNSURE, {"error": "the store is down"}],
        [UNSURE | {"intent": None}],
        [{"id": 0.5, "intent": True, "decision": None}],
        [{"intent": "pay_bill", "decision": '" | "1'}],
        ["<html>Bad gateway (502</html>"],
        ["null"],
        [""],
        [UNSURE | {"decision": "reject", "text": "x" * 20_000}],
    ],
)
def test_any_other_reply_leads_to_the_person(switch, replying, replies):
    assert switch.call(replying(*replies), "hm", "hm") == "operator"


def test_with_the_service_down_the_caller_gets_the_person(switch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert switch.call(f"http://127.0.0.1:{closed.getsockname()[1]}", "hm", "hm") == "operator"
