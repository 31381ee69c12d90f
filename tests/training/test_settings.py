"""One definition of the settings: in Python, on the command line, in a bot and in the model."""

import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest
import yaml

import sayso
from sayso.bot.settings import read_settings
from sayso.model import file, pipeline_of
from sayso.model.migration import settings_shown_by_parts
from sayso.model.settings import settings_to_keep
from sayso.settings import SETTINGS, Settings
from sayso.training.adaptation import options_like

ROWS = [
    {"text": "pay my bill", "intent": "pay"},
    {"text": "i want to pay", "intent": "pay"},
    {"text": "a ticket to new york", "intent": "book"},
    {"text": "book me a seat", "intent": "book"},
]
QUICK = {"language": "en", "encoder": "none"}
CHOSEN = {
    "language": "en-GB",
    "encoder": "none",
    "seed": 7,
    "classifier": "logistic",
    "error_budget": 0.01,
    "intent_budgets": {"pay": 0.005},
    "joined_labels": "cut",
    "tagger": "hmm",
    "markers": (1, 0),
    "history": 1,
    "lexical_classes": False,
}
STORED = Path(__file__).parents[1] / "model/stored"
TRAINS = files("sayso") / "examples/trains"


@pytest.fixture(scope="module")
def model():
    return sayso.train(ROWS, **CHOSEN)


@pytest.mark.parametrize("name", [*SETTINGS, "method", "clasifier"])
@pytest.mark.parametrize("value", [object(), -1.5, [None], {1: 2}, b"en"], ids=type)
def test_a_wrong_option_of_train_is_an_option_error(name, value):
    with pytest.raises(sayso.OptionError):
        sayso.train(ROWS, **QUICK | {name: value})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: sayso.train(ROWS, clasifier="logistic"), "Did you mean classifier"),
        (lambda model: sayso.train(ROWS, method="selftraining"), "Did you mean self-training"),
        (lambda model: sayso.train(ROWS, seed="1"), "Give a whole number"),
        (lambda model: sayso.train(ROWS, **QUICK, values={"city": {"tpe": "code"}}), "`type`"),
        (lambda model: sayso.select(ROWS, "3"), "count"),
        (lambda model: sayso.select(ROWS, 3, strategy=None), "strategy=None"),
        (lambda model: sayso.select(ROWS, 3, "margin", sed=1), "Did you mean seed"),
        (lambda model: sayso.cross_validate(ROWS, "2"), "folds='2'"),
        (lambda model: sayso.cross_validate(ROWS, 2, fold=2), "no option named 'fold'"),
        (lambda model: sayso.evaluate(model, ROWS, recogniser="sphinx"), "a Recogniser"),
        (lambda model: sayso.discover(ROWS, minsize=3), "Did you mean min_size"),
        (lambda model: sayso.discover(ROWS, "bot.model"), "a Model"),
        (lambda model: sayso.read("calls.csv", text_column=0), "text_column=0"),
        (lambda model: sayso.write(ROWS, "calls.csv", format="csv"), "Leave it out"),
        (lambda model: sayso.load("bot.model", encoder=3), "a path"),
        (lambda model: sayso.parse_stream(model, ROWS, workers=2), "workers"),
        (lambda model: sayso.on_cluster(8786).__enter__(), "scheduler=8786"),
        (lambda model: sayso.on_cluster(None, workers=2), "workers"),
        (lambda model: model.parse("hello", stat="ask"), "Did you mean state"),
        (lambda model: sayso.IntentClassifier(random_state="1").fit(["a"], ["b"]), "random_state"),
    ],
)
def test_a_wrong_option_of_any_public_function_is_named(model, call, message):
    with pytest.raises(sayso.OptionError, match=message):
        call(model)


def test_a_method_can_be_named_in_python():
    traffic = [{"text": f"pay bill number {number}"} for number in range(40)]
    plain = sayso.train(ROWS, **QUICK).version
    assert sayso.train(ROWS + traffic, method="supervised", **QUICK).version == plain
    assert sayso.train(ROWS + traffic, **QUICK).version != plain


def test_the_default_ways_to_train_and_select_import_no_published_method():
    script = (
        f"import sys, sayso; sayso.train({ROWS}, **{QUICK}); sayso.select(['hi'], 1, **{QUICK}); "
        "print('sayso.training' in sys.modules, 'sayso.lab' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["True", "False"]


def test_the_encoder_is_kept_with_the_revision_that_was_asked_for():
    default = sayso.train(ROWS, language="en")
    encoder = pipeline_of(default).encoder
    assert default.settings["encoder"] == encoder.name
    asked = f"{encoder.name}@{encoder.revision}"
    kept = settings_to_keep(Settings(encoder=asked))
    assert sayso.Model(pipeline_of(default), kept).settings["encoder"] == asked
    assert "encoder" not in settings_to_keep(Settings(encoder=STORED))


def test_values_can_be_a_file_its_mapping_or_its_concepts():
    (path,) = Path(str(TRAINS)).rglob("values.y*ml")
    from_file = sayso.train(ROWS, values=path, **QUICK)
    mapping = yaml.load(path.read_text("utf-8"), yaml.BaseLoader)
    for values in mapping, from_file.concepts:
        assert sayso.train(ROWS, values=values, **QUICK).version == from_file.version


def test_values_can_be_written_as_python_has_them():
    values = {
        "city": {"values": {"New York": ("the big apple",), "Rome": None}, "closed": True},
        "seat": {"patterns": [r"\b\d\d[A-F]\b"], "values": {12, 7}},
    }
    model = sayso.train(ROWS, values=values, seed=np.int64(1), **QUICK)
    assert [slot.value for slot in model.parse("book the big apple").slots] == ["New York"]


def test_the_settings_are_saved_and_train_the_same_model_again(model, tmp_path):
    model.save(tmp_path / "model")
    loaded = sayso.load(tmp_path / "model")
    assert loaded.settings == model.settings == CHOSEN
    assert CHOSEN.keys() == SETTINGS.keys() - {"rules", "values", "traffic_sample"}
    assert sayso.train(ROWS, **loaded.settings).version == loaded.version == model.version


def test_the_file_names_no_path_of_this_machine(tmp_path):
    (tmp_path / "rules.txt").write_text("concept pay = pay\nif pay -> pay\n")
    (tmp_path / "values.yml").write_text("city: {values: [Rome]}")
    options = {"rules": tmp_path / "rules.txt", "values": tmp_path / "values.yml"}
    sayso.train(ROWS, **QUICK, **options).save(tmp_path / "model")
    assert tmp_path.name.encode() not in (tmp_path / "model").read_bytes()


@pytest.mark.parametrize(
    "options",
    [
        {"classifier": "default", "encoder": "none", "tagger": "crf", "lexical_classes": False},
        {
            "classifier": "boosting",
            "tagger": "hmm",
            "markers": (1, 2),
            "history": 1,
            "lexical_classes": True,
        },
    ],
)
def test_a_model_without_saved_settings_has_those_that_its_parts_show(options, tmp_path):
    slots = [{"name": "city", "value": "Rome", "start": 12, "end": 16}]
    row = {"text": "a ticket to Rome for me please", "intent": "book", "slots": slots}
    sayso.train([*ROWS, row], language="en", **options).save(tmp_path / "model")
    state = file.read_state(tmp_path / "model")
    assert settings_shown_by_parts(state) == options


def test_adapting_says_that_an_old_model_saved_no_budgets(caplog):
    model = sayso.load(STORED / "format-1-boosting-hmm.model")
    assert options_like(model, {}).items() >= {"classifier": "boosting", "tagger": "hmm"}.items()
    assert "saved no error budgets" in caplog.text


def test_adapting_starts_from_the_settings_of_the_model(model):
    assert options_like(model, {"encoder": None}) == CHOSEN | {"rules": None}
    changed = options_like(model, {"seed": 0, "intent_budgets": {"book": 0.1}})
    assert (changed["seed"], changed["error_budget"]) == (0, 0.01)
    assert changed["intent_budgets"] == {"pay": 0.005, "book": 0.1}


def test_the_command_gives_each_setting_to_training(tmp_path):
    sayso.write(ROWS, tmp_path / "rows.jsonl")
    flags = (
        "--language en-GB --encoder none --seed 7 --classifier logistic --error-budget 1% "
        "--error-budget pay=0.5% --tagger hmm --markers 1,0 --history 1 --lexical-classes false "
        "--joined-labels cut"
    )
    command = [sys.executable, "-m", "sayso", "train", "rows.jsonl", "--out", "model"]
    subprocess.run([*command, *flags.split()], cwd=tmp_path, check=True)
    assert sayso.load(tmp_path / "model").settings == CHOSEN


def test_a_bot_takes_the_same_settings(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('language = "en"\n[training]\ntagger = "hmm"\nmarkers = [1, 0]\n')
    model = sayso.train(ROWS, **QUICK, **read_settings(path).training)
    assert model.settings["markers"] == (1, 0)
    for line, message in [
        ("error_budget = 3", "`training.error_budget`: the error budget 3 cannot be used"),
        ("histroy = 1", "Did you mean `training.history`"),
        ("rules = 'mine.txt'", "no setting `training.rules`"),
    ]:
        path.write_text(f'language = "en"\n[training]\n{line}\n')
        with pytest.raises(sayso.DataError, match=message):
            read_settings(path)
