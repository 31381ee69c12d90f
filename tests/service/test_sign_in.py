"""A link signs in once, on any replica, and only when a person presses its button."""

import subprocess
import sys
import time

import httpx
import pytest

from sayso.bot import access

BROWSER = {"Accept": "text/html"}
ADMIN = "the-same-on-every-replica"


@pytest.fixture(scope="module")
def replicas(serve, make_bot, postgres):
    shared = {"SAYSO_DATABASE_URL": postgres.new_database(), "SAYSO_ADMIN_TOKEN": ADMIN}
    return [serve(make_bot(rows=[]).folder, **shared) for _ in range(2)]


def signs_in(service, link):
    with httpx.Client(base_url=service.url, trust_env=False) as browser:
        browser.post("/admin/sign-in", data={"code": link.partition("code=")[2]})
        return browser.get("/admin/overview").is_success


def test_a_link_outlasts_previews_and_then_works_once_among_replicas(replicas):
    first, second = replicas
    assert ADMIN not in first.link
    for headers in {}, BROWSER, BROWSER | {"Sec-Purpose": "prefetch"}:
        preview = first.client.get(first.link, headers=headers)
        assert preview.status_code == 200 and not preview.cookies
    assert signs_in(second, first.link)
    assert not signs_in(second, first.link) and not signs_in(first, first.link)
    assert first.admin.get("/admin/overview").json()["totals"] == {}


def test_the_command_gives_a_new_link_while_the_bot_runs(serve, make_bot):
    service = serve(make_bot(rows=[]).folder)
    command = [sys.executable, "-m", "sayso", "link", service.folder]
    link = subprocess.check_output(command, text=True).strip()
    assert link.startswith(f"{service.url}/admin/") and service.token not in link
    assert signs_in(service, link) and not signs_in(service, link)
    assert signs_in(service, service.link)


def test_an_expired_altered_or_foreign_link_is_refused(replicas, monkeypatch):
    service, now = replicas[0], time.time()
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: now - 15 * 60 - 1)
        expired = access.new_link(service.url, ADMIN)
    start, _, code = expired.partition("code=")
    foreign = access.new_link(service.url, "another bot's token")
    for link in expired, f"{start}code=9{code}", foreign, f"{start}code=é.<b>":
        assert "has expired" in service.client.get(link, headers=BROWSER).text
        assert not signs_in(service, link)


def test_the_admin_token_does_not_sign_in_from_an_address(replicas):
    reply = replicas[0].client.get("/admin/sign-in", params={"token": ADMIN})
    assert reply.status_code == 401 and not reply.cookies
