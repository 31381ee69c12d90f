"""A language with a shipped example has every table, and serves a call from end to end."""

import shutil
from importlib.resources import files

import pytest

import sayso
from sayso.features.numerals import spell
from sayso.lang import DEFAULT_LANGUAGE
from sayso.masking import Masker

BOOKING = files("sayso") / "examples" / "booking"
NOW = "2027-03-10T14:20:00"


def topics(code):
    return {path.name for path in (files("sayso") / "lang" / code).iterdir() if path.is_file()}


@pytest.mark.parametrize("code", [folder.name for folder in BOOKING.iterdir()])
def test_it_has_every_topic(code):
    assert topics(DEFAULT_LANGUAGE) - topics(code) <= {"encoder.py"}  # the multilingual one serves


@pytest.fixture(scope="module")
def clinic(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clinica") / "bot"
    with sayso.Bot.create(folder, BOOKING / "es" / "train.jsonl", encoder="none") as bot:
        shutil.copy(BOOKING / "es" / "intents.yml", folder)
        bot.retrain()
        yield bot


def test_a_spanish_call(clinic):
    def say(text):
        return clinic.converse("call", text, time=NOW)

    turn = say("quisiera pedir una cita")
    if turn.expects == "yes_no":
        turn = say("sí, eso es")
    assert turn.say.endswith("¿Qué día le viene bien?")
    assert say("un momento por favor").say == "Tómese su tiempo."
    assert say("pasado mañana").expects == "time"
    assert say("a las cuatro y media").expects == "name"
    assert "viernes 12 de marzo a las 16:30" in say("me llamo Lucía Vega").say
    slots = {"date": "2027-03-12", "time": "16:30", "name": "Lucía Vega"}
    assert [(done.intent, done.slots) for done in say("claro que sí").done] == [
        ("book_appointment", slots)
    ]
    assert say("nada más, gracias").expects is None


def test_a_spanish_morning_is_not_tomorrow(clinic):
    parse = clinic.parse("quiero cita el viernes por la mañana", time=NOW)
    assert [slot.value for slot in parse.slots if slot.name == "date"] == ["2027-03-12"]


def test_a_spanish_emergency_comes_first(clinic):
    assert clinic.parse("quiero cancelar mi cita porque me duele el pecho").intent == "emergency"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("mi clave es 482", "mi clave es ###"),
        ("nací el 3 de mayo de 1985", "nací el " + "#" * 17),
        ("es ana punto ruiz arroba correo punto es", "es ███ punto ████ arroba ██████ punto ██"),
        ("una cita el 12 de mayo a las diez y media", "una cita el 12 de mayo a las diez y media"),
        ("quiero pagar 1250 euros", "quiero pagar 1250 euros"),
    ],
)
def test_spanish_secrets_are_masked(text, masked):
    assert Masker("es").text(text) == masked


def test_spanish_digits_are_read_as_words():
    said = "a las nueve y quince por mil quinientos euros el tercero"
    assert spell("a las 9:15 por 1.500 € el 3º", "es").text == said
