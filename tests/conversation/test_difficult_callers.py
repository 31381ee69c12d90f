"""Turns that only look like a yes, a value, a new request or a goodbye."""

import pytest

from sayso import FilledRequest

BOOK = "i want to book an appointment"
BOOKED = {"date": "2027-03-12", "time": "16:30", "name": "Sarah Connor"}


@pytest.mark.parametrize(
    "words",
    [
        *("sure, uh, hold on", "yes if it's with doctor smith", "yes unless you have a later one"),
        *("how much does it cost", "okay so what happens if i'm late", "is it free"),
        *("yeah so that would be peter brown thanks", "bye"),
    ],
)
def test_what_is_no_plain_yes_neither_books_nor_changes_anything(caller, words):
    assert caller.reach_read_back().say(words).done == ()
    turn = caller.say("#0")
    assert turn.collected[0] == FilledRequest("book_appointment", BOOKED)


@pytest.mark.parametrize("words", ["what's the weather like", "do you sell pizza"])
def test_stray_words_are_no_name(caller, words):
    assert caller.say(BOOK, "yes", "friday", "4:30 pm", words).expects == "name"


@pytest.mark.parametrize(
    ("turns", "time"),
    [
        (("friday evening", "seven"), "7 PM"),
        (("friday", "in the morning", "nine"), "9 AM"),
        (("friday", "#1630"), "4:30 PM"),
        (("friday", "ten", "wait make it five"), "5 PM"),
        (("friday", "what are your opening hours", "nine"), "9 AM"),
    ],
)
def test_a_time_is_read_in_the_light_of_the_call(caller, turns, time):
    assert f"12th at {time}, for Ann Lee" in caller.say(BOOK, "yes", *turns, "Ann Lee").say


@pytest.mark.parametrize("place", range(4))
def test_a_request_that_is_added_to_an_answer_comes_next(caller, place):
    turns = ["yes", "friday", "4:30 pm", "Sarah Connor", "yes"]
    turns[place + (place == 3)] += ", and what are your opening hours"
    caller.say(BOOK, *turns, "yes")
    assert caller.done == [("book_appointment", BOOKED), ("opening_hours", {})]


def test_the_value_in_another_request_is_no_answer(caller):
    assert caller.say(BOOK, "yes", "are you open on saturday", "yes", "yes").expects == "date"


def test_a_transfer_waits_for_the_request_that_it_interrupted(caller):
    caller.say(BOOK, "yes", "friday", "4:30 pm", "i need to renew my prescription", "yes", "yes")
    assert caller.say("Sarah Connor", "yes").transfer == "+14155550101"
    assert caller.done == [("book_appointment", BOOKED), ("prescription", {})]


def test_an_emergency_that_is_not_denied_goes_to_its_desk(caller):
    turn = caller.say("i have chest pain", "", "")
    assert (turn.transfer, turn.done) == ("+14155550102", ())


@pytest.mark.parametrize("words", ["no wait that's wrong", "no, make it five", "cancel that"])
def test_an_objection_to_a_booking_goes_to_a_person(caller, words):
    turn = caller.reach_read_back().say("yes", words)
    assert (turn.transfer, turn.collected, len(caller.done)) == ("person", (), 1)
    assert "Sarah Connor" in turn.briefing


@pytest.mark.parametrize(
    ("words", "expects"),
    [
        *(("thank you", None), ("no that's everything for me today", None), ("#2", None)),
        *(("yes", "request"), ("no but what are your opening hours", "yes_no")),
    ],
)
def test_the_answer_to_anything_else(caller, words, expects):
    turn = caller.reach_read_back().say("yes", words)
    assert (turn.expects, turn.transfer) == (expects, None)


def test_a_name_is_masked_wherever_it_comes_up(caller):
    caller.say(BOOK, "yes", "friday", "4:30 pm", "Zora Quill", "no, monday, quill can't do friday")
    caller.say("yes", "what are your opening hours, zora wants to know")
    stored = str(caller.rows()).lower()
    assert "opening hours" in stored and "zora" not in stored and "quill" not in stored


def test_a_bare_bye_in_place_of_a_value_is_asked_about_once(caller):
    assert caller.say(BOOK, "yes", "bye").expects == "date"
    assert (caller.say("bye").expects, caller.last.transfer) == (None, None)
