from dataclasses import replace
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from sayso.corpus import Concept, Corpus
from sayso.errors import OptionError
from sayso.formats import read, write
from sayso.utterance import UNKNOWN, Feedback, Hypothesis, Marker, Slot, Utterance

RICH = Utterance(
    "from Lyon",
    "book",
    (Slot("from", {"code": "LYS"}, 5, 9, negated=True), Slot("n", 2)),
    (Marker("from", 0, 4),),
    (Feedback("book", "yes"),),
    "from Lyons",
    (Hypothesis("from Lyon", 0.5),),
    "ask",
    "d",
    0,
    datetime(2025, 3, 4, 9, 30),
    "007",
    "/calls/a.wav",
    {"predicted": {"intent": "x"}, "agent": "=Kim"},
)
ROWS = (RICH, Utterance("hm", None, ()), Utterance("later"), Utterance("", "none"))
CITY = Concept("city", {"LYS": ("Lyon",)}, patterns=(r"\d+",), slots=("city.to",))

PARTS = [*"ab é[](){}:#-=@+'\",;|\\\n\r\t\x1b\x85\u2028😀", "yes", "null", "](", "<reject>"]
AWKWARD = st.lists(st.sampled_from(PARTS), max_size=6).map("".join).map(str.strip).filter(bool)
SEEDED = settings(derandomize=True, deadline=None, max_examples=150, database=None)


@st.composite
def awkward_rows(draw):
    before, words, after, name = (draw(AWKWARD) for _ in range(4))
    value = draw(st.none() | st.integers(0, 3) | AWKWARD)
    slot = Slot(name, value, len(before), len(before + words), draw(st.booleans()))
    intent = draw(st.none() | AWKWARD.filter(lambda label: label != "<reject>"))
    return Utterance(before + words + after, intent, draw(st.sampled_from([(), (slot,)])))


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz", "a.csv", "A.TSV"])
def test_every_key_round_trips(tmp_path, name):
    assert write(Corpus(ROWS), tmp_path / name) == ()
    assert read(tmp_path / name).rows == ROWS


def test_json_lines_carry_concepts_only_when_there_are_some(tmp_path):
    long = Concept("station", {f"s{n}": () for n in range(25_000)}, closed=True)
    corpus = Corpus(ROWS, "fr", (CITY, long))
    write(corpus, tmp_path / "a.jsonl")
    assert read(tmp_path / "a.jsonl") == corpus
    write(ROWS, tmp_path / "a.jsonl")
    assert len((tmp_path / "a.jsonl").read_bytes().splitlines()) == len(ROWS)


@SEEDED
@given(row=awkward_rows(), name=st.sampled_from(["a.csv", "a.tsv", "a.jsonl"]))
def test_awkward_rows_round_trip(tmp_path_factory, row, name):
    path = tmp_path_factory.getbasetemp() / name
    write([row], path)
    assert read(path).rows == (row,)


@SEEDED
@given(row=awkward_rows())
def test_rasa_round_trips_or_says_what_changed(tmp_path_factory, row):
    path = tmp_path_factory.getbasetemp() / "a.yml"
    notes = " ".join(write([row], path))
    [item] = YAML(typ="safe", pure=True).load(path)["nlu"]
    assert item["intent"] == (row.intent or "out_of_scope")
    if "square brackets" in notes:
        row = replace(row, text=row.text.replace("[", "(").replace("]", ")"))
    if "read back as reject" in notes:
        row = replace(row, intent=None)
    assert read(path).rows == (row,)


def test_rasa_keeps_roles_lists_and_innocent_brackets(tmp_path):
    row = Utterance("[noise] to: Lyon", "yes", (Slot("city.to", "LYS", 12, 16),))
    corpus = Corpus((row,), concepts=(CITY,))
    assert write(corpus, tmp_path / "a.yml") == ()
    assert read(tmp_path / "a.yml") == corpus
    assert '- intent: "yes"' in (tmp_path / "a.yml").read_text()


@pytest.mark.parametrize(
    ("name", "losses"),
    [
        ("a.csv", ["concepts", "language"]),
        ("a.yml", ["no intent", "no offsets", "structured", "nbest", "closed", "language: fr"]),
    ],
)
def test_losses_are_told(tmp_path, caplog, name, losses):
    notes = write(Corpus(ROWS, "fr", (replace(CITY, closed=True),)), tmp_path / name)
    assert caplog.messages == list(notes)
    assert [loss for loss in losses if loss not in " ".join(notes)] == []


def test_an_input_is_replaced_only_without_loss(save):
    titled = save("a.csv", "Calls of March\ntext,intent\na,b\n")
    for path, corpus in [(titled, read(titled)), (titled, read(titled)[:1])]:
        with pytest.raises(OptionError, match="among the inputs"):
            write(replace(corpus, concepts=(CITY,)), path)
    assert titled.read_text().startswith("Calls")
    plain = save("a.jsonl", '{"text": "a"}\n{"text": "b"}\n')
    write(read(plain)[:1], plain)
    assert read(plain).rows == (Utterance("a", UNKNOWN),)


def test_an_unknown_extension_is_refused(tmp_path):
    with pytest.raises(OptionError, match=r"\.jsonl"):
        write(ROWS, tmp_path / "a.xlsx")
