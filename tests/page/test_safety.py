import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import expect

from sayso.bot.folder import BotFolder
from sayso.bot.store import clusters
from sayso.utterance import Hypothesis, Slot, Utterance

MARKUP = "<img src=x onerror=alert(1)><b id=made>"


@pytest.fixture(scope="module")
def marked_up(start, telephone):
    """Markup in texts, an N-best list, a state, an intent and a slot."""
    slot = Slot(MARKUP, None, 0, 4)
    examples = [*telephone.train[:100:4], Utterance(f"help {MARKUP}", MARKUP, (slot,))]
    texts = [f"{MARKUP} {row.text}" for row in telephone.test[:40]]
    traffic = [
        Utterance(text, nbest=(Hypothesis(text), Hypothesis(MARKUP)), state=MARKUP)
        for text in texts
    ]
    return start(examples, traffic)


@contextmanager
def site(answer):
    """A server of our own on loopback. `answer(request)` gives a status, headers and a body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = answer(self)
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_markup_stays_text_in_every_view(visit, marked_up):
    def check(selector):
        expect(page.locator(selector).first).to_contain_text(MARKUP)
        assert page.locator("#made, img[src=x]").count() == 0

    page = visit(marked_up)
    check(".utterance")
    page.keyboard.press("f")
    check(".options")
    page.keyboard.press("Enter")
    check(".recent")
    page.keyboard.press("u")
    page.get_by_role("link", name="Intents").click()
    check("tbody")
    page.get_by_role("link", name="Try").click()
    page.get_by_label("What the caller says").fill(f"help {MARKUP}")
    page.keyboard.press("Enter")
    check(".verdict")
    with BotFolder(marked_up.folder).store.writing() as connection:
        clusters.clear(connection)
        clusters.add(connection, range(1, 6), [MARKUP], MARKUP)
    page.get_by_role("link", name="Clusters").click()
    check(".cluster")
    page.locator(".cluster").first.click()
    check(".members")


def test_another_site_cannot_drive_the_api_through_a_signed_in_browser(visit, marked_up):
    """Another port of the same host is the hardest case: the browser sends it the cookie."""
    page, url, before = visit(marked_up, "overview"), marked_up.url, marked_up.rows()
    label = f'{{"labels": [{{"id": "{before[0]["id"]}", "intent": "forged"}}]}}'
    send = """([url, body]) => fetch(url, {method: "POST", mode: "no-cors", credentials: "include",
        body}).catch(() => {})"""
    read = """(url) => fetch(url, {credentials: "include"}).then(() => "read", () => "refused")"""
    html = f"""<form method="post" action="{url}/admin/retrain"><button>Go</button></form>
        <iframe src="{url}/admin/"></iframe>"""
    other = page.context.new_page()
    with site(lambda _: (200, [("Content-Type", "text/html")], html.encode())) as elsewhere:
        other.goto(elsewhere)
    other.evaluate(send, [f"{url}/labels", label])
    other.evaluate(send, [f"{url}/parse", '{"text": "forged"}'])
    assert other.evaluate(read, f"{url}/admin/export") == "refused"
    assert other.frame_locator("iframe").get_by_role("navigation").count() == 0
    with other.expect_response(f"{url}/admin/retrain") as posted:
        other.get_by_role("button").click()
    assert posted.value.status == 403 and marked_up.rows() == before
    page.evaluate(send, [f"{url}/labels", label])
    assert marked_up.rows()[0]["intent"] == "forged"  # so only the sender was at fault


def test_the_form_signs_in_and_the_page_works_under_a_prefix(visit, marked_up):
    def forward(request):
        if not request.path.startswith("/bots/one/"):
            return 404, [], b""
        body = request.rfile.read(int(request.headers.get("Content-Length", 0)))
        url = marked_up.url + request.path.removeprefix("/bots/one")
        headers = request.headers.items()
        reply = httpx.request(request.command, url, headers=headers, content=body, trust_env=False)
        return reply.status_code, reply.headers.multi_items(), reply.content

    with site(forward) as proxy:
        page = visit(marked_up, url=f"{proxy}/bots/one", signed_in=False)
        assert page.goto(f"{proxy}/bots/one/admin/").status == 401
        page.get_by_label("Admin token").fill("a guess")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("not this bot’s admin token")
        page.get_by_label("Admin token").fill(marked_up.token)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Reject").click()
        expect(page.locator(".saving")).to_have_text("All saved")
        assert page.url == f"{proxy}/bots/one/admin/"
        assert [row for row in marked_up.rows() if row.get("intent", "") is None]


def test_the_printed_link_signs_in_one_browser(visit, marked_up):
    first, second = (visit(marked_up, signed_in=False) for _ in range(2))
    for page in first, second:
        page.goto(marked_up.link)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url(lambda url: "code=" not in url)
    expect(second.get_by_role("alert")).to_contain_text("That link was used")
    first.goto(marked_up.link)  # as from the browser's history
    expect(first.get_by_role("navigation")).to_be_visible()
