import io
import re
import time
import wave

import numpy as np
from playwright.sync_api import expect
from sqlalchemy import update

import sayso
from sayso.bot import jobs, retraining
from sayso.bot.folder import BotFolder
from sayso.bot.store import tables, tallies

INTENTS = "lost_phone", "top_up", "pay_bill"
PLACES = [f"{at} a {place}" for at in ("at", "in", "by") for place in ("zoo", "gym", "pub", "park")]
# Waits for seconds of sound, which a busy machine delivers more slowly than the clock runs.
LISTEN = """async (seconds) => {
    const [track] = (await navigator.mediaDevices.getUserMedia({audio: true})).getTracks();
    for await (const sound of new MediaStreamTrackProcessor({track}).readable) {
        seconds -= sound.duration / 1e6;
        sound.close();
        if (seconds <= 0) return track.stop();
    }
}"""


def click(within, name, role="button"):
    within.get_by_role(role, name=name, exact=True).click()


def ask(page, text):
    page.get_by_label("What the caller says").fill(text)
    page.keyboard.press("Enter")


def test_a_no_brings_the_next_offer_and_both_answers_are_kept(visit, line):
    page = visit(line, "try")
    ask(page, "about my bill then")
    click(page, "No")
    expect(page.locator(".offers")).to_contain_text("Then is it")
    click(page, "Yes")
    expect(page.locator(".offers")).to_contain_text("Recorded")
    first, second = page.get_by_label("Ranking").locator(".name").all_inner_texts()[:2]
    (row,) = (row for row in line.rows() if row["text"] == "about my bill then")
    said = [(entry["proposed"], entry["answer"]) for entry in row["feedback"]]
    assert said == [(first, "no"), (second, "yes")]
    expect(page.get_by_role("button", name="Speak")).to_be_hidden()
    expect(page.get_by_text("To speak instead")).to_be_visible()


def test_the_microphone_sends_a_mono_wav_at_16_khz(visit, line):
    """Chromium's fake microphone beeps. The recogniser is stood in for, and has its own tests."""
    page = visit(line, "intents")
    overview = line.admin.get("/admin/overview").json() | {"speech": True}
    answer = line.client.post("/parse", json={"text": "pay my bill"}).json()
    page.route(re.compile("/admin/overview"), lambda route: route.fulfill(json=overview))
    page.route("**/parse/audio", lambda route: route.fulfill(json=answer | {"text": "pay my bill"}))
    click(page, "Try", "link")
    click(page, "Speak")
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    page.evaluate(LISTEN, 2)
    with page.expect_request("**/parse/audio") as sent:
        click(page, "Stop")
    expect(page.get_by_label("What the caller says")).to_have_value("pay my bill")
    with wave.open(io.BytesIO(sent.value.post_data_buffer)) as sound:
        assert (sound.getnchannels(), sound.getsampwidth(), sound.getframerate()) == (1, 2, 16000)
        samples = np.frombuffer(sound.readframes(sound.getnframes()), np.int16)
    assert len(samples) == sound.getnframes() > 8000 and np.abs(samples).max() > 100


def test_a_cluster_is_named_without_its_strays_and_undone(visit, line):
    def labels():
        return {row["text"]: row["intent"] for row in line.rows() if "intent" in row}

    cluster = line.admin.get("/admin/clusters").json()["clusters"][0]
    rows = line.admin.get(f"/admin/clusters/{cluster['id']}").json()["rows"]
    line.admin.put(f"/turns/{rows[0]['id']}/label", json={"intent": None})
    before = labels()
    page = visit(line, "clusters")
    page.locator(".cluster").first.click()
    page.get_by_label(rows[-1]["text"], exact=True).uncheck()
    click(page, "Name them")
    page.get_by_role("combobox").fill("voicemail")
    page.keyboard.press("Enter")
    expect(page.locator(".notice")).to_contain_text(f"Labelled {len(rows) - 1} turns as voicemail")
    assert labels() == before | {row["text"]: "voicemail" for row in rows[:-1]}
    click(page, "Undo")
    expect(page.locator(".notice")).to_be_hidden()
    assert labels() == before


def test_the_overview_gives_intervals_and_no_rate_for_thin_counts(visit, line):
    counts = {"audit wrong": 1, "audit right": 3, "implicit no": 10, "implicit yes": 90}
    with BotFolder(line.folder).store.writing() as connection:
        # A turn that an earlier test labelled may have been drawn for the audit.
        connection.execute(tables.tallies.delete().where(tables.tallies.c.name.in_(counts)))
        tallies.add(connection, (tallies.Tally(time.time(), 1, *pair) for pair in counts.items()))
    page = visit(line, "overview")
    error, noes = (page.locator(".panel", has_text=title) for title in ("Error", "Implied noes"))
    # The intervals are those of scipy.stats.binomtest(...).proportion_ci(method="wilson").
    expect(error).to_contain_text("1 of 4 audited turns: too few to tell. Likely 5% to 70%.")
    expect(noes).to_contain_text("10% 10 of 100 outcomes. Likely 6% to 17%.")
    assert (error.locator(".thin").count(), noes.locator(".thin").count()) == (1, 0)
    noes.get_by_text("As a table").click()
    expect(noes.get_by_role("cell", name="10% (10 of 100)")).to_be_visible()
    with page.expect_download() as download:
        click(page, "Export turns", "link")
    assert len(download.value.path().read_text().splitlines()) == len(line.rows())


def test_the_overview_says_when_the_budget_is_unverified(visit, line):
    line.client.post("/model/parse", json={"text": "pay my bill"})
    page = visit(line, "overview")
    expect(page.locator(".notice", has_text="The error budget is unverified")).to_be_visible()
    expect(page.locator(".budget")).to_contain_text("Error budget of 3%")


def test_versions_are_compared_rolled_back_and_promoted(visit, line, telephone):
    bot, truth = BotFolder(line.folder), {row.text: row.intent for row in telephone.train}
    labels = [{"id": row["id"], "intent": truth.get(row["text"])} for row in line.rows()[::3]]
    line.admin.post("/labels", json={"labels": labels})
    with jobs.working(bot, 60):
        assert retraining.retrain(bot).status == "live"
    page = visit(line, "versions")
    expect(page.locator("#state")).to_contain_text("Version 2 is live")
    for number in 1, 2:
        page.get_by_label(f"Compare version {number}").check()
    click(page, "Compare the two ticked")
    row = page.get_by_role("row", name=re.compile("^Labelled turns"))
    second = line.admin.get("/admin/versions/2").json()
    expect(row.get_by_role("cell")).to_have_text(["0", str(second["report"]["data"]["labels"])])
    expect(page.locator(".changes").first).to_contain_text(second["changes"][0]["text"])

    click(page, "Roll back: version 2")
    click(page.get_by_role("dialog"), "Roll back")
    expect(page.get_by_text("A rollback is in force")).to_be_visible()
    assert line.client.get("/health").json()["version"] == 1
    click(page, "Promote: version 2")
    click(page.get_by_role("dialog"), "Promote")
    expect(page.get_by_text("A rollback is in force")).to_be_hidden()
    assert line.client.get("/health").json()["version"] == 2

    click(page, "All versions", "link")
    click(page, "Retrain now")
    expect(page.get_by_role("link", name="Version 3")).to_be_visible()


def test_suggestions_follow_a_model_that_is_newer_than_the_queue(line):
    bot = BotFolder(line.folder)
    with jobs.working(bot, 60):
        with bot.store.writing() as connection:
            connection.execute(update(tables.queue).values(suggestions=[["stale", 1]]))
        number = retraining.retrain(bot).number
        line.admin.post(f"/admin/versions/{number}/promote")
        rows = line.admin.post("/admin/queue/claim", json={"claimant": "a"}).json()["rows"]
    suggested = {entry["intent"] for row in rows for entry in row["suggestions"]}
    assert suggested and "stale" not in suggested


def test_intents_are_renamed_merged_retired_and_restored(visit, line):
    page = visit(line, "intents")
    dialog, former = page.get_by_role("dialog"), page.get_by_label("Former intents")
    click(page, "Rename top_up")
    dialog.get_by_role("combobox").fill("add credit")
    page.keyboard.press("Enter")
    expect(former).to_contain_text("add credit")
    click(page, "Merge tv_fault")
    dialog.get_by_role("combobox").fill("internet fault")
    page.keyboard.press("Enter")
    click(dialog, "Merge")
    expect(former).to_contain_text("tv_fault")
    for intent, answer in ("pay_bill", "Cancel"), ("move_home", "Retire"):
        click(page, f"Retire {intent}")
        click(dialog, answer)
    expect(former).to_contain_text("retired")
    names = {
        entry["intent"]: entry["now"] for entry in line.admin.get("/admin/intents").json()["former"]
    }
    assert names == {"top_up": "add credit", "tv_fault": "internet_fault", "move_home": None}
    click(page, "Restore move_home")
    expect(page.get_by_role("button", name="Retire move_home")).to_be_visible()


def test_no_view_is_wider_than_a_phone(visit, line):
    page = visit(line, viewport={"width": 320, "height": 640})
    for view in "Label", "Try", "Clusters", "Overview", "Versions", "Intents":
        page.get_by_role("navigation").get_by_role("link", name=view).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(view)
        expect(page.locator("main .card").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, view


def test_a_blocked_version_shows_its_intents_turns_and_tests(visit, start, telephone):
    service = start([row for row in telephone.train if row.intent in INTENTS], [], ("retrain",))
    texts = [f"i lost my phone {place}" for place in PLACES]
    with sayso.Bot(service.folder) as bot:
        (bot.folder / "tests").mkdir()
        (bot.folder / "tests/a.csv").write_text("text,intent\nwe lost my phone at a zoo,lost_phone")
        bot.add_traffic([sayso.Utterance(text, "top_up") for text in texts])
        assert bot.retrain().status == "blocked"
    page = visit(service, "versions/2")
    expect(page.get_by_label("Turns that version 2 takes from lost_phone")).to_contain_text(
        texts[0]
    )
    expect(page.get_by_label("Tests that version 2 fails")).to_contain_text("a.csv:2: gives top_up")


def test_each_request_of_a_turn_is_shown_and_asked_about(visit, line):
    page = visit(line, "try")
    ask(page, "I want to pay my bill and also I lost my phone")
    expect(page.locator(".verdict .name")).to_have_text(["pay_bill", "lost_phone"])
    click(page, "Yes")
    expect(page.locator(".offers")).to_contain_text("And is it also lost_phone")
    ask(page, "no, I have not lost my phone")
    expect(page.locator(".declined")).to_contain_text("lost_phone")
    expect(page.locator(".act .badge")).to_have_text("no")
