"""What callers say, and where it leads."""

import random

import pytest

import sayso
from sayso import FilledRequest

BOOK = "i want to book an appointment"
BOOKED = {"date": "2027-03-12", "time": "16:30", "name": "Sarah Connor"}


def test_a_whole_request_and_then_a_second(caller):
    turns = [caller.say(words) for words in ("", BOOK, "yes", "friday", "half past four")]
    assert [turn.expects for turn in turns] == ["request", "yes_no", "date", "time", "name"]
    assert {"tomorrow", "Friday", "March"} <= set(turns[2].hints) and "noon" in turns[3].hints
    turn = caller.say("Sarah Connor", "yes")
    assert turn.say == "You're booked for Friday, March 12th at 4:30 PM. Is there anything else?"
    assert "We're open" in caller.say("what are your opening hours", "#1").say
    assert caller.done == [("book_appointment", BOOKED), ("opening_hours", {})]
    end = caller.say("no thanks")
    assert (end.expects, end.transfer, end.say) == (None, None, "Thank you for calling. Goodbye.")
    assert (caller.say(BOOK).expects, caller.last.done) == (None, ())


@pytest.mark.parametrize(
    "turns",
    [
        (f"{BOOK} on friday at 4:30 pm", "yes"),
        (BOOK, "yes", "friday at 4:30 pm"),
        (BOOK, "yes, on friday", "4:30 pm"),
        (BOOK, "yes", "at 4:30 pm", "friday"),
        (BOOK, "yes", "monday", "sorry i meant friday", "4:30 pm"),
    ],
)
def test_values_come_early_or_together(caller, turns):
    assert caller.say(*turns).expects == "name"
    caller.say("Sarah Connor", "yes")
    assert caller.done == [("book_appointment", BOOKED)]


@pytest.mark.parametrize(
    ("turns", "change"),
    [
        (["no, make it five"], {"time": "17:00"}),
        (["no, monday"], {"date": "2027-03-15"}),
        (["not friday, tomorrow"], {"date": "2027-03-11"}),
        (["yes but at ten"], {"time": "10:00"}),
        (["yes at ten"], {"time": "10:00"}),
        (["no it's connell"], {"name": "Connell"}),
        (["yes at 10 am"], {"time": "10:00"}),
        (["no it's monday at nine"], {"date": "2027-03-15", "time": "09:00"}),
        (["no, my name is Sara O'Connor"], {"name": "Sara O'Connor"}),
        (["no", "eleven o'clock"], {"time": "11:00"}),
        (["#2", "the day", "monday"], {"date": "2027-03-15"}),
        (["no, the time is wrong", "noon"], {"time": "12:00"}),
        (["no, not friday", "monday"], {"date": "2027-03-15"}),
        (["no", "hm", "hm", "monday", "4:30 pm", "Sarah Connor"], {"date": "2027-03-15"}),
    ],
)
def test_a_correction_changes_just_that_and_is_read_back(caller, turns, change):
    turn = caller.reach_read_back().say(*turns)
    assert (turn.expects, caller.done) == ("yes_no", []) and turn.say.startswith("That's")
    caller.say("yes, that's the one")
    assert caller.done == [("book_appointment", BOOKED | change)]


@pytest.mark.parametrize(
    ("turns", "slots"),
    [
        (["no, five people"], {"time": "19:30", "guests": 5}),
        (["no, not four but five"], {"time": "19:30", "guests": 5}),
        (["no, half past eight"], {"time": "20:30", "guests": 4}),
        (["no, make it eight", "the time"], {"time": "20:00", "guests": 4}),
        (["no, make it eight", "people"], {"time": "19:30", "guests": 8}),
    ],
)
def test_a_correction_that_fits_two_slots_is_settled_or_asked_about(caller, turns, slots):
    turn = caller.say("reserve a meeting room", "yes", "7:30 pm", "#4#")
    assert turn.say == "I have 7:30 PM and guests 4. Is that right?"
    caller.say(*turns, "yes")
    assert caller.done == [("reserve_room", slots)]


def test_keys_give_digits_and_a_slot_with_no_concept_takes_the_words(caller):
    words = 'the {card} "<b>" bill'
    turn = caller.say("i want to pay my bill", "#1", "#0042#", words)
    assert "0 0 4 2" in turn.say
    assert caller.say("#1").say.startswith(f"Paid for {words}.")
    assert caller.done == [("pay", {"card": "0042", "note": words})]


@pytest.mark.parametrize("place", range(1, 6))
def test_what_any_caller_says_works_at_any_point(caller, bot, caller_of, place):
    opening = ("", BOOK, "yes", "friday", "4:30 pm", "Sarah Connor")[: place + 1]
    asked = caller.say(*opening)
    for words in "could you repeat that", "#*":
        assert caller.say(words).say == asked.say
    assert caller.say("hold on", "", "", "").expects == asked.expects
    assert caller.say("say that again").say == asked.say
    assert caller.say("start over").say == "What can I do for you?"
    assert caller.say(BOOK, "yes").expects == "date"
    for words in "let me talk to a human", "#0":
        turn = caller_of(bot).say(*opening, words)
        assert (turn.expects, turn.transfer, turn.done) == (None, "person", ())
        assert len(turn.collected[0].slots) == max(place - 2, 0)


def test_after_three_failures_a_person_gets_what_was_collected(caller):
    assert caller.say(BOOK, "yes", "friday", "", "purple").say.endswith("At what time?")
    turn = caller.say("")
    assert turn.transfer == "person" and turn.done == ()
    assert turn.collected == (FilledRequest("book_appointment", {"date": "2027-03-12"}),)


@pytest.mark.parametrize(("answer", "expects"), [("yes", "time"), ("no", "request")])
def test_after_a_change_of_subject_the_caller_may_go_back(caller, answer, expects):
    turn = caller.say(BOOK, "yes", "friday", "what are your opening hours", "yes")
    assert "We're open" in turn.say and "booking an appointment?" in turn.say
    assert caller.say(answer).expects == expects


def test_a_change_of_subject_that_was_none_loses_nothing(caller):
    assert caller.say(BOOK, "yes", "friday", "what are your opening hours", "no").expects == "time"


def test_an_emergency_comes_before_anything(caller):
    turn = caller.reach_read_back().say("yes but i have chest pain", "yes")
    assert (turn.transfer, caller.done) == ("+14155550102", [("emergency", {})])
    assert turn.collected == (FilledRequest("book_appointment", BOOKED),)


def test_a_transfer_waits_for_the_other_request_of_the_turn(caller):
    caller.say("i need to renew my prescription and what are your opening hours", "yes", "yes")
    assert [intent for intent, _ in caller.done] == ["opening_hours", "prescription"]
    assert caller.last.transfer == "+14155550101"


def test_a_goodbye_with_the_yes_ends_the_call(caller):
    turn = caller.reach_read_back().say("yes thanks, goodbye")
    assert turn.expects is None and caller.done == [("book_appointment", BOOKED)]


def test_read_backs_answers_and_corrections_are_kept_as_evidence(caller):
    caller.say(f"{BOOK} on friday", "yes", "4:30 pm", "Sarah Connor", "no, monday", "yes")
    first, time, name, correction = caller.rows()
    assert (time["state"], name["text"]) == ("request(time)", "█████ ██████")
    said = first["slot_feedback"]
    assert [each["answer"] for each in said] == ["given", "given", "no", "given", "yes"]
    refused, agreed = said[2]["slots"][0], correction["slot_feedback"][0]["slots"][0]
    assert (refused["value"], first["text"][refused["start"] :]) == ("2027-03-12", "friday")
    assert (agreed["value"], correction["text"][agreed["start"] :]) == ("2027-03-15", "monday")
    assert "start" not in said[4]["slots"][0] and "Sarah" not in str(caller.rows())
    assert first["feedback"][0]["answer"] == "yes" and "predicted" not in time


def test_whatever_is_said_a_booking_follows_only_a_yes_to_its_read_back(bot, caller_of):
    words = [BOOK, "yes", "yes", "no", "friday", "at ten", "Ann Lee", "", "#1", "#2", "#7", "wait"]
    words += ["no, monday", "where are you", "repeat", "{date}", "monday at two", "no, not ten"]
    booked, chance = 0, random.Random(0)
    for _ in range(12):
        caller, asked = caller_of(bot), ""
        turn = caller.say(BOOK, "yes", "friday at ten", "Ann Lee")
        while turn.expects:
            asked = asked if turn.say == "Take your time." else turn.say
            turn = caller.say(said := chance.choice(words))
            assert turn.say
            for request in turn.done:
                if request.slots:
                    assert said in ("yes", "#1") and request.slots["name"] in asked
                    booked += 1
    assert booked


@pytest.mark.parametrize(
    ("language", "turns", "read_back"),
    [
        (
            "fr",
            "je voudrais prendre rendez-vous|oui|vendredi|seize heures trente|Anne Morel"
            "|non, plutôt cinq heures|oui",
            "Donc le vendredi 12 mars à 17 heures, pour Anne Morel. C'est bien cela ?",
        ),
    ],
)
def test_the_example_in_other_languages(trained, caller_of, language, turns, read_back):
    *turns, yes = turns.split("|")
    with sayso.Bot(trained(language)) as bot:
        caller = caller_of(bot)
        assert caller.say(*turns).say == read_back
        assert caller.say(yes).done[0].slots["time"] == "17:00"
