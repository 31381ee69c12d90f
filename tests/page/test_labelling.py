import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from sayso import Slot, Utterance
from sayso.bot.creation import add_traffic
from sayso.bot.folder import BotFolder

CITIES = "Lyon", "Paris", "Nice", "Lille", "Brest", "Metz", "Dijon", "Nancy"


def shown(page):
    return page.locator(".utterance").text_content()


def choice(page, digit):
    return page.locator(".choices .name").nth(digit - 1).inner_text()


def press(page, *keys):
    """Returns the text that was on show."""
    text = shown(page)
    for key in keys:
        page.keyboard.press(key)
    return text


def name(page, key, words):
    text = press(page, key)
    page.keyboard.type(words)
    page.keyboard.press("Enter")
    return text


def saved(page, service):
    expect(page.locator(".saving")).to_have_text("All saved")
    return {row["text"]: row for row in service.rows() if "intent" in row}


def test_one_key_labels_rejects_or_skips_and_undo_goes_back_step_by_step(visit, line):
    page = visit(line)
    page.get_by_label("Your name").fill("Ada")
    page.keyboard.press("Enter")
    second = choice(page, 2)
    chosen, rejected, skipped = press(page, "2"), press(page, "r"), press(page, "s")
    found = name(page, "/", "pay bill")
    rows = saved(page, line)
    assert [rows[text]["intent"] for text in (chosen, rejected, found)] == [
        second,
        None,
        "pay_bill",
    ]
    assert rows[chosen]["labeller"] == "Ada" and "slots" not in rows[chosen]
    assert skipped not in rows
    for text in found, skipped, rejected, chosen:
        page.keyboard.press("u")
        assert shown(page) == text
    assert not {chosen, rejected, found} & set(saved(page, line))
    page.get_by_role("link", name="Try").click()
    assert line.until(lambda: skipped in free_texts(line))


def test_a_row_is_labelled_with_two_requests(visit, line):
    page = visit(line)
    text = press(page, "a")
    assert name(page, "/", "pay bill") == text
    assert name(page, "/", "top up") == text
    assert saved(page, line)[text]["intent"] == "pay_bill+top_up"
    page.keyboard.press("u")
    assert text not in saved(page, line)


def free_texts(service):
    claimant = {"claimant": uuid4().hex}
    rows = service.admin.post("/admin/queue/claim", json=claimant | {"count": 100}).json()["rows"]
    service.admin.post("/admin/queue/release", json=claimant)
    return [row["text"] for row in rows]


def test_a_new_intent_gets_a_key_of_its_own(visit, line):
    page = visit(line)
    first = name(page, "n", "rs 1 voicemail")  # each of r, s and 1 is a shortcut too
    assert choice(page, 6) == "rs 1 voicemail"
    second = press(page, "6")
    rows = saved(page, line)
    assert rows[first]["intent"] == rows[second]["intent"] == "rs 1 voicemail"
    expect(page.locator(".recent li")).to_have_count(2)


def test_keys_do_nothing_while_typing_held_down_or_switched_off(visit, line):
    page = visit(line)
    text = shown(page)
    page.get_by_label("Your name").press_sequentially("1rsun")
    page.get_by_label("Single-key shortcuts").uncheck()
    press(page, "1", "r")
    assert shown(page) == text
    page.get_by_label("Single-key shortcuts").check()
    for _ in range(5):
        page.keyboard.down("s")
    page.get_by_role("button", name="Skip", exact=True).focus()
    for _ in range(5):
        page.keyboard.down("Enter")
    expect(page.locator(".recent li")).to_have_count(2)


def test_keys_work_on_an_azerty_keyboard(visit, line):
    page = visit(line)
    keyboard = page.context.new_cdp_session(page)

    def strike(key, code, shift=False):
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": 8 * shift}
        keyboard.send("Input.dispatchKeyEvent", event)

    expected = {}
    for digit, key, shift in (1, "&", False), (2, "é", False), (3, "3", True):
        expected[shown(page)] = choice(page, digit)
        strike(key, f"Digit{digit}", shift)
    rows = saved(page, line)
    assert {text: rows[text]["intent"] for text in expected} == expected
    strike("m", "Semicolon")
    expect(page.get_by_role("application")).to_be_focused()
    strike("/", "Period", shift=True)
    expect(page.get_by_role("combobox")).to_be_focused()


def test_rows_keep_coming_and_none_comes_twice(visit, line):
    page = visit(line)
    texts = [press(page, "1") for _ in range(24)]
    assert len(set(texts)) == 24 and set(texts) <= set(saved(page, line))


def test_two_tabs_get_different_rows_and_hand_them_back(visit, line):
    one = visit(line)
    held = shown(one)
    two = one.context.new_page()
    two.goto(one.url)
    assert held != shown(two) and not {held, shown(two)} & set(free_texts(line))
    one.close(run_before_unload=True)
    assert line.until(lambda: two.wait_for_timeout(50) or held in free_texts(line))


def test_labelling_goes_on_while_the_store_is_down_and_loses_nothing(visit, line):
    page = visit(line)
    down = {"status": 503, "json": {"error": "the store is down."}}
    page.route(re.compile("/labels"), lambda route: route.fulfill(**down))
    first = press(page, "1", "u", "r")
    intent = choice(page, 1)
    second = press(page, "1")
    expect(page.locator("#alarms")).to_contain_text("4 changes are not saved. The store is down.")
    warned = []
    page.on("dialog", lambda dialog: (warned.append(dialog.type), dialog.accept()))
    page.reload()
    expect(page.locator("#alarms")).to_contain_text("4 changes are not saved")
    assert warned == ["beforeunload"] and shown(page) not in (first, second)
    page.unroute_all()
    rows = saved(page, line)
    assert (rows[first]["intent"], rows[second]["intent"]) == (None, intent)
    expect(page.locator("#alarms")).to_be_empty()


def test_a_refused_label_is_told_and_holds_up_no_other(visit, line):
    page = visit(line)
    intent = choice(page, 1)
    line.admin.post("/admin/intents/rename", json={"intent": intent, "to": None})
    refused, following = press(page, "1"), press(page, "r")
    expect(page.locator("#alarms")).to_contain_text("was retired")
    expect(page.locator("#alarms")).to_contain_text(refused[:40])
    rows = saved(page, line)
    assert following in rows and refused not in rows
    expect(page.locator(".recent li")).to_have_count(1)


@pytest.fixture(scope="module")
def booking(start):
    """Each turn has an emoji before its slot: one code point, but two UTF-16 units."""
    examples = [
        Utterance(f"{words} to {city} {end}", intent, (Slot("to", city, at, at + len(city)),))
        for words, intent in (("a ticket", "book"), ("what is the fare", "price"))
        for city in CITIES
        for end in ("next week", "please")
        for at in [len(words) + 4]
    ]
    texts = [f"😀 {n} ticket to {city} next week" for n in "123456789" for city in CITIES]
    return start(examples, [Utterance(text) for text in texts])


def spans(row):
    return [(s["name"], row["text"][s["start"] : s["end"]], s["negated"]) for s in row["slots"]]


def test_guessed_slots_are_saved_only_when_confirmed(visit, booking):
    page = visit(booking)
    expect(page.locator("mark.guess")).to_have_count(1)
    unseen = press(page, "1")
    city = page.locator("mark.guess").text_content()
    confirmed = press(page, "c", "1")
    page.get_by_role("button", name="Remove to").click()
    emptied = press(page, "1")
    rows = saved(page, booking)
    assert "slots" not in rows[unseen] and rows[emptied]["slots"] == []
    assert spans(rows[confirmed]) == [("to", city, False)] and city in CITIES


def test_slots_are_marked_from_the_keyboard(visit, booking):
    page = visit(booking)
    guess = page.locator("mark.guess").text_content()
    press(page, "m", "ArrowRight", "Shift+ArrowRight")
    text = name(page, "Enter", "count")
    press(page, "x", "1")
    expect(page.get_by_text("Confirm the dashed slots")).to_be_visible()
    assert press(page, "c", "1") == text
    assert sorted(spans(saved(page, booking)[text])) == [
        ("count", text[2:10], True),
        ("to", guess, False),
    ]


def test_slots_are_marked_with_the_mouse(visit, booking):
    page = visit(booking)
    page.get_by_role("button", name="Remove to").click()
    words = page.locator(".utterance span")
    words.filter(has_text="week").drag_to(words.filter(has_text="next"))
    page.keyboard.type("date")
    page.get_by_role("option", name="New slot: date").click()
    text = shown(page)
    page.locator(".choices button").first.click()
    assert spans(saved(page, booking)[text]) == [("date", "next week", False)]


def test_a_tap_on_a_word_asks_for_its_slot(visit, booking):
    page = visit(booking, has_touch=True)
    page.locator(".utterance span", has_text="ticket").tap()
    text = name(page, "k", "ind")
    press(page, "c", "1")
    assert ("kind", "ticket", False) in spans(saved(page, booking)[text])


def test_a_bot_goes_from_no_intents_to_two_thousand(visit, start, telephone):
    texts = [f"thing number {n}" for n in range(2000)]
    traffic = [row.observed() for row in telephone.train[::5]]
    service = start([], traffic, jobs=["survey"])
    page = visit(service)
    expect(page.get_by_text("There are no intents yet")).to_be_visible()
    first, second = name(page, "n", "première"), press(page, "1")
    assert [saved(page, service)[text]["intent"] for text in (first, second)] == ["première"] * 2
    add_traffic(BotFolder(service.folder), [Utterance(t, f"wish_{n}") for n, t in enumerate(texts)])
    page.reload()
    late, accented = name(page, "f", "wish 1999"), name(page, "f", "PREMIERE")
    rows = saved(page, service)
    assert (rows[late]["intent"], rows[accented]["intent"]) == ("wish_1999", "première")
    page.get_by_role("link", name="Intents").click()
    expect(page.get_by_text("2,001 intents")).to_be_visible()
    expect(page.locator("tbody tr")).to_have_count(100)
