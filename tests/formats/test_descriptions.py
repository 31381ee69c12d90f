import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso import Corpus, DataError, Utterance, read, write
from sayso.formats import stream, to_corpus

DESCRIBED = {"book": "The caller wants a new visit", "pay_bill": ""}
ROWS = [{"intent": intent, "description": words} for intent, words in DESCRIBED.items()]
FILES = {
    "rows.jsonl": "\n".join(map(json.dumps, ROWS)),
    "rows.json": json.dumps([row | {"text": None} for row in ROWS]),
    "alone.csv": "Intent,Description\nbook,The caller wants a new visit\npay_bill,\n",
    "french.csv": "texte;intention;descriptif\n;book;The caller wants a new visit\n;pay_bill;\n",
    "intents.yml": "book:\n  description: >\n    The caller wants\n    a new visit\npay_bill:\n",
}


def saved(folder, name, text):
    (folder / name).write_text(text, "utf-8")
    return folder / name


@pytest.mark.parametrize("name", FILES)
def test_descriptions_are_read_and_are_no_rows(tmp_path, name):
    corpus = read(saved(tmp_path, name, FILES[name]))
    assert (corpus.rows, corpus.descriptions, corpus.notes) == ((), DESCRIBED, ())
    assert list(stream(tmp_path / name)) == []
    assert read(tmp_path).descriptions == DESCRIBED


@pytest.mark.parametrize("items", [ROWS, pd.DataFrame(ROWS)])
def test_rows_in_python_describe_too(items):
    assert to_corpus(items).descriptions == DESCRIBED


def test_a_column_beside_examples_describes_intents_unless_it_is_about_single_rows(tmp_path):
    table = "text,intent,description\nsee a doctor,book,A new visit\nbook me in,book,{}\n"
    for second in "", "A new visit":
        corpus = read(saved(tmp_path, "a.csv", table.format(second)))
        assert corpus.descriptions == {"book": "A new visit"}
        assert corpus.rows == (Utterance("see a doctor", "book"), Utterance("book me in", "book"))
    corpus = read(saved(tmp_path, "a.csv", table.format("Said on Monday")))
    assert not corpus.descriptions
    assert corpus[1].extra == {"description": "Said on Monday"}


def test_column_options_are_for_the_other_files_and_spellings_are_shared(tmp_path):
    calls = saved(tmp_path, "calls.csv", "words,why\nsee a doctor,Book\na visit,Book\n")
    names = saved(tmp_path, "alone.csv", FILES["alone.csv"])
    corpus = read(calls, names, text_column="words", intent_column="why")
    assert (len(corpus), list(corpus.descriptions)) == (2, ["Book", "pay_bill"])


def test_a_description_column_can_be_the_text(tmp_path):
    path = saved(tmp_path, "a.csv", "description,category\nmy bill,pay\nwhat I owe,pay\n")
    with pytest.raises(DataError, match=r"a.csv:3.*a.csv:2.*--text-column description"):
        read(path)
    corpus = read(path, text_column="description")
    assert (len(corpus), corpus.descriptions) == (2, {})


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("intents.yml", "book:\n  sey: Done\n", r":2.*`sey`.*only `description`"),
        ("intents.yml", "book: A new visit\n", r":1.*write `description:`"),
        ("intents.yml", "book:\n  priority: high\n", r":1.*true or false"),
        ("intents.yml", "- book\n- pay\n", "with a colon"),
        ("intents.yml", "book:\n  description: [a, b]\n", r":1.*must be a string"),
        ("a.csv", "intent,description\nbook,A visit\n,A bill\n", r":3.*no intent"),
        ("a.jsonl", '{"description": "A visit"}', r":1.*no `text`"),
    ],
)
def test_a_slip_is_named(tmp_path, name, text, message):
    with pytest.raises(DataError, match=message):
        read(saved(tmp_path, name, text))


def test_priority_survives_an_intents_file_and_is_missed_elsewhere(tmp_path):
    text = "Fire:\n  priority: true\nbook:\n  priority: false\npay:\n"
    corpus = read(saved(tmp_path, "intents.yml", text))
    assert corpus.priority == ("Fire",)
    (tmp_path / "copy").mkdir()
    assert write(corpus, tmp_path / "copy" / "intents.yml") == ()
    assert read(tmp_path / "copy" / "intents.yml").priority == ("Fire",)
    assert write(corpus, tmp_path / "rows.jsonl") == ()
    assert read(tmp_path / "rows.jsonl").priority == ("Fire",)
    assert "priority" in write(corpus, tmp_path / "rows.csv")[0]


def test_rasa_data_may_be_called_intents_yml(tmp_path):
    path = saved(tmp_path, "intents.yml", "nlu:\n- intent: book\n  examples: |\n    - a visit\n")
    assert [row.text for row in read(path)] == ["a visit"]


WORDS = st.text("ab é:#,\"'-[{=", max_size=12).map(lambda text: " ".join(text.split()))


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "a.tsv", "a.yml", "intents.yml"])
@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.dictionaries(st.sampled_from(["book", "yes", "007", "a(b,c)"]), WORDS, min_size=1))
def test_every_format_gives_descriptions_back(tmp_path_factory, name, descriptions):
    path = tmp_path_factory.mktemp("out") / name
    rows = () if name == "intents.yml" else (Utterance("a visit", "book"),)
    write(Corpus(rows, descriptions=descriptions), path)
    corpus = read(path)
    assert ([row.text for row in corpus], corpus.descriptions) == (
        [row.text for row in rows],
        descriptions,
    )
