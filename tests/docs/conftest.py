"""A reader of the docs: a folder with the files that they name, and a terminal to paste into."""

import csv
import doctest
import random
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

import sayso
from sayso.cli import main
from sayso.cli.demo import _prepare

ROOT = Path(__file__).parents[2]
# Nothing else is started, so a block cannot install anything.
PROGRAMS = {"curl", "sqlite3", "pg_dump", "pg_restore"}
RASA_NLU = """\
version: "3.1"
nlu:
- intent: greet
  examples: |
    - hello
    - good morning
- intent: pay_bill
  examples: |
    - pay my [gas](bill) bill
    - I want to settle the [water](bill) bill
"""


class Reader:
    """`sayso` runs in this process, but for `serve`, which gets a free port in the background."""

    def __init__(self, serve, labels, capsys):
        self.serve, self.labels, self.capsys = serve, labels, capsys
        self.services, self.variables, self.names = {}, {}, {}
        self.printed, self.umask = {}, -1

    def paste(self, kind, code):
        for port, service in self.services.items():
            code = code.replace(f"localhost:{port}", service.url.removeprefix("http://"))
        {"python": self.python, "sh": self.shell, "console": self.console}[kind](code)

    def python(self, code):
        if code.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(code, self.names, "block", None, 0)
            assert doctest.DocTestRunner().run(session).failed == 0
        else:
            exec(code, self.names)

    def shell(self, code):
        for line in filter(None, code.replace("\\\n", " ").splitlines()):
            self.run(line)

    def console(self, code):
        """The output is compared as far as the intent, since figures vary with the processor."""
        for line, shown in re.findall(r"^\$ (.*)\n((?!\$).*)?", code, re.M):
            assert self.run(line).startswith(re.split(r"[\d(]", shown)[0])

    def run(self, line):
        if assigned := re.fullmatch(r"(\w+)=(\S+)", line):
            self.variables[assigned[1]] = assigned[2]
            return ""
        line = re.sub(r"\$([A-Z_]+)", lambda name: self.variables[name[1]], line)
        program, *words = shlex.split(line, comments=True)
        if program == "umask":
            self.umask = int(words[0], 8)
            return ""
        self.printed[line] = self.sayso(words) if program == "sayso" else self.other(program, words)
        return self.printed[line]

    def other(self, program, words):
        assert program in PROGRAMS, f"{program}: list this block among those that cannot run"
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
        strict = ["--fail-with-body"] if program == "curl" else []
        command = [program, *strict, *words]
        done = subprocess.run(command, capture_output=True, text=True, umask=self.umask)
        assert done.returncode == 0, f"{shlex.join(command)}\n{done.stdout}{done.stderr}"
        return done.stdout

    def sayso(self, words):
        if words[0] == "serve":
            assert words[2:-1] in ([], ["--port"])
            _prepare(bot := Path(words[1]).resolve())  # saves `serve` starting two processes
            self.services[words[3] if words[2:] else "5005"] = self.serve(bot)
            return ""
        words, target = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
        self.capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main(words)
        output, errors = self.capsys.readouterr()
        assert not stop.value.code, f"sayso {shlex.join(words)}\n{errors}"
        if target:
            Path(target).write_text(output, "utf-8")
        if words[0] == "select" and "--out" in words:
            self.fill_in(Path(words[words.index("--out") + 1]))
        return output

    def fill_in(self, sheet):
        rows = [(row.text, self.labels[row.text]) for row in sayso.read(sheet)]
        save_as_french_excel(sheet, [("text", "intent"), *rows])


def save_as_french_excel(path, rows):
    with path.open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)


@pytest.fixture(scope="session")
def files(telephone, telephone_fr, tmp_path_factory):
    """Labelled calls, calls of which a third have labels, traffic, and other tools' files."""
    folder = tmp_path_factory.mktemp("docs")
    rows = telephone.train.rows
    sayso.write(rows, folder / "calls.csv")
    partly = [row.observed() if place % 3 else row for place, row in enumerate(rows)]
    sayso.write(partly, folder / "calls.jsonl")
    sayso.write(telephone.test, folder / "test.jsonl")
    sayso.write([row.observed() for row in telephone.test], folder / "turns.jsonl.gz")
    (folder / "traffic.txt").write_text("\n".join(row.text for row in telephone.test), "utf-8")
    telephone.model().save(folder / "calls.sayso")
    (folder / "vosk-results.jsonl").write_text('{"text": "pay my bill"}\n')
    sayso.write(rows[::4], folder / "corpus/train.csv")
    sayso.write(telephone.test, folder / "corpus/test.csv")
    (folder / "rasa-bot/data").mkdir(parents=True)
    (folder / "rasa-bot/config.yml").write_text("language: en\n")
    (folder / "rasa-bot/data/nlu.yml").write_text(RASA_NLU)
    french = random.Random(0).sample(telephone_fr.train.rows, len(telephone_fr.train))
    top = [("Appels de mars", "", ""), ("N°", "Durée", "Demande du client")]
    calls = [(number, "1,5", row.text) for number, row in enumerate(french, 1)]
    save_as_french_excel(folder / "appels.csv", top + calls)
    write_workbook(folder / "calls.xlsx", rows[:20])
    return folder


def write_workbook(path, rows):
    book = openpyxl.Workbook()
    for cells in [("text", "intent"), *((row.text, row.intent) for row in rows)]:
        book.active.append(cells)
    book.save(path)


@pytest.fixture
def reader(files, serve, telephone, telephone_fr, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(files, tmp_path / "reader"))
    Path("src").symlink_to(ROOT / "src")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    labels = {row.text: row.intent or "<reject>" for row in (*telephone.train, *telephone_fr.train)}
    labels |= {row.text: row.intent or "<reject>" for row in telephone.test}
    monkeypatch.setattr("builtins.input", lambda prompt: labels[prompt.removesuffix("? ")])
    reader = Reader(serve, labels, capsys)
    yield reader
    for service in reader.services.values():
        service.stop()
