import re
import uuid

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from num2words import num2words

from sayso.bot.store.turns import new_id
from sayso.masking import Masker, is_personal
from sayso.utterance import Hypothesis, Slot, Utterance

quickly = settings(max_examples=200, derandomize=True, deadline=None)


def mask_text(text, language):
    return Masker(language).text(text)


def mask_row(row, language):
    return Masker(language).row(row)


def mask_slots(slots, masked, language):
    return Masker(language).values(slots, masked)


def split(marked):
    """The text, and what must be left of it: no letter or digit within brackets."""
    left = re.sub(r"\[(.*?)\]", lambda found: "#" * len(found[1]), marked)
    return re.sub(r"[\[\]]", "", marked), left


def assert_masked(masked, marked):
    text, left = split(marked)
    assert len(masked) == len(text)
    kept = zip(masked, left, strict=True)
    assert "".join("#" if due == "#" and not got.isalnum() else got for got, due in kept) == left


ENGLISH = [
    "my card is [4111-1111 1111.1111] thanks",
    "[4111111111111111]",
    "call +[1 (415) 555-1234] at 10:30",
    "send 50 to [555 1234]",
    "social [123-45-6789]",
    "it is [123,456,789]",
    "[123456789] pound",
    "[415 555 1234] am i right",
    "[4111 1111 1111 1111 12/25 123]",
    "[4111 1111 1111 1111] dollars",
    "[01.02.2003.45]",
    "GB[82 WEST 1234 5698 7654 32]",
    "FR[14 2004 1010 0505 0001 3M02 606] please",
    "[٤١١١ ١١١١ ١١١١ ١١١١]",
    "[４１１１１１１１１１１１]",
    "[४१११-११११]",
    "[一三八〇〇一三八〇〇〇]",
    "[4111\u200b1111\u00ad1111\u202f1111]",
    "straße[12345678]x",
    "it's [four one one one one one one one] okay",
    "[Four-One-Five, five five five; one two one two].",
    "[oh seven double five triple oh nine] please",
    "[forty one eleven eleven eleven]",
    "[four one five uh five five five and then one two dash three four]",
    "[4111 and 1111 then eleven eleven]",
    "[one eight hundred five five five twelve hundred]",
    "[four one one won one one one one]",
    "[four one five to five five for one two]",
    "[four one five hold on please five five five one two]",
    "[quatre un un un cinq cinq cinq un]",
    "it's [four one one one, sorry no I mean, one one one one]",
    "my pin is [1234]",
    "my 4 digit P.I.N. was [1984] and it should be [five six seven eight]",
    "the CVV is [one two three]",
    "[4321] is my security code",
    "account number [123456]",
    "my pin was blocked after 3 tries and 200 dollars",
    "the card ending in [1234]",
    "on 12/03/2024 at 10:30",
    "12/03/2024 10:30:15",
    "2024-03-12T10:30:00+01:00",
    "March 21, 2024 10:30 am",
    "the twelfth of march twenty twenty four ten thirty",
    "july twenty one twenty nineteen",
    "12 03 2024",
    "9:30-17:30",
    "the war of 1914–1918",
    "in 2019 and 2020",
    "flight [1291] at 1030 am",
    "flights between 1000 and 1200",
    "from 10 30 to 11 45 on the 12",
    "$1,234,567.89",
    "1234567 dollars",
    "12,345.67",
    "two million five hundred thousand",
    "1,000,000",
    "a table for 4 at 7 30 on the 12",
    "oh oh oh oh oh oh oh no",
    "",
    "my card is [4111 and then it is 2222 and then it is 3333 and then it is 4444]",
    "my card is [4111 hold on a second 2222 hold on a second 3333 hold on a second 4444]",
    "it's [forty one hold on a second eleven one moment twenty two]",
    "[415] where did I put that card oh here we are [555 1234]",
    "my pincode is [4821]",
    "my account is [482193]",
    "the code you texted me is [771204]",
    "the code you texted me is [seven seven one two oh four]",
    "my phone number is [2120000]",
    "call me on [2120000]",
    "Meine Geheimzahl ist [4821]",
    "Meine Geheimzahl ist [1984]",
    "Meine Geheimzahl ist [2000]",
    "it is [forty eight twenty one]",
    "it is [four thousand eight hundred and twenty one]",
    "my pin is [nineteen eighty four]",
    "my pin is [twelve hundred]",
    "my pin, it's [$12.34]",
    "[10:30] is my pin",
    "I changed my pin from [1984 to 1230]",
    "the code is [10:30]",
    "pay [4111 1111 1111 1111]",
    "transfer 1500 to account [48219307]",
    "I have been with you since 1984",
    "the tax return for twenty twenty three",
    "tomorrow at ten thirty",
    "ten forty five tomorrow",
    "the 12 and 13 of May",
    "may twenty first twenty twenty two",
    "[may twenty first nineteen ninety two]",
    "twelve dollars and fifty cents",
    "fifteen hundred",
    "my card ends in [2019]",
    "my account is [482,193]",
    "my account is $482,193 short",
    "it's for [1234]",
    "AB[12CD34]",
    "it's [john] at [acme] dot [solutions]",
    "move my 401k in 15-18 days",
    "1,250",
    "write to [john.smith84@gmail.com] please",
    "[o'neil+bills@mail.example.co.uk]",
    "it's [john] dot [smith] at [gmail] dot [com] thanks",
    "my email is [mary ann] underscore [lee eighty four] at [my company] dot [co] dot [uk]",
    "it is [j s m i t h] at [acme] dot [c o m] thanks",
    "send it to [jsmith] at [hotmail]",
    "it is [john.smith] at [acme.org]",
    "it is [john] @ [acme.org]",
    "meet me at the point at 3 point 5 miles",
    "I was born on the [third of May 1984]",
    "born [May 3rd, 1984] and I want March 12 at 10:30",
    "my date of birth is [03/05/1984]",
    "D.O.B. [1984-05-03]",
    "[03/05/1984]",
    "yes it's [2004-05-03]",
    "it is the [third of May 1984]",
    "[july twenty one nineteen ninety nine]",
    "in May 1984",
    "March 12 at 19:45",
    "March 12 19:45",
    "my birthday is the [twenty first of june]",
    "[May third nineteen eighty four] is my date of birth",
    "I was born in [eighty four]",
    "my son's birthday is [3 May 2014]",
    "remind me of Ann's birthday on May 3rd",
    "I was born in Leeds",
]
FRENCH = [
    "c'est le [zéro six douze trente-quatre quatre-vingt-dix-sept soixante et onze] merci",
    "[zero six euh douze puis 34 tiret cinquante-six septante-huit]",
    "[ze\u0301ro six deux fois ze\u0301ro douze treize]",
    "[06.12.34.56.78]",
    "[1 85 05 78 006 084 36]",
    "[four one five five five five one two]",
    "mon code secret est [douze trente-quatre]",
    "mon code c'est [1234]",
    "mon code postal est [75011]",
    "le cryptogramme c'est [123]",
    "le 12 décembre 2024 14h30",
    "le douze août deux mille vingt-quatre quatorze heures trente",
    "le douze zéro trois deux mille vingt-quatre",
    "1 234 567,89 €",
    "un million deux cent trente-quatre mille euros",
    "entre 1500 et 2000",
    "un billet pour une personne",
    "mon compte c'est le [482193]",
    "c'est [quarante-huit vingt et un]",
    "c'est [4111 attendez une seconde 2222]",
    "mon code secret c'est [12h30]",
    "client depuis mille neuf cent quatre-vingt-quatre",
    "un virement de 1500",
    "c'est [jean] point [dupont] arobase [orange] point [fr] merci",
    "[élodie.martin@free.fr]",
    "je suis née le [trois mai mille neuf cent quatre-vingt-quatre]",
    "Paul, né le [1er août 1984]",
    "date de naissance [03 05 84]",
    "je ne le veux pas le 3 mai",
]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        *(("en", marked) for marked in ENGLISH),
        *(("fr-CA", marked) for marked in FRENCH),
        ("es", "es el [seis uno dos tres cuatro cinco seis siete] gracias"),
        ("pl", "numer [601 234 567]"),
    ],
)
def test_what_is_masked_and_what_survives(language, marked):
    masked = mask_text(split(marked)[0], language)
    assert_masked(masked, marked)
    assert mask_text(masked, language) == masked


def test_written_groups_keep_their_shape_and_spoken_ones_do_not():
    assert mask_text("415-555 1234", "en") == "###-### ####"
    assert set(mask_text("four one five five five five one", "en")) == {"#"}


BETWEEN = {
    "en": [" ", ", ", " - ", ". ", " uh ", " and ", " then ", " dash ", " and then um "],
    "fr": [" ", ", ", " - ", ". ", " euh ", " puis ", " tiret ", " et ensuite "],
}


@st.composite
def dictated(draw, language):
    """A card number in groups, each of them written, said whole, or said digit by digit."""
    parts = []
    for group in draw(st.lists(st.text("0123456789", min_size=2, max_size=4), min_size=6)):
        zeros = len(group) - len(group.lstrip("0"))
        whole = [*group[:zeros], *filter(None, [group[zeros:]])]
        numbers = draw(st.sampled_from([None, whole, list(group)]))
        said = numbers and " ".join(num2words(int(number), lang=language) for number in numbers)
        parts += [said or group, draw(st.sampled_from(BETWEEN[language]))]
    return "".join(parts[:-1])


@pytest.mark.parametrize("language", ["en", "fr"])
@quickly
@given(data=st.data())
def test_no_part_of_a_dictated_number_is_left(language, data):
    marked = f"voilà: [{data.draw(dictated(language))}] merci"
    assert_masked(mask_text(split(marked)[0], language), marked)


@pytest.mark.parametrize(("language", "unit"), [("en", "dollars"), ("fr", "euros")])
@quickly
@given(amount=st.integers(0, 999_999_999))
def test_amounts_survive(language, unit, amount):
    for said in str(amount), num2words(amount, lang=language).replace(",", ""):
        assert mask_text(f"{said} {unit}", language) == f"{said} {unit}"


@quickly
@given(st.datetimes().map(lambda day: day.replace(year=2012 + day.year % 13 * 4)))
def test_dates_survive(moment):
    for shape in "%d/%m/%Y %H:%M", "%m-%d-%Y", "%Y-%m-%dT%H:%M:%S", "%B %d, %Y %I:%M %p":
        assert mask_text(f"{moment:{shape}}", "en") == f"{moment:{shape}}"


@quickly
@given(st.lists(st.text(max_size=6) | st.sampled_from(["one ", "12", "pin ", "٣", "ß", "½"])))
def test_any_text_keeps_its_length_and_gains_only_masks(parts):
    text = "".join(parts)
    masked = mask_text(text, "en")
    assert all(new in (old, "#", "█") for old, new in zip(text, masked, strict=True))
    assert not re.search(r"\d{11}", masked)


@pytest.mark.parametrize(
    "piece", ["1 ", "one ", "1 a ", "pin 123 x y z ", "1,", "ß1", "a at b dot ", "born 1 may x "]
)
def test_the_work_grows_as_the_text_does(piece, steps):
    def work(size):
        return steps(lambda: mask_text(piece * (size // len(piece)), "en"))

    mask_text(piece * 100, "en")
    assert work(5000) < 12 * work(500)


def test_one_hypothesis_gives_the_others_away():
    marked = [
        "2 tickets on [four one] won card please thank you [five five]",
        "2 tickets on [four one one two three five five]",
        "2 tickets on [forty one want to tree fifty five]",
        "two tickets on 12/03/2024",
    ]
    texts = [split(text)[0] for text in marked]
    assert mask_text(texts[0], "en") == texts[0]
    nbest = tuple(Hypothesis(text, 0.25) for text in texts)
    row = mask_row(Utterance(texts[0], nbest=nbest, transcript=texts[2]), "en")
    masked = [row.text, row.transcript, *(entry.text for entry in row.nbest)]
    for got, due in zip(masked, [marked[0], marked[2], *marked], strict=True):
        assert_masked(got, due)
    assert {entry.score for entry in row.nbest} == {0.25}


@pytest.mark.parametrize(
    ("state", "marked"),
    [
        *(
            (state, "[1984]")
            for state in ("ask_pin", "request(cardNumber)", "ask_geheimzahl", None)
        ),
        ("ask_pincode", "[9317]"),
        ("ask_pincode", "[10:30]"),
        ("ask_pin", "[four eight]"),
        ("ask_one_time_code", "[1030]"),
        ("ask_year", "1984"),
        ("ask_year", "[4821]"),
        ("ask_time", "ten thirty"),
        ("demande_montant", "1250"),
        ("ask_date", "03/05/1984"),
        ("ask_dob", "[03/05/1984]"),
        ("askDateOfBirth", "it's the [third of May]"),
        ("date_naissance", "le [3 mai 84]"),
    ],
)
def test_the_state_says_what_a_number_is(state, marked):
    row = mask_row(Utterance(split(marked)[0], state=state), "en")
    assert_masked(row.text, marked)
    assert row.state == state


def test_the_state_is_masked():
    row = Utterance("yes", state="confirm(phone=4155551234)")
    assert mask_row(row, "en").state == "confirm(phone=##########)"


@pytest.mark.parametrize(
    "value",
    [
        *(3, 2.5, True, None, "Lyon", "2024-03-12", "2024-03-12T17:00:00", "P30D", 1_000_000),
        {"amount": 1234567.5, "currency": "USD"},
        {"from": "09:30", "seats": [1, 2]},
    ],
)
def test_ordinary_values_keep_their_type(value):
    (slot,) = mask_slots([Slot("any", value, 0, 4)], "some ####-####", "en")
    assert repr(slot.value) == repr(value)


@pytest.mark.parametrize(
    ("slot", "value"),
    [
        (Slot("count", 11, 10, 12), "##"),
        (Slot("day", {"year": 2011}, 5, 14), "####-####"),
        (Slot("piece", 4111), "####"),
        (Slot("pin", 1234, 0, 4), "####"),
        (Slot("order", 12, 15, 18), 12),
        (Slot("phone", 4155551234, 0, 4), "##########"),
        (Slot("phone", 4155551234.0, 0, 4), "##########.#"),
        (Slot("who", {"tel": ["415", 555, 1234]}, 0, 4), {"tel": "### ### ####"}),
        (Slot("who", {"4155551234": {"n": 1}}, 0, 4), {"##########": {"n": 1}}),
    ],
)
def test_slot_values_are_masked(slot, value):
    assert mask_slots([slot], "some ####-#### #12", "en")[0].value == value


def test_keys_that_pass_through_a_slot_are_masked():
    slot = Slot("who", "mum", 0, 3, extra={"raw": "4155551234"})
    assert mask_slots([slot], "mum", "en")[0].extra == {"raw": "##########"}


@pytest.mark.parametrize(
    "name",
    [
        *("+14155551234", "06 12 34 56 78", "sip:0612345678@host", "whatsapp:+33612345678"),
        *("call_0612345678", "(415) 555-1234", "t4155551234", "٠٦١٢٣٤٥٦٧٨"),
        f"{uuid.UUID(int=1)}/4155551234",
    ],
)
def test_ids_that_may_be_a_number(name):
    assert is_personal(name)


@quickly
@given(st.uuids(), st.text("0123456789", min_size=31, max_size=31))
def test_random_ids_are_left_alone(random, digits):
    names = [str(random), str(random).upper(), f"{random}:12", f"CA{random.hex}", f"CA0{digits}"]
    names += [new_id(), f"t{digits}", f"d{digits}", f"a{digits}"]
    assert not any(map(is_personal, [*names, "masked-abcghijklmnop", "call-42", "123456"]))


@pytest.mark.parametrize(
    "text", ["my pin is 10:30", "account number 12300000", "my card number is 123456789 pounds"]
)
def test_a_named_secret_is_masked_whatever_it_looks_like(text):
    assert not any(map(str.isdigit, mask_text(text, "en")))
