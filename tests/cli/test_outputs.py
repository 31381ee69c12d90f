"""The one rule for outputs, through every command that writes a file."""

import os
from importlib.resources import files
from pathlib import Path

import pytest

import sayso
from sayso.cli import main
from sayso.speech import build_language_model

QUICK = "--encoder none --language en"
CALLS = sayso.read(files("sayso") / "examples/telephone/en/train.jsonl")[::8]
LABELS = "text,intent\nmy line is dead,fault\nwhat do I owe,balance\n"
CURVE = f"experiment learning-curve calls.jsonl --runs 1 --sizes 20 {QUICK} --out ."
COMMANDS = [
    (f"train calls.jsonl {QUICK} --out out.csv", "out.csv"),
    ("evaluate model calls.jsonl --report out.csv", "out.csv"),
    (f"select calls.jsonl traffic.txt --count 2 {QUICK} --out out.csv", "out.csv"),
    ("convert calls.jsonl --out out.csv", "out.csv"),
    ("convert calls.jsonl --out out.jsonl", "out.jsonl"),
    ("convert calls.jsonl --out out.yml", "out.yml"),
    ("lm calls.jsonl --language en --hints twilio --out out.csv", "out.csv"),
    ("lm calls.jsonl --language en --general-words 0 --out out.csv", "out.csv"),
    (CURVE, "results.csv"),
]
OTHER_FILES = [
    (CURVE, "report.html"),
    ("demo --encoder none --no-serve --out .", "report.html"),
    ("demo --encoder none --no-serve --out .", "router.sayso"),
    ("adapt calls.jsonl --model model --test calls.jsonl --out .", "model.sayso"),
    ("adapt calls.jsonl --model model --test calls.jsonl --out .", "language.arpa"),
]


@pytest.fixture(scope="module")
def model():
    return sayso.train(CALLS, encoder="none", language="en")


@pytest.fixture
def forget(tmp_path_factory, monkeypatch):
    """Leaves no record of any output, as on another machine or after an earlier release."""
    empty = tmp_path_factory.mktemp("cache")
    return lambda: monkeypatch.setattr("sayso.formats.outputs.cache_folder", lambda: empty)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, model):
    """Gives the exit status and the errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SAYSO_THREADS", "1")
    model.save("model")
    sayso.write(CALLS, "calls.jsonl")
    Path("traffic.txt").write_text("my line is dead\nwhat do I owe\nhello there\n")

    def run(line):
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        return stop.value.code, capsys.readouterr().err

    return run


def refuses(run, command, name, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, errors = run(command)
    assert status == 2 and name in errors and cause in " ".join(errors.split())
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def save_later(name, text):
    """File times are too coarse to put two quick writes in order."""
    later = max(path.stat().st_mtime for path in Path().iterdir()) + 2
    Path(name).write_text(text)
    os.utime(name, (later, later))


@pytest.mark.parametrize("content", [LABELS, "a note in one line\n"])
@pytest.mark.parametrize(("command", "name"), COMMANDS + OTHER_FILES)
def test_somebody_elses_file_is_left_alone(run, command, name, content):
    Path(name).write_text(content)
    refuses(run, command, name, "is not Sayso's own")


@pytest.mark.parametrize(("command", "name"), COMMANDS)
def test_a_command_replaces_an_empty_file_and_its_own_until_it_is_edited(
    run, forget, command, name
):
    Path(name).touch()
    assert run(command)[0] == 0
    sayso.write(CALLS[1:], "calls.jsonl")
    assert run(command)[0] == 0
    forget()
    assert run(command)[0] == 0
    assert not list(Path().glob("*.bak"))
    if not command.startswith("train"):
        with Path(name).open("a") as file:
            file.write("a remark\n")
        refuses(run, command, name, "has been changed")


def test_a_conversion_follows_its_inputs_and_no_others(run):
    for rows in LABELS, "text,intent\nwholly new,other\n":
        Path("source.csv").write_text(rows)
        assert run("convert source.csv --out labels.csv")[0] == 0
        assert Path("labels.csv").read_text() == rows
    refuses(run, "convert traffic.txt --out labels.csv", "labels.csv", "made from other files")
    assert run("convert source.csv traffic.txt --out labels.csv")[0] == 0
    refuses(run, "convert traffic.txt --out labels.csv", "labels.csv", "made from other files")


@pytest.mark.parametrize("name", ["all.csv", "all.jsonl", "all.jsonl.gz", "all.yml"])
@pytest.mark.parametrize(
    "changed",
    [LABELS + "bye,end\n", LABELS.replace("fault", "outage"), LABELS.rpartition("what")[0]],
    ids=["added", "relabelled", "removed"],
)
def test_with_no_record_a_conversion_is_replaced_and_a_copy_kept(run, forget, name, changed):
    Path("source.csv").write_text(LABELS)
    run(f"convert source.csv --out {name}")
    before = Path(name).read_bytes()
    forget()
    save_later("source.csv", changed)
    assert run(f"convert source.csv --out {name}")[0] == 0
    assert {(row.text, row.intent) for row in sayso.read(name)} == {
        (row.text, row.intent) for row in sayso.read("source.csv")
    }
    assert [path.read_bytes() for path in Path().glob("*.bak")] == [before]


def test_with_no_record_labels_are_still_left_alone(run, forget):
    Path("source.csv").write_text(LABELS)
    run("convert source.csv --out labels.jsonl")
    run("convert traffic.txt --out filled.jsonl")
    run(f"select calls.jsonl traffic.txt --count 2 {QUICK} --out todo.jsonl")
    forget()
    for name in "filled.jsonl", "todo.jsonl":
        save_later(name, Path(name).read_text().replace("{", '{"intent": "fault", ', 1))
    save_later("labels.jsonl", Path("labels.jsonl").read_text().replace("fault", "outage"))
    save_later("traffic.txt", Path("traffic.txt").read_text() + "one more\n")
    for command in (
        "convert source.csv --out labels.jsonl",
        "convert traffic.txt --out labels.jsonl",
        "convert traffic.txt --out filled.jsonl",
        f"select calls.jsonl traffic.txt --count 2 {QUICK} --out todo.jsonl",
    ):
        refuses(run, command, command.split()[-1], "is not Sayso's own")


def test_another_toolkits_language_model_is_left_alone(run):
    counts = "".join(f"ngram {order}=1\n" for order in (1, 2, 3))
    Path("big.arpa").write_text(f"\\data\\\n{counts}\n\\1-grams:\n-1.123456\t</s>\t0\n")
    refuses(run, "lm calls.jsonl --language en --out big.arpa", "big.arpa", "is not Sayso's own")


def test_python_keeps_the_same_rule(model, tmp_path):
    (labels := tmp_path / "labels.csv").write_text(LABELS)
    language_model = build_language_model(CALLS, general_words=0)
    writers = model.save, sayso.evaluate(model, CALLS).write_report, language_model.save
    for number, write in enumerate(writers):
        with pytest.raises(sayso.OptionError, match="left alone"):
            write(labels)
        for _ in range(2):
            write(tmp_path / str(number))
    assert labels.read_text() == LABELS
