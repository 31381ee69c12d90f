"""The pages' shell and Python blocks run as written, each page's in order and in one folder."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = {path.stem: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}

# Every block of these pages runs, unless it is listed below. `start` has its own tests.
RUN = [
    "README",
    "bot",
    "budget",
    "bulk",
    "conversation",
    "data",
    "deployment",
    "evaluation",
    "feedback",
    "improvement",
    "intents",
    "labels",
    "recognisers",
    "reference",
    "requests",
    "rules",
    "scikit-learn",
    "service",
    "slots",
    "values",
]

INSTALLS = "installs packages"
CLUSTER = "needs a Dask cluster; tests/bulk starts one"
AUDIO = "needs recordings; tests/speech makes them"
SLOW = "trains many times over; tests/experiments runs each experiment"
CORPUS = "needs a public corpus"
# By page, words that only that block has, and the reason.
CANNOT_RUN = {
    "README": {"make demo": INSTALLS},
    "bulk": {"dask scheduler": INSTALLS, "--scheduler": CLUSTER, "on_cluster": CLUSTER},
    "deployment": {
        "--host 0.0.0.0": "listens beyond loopback, and names a database server",
        "pg_dump": "needs a database, so it has its own test below",
        "pg_restore": "needs a database, so it has its own test below",
        "pip wheel": INSTALLS,
        "pip install": INSTALLS,
    },
    "experiments": {
        "experiment markers": SLOW,
        "experiment active-learning": SLOW,
        "import run": SLOW,
        "class ": "is a module to add to the package",
    },
    "figures": {
        "CORPUS/train": CORPUS,
        "active-learning TRAIN": CORPUS,
        "benchmarks conversation": CORPUS,
        "benchmarks service": CORPUS,
        "experiment read-backs": CORPUS,
        "speech speak": CORPUS,
    },
    "peers": {"pip install": INSTALLS},
    "page": {"sayso demo": "serves until it is stopped; tests/cli/test_demo.py runs it"},
    "phone": {"TWILIO_AUTH_TOKEN": "needs a Twilio account; tests/phone signs its own calls"},
    "reference": {"--install-completion": "edits the user's shell files"},
    "rules": {"rules check RULES": "is a synopsis"},
    "service": {"turn.wav": AUDIO},
    "speech": {
        "pip install": INSTALLS,
        "Sphinx(": AUDIO,
        "--hints twilio": "uses a variable from the block that installs packages",
        "sayso adapt": AUDIO,
    },
    "voice-frameworks": {
        "import OpenAI\n": "tests/service/test_chat.py runs it",
        "import EndWorkerFrame": "tests/service/test_chat.py runs it",
        "livekit.agents": "needs LiveKit",
    },
}


def blocks(text, kinds="sh|console|python"):
    return re.findall(rf"^```({kinds})\n(.*?)^```", text, re.M | re.S)


def runnable(page):
    found = blocks(PAGES[page].read_text("utf-8"))
    return [own for own in found if not any(key in own[1] for key in CANNOT_RUN.get(page, ()))]


@pytest.mark.parametrize("page", sorted(PAGES | CANNOT_RUN))
def test_each_block_runs_or_has_a_reason(page):
    codes = [code for _, code in blocks(PAGES[page].read_text("utf-8"))]
    matches = {key: sum(key in code for code in codes) for key in CANNOT_RUN.get(page, ())}
    assert matches == dict.fromkeys(matches, 1)
    assert bool(runnable(page)) == (page in (*RUN, "start")), runnable(page)


@pytest.mark.parametrize("page", RUN)
def test_a_page_runs(page, reader):
    if rules := blocks(PAGES[page].read_text("utf-8"), "rules"):
        Path("rules.txt").write_text("\n".join(code for _, code in rules), "utf-8")
    if page in ("deployment", "improvement"):  # they take up a bot that is already there
        reader.shell("sayso init line --from calls.csv --encoder none\nsayso retrain line")
    for block in runnable(page):
        reader.paste(*block)


def test_a_backup_of_postgresql_is_restored(reader, postgres, monkeypatch):
    def use_new_database():
        url = reader.variables["SAYSO_DATABASE_URL"] = postgres.new_database()
        monkeypatch.setenv("SAYSO_DATABASE_URL", url)

    page = blocks(PAGES["deployment"].read_text("utf-8"))
    dump, restore = (code for _, code in page if "pg_" in code)
    monkeypatch.setenv("PATH", str(postgres.programs), prepend=":")
    use_new_database()
    reader.run("sayso init line --from traffic.txt --language en")
    turns = reader.run("sayso export line")
    reader.shell(dump)
    use_new_database()
    reader.shell(restore)
    assert turns and reader.run("sayso export line") == turns
    assert Path("line.dump").stat().st_mode & 0o077 == 0


def follow(reader, heading):
    """Paste a recipe of the start page, and give what each command printed."""
    recipe = PAGES["start"].read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    for block in blocks(recipe):
        reader.paste(*block)
    return reader.printed


def accuracy(reader, model, test):
    return json.loads(reader.run(f"sayso evaluate {model} {test} --json"))["accuracy"]


def test_the_start_page_has_no_other_recipe():
    before, *recipes = PAGES["start"].read_text("utf-8").split("\n## ")
    assert (blocks(before), len(recipes)) == ([], 4)


def test_from_the_names_of_your_intents(reader):
    follow(reader, "From the names of your intents")
    answer = reader.run("sayso export clinic").splitlines()[-1]
    predicted = json.loads(answer)["predicted"]
    assert (predicted["intent"], predicted["decision"]) == ("prescription", "confirm")


def test_from_a_rasa_project(reader):
    *_, answer = follow(reader, "From a Rasa project").values()
    assert json.loads(answer)["intent"]["name"] == "greet"


def test_from_a_spreadsheet(reader):
    *_, answer = follow(reader, "From a spreadsheet of calls").values()
    assert answer.startswith("pay_bill")
    assert accuracy(reader, "appels.sayso", "test.xlsx") > 40  # of 25 intents


def test_from_two_examples_per_intent(reader):
    follow(reader, "From two examples per intent")
    before, after = (accuracy(reader, f"{n}.sayso", "test.jsonl") for n in ("before", "after"))
    assert after > before + 5
