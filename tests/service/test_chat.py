"""The conversation through OpenAI's own client, and through the manual's Pipecat pipeline."""

import asyncio
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path
from uuid import uuid4

import openai
import pytest

import sayso

TOKEN = "a-token-for-the-chat-tests"
PAGE = Path(__file__).parents[2] / "docs/voice-frameworks.md"
REQUEST = "I'd like to book an appointment"


class Diary(BaseHTTPRequestHandler):
    """The clinic's own URL. It answers once `open` is set."""

    def do_POST(self):
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.open.wait()
        self.send_response(200)
        self.send_header("Content-Length", "18")
        self.end_headers()
        self.wfile.write(b'{"say": "Booked."}')

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def diary():
    with ThreadingHTTPServer(("127.0.0.1", 0), Diary) as server:
        server.posts, server.open = [], threading.Event()
        server.open.set()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def clinic(serve, diary, tmp_path_factory):
    folder = tmp_path_factory.mktemp("chat") / "clinic"
    data = sayso.read(files("sayso") / "examples/booking/en", language="en")
    sayso.Bot.create(folder, data, language="en", encoder="none").close()
    script = {
        "book_appointment": {
            "collect": {"time": "At what time?"},
            "post": f"http://127.0.0.1:{diary.server_port}/book",
        },
        "opening_hours": {"say": "From 8 to 6."},
        "prescription": {"transfer": "+14155550101"},
    }
    (folder / "intents.yml").write_text(json.dumps(script))
    (folder / "settings.toml").write_text(
        'language = "en"\n[training]\nencoder = "none"\n[retraining]\nautomatic = false\n'
        "[conversation]\npost_seconds = 10\n"
    )
    with sayso.Bot(folder) as bot:
        bot.retrain()
    return serve(folder, SAYSO_TOKEN=TOKEN, no_proxy="127.0.0.1")


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def client(clinic):
    with openai.OpenAI(base_url=f"{clinic.url}/v1", api_key=TOKEN, max_retries=0) as client:
        yield client


class Call:
    def __init__(self, client, stream=False):
        self.client, self.stream, self.id = client, stream, uuid4().hex
        self.history = [{"role": "system", "content": "You are a pirate."}]

    def send(self, *texts, **options):
        """The reply, which the caller has not heard yet."""
        messages = [*self.history, *({"role": "user", "content": text} for text in texts)]
        options |= {"model": "sayso", "messages": messages, "user": self.id}
        if not self.stream:
            return self.client.chat.completions.create(**options).choices[0].message
        with self.client.chat.completions.stream(**options) as stream:
            return stream.get_final_completion().choices[0].message

    def say(self, *texts, **options):
        reply = self.send(*texts, **options)
        self.history += [{"role": "user", "content": text} for text in texts]
        self.history.append({"role": "assistant", "content": reply.content})
        return reply

    def reach_read_back(self):
        self.say()
        self.say(REQUEST)
        assert self.say("yes").content.endswith("At what time?")
        assert "4:30" in self.say("half past four in the afternoon").content

    def posts(self, diary):
        return [post["slots"] for post in diary.posts if post["dialogue"] == self.id]

    def rows(self, clinic):
        return [row for row in clinic.rows() if row.get("dialogue") == self.id]


@pytest.mark.parametrize("stream", [False, True])
def test_a_booking_whose_every_request_is_sent_twice(client, clinic, diary, stream):
    call = Call(client, stream)
    for texts in (), (REQUEST,), ("yes",), ("at 4:30 pm",), ("yes",):
        first, again = call.send(*texts), call.say(*texts)
        assert first.content == again.content and not again.tool_calls
    assert again.content.startswith("Booked.")
    assert call.posts(diary) == [{"time": "16:30"}]
    request, value = call.rows(clinic)
    assert [said["answer"] for said in request["feedback"]] == ["yes"]
    assert [said["answer"] for said in value["slot_feedback"]] == ["yes"]

    (tool,) = call.say("no, goodbye").tool_calls
    assert (tool.function.name, tool.function.arguments) == ("end_call", "{}")
    call.history.append({"role": "tool", "tool_call_id": tool.id, "content": "done"})
    assert not ((last := call.send()).content or last.tool_calls)


def test_an_abandoned_request_teaches_nothing(client, clinic):
    call = Call(client)
    call.send("when are you open")
    call.say(REQUEST)
    call.send("yes")
    call.say("no")
    (row,) = call.rows(clinic)
    assert row["text"] == REQUEST
    assert [(f["proposed"], f["answer"]) for f in row["feedback"]] == [("book_appointment", "no")]


def test_the_pieces_of_a_turn_are_read_together(client, clinic):
    call = Call(client)
    call.send("I'd like to")
    call.say("I'd like to", [{"type": "text", "text": "book an appointment"}])
    assert [row["text"] for row in call.rows(clinic)] == [REQUEST]


def test_a_client_that_gives_up_during_the_post_books_once(client, clinic, diary):
    call = Call(client)
    call.reach_read_back()
    diary.open.clear()
    try:
        with pytest.raises(openai.APITimeoutError):
            call.send("yes", timeout=1)
        clinic.until(lambda: call.posts(diary))
        with ThreadPoolExecutor() as pool:
            replies = [pool.submit(call.send, *said) for said in (["yes"], ["yes", "please"]) * 2]
            diary.open.set()
    finally:
        diary.open.set()
    assert all(reply.result().content.startswith("Booked.") for reply in replies)
    assert call.posts(diary) == [{"time": "16:30"}]


def test_callers_who_say_the_same_are_each_booked(client, diary):
    for call in Call(client), Call(client):
        call.reach_read_back()
        call.say("DTMF: 1")
        assert call.posts(diary) == [{"time": "16:30"}]


def test_a_transfer_has_the_clients_spelling_and_what_was_collected(client):
    call = Call(client)
    call.reach_read_back()
    tools = [{"type": "function", "function": {"name": "transferCall"}}]
    (tool,) = call.say("let me talk to a real person", tools=tools).tool_calls
    arguments = json.loads(tool.function.arguments)
    assert (tool.function.name, arguments["destination"]) == ("transferCall", "person")
    collected = [{"intent": "book_appointment", "slots": {"time": "16:30"}}]
    assert json.loads(arguments["collected"]) == collected


def test_faults_come_as_the_client_expects_them(client):
    create, hello = client.chat.completions.create, [{"role": "user", "content": "hello"}]
    with pytest.raises(openai.BadRequestError) as fault:
        create(model="sayso", messages=hello)
    assert "`user`" in fault.value.body["message"]
    with pytest.raises(openai.BadRequestError, match="20,000"):
        create(model="sayso", messages=hello * 4000, user="long")
    with pytest.raises(openai.AuthenticationError):
        client.with_options(api_key="wrong").models.list()
    assert [model.id for model in client.models.list()] == ["sayso"]


def recipe(words, clinic):
    (code,) = (c for c in re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.S) if words in c)
    code = code.replace("http://localhost:5005", clinic.url).replace("your SAYSO_TOKEN", TOKEN)
    exec(code, names := {})
    return names


def test_the_manuals_first_example(clinic, capsys):
    recipe("import OpenAI\n", clinic)["client"].close()
    assert "opening hours" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("said", "posts", "dialled"),
    [
        ([REQUEST, "yes", "at 4:30 pm", "yes", "no, goodbye"], [{"time": "16:30"}], []),
        (["I need to renew my prescription", "yes"], [], ["+14155550101"]),
    ],
)
def test_the_manuals_pipecat_pipeline(clinic, diary, said, posts, dialled):
    from pipecat.frames.frames import EndFrame, LLMMessagesAppendFrame, LLMRunFrame
    from pipecat.pipeline.pipeline import Pipeline
    from pipecat.pipeline.worker import PipelineWorker
    from pipecat.workers.runner import WorkerRunner

    call, script, numbers = Call(None), iter(said), []

    async def run():
        async def dial(destination, collected):
            numbers.append(destination)
            await worker.queue_frame(EndFrame())

        user, llm, assistant = recipe("pipecat", clinic)["sayso_processors"](call.id, TOKEN, dial)
        worker = PipelineWorker(Pipeline([user, llm, assistant]), enable_rtvi=False)

        @assistant.event_handler("on_assistant_turn_stopped")
        async def answer(*_):
            if text := next(script, None):
                message = {"role": "user", "content": text}
                await worker.queue_frame(LLMMessagesAppendFrame([message], run_llm=True))

        runner = WorkerRunner(handle_sigint=False)
        await runner.add_workers(worker)
        await worker.queue_frame(LLMRunFrame())
        async with asyncio.timeout(120):  # only a tool call ends the pipeline
            await runner.run()

    asyncio.run(run())
    assert (call.posts(diary), numbers, next(script, None)) == (posts, dialled, None)
