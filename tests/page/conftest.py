import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from sayso.bot.creation import add_traffic
from sayso.bot.jobs import do, working

FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
)
PATIENCE = 180_000  # milliseconds, after which a page is taken to hang

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    if not (path := next(filter(None, found), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visit(browser):
    """`visit(service, view)` signs in and opens a view, in a browser profile of its own.

    No page may throw, break its Content-Security-Policy, or ask another origin for anything.
    """
    contexts, faults = [], []

    def open_view(service, view="label", url=None, signed_in=True, **options):
        url = url or service.url
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on(
            "request",
            lambda request: request.url.startswith(f"{url}/") or faults.append(request.url),
        )
        if signed_in:
            page.request.post(f"{url}/admin/sign-in", form={"token": service.token})
        page.goto(f"{url}/admin/#{view}")
        return page

    yield open_view
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="module")
def start(serve, make_bot):
    """Serves a bot whose jobs were done here, which is quicker than in its own processes."""

    def start(examples, traffic, jobs=("retrain", "survey"), settings=""):
        bot = make_bot(rows=examples, settings=f"[retraining]\nautomatic = false\n{settings}")
        add_traffic(bot, traffic)
        with working(bot, 0):
            for job in jobs:
                do(bot, job)
        bot.store.close()
        return serve(bot.folder)

    return start


@pytest.fixture(scope="module")
def line(start, telephone):
    """A call router that has never been told of voicemail, with traffic to label."""
    examples = [row for row in telephone.train[::4] if "voicemail" not in str(row.intent)]
    return start(examples, [row.observed() for row in telephone.train if row not in examples])
