"""Words of a language are in its folder, in the form that the readers expect, and nowhere else."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

import sayso
from sayso.lang import DEFAULT_LANGUAGE, every, installed, language_of, names_with
from sayso.lang.encoder import DefaultEncoder
from sayso.lang.off_topic import OffTopic
from sayso.lang.replies import ReplyPhrases

SOURCE = Path(sayso.__file__).parent
CODES = "|".join(language.code for language in installed())
NAMES = "|".join(language.name for language in installed())
TAG = re.compile(rf"({CODES})([-_][A-Za-z]{{2}})?")
NAMED = re.compile(rf"(^|_)({NAMES})(_|$)", re.IGNORECASE)
ACCENTED = re.compile("[a-z][à-öø-ÿ]|[à-öø-ÿ][a-z]")
SMALL_WORDS = {*("the", "oh", "please", "o'clock"), *("le", "la", "les", "une", "et", "oui", "pas")}


def traces_of_languages(source):
    """Codes, names of variables, accents and small words. Prose may give a language as example."""
    tree = ast.parse(source)
    prose = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in prose:
            choices = set(re.split(r"[|()]|\?:", node.value))
            if TAG.fullmatch(node.value) or ACCENTED.search(node.value) or choices & SMALL_WORDS:
                yield node.lineno, node.value
        for name in (getattr(node, key, None) for key in ("id", "name", "arg", "module")):
            in_folder = isinstance(name, str) and re.match(rf"sayso\.lang\.({CODES})\b", name)
            if in_folder or (isinstance(name, str) and (TAG.fullmatch(name) or NAMED.search(name))):
                yield node.lineno, name


def test_no_module_outside_lang_names_a_language_or_holds_its_words():
    found = [
        f"{path.relative_to(SOURCE)}:{line}: {trace[:60]}"
        for path in SOURCE.rglob("*.py")
        if SOURCE / "lang" not in path.parents
        for line, trace in traces_of_languages(path.read_text("utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize(
    "source",
    [
        'if language == "fr": pass',
        'tag = "en-GB"',
        "_ENGLISH = {}",
        "def french_clock(): pass",
        "Table(en={})",
        'word in ("le", "un")',
        're.compile("(?:and|et) ")',
        'spelled = "zéro"',
        "from sayso.lang.fr.days import TABLE",
    ],
)
def test_such_a_trace_is_noticed(source):
    assert list(traces_of_languages(source))


@pytest.mark.parametrize(
    "path",
    sorted(SOURCE.glob("lang/*/[a-z]*.py")),
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_each_file_holds_the_table_of_the_topic_that_it_is_named_for(path):
    code = path.parent.name
    table = import_module(f"sayso.lang.{code}.{path.stem}").TABLE
    assert type(table).__module__ == f"sayso.lang.{path.stem}"
    assert language_of(code).get(type(table)) is table


@pytest.mark.parametrize("tag", ["fr", "FR", "fr-CA", "fr_CA.UTF-8"])
def test_a_region_and_letter_case_make_no_other_language(tag):
    assert language_of(tag).name == "French"
    assert language_of(tag).get(OffTopic) is every(OffTopic)["fr"]


@pytest.mark.parametrize("tag", ["sv", "", "..", "phrases", "en.days"])
def test_a_language_with_no_folder_has_no_table(tag):
    assert language_of(tag).get(DefaultEncoder) is None
    assert language_of(tag).get_or_default(OffTopic) is every(OffTopic)[DEFAULT_LANGUAGE]


def test_languages_are_listed_with_the_default_one_first():
    assert installed()[0].code == DEFAULT_LANGUAGE
    assert names_with(ReplyPhrases) == "English, French and Spanish"
    assert names_with(DefaultEncoder) == "English"
