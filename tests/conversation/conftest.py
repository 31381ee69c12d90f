"""The shipped booking bot, trained once, and a URL for it to post to."""

import json
import shutil
import threading
import uuid
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files

import pytest

import sayso

NOW = "2027-03-10T14:20:00"  # a Wednesday
VALUES = "guests: {type: number}\ncard: {type: digits}\n"
EXTRA = """\
reserve_room:
  about: a meeting room
  collect:
    time: At what time?
    guests: For how many people?
  say: The room is yours at {time}.
pay:
  about: a payment
  collect:
    card: What is the number of your card?
    note: What is it for?
  say: Paid for {note}.
"""
ROOM = "reserve a meeting room", "i need a conference room", "is the meeting room free"
PAY = "i want to pay my bill", "pay by card", "settle an invoice"


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """It is new, so it confirms every request."""

    @cache
    def train(language):
        folder, example = tmp_path_factory.mktemp(language), files("sayso") / "examples/booking"
        sayso.Bot.create(folder, example / language, language=language, encoder="none").close()
        if language == "en":
            rows = [{"text": text, "intent": "reserve_room"} for text in ROOM]
            rows += [{"text": text, "intent": "pay"} for text in PAY]
            sayso.write(rows, folder / "examples/more.jsonl")
            (folder / "values.yml").write_text(VALUES)
            with (folder / "intents.yml").open("a") as intents:
                intents.write(EXTRA)
        with sayso.Bot(folder) as bot:
            bot.retrain()
        return folder

    return train


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(trained("en"), tmp_path / "bot")


class Caller:
    """Words that start with # are keys."""

    def __init__(self, bot):
        self.bot, self.id, self.done = bot, uuid.uuid4().hex, []

    def say(self, *turns, **known):
        for words in turns:
            key = words[1:] if words.startswith("#") else None
            self.last = self.bot.converse(self.id, "" if key else words, key=key, time=NOW, **known)
            self.done += [(request.intent, request.slots) for request in self.last.done]
        return self.last

    def rows(self):
        return [row for row in self.bot.export() if row["dialogue"] == self.id]

    def reach_read_back(self):
        turn = self.say("i want to book an appointment", "yes", "friday", "4:30 pm", "Sarah Connor")
        assert turn.say == "That's Friday, March 12th at 4:30 PM, for Sarah Connor. Is that right?"
        return self


@pytest.fixture(scope="session")
def caller_of():
    return Caller


@pytest.fixture(scope="module")
def bot(trained, tmp_path_factory):
    """A module's callers are too few to earn it the right to stop confirming."""
    folder = shutil.copytree(trained("en"), tmp_path_factory.mktemp("course") / "bot")
    with sayso.Bot(folder) as opened:
        yield opened


@pytest.fixture
def caller(bot, caller_of):
    return caller_of(bot)


class Backend(ThreadingHTTPServer):
    """It gives its `replies` in turn, and then the last again. One may be a function."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Posted)
        self.posts, self.replies = [], [{"say": "Booked."}]
        self.url = f"http://127.0.0.1:{self.server_port}/book"

    def serve(self, folder):
        """Have this bot post its bookings and payments here."""
        path = folder / "intents.yml"
        text = path.read_text()
        for ending in "say: You're booked for {date} at {time}.", "say: Paid for {note}.":
            text = text.replace(ending, f"post: {self.url}")
        path.write_text(text)

    def handle_error(self, *_):
        """The bot may have stopped waiting."""


class Posted(BaseHTTPRequestHandler):
    def do_POST(self):
        replies = self.server.replies
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.append((dict(self.headers), body))
        reply = replies.pop(0) if replies[1:] else replies[0]
        reply = reply() if callable(reply) else reply
        status, reply = reply if isinstance(reply, tuple) else (200, reply)
        self.send_response(status)
        self.send_header("Location", self.server.url)
        self.end_headers()
        self.wfile.write((reply if isinstance(reply, str) else json.dumps(reply)).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def backend():
    with Backend() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()
