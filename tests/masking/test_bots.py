"""What a bot keeps, on a real store and service."""

import json
import random

import pytest
from num2words import num2words

import sayso
from sayso.bot import creation, jobs, retraining, survey, sweep
from sayso.bot.models import fetch_model
from sayso.bot.store import evidence, versions
from sayso.corpus import Corpus
from sayso.utterance import Slot, Utterance

OTHERS = [Utterance(text, "agent", ()) for text in ("an agent", "a person please", "get me help")]
ORDERS = ("where is order {}", "track {} please", "it is {}", "my parcel {} is late", "{}")
NAMES = ("my name is {}", "this is {} calling", "it's {} here", "I am {}")


def rows_of(frames, values, intent, slot):
    for at, value in enumerate(values):
        frame = frames[at % len(frames)]
        span = frame.index("{"), frame.index("{") + len(value)
        yield Utterance(frame.format(value), intent, (Slot(slot, value, *span),))


def numbers(count, seed):
    draw = random.Random(seed)
    return [f"{draw.randrange(10**8):08}" for _ in range(count)]


def spoken(number):
    return " ".join(num2words(int(digit)) for digit in number)


def retrained(bot):
    with jobs.working(bot, 300):
        retraining.retrain(bot)
        survey.survey(bot)
        sweep.sweep(bot)
    with bot.store.reading() as connection:
        return fetch_model(bot, versions.live(connection).files)


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file()).lower()


@pytest.mark.parametrize("say", [str, spoken])
@pytest.mark.parametrize("way", ["import", "init", "train"])
def test_a_masked_slot_is_learnt(way, say, tmp_path):
    said = list(map(say, numbers(120, 0)))
    rows = list(rows_of(ORDERS, said, "track", "order"))
    if way == "train":
        model = sayso.train([*OTHERS, *rows], language="en", encoder="none")
        model.save(tmp_path / "model")
    else:
        examples = Corpus((*OTHERS, *(rows if way == "init" else ())))
        bot = creation.create(tmp_path / "bot", examples, language="en", encoder="none")
        creation.add_traffic(bot, rows if way == "import" else [])
        model = retrained(bot)
    kept = on_disk(tmp_path)
    assert not [number for number in said if number.encode() in kept]
    for form in str, spoken:
        live = list(rows_of(ORDERS, map(form, numbers(30, 1)), "track", "order"))
        found = [[slot.value for slot in model.parse(row.text).slots] for row in live]
        assert found == [[row.slots[0].value] for row in live]


def test_init_masks_other_columns_and_callers_numbers(tmp_path):
    extra = {"caller": "+14155551234", "mail": "ann@acme.org", "queue": "billing"}
    rows = [
        Utterance(text, "pay", dialogue="+14155551234", extra=extra) for text in ("pay", "bill")
    ]
    bot = creation.create(tmp_path / "bot", Corpus(tuple(rows)), language="en", encoder="none")
    first, second = bot.examples()
    assert first.dialogue == second.dialogue == "masked-1"
    assert first.extra == {"caller": "+###########", "mail": "███@████.███", "queue": "billing"}


def test_named_slots_leave_the_examples_the_store_and_the_models(serve, tmp_path):
    people = ("Ottoline Brack", "Ezekiel Wu", "Philippa Okonkwo", "Thaddeus Finch", "Ngozi Lund")
    rows = [*OTHERS, *rows_of(NAMES, people * 6, "greet", "name")]
    options = {"language": "en", "encoder": "none", "masked_slots": ["name"]}
    bot = creation.create(tmp_path / "bot", Corpus(tuple(rows)), **options)
    traffic = [Utterance("my name is Barnaby Quill", id="a")]
    creation.add_traffic(bot, traffic)
    retrained(bot)
    assert creation.add_traffic(bot, traffic) == 0
    service = serve(bot.folder)
    answer = service.admin.post("/parse", json={"text": "this is Wilhelmina Stroud calling"}).json()
    assert [slot["value"] for slot in answer["slots"]] == ["Wilhelmina Stroud"]
    service.admin.post("/parse", json={"text": "Xerxes wants an agent", "id": "b"})
    label = {"id": "b", "intent": "agent", "slots": [{"name": "name", "start": 0, "end": 6}]}
    assert service.admin.post("/labels", json={"labels": [label]}).status_code == 200
    exported = json.dumps(list(evidence.export(bot.store)), ensure_ascii=False)
    assert "██████ wants an agent" in exported
    with jobs.working(bot, 300):
        sweep.sweep(bot)
        kept = on_disk(bot.folder)
    secrets = (*people, "barnaby", "quill", "wilhelmina", "stroud", "xerxes")
    assert not [name for name in secrets if name.lower().encode() in kept]
