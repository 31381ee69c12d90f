import openpyxl
import pytest

from sayso.corpus import Concept
from sayso.errors import DataError
from sayso.formats.dictionary import read_dictionary

CITIES = {"Paris": ("paname", "la capitale"), "Nîmes": (), "007": ("bond",)}


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "values.yml").write_text(text, "utf-8")
        return read_dictionary(tmp_path / "values.yml")

    return read


def test_every_kind_of_concept_is_read(read):
    assert read(
        r"""
station:
  slots: [from, to]
  closed: true
  values:
    Paris: [paris gare de lyon]
    Lyon: []
    Lille:
    Nice: nice ville
colour: {values: [red, {green: [emerald]}], closed: false}
order: {patterns: ['[A-Z]{2}\d{6}']}
date: {type: date, slots: leaving}
"""
    ) == (
        Concept(
            "station",
            {"Paris": ("paris gare de lyon",), "Lyon": (), "Lille": (), "Nice": ("nice ville",)},
            closed=True,
            slots=("from", "to"),
        ),
        Concept("colour", {"red": (), "green": ("emerald",)}),
        Concept("order", patterns=(r"[A-Z]{2}\d{6}",)),
        Concept("date", type="date", slots=("leaving",)),
    )


def test_values_stay_as_written(read):
    [concept] = read("x: {values: [007, no, 1.10, true, null, 2027-01-02, 1e3]}")
    assert list(concept.values) == ["007", "no", "1.10", "true", "null", "2027-01-02", "1e3"]
    assert {type(value) for value in concept.values} == {str}


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("c.csv", "Paris,paname,la capitale\nNîmes\n007,bond\n", "utf-8"),
        ("c.csv", "Paris;paname;la capitale\r\nNîmes;;\r\n;;\r\n007;bond;\r\n", "cp1252"),
        (
            "c.csv",
            "Our cities\n\nValue,Synonyms\nParis, paname, la capitale\nNîmes\n007,bond",
            "utf-8-sig",
        ),
        ("c.tsv", "city\tother names\nParis\tpaname\tla capitale\nNîmes\n007\tbond\n", "utf-16"),
        ("c.txt", "Nîmes\nParis|paname\n007|bond\nParis|la capitale\n", "utf-8"),
        ("c.txt", "Nîmes\n" * 80 + "Paris;paname;la capitale\n007;bond\n", "utf-8"),
    ],
)
def test_a_table_is_read_however_it_was_saved(read, tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read(f"city: {{values: {name}}}")[0].values == CITIES


def test_a_workbook_is_a_table(read, tmp_path):
    book = openpyxl.Workbook()
    for value, synonyms in CITIES.items():
        book.active.append([value, *synonyms])
    book.save(tmp_path / "c.xlsx")
    assert read("city: {values: c.xlsx}")[0].values == CITIES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a:\n  value: [x]", r"yml:2: unknown key `value`. Did you mean `values`\?"),
        ("a:\n\n  type: nombre", r"yml:3: unknown type `nombre`. Use one of number"),
        ("a:\n  type: [date]", "yml:2: `type` takes just one"),
        ("a:\n  values: [x]\n  closed: maybe", "yml:3: unknown `closed` setting `maybe`"),
        ("a:\n  patterns:\n  - ok\n  - '[A-Z'", "yml:4: the pattern .* not a regular expression"),
        ("a:\n  patterns: ['a)(b']", "yml:2: the pattern .* not a regular expression"),
        ("a:\n  patterns: ['((a{999}){999}){999}']", "yml:2: .* repeats over"),
        ('a:\n  patterns: ["\\bx"]', "yml:2: .* single quotes"),
        (
            "a:\n  values:\n    X: [same]\n    Y: [Same]",
            r"yml:4: `Same` .* `X` \(.*yml:3\) and `Y`",
        ),
        ("a:\n  values:\n    X: [y]\n    Y: []", "yml:4: `Y` stands for both"),
        ("a:\n  values: gone.csv", "yml:2: there is no file `gone.csv`"),
        ("a:\n  values: " + "x" * 300, "yml:2: there is no file"),
        ("a:\n  values: [[x, y]]", "yml:2: .* list in a list"),
        ("a:\n  values: {x: {y: z}}", "yml:2: `x` takes a list"),
        ("a:\n  values: [" + "x" * 1001 + "]", "yml:2: .* over 1,000 characters"),
        ("a: {type: date, slots: [s]}\nb: {type: time, slots: [s]}", "yml:2: the slot `s`"),
        ("a: [x, y]", "yml:1: the concept `a` needs keys"),
        ("a: {closed: true}", "yml:1: the concept `a` is empty"),
        ("a: {values: [x]}\na: {values: [y]}", "yml:2: `a` is given twice"),
        ("a:\n\tvalues: [x]", "yml:2: not valid YAML"),
        ("- a", "one YAML mapping"),
        ("", "one YAML mapping"),
    ],
)
def test_a_fault_is_named_with_its_line(read, text, message):
    with pytest.raises(DataError, match=message):
        read(text)


def test_a_fault_in_a_table_names_the_table(read, tmp_path):
    (tmp_path / "c.csv").write_text("Paris,capital\nLyon,lugdunum\nRome,capital\n")
    with pytest.raises(DataError, match=r"c.csv:3: `capital` stands for both `Paris`"):
        read("city: {values: c.csv}")
