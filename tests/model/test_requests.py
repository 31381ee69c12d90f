"""Refusals, corrections and several requests, from three plain examples per intent."""

import random

import pytest

import sayso
from sayso.model import parse_to_row

ENGLISH = {
    "cancel": ["I want to cancel my appointment", "cancel my booking please", "I need to cancel"],
    "move": [
        "I'd like to move my appointment",
        "reschedule my visit",
        "change the time of my slot",
    ],
    "book": ["book an appointment", "I need to see a doctor", "can I make an appointment"],
    "pay": ["pay my bill", "I want to make a payment", "I'd like to settle my invoice"],
    "hours": ["when are you open", "what are your opening hours", "what time do you close"],
    "lost": ["I lost my card", "my card was stolen", "I have lost my insurance card"],
    "refund": ["where is my refund", "still waiting for my refund", "I didn't get my money back"],
    "portal": ["the website is broken", "the app crashes", "I have a problem with the portal"],
    "callback": ["call me back", "can someone phone me", "please ring me later"],
    "mute": ["I don't want any reminders", "stop the text messages", "no more reminders"],
}
FRENCH = {
    "cancel": ["je veux annuler mon rendez-vous", "annulez ma réservation", "je dois annuler"],
    "move": ["je voudrais déplacer mon rendez-vous", "reporter ma visite", "changer l'heure"],
    "pay": ["payer ma facture", "je veux faire un paiement", "régler ce que je dois"],
    "lost": ["j'ai perdu ma carte", "on m'a volé ma carte", "ma carte est perdue"],
    "callback": ["rappelez-moi", "pouvez-vous me rappeler", "je voudrais être rappelé"],
    "hours": ["quels sont vos horaires", "vous ouvrez à quelle heure", "quand fermez-vous"],
}


def rows_of(examples):
    return [{"text": text, "intent": name} for name, texts in examples.items() for text in texts]


@pytest.fixture(scope="module")
def models():
    values = {"date": {"type": "date"}, "amount": {"type": "amount"}}
    return {
        "en": sayso.train(rows_of(ENGLISH), language="en", values=values),
        "fr": sayso.train(rows_of(FRENCH), language="fr"),
    }


def asked(parse):
    return " ".join(filter(None, [parse.intent, *(request.intent for request in parse.also)]))


@pytest.mark.parametrize(
    ("language", "text", "requests", "declined"),
    [
        ("en", "please do not cancel my appointment", "", "cancel"),
        ("en", "under no circumstances cancel my appointment", "", "cancel"),
        ("en", "I'm not calling to pay", "", "pay"),
        ("en", "a call back is not necessary", "", "callback"),
        ("en", "I have not lost my card", "", "lost"),
        ("en", "my card wasn't stolen", "", "lost"),
        ("en", "I don't want to cancel and I don't want to reschedule", "", "cancel move"),
        ("en", "I don't want to cancel my appointment I want to move it", "move", "cancel"),
        ("en", "I want to move my appointment not cancel it", "move", "cancel"),
        ("en", "I haven't lost my card, I want to pay my bill", "pay", "lost"),
        ("en", "forget the refund just cancel my booking", "cancel", "refund"),
        ("en", "I want to cancel no wait reschedule my appointment", "move", "cancel"),
        ("en", "pay my bill oh no sorry I want to book an appointment", "book", "pay"),
        ("en", "cancel my appointment actually never mind", "", "cancel"),
        ("en", "book an appointment on Monday no wait Tuesday", "book", ""),
        ("en", "I want to pay my bill and book an appointment", "pay book", ""),
        ("en", "pay my bill book an appointment", "pay book", ""),
        ("en", "when are you open and can I pay and also call me back", "hours pay callback", ""),
        ("en", "hello I want to pay my bill thanks", "pay", ""),
        ("en", "sorry to bother you but when are you open", "hours", ""),
        ("en", "the website doesn't work", "portal", ""),
        ("en", "I didn't get my refund", "refund", ""),
        ("en", "I can't find my card", "lost", ""),
        ("en", "I really don't want these reminders", "mute", ""),
        ("fr", "ne me rappelez pas", "", "callback"),
        ("fr", "j'ai pas perdu ma carte", "", "lost"),
        ("fr", "je veux pas annuler je veux le déplacer", "move", "cancel"),
        ("fr", "je veux annuler enfin non déplacer mon rendez-vous", "move", "cancel"),
        ("fr", "payer ma facture et connaître vos horaires", "pay hours", ""),
    ],
)
def test_what_is_asked_and_what_is_ruled_out(models, language, text, requests, declined):
    parse = models[language].parse(text)
    assert (asked(parse), " ".join(parse.declined)) == (requests, declined)


@pytest.mark.parametrize(
    "text",
    [
        "pay my bill and order me a pizza",
        "I can't make my appointment",
        "cancel my appointment, please don't",
        "I don't need my appointment anymore",
        "pay my bill and also call me back and also " * 4 + "when are you open",
    ],
)
def test_a_turn_of_which_something_may_be_missed_is_not_accepted(models, text):
    assert models["en"].parse(text).decision != "accept"


def test_not_wanting_a_thing_offers_to_cancel_it(models):
    assert models["en"].parse("I don't need my appointment anymore").intent == "cancel"


def values(slots):
    return {slot.name: slot.value for slot in slots if not slot.negated}


def test_each_request_has_its_own_words_and_slots(models):
    text = "pay my bill of 20 dollars and also book an appointment tomorrow"
    parse = models["en"].parse(text, time="2027-03-10T14:00")
    (second,) = parse.also
    assert text[parse.start : parse.end] == "pay my bill of 20 dollars"
    assert text[second.start : second.end] == "book an appointment tomorrow"
    assert list(values(parse.slots)) == ["amount"]
    assert values(second.slots) == {"date": "2027-03-11"}
    assert text[second.slots[0].start : second.slots[0].end] == "tomorrow"
    assert parse_to_row(parse)["also"][0]["intent"] == "book"


@pytest.mark.parametrize(
    ("ending", "date"), [("reschedule it", "2027-03-11"), ("move my visit on Friday", "2027-03-12")]
)
def test_a_correction_keeps_the_values_that_still_hold(models, ending, date):
    text = f"cancel my appointment tomorrow no wait {ending}"
    parse = models["en"].parse(text, time="2027-03-10T14:00")
    assert (parse.intent, values(parse.slots)) == ("move", {"date": date})


def test_a_labelled_sentence_is_read_as_its_label():
    text = "I lost my card and also I want to pay my bill"
    model = sayso.train([*rows_of(ENGLISH), {"text": text, "intent": "lost"}], encoder="none")
    assert asked(model.parse(text)) == "lost"


def test_any_run_of_phrases_gives_a_consistent_parse(models):
    rng = random.Random(0)
    phrases = [text for texts in ENGLISH.values() for text in texts]
    glue = ["and", "no wait", "I don't want to", "not", ",", ".", "never mind", "um", "5:30", "é"]
    texts = [" ".join(rng.choices(phrases + glue * 3, k=rng.randint(1, 6))) for _ in range(120)]
    together = models["en"].parse_many(texts)
    for text, parse in zip(texts, together, strict=True):
        assert parse == models["en"].parse(text)
        assert set(parse.declined).isdisjoint(asked(parse).split())
        spans = [(parse.start or 0, parse.end or 0), *((r.start, r.end) for r in parse.also)]
        edges = [edge for span in sorted(spans) for edge in span]
        assert edges == sorted(edges) and edges[-1] <= len(text)
        assert parse.decision != "accept" or all(r.decision == "accept" for r in parse.also)
    assert together[100:].extras == models["en"].parse_many(texts[100:]).extras
