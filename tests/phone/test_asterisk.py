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
from urllib.parse import unquote

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("asterisk"), reason="Asterisk is not installed")

PAGE = Path(__file__).parents[2] / "docs/phone.md"
# No channel driver is among them, so Asterisk opens no port.
MODULES = (
    *("pbx_config", "app_stack", "res_curl", "res_clioriginate", "func_curl", "func_json"),
    *("func_strings", "func_dialplan", "func_base64", "func_env", "func_logic", "func_uri"),
)
STAND_INS = {
    r"Speech(Create|Destroy)\(\)": "NoOp()",
    r"(?:SpeechBackground|Playback)\(\$\{TTS\}(.*)\)": r"Gosub(scripted,talk,1(\1))",
    r"SPEECH_GRAMMAR\(0\)": "grammar",
    r"Hangup\(\)": "Gosub(scripted,dial,1(nobody))",
    r"SPEECH_TEXT\(0\)": "heard",
    r"Dial\(PJSIP/(\w+).*\)": r"Gosub(scripted,dial,1(\1))",
}
SCRIPTED = """
[scripted]
exten => call,1,Goto(sayso,s,1)
exten => talk,1,Set(FILE(${DIALLED}-spoken,,,al,u)=${ARG1})
 same => n,Set(heard=${BASE64_DECODE(${SHIFT(SCRIPT)})})
 same => n,Set(grammar=${IF($["${heard:0:1}" = "#"]?dtmf:speech)})
 same => n,Set(heard=${heard:1})
 same => n,Return()
exten => dial,1,Set(FILE(${DIALLED})=${ARG1})
 same => n,Hangup()
"""
INTENTS = """\
pay_bill:
  transfer: billing
internet_fault:
  collect:
    detail: Your line's number?
  say: We will look at {detail}.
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
        """The desk at which a caller who says these things ends. After a # come keys."""
        self.calls += 1
        dialled = self.folder / f"dialled-{self.calls}"
        marked = (turn if turn.startswith("#") else f"-{turn}" for turn in (*turns, ""))
        script = ",".join(base64.b64encode(turn.encode()).decode() for turn in marked)
        for name, value in ("SAYSO", url), ("SCRIPT", script), ("DIALLED", dialled):
            assert self.tell(f"dialplan set global {name} {value}")
        self.tell("channel originate Local/call@scripted/n application Wait 60")
        self.until(lambda: dialled.exists() and dialled.read_text())
        spoken = Path(f"{dialled}-spoken")
        self.spoken = unquote(spoken.read_text()).splitlines() if spoken.exists() else []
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
    folder = make_bot(every=1, settings=settings).folder
    (folder / "intents.yml").write_text(INTENTS)
    return serve(folder)


@pytest.fixture
def replying():
    """A server that gives this reply."""
    replies = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            (reply,) = replies
            self.send_response(200)
            self.end_headers()
            self.wfile.write((reply if isinstance(reply, str) else json.dumps(reply)).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield lambda reply: replies.append(reply) or f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_clear_request_is_put_through(switch, service):
    assert switch.call(service.url, "i want to pay my bill") == "billing"
    assert switch.spoken == [
        "Hello. In a few words, what are you calling about?",
        "I'll put you through about pay bill.",
    ]


def test_silence_is_asked_again_and_then_goes_to_the_person(switch, service):
    assert switch.call(service.url, "", "") == "operator" and len(switch.spoken) == 3


def test_a_request_is_served_with_words_and_keys(switch, service):
    turns = "my internet is down", "#*", "#0042", "#1", "no thanks"
    assert switch.call(service.url, *turns) == "nobody"
    assert switch.spoken[1] == switch.spoken[2] == "Your line's number?"
    assert switch.spoken[4].startswith("We will look at 0042.")


def test_a_callers_words_stay_text(switch, service):
    words = 'café, "x": ${EPOCH} $[1 + 1] (a\\b :null'
    assert switch.call(service.url, "my internet is down", words, "#0") == "operator"
    assert "café, x: EPOCH 1  1 ab :null" in [row["text"] for row in service.rows()]
    assert switch.spoken[2] == "I have café, x: EPOCH 1 1 ab :. Is that right?"


@pytest.mark.parametrize(
    "reply",
    [
        {"say": "One moment.", "expects": None, "transfer": "no-such-desk"},
        {"say": "One moment.", "expects": None, "transfer": '" | "1'},
        {"error": "the store is down"},
        "<html>Bad gateway (502</html>",
        "null",
        "",
        {"say": "x" * 20_000, "expects": "request"},
    ],
)
def test_any_other_reply_leads_to_the_person(switch, replying, reply):
    assert switch.call(replying(reply)) == "operator"


def test_with_the_service_down_the_caller_gets_the_person(switch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert switch.call(f"http://127.0.0.1:{closed.getsockname()[1]}") == "operator"
