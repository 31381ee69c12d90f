import json

import pytest

from sayso.corpus import Concept
from sayso.errors import DataError
from sayso.rules import Rules, read_rules
from sayso.utterance import Hypothesis, Slot, Utterance
from sayso.values import Dictionary

GRAMMAR = """
    list city = Paris | Le Mans | New York: NYC, big apple
    phrase owner = my | the | our
    concept pay = pay [{owner}] bill | settle up   # a comment
    concept cancel = cancel* | turn ... off
    concept voicemail = voicemail | voice mail
    concept north = north
    concept cuisine = north american
    concept seats = {number} (seats | tickets)
        a couple of seats -> 2
    concept cafe = café
    concept refusal = don't want
    ignore north pole
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("nothing that is known", []),
        ("well I'd PAY, uh, our bill!", ["pay"]),
        ("pay bill and settle up", ["pay", "pay"]),
        ("pay his bill", []),
        ("cancellation", ["cancel"]),
        ("cance", []),
        ("turn off", ["cancel"]),
        ("turn my voice mail off", ["cancel", "voicemail"]),
        ("turn w x y z off", []),
        ("north american in the north", ["cuisine", "north"]),
        ("the north pole", []),
        ("the big apple or le-mans", ["city=New York", "city=Le Mans"]),
        ("twenty two seats", ["seats=22"]),
        ("twenty two", []),
        ("a couple of seats", ["seats=2"]),
        ("CAFE", ["cafe"]),
        ("i dont want", ["refusal"]),
        ("not paris", ["denied city=Paris"]),
    ],
)
def test_concept_grammar(build, text, expected):
    assert [str(found) for found in build(GRAMMAR).read(text).concepts] == expected


def test_offsets_point_into_the_original_text(build):
    text = "Um… Pay the bill, NYC"
    found = build(GRAMMAR).read(text).concepts
    assert [text[one.start : one.end] for one in found] == ["Pay the bill", "NYC"]


def test_a_concept_keeps_the_values_inside_it(build):
    rules = build("list city = Paris\nconcept leaving = from {city}\nslot city")
    reading = rules.read("from paris")
    assert [str(found) for found in reading.concepts] == ["leaving=Paris", "city=Paris"]
    assert reading.slots == (Slot("city", "Paris", 5, 10),)


MEANINGS = """
    concept cancel = cancel
    concept order = order
    concept line = line
    concept agent = agent
    concept yes = yes
    concept joke = joke
    concept phone = phone
    concept addr = address
    list service = internet: wifi | tv

    if joke -> reject
    if denied cancel -> keep
    if order then cancel -> "order, then cancel"
    if cancel and order and line -> Manage(Cancel, Ambiguous(order, line))
    if cancel and (order or line) and not yes -> Manage(Cancel, [order], [line])
    if service = TV -> tv_fault
    if service -> Fix({service})
    if yes and state confirm_* -> confirmed
    if phone or addr -> [affirm if yes] + request([addr], [phone])
    if yes or order -> [order]
    certain if agent -> operator
    if state ask_detail prefer request*
"""


@pytest.mark.parametrize(
    ("text", "state", "intent", "line"),
    [
        ("hello", None, None, None),
        ("cancel my order as a joke", None, None, 11),
        ("i don't want to cancel my order", None, "keep", 12),
        ("don't cancel my order", None, "keep", 12),
        ("please do not cancel the order", None, "keep", 12),
        ("never cancel my line", None, "keep", 12),
        ("i can't cancel the line", None, "Manage(Cancel,line)", 15),
        ("my order cancel it", None, "order, then cancel", 13),
        ("cancel the line order", None, "Manage(Cancel,Ambiguous(order,line))", 14),
        ("cancel the line", None, "Manage(Cancel,line)", 15),
        ("yes cancel the line", None, None, None),
        ("tv", None, "tv_fault", 16),
        ("wifi", None, "Fix(internet)", 17),
        ("yes", "Confirm_Payment", "confirmed", 18),
        ("yes", "welcome", None, None),
        ("yes phone and address", None, "affirm+request(addr,phone)", 19),
        ("order", None, "order", 20),
        ("joke agent", None, "operator", 21),
        ("wifi phone", None, "Fix(internet)", 17),
        ("wifi phone", "ask_detail", "request(phone)", 19),
        ("wifi", "ask_detail", "Fix(internet)", 17),
        ("agent phone", "ask_detail", "operator", 21),
    ],
)
def test_interpretation_and_context(build, text, state, intent, line):
    reading = build(MEANINGS).read(text, state)
    assert (reading.intent, reading.rule and reading.rule.line) == (intent, line)


def test_intents_leave_out_what_no_utterance_can_give(build):
    intents = build(MEANINGS).intents
    assert [intent for intent in intents if "request" in intent] == [
        *("affirm+request(addr)", "affirm+request(addr,phone)", "affirm+request(phone)"),
        *("request(addr)", "request(addr,phone)", "request(phone)"),
    ]
    assert "Fix(internet)" in intents
    assert build("if number -> dial({number})\nif date -> day").intents == ("day",)


def test_explanation_names_file_and_line(build):
    assert build(MEANINGS).read("wifi phone", "ask_detail").explain() == [
        'concepts: service=internet "wifi", phone "phone"',
        "rule: rules.txt:19: if phone or addr -> [affirm if yes] + request([addr], [phone])",
        "preferred by: rules.txt:22",
    ]


FRAMES = """
    list city = Paris | Lyon | Lille
    concept ticket = ticket
    concept weather = weather
    frame journey if ticket or not weather
        slot from = city after (from | of)
        slot to = city after (to | in the direction of) not after (close to)
        slot seats = number before (seats | tickets)
        slot leaves = number somewhere after (leave | leaving)
        slot arrives = number somewhere after arrive
        slot from = city if state ask_from
    frame forecast if weather
        slot place = city
"""


@pytest.mark.parametrize(
    ("text", "state", "expected"),
    [
        ("to lyon out of paris", None, "to=Lyon from=Paris"),
        ("weather from paris", None, "place=Paris"),
        ("in the direction of paris", None, "to=Paris"),
        ("close to paris", None, ""),
        ("from sunny paris", None, ""),
        ("paris", "ask_from", "from=Paris"),
        ("to paris", "ask_from", "to=Paris"),
        ("leave at five and arrive by eight", None, "leaves=5 arrives=8"),
        ("leave with two seats", None, "seats=2"),
        ("not to paris, lyon", None, "-to=Paris to=Lyon"),
        ("to lyon not paris", "ask_from", "to=Lyon -to=Paris"),
        ("two no three seats", None, "-seats=2 seats=3"),
        ("from paris to lyon no from lille", None, "-from=Paris to=Lyon from=Lille"),
    ],
)
def test_case_frames(build, text, state, expected):
    slots = build(FRAMES).read(text, state).slots
    assert " ".join(f"{'-' * s.negated}{s.name}={s.value}" for s in slots) == expected


def test_a_keyword_concept_does_not_hide_a_correction(build):
    rules = build("list day = monday | tuesday\nconcept no = no\nslot day\nif affirmed no -> no")
    assert [slot.negated for slot in rules.read("monday no tuesday").slots] == [True, False]


def test_lists_tell_the_dictionary_their_slots(build):
    values = {"Paris": (), "Lyon": (), "Lille": ()}
    expected = Concept("city", values, slots=("from", "place", "to"))
    assert build(FRAMES).source.concepts == (expected,)


def test_only_the_dictionary_concepts_in_use_are_found(build):
    concepts = [Concept("city", {"Paris": ()}), Concept("song", {"Paris by night": ()})]
    reading = build("if city -> go({city})", concepts).read("paris by night")
    assert (reading.intent, len(reading.concepts)) == ("go(Paris)", 1)


def test_later_hypotheses_are_a_fallback_and_never_certain(build):
    rules = build(MEANINGS + "    slot service")
    nbest = (Hypothesis("a gent"), Hypothesis("uh"), Hypothesis("tv agent"))
    reading = rules.read_row(Utterance("a gent", nbest=nbest))
    assert (reading.intent, reading.rule.certain) == ("operator", False)
    assert reading.slots == (Slot("service", "tv"),)
    assert rules.read_row(Utterance("joke", nbest=nbest)).intent is None


def test_a_subset_keeps_its_indices_and_survives_saving(build):
    rules = build(MEANINGS)
    assert "tv_fault" in rules.intents
    kept = rules.keeping([6, 10])
    state = json.loads(json.dumps(kept.state()))
    for subset in (kept, Rules.restore(state, Dictionary(rules.source.concepts, "en"))):
        reading = subset.read("tv")
        assert (reading.intent, reading.rule.index) == ("Fix(tv)", 6)
        assert subset.intents == ("Fix(internet)", "Fix(tv)", "operator")
    assert rules.read("tv").intent == "tv_fault"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_folder_is_read_in_name_order_as_editors_save_it(tmp_path, encoding):
    second = "If payer -> second\r\n"
    first = "language fr-FR\r\nConcept payer = régler … facture\r\n\tpayer\r\nif payer –> x\r\n"
    (tmp_path / "2.txt").write_bytes(second.encode(encoding))
    (tmp_path / "1.rules").write_bytes(first.replace("x", "“à payer”").encode(encoding))
    (tmp_path / "README.md").write_text("Not rules.")
    source = read_rules(tmp_path)
    rules = Rules(source, Dictionary([], source.language))
    assert rules.read("regler ma facture").intent == "à payer"
    assert source.language == "fr-FR"
    assert str(tmp_path) not in json.dumps(rules.state())


def test_a_statement_indented_by_mistake_is_still_a_statement(build):
    rules = build("concept pay = pay\n  if possible\n  concept bill = bill\n  if pay and bill -> x")
    assert rules.read("the bill if possible").intent == "x"


def test_missing_and_empty_rules_are_refused(tmp_path):
    with pytest.raises(DataError, match="no rule files"):
        read_rules(tmp_path)
    with pytest.raises(DataError, match="no such file"):
        read_rules(tmp_path / "absent.txt")
    (tmp_path / "empty.txt").write_text("# nothing yet\n")
    with pytest.raises(DataError, match="no rules here"):
        read_rules(tmp_path)
