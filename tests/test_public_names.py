"""Users can name every type that they meet, and the edges use nothing else."""

import ast
import inspect
import typing
from annotationlib import Format
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

import sayso
from sayso import errors
from sayso.bot import BotSettings
from sayso.bot.live import Replica

SOURCE = Path(sayso.__file__).parent
PUBLIC = [getattr(sayso, name) for name in sayso.__all__]


def classes_in(annotation):
    """Sayso's classes in an annotation, however deep."""
    annotation = getattr(annotation, "__value__", annotation)
    kind = typing.get_origin(annotation) or annotation
    if isinstance(kind, type) and kind.__module__.startswith("sayso"):
        yield kind
    for part in annotation if isinstance(annotation, list) else typing.get_args(annotation):
        yield from classes_in(part)


def types_of(owner):
    # Dask's client is imported for type checkers only.
    hints = typing.get_type_hints(owner, format=Format.FORWARDREF)
    return {kind for name, hint in hints.items() if name[0] != "_" for kind in classes_in(hint)}


def functions_of(public):
    """Itself, or a class's public methods and properties."""
    if not isinstance(public, type):
        return [public] if inspect.isfunction(public) else []
    members = [member for name, member in inspect.getmembers(public) if name[0] != "_"]
    found = (getattr(member, "fget", getattr(member, "func", member)) for member in members)
    routines = filter(inspect.isroutine, found)
    return [each for each in routines if str(getattr(each, "__module__", "")).startswith("sayso")]


def unexported(roots):
    return {
        (function.__qualname__, kind.__name__)
        for root in roots
        for function in functions_of(root)
        for kind in types_of(function)
        if getattr(sayso, kind.__name__, None) is not kind
    }


def test_every_type_in_a_public_signature_is_exported():
    groups = types_of(sayso.Bot) - {BotSettings}
    assert len(groups) > 5 and unexported([*PUBLIC, *groups]) == set()


def test_an_unexported_type_is_noticed():
    assert ("Replica.live", "LoadedVersion") in unexported([Replica])


def test_the_type_of_every_public_field_is_exported_by_some_package():
    packages = [import_module(f"sayso.{path.parent.name}") for path in SOURCE.glob("*/__init__.py")]
    exported = {name for package in (sayso, *packages) for name in getattr(package, "__all__", ())}
    kinds = {kind for public in PUBLIC if isinstance(public, type) for kind in types_of(public)}
    assert {kind.__name__ for kind in kinds} <= exported


def test_every_error_is_exported():
    assert {name for name in vars(errors) if name.endswith("Error")} <= set(sayso.__all__)


def nodes_in(folder, kind):
    trees = (ast.parse(path.read_text("utf-8")) for path in folder.rglob("*.py"))
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]


@pytest.mark.parametrize("edge", ["cli", "service"])
def test_an_edge_uses_only_exported_names(edge):
    """Import-linter keeps inner modules out. It sees neither names nor attributes."""
    for node in nodes_in(SOURCE / edge, ast.ImportFrom):
        if node.module.startswith("sayso") and not node.module.startswith(f"sayso.{edge}"):
            module = import_module(node.module)
            names = {name.name for name in node.names if not (SOURCE / name.name).is_dir()}
            assert not hasattr(module, "__path__") or names <= set(module.__all__), node.module
    foreign = [n for n in nodes_in(SOURCE / edge, ast.Attribute) if ast.unparse(n.value) != "self"]
    private = {n.attr for n in foreign if n.attr.startswith("_") and not n.attr.endswith("__")}
    assert private <= {"_asdict", "_replace", "_exit"}  # public in the standard library


def test_no_class_name_is_defined_twice():
    names = Counter(node.name for node in nodes_in(SOURCE, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
