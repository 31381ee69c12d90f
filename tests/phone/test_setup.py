import re
import sys
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import pytest

from sayso import Bot
from sayso.bot.conversation.settings import ROUTING_PROMPTS
from sayso.bot.store.renames import Renames
from sayso.errors import DataError, OptionError
from sayso.service.app import create_app
from sayso.service.phone.call import CallState, Move
from sayso.service.phone.caller_id import Parties
from sayso.service.phone.twiml import TwimlWriter

URL, PERSON = 'url = "https://bot.example.com"\n', 'person = "+14155550100"\n'


@pytest.fixture
def bot_with(tmp_path):
    def make(phone=URL + PERSON, language="en"):
        (tmp_path / "settings.toml").write_text(
            f'language = "{language}"\n[phone]\n{phone}', "utf-8"
        )
        return Bot(tmp_path)

    return make


@pytest.mark.parametrize(
    "url", ["https://a.example", "https://a.example/", "https://a.example/phone/"]
)
def test_the_url_may_name_the_service_or_the_webhook(bot_with, url):
    assert bot_with(f'url = "{url}"\n{PERSON}').settings.phone.url == "https://a.example/phone"


@pytest.mark.parametrize("number", ["+44 (0)20 7946 0000", "+44.20.7946-0000", "+442079460000"])
def test_numbers_may_be_written_as_people_do(bot_with, number):
    assert bot_with(f'{URL}person = "{number}"').settings.phone.person == "+442079460000"


@pytest.mark.parametrize(
    ("phone", "cause"),
    [
        (URL, "`phone.person`"),
        (f'url = "bot.example.com"\n{PERSON}', "`phone.url`: give the address"),
        (f'url = "https://me:word@bot.example.com"\n{PERSON}', "no password"),
        (f"{URL}person = +14155550100", "`phone.person`: give, in quotes"),
        (f'{URL}{PERSON}routes.pay = "06 12 34 56 78"', "`phone.routes.pay`: .*country code"),
        (f'{URL}{PERSON}prompts.confirm = "Right?"', "put {about}"),
        (f'{URL}{PERSON}prompts.ask = "a\\u0001"', "plain text"),
        (f'{URL}{PERSON}caller_id = "sip:a@example.com"', "`phone.caller_id`: give, in quotes"),
        (f'{URL}{PERSON}auth_token = "x"', "no setting `phone.auth_token`"),
    ],
)
def test_a_fault_in_the_settings_is_named(bot_with, phone, cause):
    with pytest.raises(DataError, match=cause):
        bot_with(phone)


def test_the_samples_are_sound(bot_with):
    template = (files("sayso.bot") / "settings.toml").read_text()
    template = template.format(language="", training="", privacy="")
    sample = re.sub("(?m)^# ", "", template.partition("# [phone]\n")[2])
    page = (Path(__file__).parents[2] / "docs/phone.md").read_text("utf-8")
    shown = "".join(re.findall(r"(?s)```toml\n(?:\[phone\]\n)?(.*?)```", page))
    for phone in sample, shown:
        assert bot_with(phone).settings.phone.routes["internet_fault"].about


def test_serve_needs_the_token_and_the_library(bot_with, monkeypatch):
    monkeypatch.delenv("TWILIO_AUTH_TOKEN", raising=False)
    monkeypatch.setenv("TWILIO_SHARED_KEY", " , ")
    with pytest.raises(OptionError, match="TWILIO_AUTH_TOKEN"):
        create_app(bot_with())
    monkeypatch.setitem(sys.modules, "twilio", None)
    with pytest.raises(OptionError, match=re.escape("sayso[twilio]")):
        create_app(bot_with())


@pytest.mark.parametrize(
    ("language", "locale", "words"),
    [
        ("fr", "fr-FR", "Votre appel concerne bien X ?"),
        ("fr_ca", "fr-CA", "Votre appel concerne bien X ?"),
        ("en-GB", "en-GB", "Are you calling about X?"),
    ],
)
def test_prompts_and_recognition_are_in_the_bots_language(bot_with, language, locale, words):
    bot = bot_with(language=language)
    move = Move(bot.script.prompt("confirm", about="X"), CallState())
    (gather,) = ElementTree.fromstring(
        TwimlWriter(bot.settings.phone, language).write(move, Parties())
    )
    assert (gather.get("language"), gather[0].get("language")) == (locale, locale)
    assert gather[0].text == words


def test_another_language_needs_its_own_prompts(bot_with, monkeypatch):
    monkeypatch.setenv("TWILIO_AUTH_TOKEN", "secret")
    with pytest.raises(OptionError, match=r"phone\.prompts.*: again, confirm, .*, closed\.$"):
        create_app(bot_with(f'{URL}{PERSON}prompts.ask = "Hallo"', "de"))
    prompts = "".join(f'prompts.{name} = "{name} {{about}}"\n' for name in ROUTING_PROMPTS)
    bot = bot_with(f'{URL}{PERSON}voice = "Polly.Vicki"\n{prompts}', "de")
    move = Move(bot.script.prompt("second", about="X"))
    say = ElementTree.fromstring(TwimlWriter(bot.settings.phone, "de").write(move, Parties()))[0]
    assert (say.text, say.attrib) == ("second X", {"language": "de-DE", "voice": "Polly.Vicki"})


def test_the_longest_hints_fit_in_a_reply(bot_with):
    script, hints = TwimlWriter(bot_with().settings.phone, "fr"), [f"{n:é>100}" for n in range(500)]
    script.request_hints = hints
    written = script.write(Move("Bonjour", CallState()), Parties())
    assert len(written.encode()) < 64_000
    assert ElementTree.fromstring(written)[0].get("hints").split(", ")[:100] == hints[:100]


def test_a_merged_intent_keeps_the_route_of_the_one_that_took_it_in(bot_with):
    routes = "".join(f'routes.{name} = "sip:{name}@example.com"\n' for name in "abc")
    script, names = bot_with(URL + PERSON + routes).script, Renames({"a": "b", "c": "d"})
    found = [script.fulfilment(name, names.follow) for name in "bde"]
    assert [each and each.transfer for each in found] == [
        "sip:b@example.com",
        "sip:c@example.com",
        None,
    ]


def test_a_transfer_that_twilio_cannot_dial_is_refused_with_its_line(bot_with, tmp_path):
    (tmp_path / "intents.yml").write_text("pay:\n  about: a bill\n  transfer: billing\n")
    with pytest.raises(DataError, match=r"intents.yml:3: `transfer`: .*country code"):
        bot_with().script.prompt("ask")


CALLER, CALLED, SIP_DESK = "+14155559876", "+14155550199", "sip:desk@example.com"


def shown(phone, caller, called, to="+14155550100"):
    twiml = TwimlWriter(phone, "en").write(Move("", CallState(), to=to), Parties(caller, called))
    return ElementTree.fromstring(twiml).find("Dial").get("callerId")


def test_a_transfer_always_has_a_caller_id_that_twilio_takes(bot_with, caplog):
    phone = bot_with().settings.phone
    assert shown(phone, CALLER, CALLED) is shown(phone, CALLER, CALLED, SIP_DESK) is None
    for caller in "anonymous", "Restricted", "", "+266696687", "client:ann", "sip:ann@example.com":
        assert shown(phone, caller, CALLED) == CALLED
    assert shown(phone, "sip:ann@example.com", f"sip:{CALLED}@example.com") == CALLED
    assert shown(phone, "client:ann lee", "", SIP_DESK) == "annlee"
    assert shown(phone, "", "", SIP_DESK) == "anonymous"
    assert not caplog.text
    assert shown(phone, "client:ann", "") is None
    assert "Set `caller_id`" in caplog.text


def test_the_caller_id_of_the_settings_is_always_shown(bot_with):
    phone = bot_with(f'{URL}{PERSON}caller_id = "+1 415 555 0150"').settings.phone
    assert {shown(phone, caller, "") for caller in (CALLER, "client:ann")} == {"+14155550150"}
