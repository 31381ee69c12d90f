from datetime import datetime

import openpyxl
import pytest

from sayso.errors import DataError
from sayso.formats import read
from sayso.formats.cells import read_cells, write_csv
from sayso.utterance import UNKNOWN, Slot


def pairs(rows):
    return [(row.text, row.intent) for row in rows]


@pytest.mark.parametrize(
    "content",
    [
        'text,intent\n"pay, now",pay\nbye,\n',
        "Énoncé;Catégorie\r\npay, now;pay\r\n;\r\nbye;\r\n",
        "LABEL\tSentence\rpay\tpay, now\r\tbye",
        "sep=|\nPhrases|Intention\npay, now|pay\nbye",
        'Utterances\nMarch, all sites\n\n,utterance,category\n,"pay, now",pay\n,bye,,,\n',
        'text, intent\n"pay, now", pay \ntext, intent\nbye , #N/A',
        'text,label,label_text\n"pay, now",3,pay\nbye,,\nTotal,3,\n',
    ],
)
def test_tables_as_people_save_them(save, content):
    assert pairs(read(save("a.csv", content))) == [("pay, now", "pay"), ("bye", UNKNOWN)]


def test_one_column_keeps_its_commas_and_tsv_its_quotes(save):
    assert [row.text for row in read(save("a.csv", 'text\na, b\n"c; d"'))] == ["a, b", "c; d"]
    assert pairs(read(save("a.tsv", 'text\tintent\n"a\tx\nb\ty'))) == [('"a', "x"), ("b", "y")]


@pytest.mark.parametrize(
    ("cell", "intent"),
    [
        *((cell, None) for cell in ("<reject>", "REJECT", "Out of scope", "null", "hors_sujet")),
        ("'reject", "reject"),
        ("reject(food)", "reject(food)"),
        ("reject()", "reject()"),
        ("other", "other"),
        ("007", "007"),
    ],
)
def test_spellings_of_reject(save, cell, intent):
    assert read(save("a.csv", f"text,intent\nhm,{cell}"))[0].intent == intent


def test_columns_by_name_and_by_number(save):
    path = save("a.csv", "text;Said;Queue\nold;pay it;billing\n")
    [row] = read(path, text_column="said", intent_column="Queue")
    assert (row.text, row.intent, row.extra) == ("pay it", "billing", {"other_text": "old"})
    with pytest.raises(DataError, match=r"no column `Que`.*'Queue'"):
        read(path, intent_column="Que")
    bare = save("b.csv", "pay;pay it, now\nstop;stop it\n")
    found = read(bare, text_column="2", intent_column="1")
    assert pairs(found) == [("pay it, now", "pay"), ("stop it", "stop")]


def test_other_keys_are_columns(save):
    header = "id,text,intent,slots,state,dialogue,turn,nbest,agent"
    [row] = read(save("a.csv", f'{header}\n4,,go,to [Lyon](to:LYS),ask,d,2.0,"[""a""]",Kim'))
    assert (row.id, row.text, row.state, row.dialogue, row.turn) == ("4", "to Lyon", "ask", "d", 2)
    assert row.slots == (Slot("to", "LYS", 3, 7),)
    assert (row.nbest[0].text, row.extra) == ("a", {"agent": "Kim"})


@pytest.mark.parametrize(
    "cells",
    [
        ("2025-03-04 18:30", "2025-03-22T00:00"),
        ("04/03/2025 18:30", "22/03/2025"),
        ("3/4/25 6:30 PM", "3/22/25 12:00 AM"),
        ("4 mars 2025 18:30", "22 March 2025"),
        ("45720.7708333", "45738"),
    ],
)
def test_spellings_of_time(save, cells):
    rows = read(save("a.csv", "text,time\n" + "".join(f"a,{cell}\n" for cell in cells)))
    assert [row.time for row in rows] == [datetime(2025, 3, 4, 18, 30), datetime(2025, 3, 22)]


@pytest.mark.parametrize("cell", ["1/1/0001 12:00:00 AM", "0000-00-00 00:00:00", "9999-12-31"])
def test_an_unset_time_is_none(save, cell):
    rows = read(save("a.csv", f"text,time\na,{cell}\nb,2025-03-22"))
    assert [row.time for row in rows] == [None, datetime(2025, 3, 22)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\nc,d", ":1: no column is named text.*'a', 'b'"),
        ("text,text,intent\na,b,c", ":1: two columns"),
        ('text,intent\n"a\nb",x\npay, now,pay', ":4: the row has 3 cells"),
        ('text,intent\n"pay,x\nstop,y', ":2: a cell has a stray quote"),
        ("text,time\na,03/04/2025", ":2: .*day or the month first"),
        ("text,time\na,2025-01-01\nb,soon", ":3: .*no date"),
        ("text,slots\na,city=Lyon", ":2: the `slots` cell"),
        ("text,nbest\na,b", ":2: the `nbest` cell"),
    ],
)
def test_faults_name_the_line(save, content, message):
    with pytest.raises(DataError, match="a.csv" + message):
        read(save("a.csv", content))


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Calls")
    for row in [["Calls"], [], ["Texte", "Intention", "time"], [12, 7.0, datetime(2025, 3, 4)]]:
        sheet.append(row)
    sheet.append([2.5])
    sheet.merge_cells("B4:B5")
    hidden = book.create_sheet("Old")
    hidden.append(["text"])
    hidden.append(["stale"])
    hidden.sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    corpus = read(tmp_path / "a.xlsx")
    assert pairs(corpus) == [("12", "7"), ("2.5", "7")]
    assert corpus[0].time == datetime(2025, 3, 4)
    assert corpus[1].place.endswith("a.xlsx[Calls]:5")
    assert any("[Sheet]: left out a sheet" in note for note in corpus.notes)


def test_a_stray_far_cell_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["ZZ40000"] = "text", "x"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(DataError, match="reaches ZZ40000"):
        read(tmp_path / "a.xlsx")


def test_formulas_stay_text_and_come_back(tmp_path):
    cells = ["=1+1", "+33 6", "-x", "@a", " =b", "'=c", "\t=d", "'tis", "é"]
    write_csv(tmp_path / "a.csv", ["=h", "n"], [[cell, -1] for cell in cells])
    written = (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()
    assert all(line.startswith("'") for line in written[:-1])
    [sheet] = read_cells(tmp_path / "a.csv")
    assert [row for _, row in sheet.rows] == [["=h", "n"], *([cell, "-1"] for cell in cells)]


def test_column_options_are_not_for_a_sheet_that_select_wrote(tmp_path):
    (calls := tmp_path / "calls.csv").write_text("dit,motif\nbonjour,\n")
    (sheet := tmp_path / "todo.csv").write_text("text,intent,similar_rows\nbonjour,greet,1\n")
    rows = read(calls, sheet, text_column="dit", intent_column="motif")
    assert pairs(rows) == [("bonjour", UNKNOWN), ("bonjour", "greet")]
