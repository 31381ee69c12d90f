"""A bot's life through its commands, with no service running."""

import json
import subprocess
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

import sayso
from sayso.bot import live
from sayso.bot.creation import add_traffic
from sayso.bot.store import evidence, versions
from sayso.cli import main
from sayso.features.encoder import default_encoder
from sayso.formats.files import replacing
from sayso.utterance import Feedback, Utterance

RASA = """
version: "3.1"
nlu:
- intent: pay
  examples: |
    - pay my [gas](bill) bill
    - settle the [heating]{"entity": "bill", "value": "gas"} bill
- intent: "no"
  examples: |
    - no thanks
- regex: code
  examples: |
    - \\b[0-9]{3}\\b
"""


@pytest.fixture
def run(capsys):
    def command(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed.err if status else printed.out

    return command


def statuses(bot):
    with bot.store.reading() as connection:
        return [version.status for version in reversed(versions.newest(connection, 10))]


def holding(folder, word):
    return [p.name for p in folder.rglob("*") if p.is_file() and word.encode() in p.read_bytes()]


def test_init_keeps_callers_words_out_of_git(run, tmp_path):
    (tmp_path / "nlu.yml").write_text(RASA)
    (tmp_path / "calls.txt").write_text("zanzibar calling\n")
    bot = tmp_path / "bot"
    run("init", bot, "--from", tmp_path / "nlu.yml", tmp_path / "calls.txt", "--encoder", "none")
    run("retrain", bot)
    subprocess.run(["git", "init", "-q", bot], check=True)
    tracked = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], cwd=bot)
    assert set(tracked.decode().split()) == {
        *(".gitignore", "settings.toml", "values.yml", "examples/examples.jsonl")
    }
    assert not holding(bot / "examples", "zanzibar")
    assert (bot / ".sayso").stat().st_mode & 0o077 == 0
    run("export", bot, "--model", tmp_path / "m.sayso")
    model = sayso.load(tmp_path / "m.sayso")
    assert {concept.name for concept in model.concepts} == {"bill", "code"}
    assert [slot.value for slot in model.parse("pay my heating bill").slots] == ["gas"]
    assert "already has" in run("init", bot, "--language", "en", status=2)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("[retraining]\npromotoin = 'manual'", "Did you mean `retraining.promotion`?"),
        ("[retraining]\nafter = 0", "`retraining.after`: Input should be greater"),
        ("[store\n", "line 2"),
    ],
)
def test_a_slip_in_the_settings_is_named(run, tmp_path, settings, cause):
    (tmp_path / "settings.toml").write_text(f"language = 'en'\n{settings}")
    assert cause in run("retrain", tmp_path, status=1)


def test_export_gives_back_rows_that_train_and_import_read(run, make_bot, tmp_path):
    bot = make_bot(every=5)
    rows = [
        Utterance("settle up", "pay_bill", id="1"),
        Utterance("hm", feedback=(Feedback("top_up", "no", "implicit", 0.5),), state="open"),
        *[Utterance("hello")] * 2,
    ]
    assert [add_traffic(bot, rows) for _ in range(2)] == [4, 0]
    assert add_traffic(bot, [Utterance("the same id in another file", id="1")]) == 1
    (exported := tmp_path / "all.jsonl").write_text(run("export", bot.folder))
    back = sayso.read(exported)
    assert [(r.text, r.intent, r.feedback, r.state) for r in back[:4]] == [
        (r.text, r.intent, r.feedback, r.state) for r in rows
    ]
    assert add_traffic(bot, [replace(back[0], intent="top_up"), *back[1:]]) == 0
    assert run("export", bot.folder) == exported.read_text()
    exported.write_text(run("export", bot.folder, "--examples"))
    assert "lost_phone" in sayso.train(exported, language="en", encoder="none").intents


@pytest.mark.parametrize("between", [0, 500])
def test_of_two_imported_answers_to_one_proposal_the_first_stands(run, make_bot, between):
    bot = make_bot(every=5)
    yes, no = (Utterance("hm", id="a", feedback=(Feedback("top_up", a),)) for a in ("yes", "no"))
    add_traffic(bot, [yes, *[Utterance("hello")] * between, no])
    assert next(turn.row.feedback for turn in evidence.gather(bot.store)) == yes.feedback


def test_a_rollback_stays_in_force_until_somebody_promotes(run, make_bot, telephone):
    bot = make_bot(every=5)
    assert "no earlier version" in run("rollback", bot.folder, status=1)
    run("retrain", bot.folder)
    add_traffic(bot, telephone.train[1::5])
    assert "Version 2 is live" in run("retrain", bot.folder)
    assert "Version 1 is live again" in run("rollback", bot.folder)
    assert "rollback is in force" in run("retrain", bot.folder)
    run("promote", bot.folder)
    run("retrain", bot.folder)
    assert statuses(bot) == ["replaced", "rolled back", "replaced", "live"]
    assert "rolled back" in run("versions", bot.folder)


def test_promotion_can_be_manual(run, make_bot):
    bot = make_bot(every=5, settings="[retraining]\npromotion = 'manual'")
    run("retrain", bot.folder)
    assert "waits" in run("retrain", bot.folder)
    assert statuses(bot) == ["live", "waiting"]


def test_labels_that_break_the_examples_are_blocked(run, make_bot, telephone):
    bot = make_bot(every=5)
    run("retrain", bot.folder)
    lost = [row.text for row in telephone.train[::5] if row.intent == "lost_phone"]
    wrong = [Utterance(f"{text} {end}", "top_up") for text in lost for end in ("uh", "um", "er")]
    add_traffic(bot, wrong * 4)
    assert "most of those for lost_phone" in run("retrain", bot.folder)
    assert statuses(bot) == ["live", "blocked"]


def test_a_blocked_candidate_does_not_use_up_the_evidence_against_it(run, make_bot, telephone):
    bot = make_bot(every=5)
    run("retrain", bot.folder)
    rows = [row for row in telephone.train[::5] if row.intent]
    add_traffic(bot, [Utterance(row.text, feedback=(Feedback(row.intent, "yes"),)) for row in rows])
    examples = bot.folder / "examples" / "examples.jsonl"
    sayso.write([Utterance(row.text, f"not {row.intent}") for row in rows * 5], examples)
    for _ in range(2):
        assert "is blocked. Worse on" in run("retrain", bot.folder)


def test_after_its_own_rollback_a_bot_promotes_only_what_is_better(run, make_bot):
    bot = make_bot(every=10)
    for _ in range(2):
        run("retrain", bot.folder)
    with bot.store.writing() as connection:
        versions.roll_back(connection, "Noes rose.", versions.Caution.WARY)
    assert "has to be better" in run("retrain", bot.folder)


def test_a_model_on_its_way_is_not_swept_away(make_bot):
    bot = make_bot(every=10)
    with replacing(bot.copies / "new") as temporary:
        (bot.copies / "old").touch()
        bot.keep_copies(["new"])
        assert list(bot.copies.iterdir()) == [temporary]


def test_old_turns_are_erased(run, make_bot):
    bot, old = make_bot(every=10), datetime.now(UTC) - timedelta(days=40)
    add_traffic(bot, [Utterance("old", time=old), Utterance("new")])
    assert run("erase", bot.folder, "--older-than", 30) == "Erased 1 turn.\n"
    assert json.loads(run("export", bot.folder))["text"] == "new"


def test_a_faulty_file_fails_the_retraining_and_spares_the_live_model(run, make_bot):
    bot = make_bot(every=5)
    run("retrain", bot.folder)
    (bot.folder / "examples" / "more.jsonl").write_text('{"text": 3}\n')
    assert "more.jsonl:1" in run("retrain", bot.folder, status=1)
    assert statuses(bot) == ["live", "failed"]


def test_erasure_reaches_models_reports_and_caches(run, make_bot):
    bot = make_bot(every=10, encoder=default_encoder("en"))
    run("retrain", bot.folder)
    add_traffic(bot, [Utterance("zanzibar quokka owes money", "pay_bill", dialogue="d")])
    run("retrain", bot.folder)
    run("retrain", bot.folder)
    live.from_store(bot, None)  # as a service that has since stopped left it
    assert holding(bot.folder, "zanzibar") and (bot.scratch / "vectors.sqlite").exists()
    assert run("erase", bot.folder, "--dialogue", "d") == "Erased 1 turn.\n"
    assert not holding(bot.folder, "zanzibar") and not (bot.scratch / "vectors.sqlite").exists()
    run("rollback", bot.folder)
    run("export", bot.folder, "--model", bot.folder / "m.sayso")
    explained = json.loads(run("parse", bot.folder / "m.sayso", "pay my bill", "--json"))
    assert explained["intent"] == "pay_bill"
