"""Lists of values, as people and programs save them."""

import pytest

from sayso.errors import DataError
from sayso.formats import read
from sayso.formats.dictionary import read_dictionary

CITIES = {"Paris": ("paname", "la capitale"), "Lyon": ()}


@pytest.fixture
def values(tmp_path):
    def values(text):
        (tmp_path / "c.csv").write_text(text)
        (tmp_path / "v.yml").write_text("city: {values: c.csv}")
        return read_dictionary(tmp_path / "v.yml")[0].values

    return values


@pytest.mark.parametrize(
    "text",
    [
        'synonyms,value\n"paname, la capitale",Paris\n,Lyon',
        "Synonyme 1;Synonyme 2;Nom\npaname;la capitale;Paris\n;;Lyon",
        "aliases,city\npaname|la capitale,Paris\n,Lyon",
        "value,country,synonyms\nParis,France,paname,la capitale\nLyon,France",
        "value,synonyms,country\nParis,paname;la capitale,France\nLyon,,France",
        "id,town,synonyms\n1,Paris,paname,la capitale\n2,Lyon",
        "City\nvalue,synonyms\nParis,paname,la capitale\nvalue,synonyms\nLyon",
        "```csv\nParis,paname,la capitale\nLyon\n```",
        "Here is the list:\n```\nvalue;synonyms\nParis;paname;la capitale\nLyon\n```\nEnjoy!",
        "| Value | Synonyms |\n| --- | :--- |\n| Paris | paname, la capitale |\n| Lyon | |",
    ],
)
def test_a_header_says_which_column_is_which(values, text):
    assert values(text) == CITIES


@pytest.mark.parametrize(
    "text", ["city,zone\nParis,1\nLyon,2", "id,name,zone\n1,Paris,1\n2,Lyon,2"]
)
def test_other_columns_are_not_synonyms(values, text, caplog):
    assert values(text) == {"Paris": (), "Lyon": ()}
    assert "`zone`" in caplog.text


def test_a_synonym_that_could_name_a_column_is_no_header(values):
    assert values("cheap,value\nAlias,the show") == {"cheap": ("value",), "Alias": ("the show",)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("synonyms,value\npaname,la capitale,Paris", "c.csv:2: the row has more cells"),
        ("town,country,synonyms\nParis,France,paname", "c.csv:1: it is not clear which column"),
    ],
)
def test_an_ambiguous_table_is_refused(values, text, message):
    with pytest.raises(DataError, match=message):
        values(text)


@pytest.mark.parametrize("text", ["Paris,paname\nLyon\n", "Paris,paname\nLyon", "a\nb\nc\nd"])
def test_a_stray_nul_is_refused_wherever_it_is(values, tmp_path, text):
    for at in range(len(text) + 1):
        with pytest.raises(DataError, match="NUL"):
            values(f"{text[:at]}\0{text[at:]}")
        with pytest.raises(DataError, match="NUL"):
            read(tmp_path / "c.csv")
