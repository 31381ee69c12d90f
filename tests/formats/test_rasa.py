import pytest

from sayso.corpus import Concept
from sayso.errors import DataError
from sayso.formats import read, stream
from sayso.utterance import Slot


def nlu(*examples, intent="pay"):
    return f"nlu:\n- intent: {intent}\n  examples: |\n" + "".join(f"    - {e}\n" for e in examples)


@pytest.mark.parametrize(
    ("marked", "text", "slots"),
    [
        ("é [gas](bill)", "é gas", [Slot("bill", None, 2, 5)]),
        ("[nine](time:09:00)", "nine", [Slot("time", "09:00", 0, 4)]),
        ('[two]{"entity": "n", "value": 2}', "two", [Slot("n", 2, 0, 3)]),
        (
            '[A]{"entity": "city", "role": "from", "group": "1"}',
            "A",
            [Slot("city.from", None, 0, 1, extra={"group": "1"})],
        ),
        (
            '[A][{"entity": "x"}, {"entity": "y"}] b',
            "A b",
            [Slot(name, None, 0, 1) for name in "xy"],
        ),
        ("to[ A ](x)b", "to A b", [Slot("x", None, 3, 4)]),
        ('[noise] (a) "b": # \\n [c][d]', '[noise] (a) "b": # \\n [c][d]', []),
    ],
)
def test_markup(save, marked, text, slots):
    [row] = read(save("a.yml", nlu(marked)))
    assert (row.text, list(row.slots)) == (text, slots)
    assert row.place.endswith("a.yml:4")


@pytest.mark.parametrize(
    ("written", "intent"),
    [("yes", "yes"), ("007", "007"), ("faq/hours", "faq/hours"), ("out_of_scope", None)],
)
def test_intent_names(save, written, intent):
    assert read(save("a.yml", nlu("a", intent=written)))[0].intent == intent


def test_examples_as_a_list_with_metadata(save):
    text = "nlu:\n- intent: a\n  examples:\n"
    text += "  - text: |\n      hi\n    metadata: {n: 1, s: '1'}\n  - yo"
    first, second = read(save("a.yml", text))
    assert (first.text, first.extra, second.text) == ("hi", {"metadata": {"n": 1, "s": "1"}}, "yo")


LISTS = """nlu:
- synonym: card
  examples: |
    - visa
- synonym: stray
  examples: |
    - unused
- lookup: method
  examples: |
    - visa
    - cash
- regex: account
  examples: |
    - \\d{8}
    - (unclosed
"""


def test_synonyms_lookups_and_roles_become_concepts(save):
    path = save(
        "a.yml", nlu("[plastic](method:card)", "[Visa](method)", '[A]{"entity":"c","role":"to"}')
    )
    corpus = read(path, save("b.yml", LISTS))
    assert [row.slots[0].value for row in corpus] == ["card", "card", None]
    assert corpus.concepts == (
        Concept("c", slots=("c.to",)),
        Concept("method", {"cash": (), "card": ("plastic", "visa")}),
        Concept("account", patterns=(r"\d{8}",)),
    )
    assert "(unclosed" in corpus.notes[0]
    assert "synonym `stray`" in corpus.notes[1]
    assert list(stream(path)) == list(read(path))


def test_a_project_gives_its_training_data_and_language(save, tmp_path):
    save("config.yml", "language: fr\npipeline:\n")
    save("domain.yml", "intents: [pay]\nresponses: {}\n")
    save("data/nlu/a.yml", nlu("payer"))
    save("data/stories.yml", "stories:\n- story: s\n  steps:\n  - intent: pay\n")
    save("tests/test_nlu.yml", nlu("held out"))
    save("results/report.json", {"accuracy": 1})
    save("deploy/chart.yml", "{{ not: yaml")
    corpus = read(tmp_path)
    assert ([row.text for row in corpus], corpus.language) == (["payer"], "fr")
    assert any("test_nlu.yml: left out" in note for note in corpus.notes)


ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 20)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stories: []", "not Rasa NLU data"),
        (nlu("a", "[b]{entity: c}"), ":5: the markup"),
        (nlu('[b]{"role": "c"}'), ":4: `entity`"),
        (nlu("a") + "  intent: b\n", ":5: `intent` is given twice"),
        ("nlu:\n\t- intent: a", ":2: not valid YAML"),
        ("nlu: 3", "must be a list"),
        (nlu("a", "b").replace("|", ">"), "runs the examples together"),
        ("nlu: " + "[" * 100_000, "nest"),
        (ALIAS_BOMB, "aliases repeat"),
        ("nlu: &a [*a]", "no anchor"),
        (nlu("[" * 1_000_000), "limit is 20,000"),
        (nlu("[a](" * 300_000), "limit is 20,000"),
        (nlu("[a][{" * 200_000), "limit is 20,000"),
    ],
    ids=range(13),
)
def test_faults_are_named_whatever_their_size(save, text, message):
    """The large ones would keep a quadratic or exponential reader for many minutes, or for ever."""
    with pytest.raises(DataError, match=message):
        read(save("a.yml", text))
