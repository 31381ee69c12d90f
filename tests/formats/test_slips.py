"""Slips of the hand in a table: each file reads as it was meant, or the error names the cause."""

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.errors import DataError
from sayso.formats import read, write
from sayso.formats.valuelists import read_entries
from sayso.utterance import UNKNOWN, Utterance

QUOTED = [('"pay my bill', "pay"), ("hi", "greet"), ("bye", "end"), ('the tablet is 7"', "buy")]


def pairs(rows):
    return [(row.text, row.intent) for row in rows]


def table(rows, separator):
    return "".join(separator.join(row) + "\n" for row in [("text", "intent"), *rows])


@pytest.mark.parametrize("rows", [QUOTED, QUOTED[::3], [*QUOTED, ("thanks", "thank")]])
def test_stray_quotes_in_a_tsv_are_characters(save, rows):
    assert pairs(read(save("a.tsv", table(rows, "\t")))) == rows


@pytest.mark.parametrize(
    "content",
    [
        *(table(rows, sign) for sign in (",", ";", ", ") for rows in (QUOTED, QUOTED[::3])),
        table([(text, "") for text, _ in QUOTED], ","),
        'intent,text\npay,"pay my bill\nbuy,the tablet is 7"\n',
    ],
)
def test_stray_quotes_in_a_csv_are_named(save, content):
    with pytest.raises(DataError, match=r"a.csv:2: a stray quote .* on line \d closes"):
        read(save("a.csv", content))


@pytest.mark.parametrize("text", ["hello, I want\nto pay", "Hello,\n\npay 1,000 now\nThanks,\nKim"])
def test_a_text_may_span_lines(save, text):
    corpus = read(save("a.csv", table([(f'"{text}"', "pay"), ("hi", "greet")], ",")))
    assert pairs(corpus) == [(text, "pay"), ("hi", "greet")]
    assert "a.csv:2: read the lines between two quotes as one text" in corpus.notes[0]


@pytest.mark.parametrize(
    "content",
    [
        "text,intent,note\nhello, I want to pay,pay",
        "text,intent,note\nhello, please,pay\npay it,pay,sure\nbye,end,",
        "text,intent,note\nhello,I want to pay,pay\npay it,pay,sure\nbye,end,",
        "text,intent,note\nhello,please,pay\npay it,pay\nbye,end",
        "text,intent,note\nhello,please,pay,\npay it,pay,\nbye,end,",
        "text,intent\nhello, I want to pay\npay it,pay",
        "text,intent\nhello, please,\npay it,pay\nbye,",
        "text, intent, note\nhello, I want to pay, pay\npay it, pay\nbye, end",
        "intent,text,note\npay,hello, I want to pay\npay,pay it\nend,bye",
        "text;state;intent\nhello; I want to pay;start\npay it;start;pay\nbye;start;end",
    ],
)
def test_shifted_cells_are_named(save, content):
    with pytest.raises(DataError, match=r"a.csv:2: the cells seem to have shifted"):
        read(save("a.csv", content))


@pytest.mark.parametrize(
    "content",
    [
        "text,intent,note\npay it, pay my bill, sure\nbye, end",
        "text,intent,note\npay it,pay my bill\nbye, end",
        "text,intent,note\npay it,pay my bill,sure\nbye,end",
        "text,intent,guess\npay it,pay my bill,end\nbye,end,end",
        '"text","intent","note"\npay it, pay my bill,end\nbye,end',
    ],
)
def test_loose_typing_is_no_shift(save, content):
    assert pairs(read(save("a.csv", content))) == [("pay it", "pay my bill"), ("bye", "end")]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.text('a ,;\t"\n', max_size=12).map(lambda text: f"x{text}x"), min_size=1, max_size=5
    ),
    st.sampled_from([".csv", ".tsv"]),
)
def test_what_sayso_writes_is_never_taken_for_a_slip(tmp_path_factory, texts, suffix):
    names = ["pay my bill", "pay", "end"]
    rows = [Utterance(text, names[n % 3], state="pay") for n, text in enumerate(texts)]
    write(rows, path := tmp_path_factory.mktemp("out") / f"a{suffix}")
    assert list(read(path)) == rows


def workbook(path, *rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (
            ["pay it", '=LOWER("PAY")'],
            "`intent` cell holds a formula that was saved with no result",
        ),
        (["=A2", "=B2"], "`text` cell holds a formula"),
        (["pay it", "#REF!"], "`intent` cell holds the spreadsheet error #REF!"),
        (["#N/A", "pay"], "`text` cell holds the spreadsheet error #N/A"),
    ],
)
def test_formulas_with_no_value_are_named(tmp_path, row, cause):
    with pytest.raises(DataError, match=f"a.xlsx:3: the {cause}"):
        read(workbook(tmp_path / "a.xlsx", ["text", "intent"], ["hi", "greet"], row))


def test_an_error_saved_as_csv_is_no_intent_and_no_value(save):
    with pytest.raises(DataError, match=r"a.csv:2: .*#NOM\?"):
        read(save("a.csv", "texte;intention\npayer;#NOM?"))
    with pytest.raises(DataError, match=r"b.csv:2: the value cell .*#REF!"):
        list(read_entries(save("b.csv", "value\n#REF!"), "city"))


def test_formulas_that_are_not_read_do_no_harm(tmp_path):
    rows = ["text", "intent", "size"], ["hi", "#N/A", "=LEN(A2)"], [None, None, "=LEN(A3)"]
    corpus = read(workbook(tmp_path / "a.xlsx", *rows, ["Total", "=COUNTA(B2:B3)"]))
    assert list(corpus) == [Utterance("hi", UNKNOWN)]
    assert any("a formula with no result, under `size`" in note for note in corpus.notes)


@pytest.mark.parametrize("result", ["pay", None])
def test_a_stored_result_is_read_and_a_placeholder_is_not(tmp_path, result):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["text", "intent"])
        sheet.write(1, 0, "pay it")
        sheet.write_formula(1, 1, '=LOWER("PAY")', None, result or 0)
    if result:
        assert pairs(read(path)) == [("pay it", "pay")]
    else:
        with pytest.raises(DataError, match="no result"):
            read(path)


def test_spellings_of_one_intent_merge_across_files(save):
    first = save("a.csv", "text,intent\na,Pay_Bill\nb,pay_bill\nc,pay bill.\nd,pay_bill")
    answer = {"proposed": "PAY-BILL", "answer": "no"}
    second = save("b.json", {"text": "e", "intent": "payBill", "feedback": [answer]})
    corpus = read(first, second)
    assert {row.intent for row in corpus} == {corpus[-1].feedback[0].proposed} == {"pay_bill"}
    assert "a.csv:2: read the intent `Pay_Bill` as `pay_bill`" in corpus.notes[0]
    kept = read(first, intents=["Pay_Bill", "pay bill."])
    assert [row.intent for row in kept] == ["Pay_Bill", "Pay_Bill", "pay bill.", "Pay_Bill"]
    assert read(save("c.csv", "text,intent\na,PAY\nb,pay.\nc,pay"))[0].intent == "pay"


def test_names_that_differ_otherwise_stay_apart(save):
    names = ["1.1", "11", "-1", "1", "a+b", "a/b", "ab", "a(b)", "côte", "côté", "c", "c++"]
    content = "text,intent\n" + "".join(f"x,{name}\n" for name in names)
    assert [row.intent for row in read(save("a.csv", content))] == names
