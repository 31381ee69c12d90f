"""Checks the options that callers give, so that a wrong one is an `OptionError`."""

import difflib
import inspect
from annotationlib import Format
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, wraps
from numbers import Integral, Real
from typing import (
    Any,
    Literal,
    TypeAliasType,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from sayso.errors import OptionError

_NUMBERS: dict[object, type] = {int: Integral, float: Real}
_PLAIN_NAMES = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "str": "a text",
    "PathLike": "a path",
    "NoneType": "None",
}


def check_name(kind: str, name: object, known: Collection[str]) -> None:
    if isinstance(name, str) and name in known:
        return
    close = difflib.get_close_matches(str(name), list(known), 1)
    listing = f"Use one of: {', '.join(list(known)[:20])}." if known else "Leave it out."
    hint = f"Did you mean {close[0]}?" if close else listing
    raise OptionError(f"there is no {kind} named {name!r}. {hint}")


def check_type(name: str, value: object, annotation: Any) -> None:
    if not _fits(value, annotation):
        raise OptionError(f"{name}={value!r:.60} cannot be used. Give {_described(annotation)}.")


def checks_options[**Parameters, Result](
    function: Callable[Parameters, Result],
) -> Callable[Parameters, Result]:
    """Hold a public function's options, its parameters with defaults, to their annotations.

    The first parameter is what the function works on, and has checks of its own.
    """
    parameters = inspect.signature(function, annotation_format=Format.FORWARDREF).parameters
    _, *others = parameters.values()
    options = [parameter.name for parameter in others if parameter.default is not parameter.empty]
    kinds = {name: parameter.kind for name, parameter in parameters.items()}
    positional = [name for name in kinds if kinds[name] is inspect.Parameter.POSITIONAL_OR_KEYWORD]
    required = sum(name not in options for name in positional)
    takes_any = inspect.Parameter.VAR_KEYWORD in kinds.values()
    annotations = cache(lambda: get_type_hints(function))

    @wraps(function)
    def checking(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        if keywords or len(arguments) > required:  # a plain parse should not pay for this
            for name, value in (*zip(positional, arguments, strict=False), *keywords.items()):
                if name in options:
                    check_type(name, value, annotations()[name])
                elif name not in parameters and not takes_any:
                    check_name("option", name, options)
        return function(*arguments, **keywords)

    return checking


def checks_arguments[**Parameters, Result](
    function: Callable[Parameters, Result],
) -> Callable[Parameters, Result]:
    """Hold all of a function's arguments to its signature, and to their annotations."""
    signature = inspect.signature(function, annotation_format=Format.FORWARDREF)
    names = [name for name in signature.parameters if name not in ("self", "cls")]
    annotations = cache(lambda: get_type_hints(function))

    @wraps(function)
    def checking(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        for name in keywords:
            check_name("argument", name, names)
        try:
            bound = signature.bind(*arguments, **keywords)
        except TypeError as error:
            raise OptionError(f"{function.__name__}(): {error}.") from None
        for name, given in bound.arguments.items():
            many = signature.parameters[name].kind is inspect.Parameter.VAR_POSITIONAL
            for value in given if many else (given,):
                check_type(name, value, annotations().get(name, Any))
        return function(*arguments, **keywords)

    return checking


def _meant(annotation: Any) -> Any:
    return _meant(annotation.__value__) if isinstance(annotation, TypeAliasType) else annotation


def _fits(value: Any, annotation: Any) -> bool:
    """NumPy's numbers pass for Python's, and a list for a tuple."""
    if annotation is Any or type(value) is annotation:
        return True
    annotation = _meant(annotation)
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Union:
        return any(_fits(value, part) for part in parts)
    if origin is Literal:
        return isinstance(value, str) and value in parts
    if origin is tuple:
        listed = isinstance(value, tuple | list) and len(value) == len(parts)
        return listed and all(map(_fits, value, parts, strict=True))
    if origin is Mapping:
        return isinstance(value, Mapping) and all(
            _fits(key, parts[0]) and _fits(item, parts[1]) for key, item in value.items()
        )
    if origin is Collection:
        return isinstance(value, Collection) and all(_fits(item, parts[0]) for item in value)
    if annotation in _NUMBERS:
        return isinstance(value, _NUMBERS[annotation]) and not isinstance(value, bool)
    return isinstance(value, origin or annotation)


def _described(annotation: Any) -> str:
    annotation = _meant(annotation)
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Union:
        return " or ".join(map(_described, parts))
    if origin is Literal:
        return " or ".join(map(repr, parts))
    if origin is tuple:
        return f"({', '.join(map(_described, parts))})"
    if origin is Mapping:
        return "a mapping" + ("" if parts[1] is Any else f" with {_described(parts[1])} per name")
    if origin in (Collection, Iterable):
        item = _meant(parts[0])
        kinds = get_args(item) if get_origin(item) is Union else parts
        return f"a list of {' or '.join(f'{kind.__name__}s' for kind in kinds)}"
    name = (origin or annotation).__name__
    return _PLAIN_NAMES.get(name, f"a {name}")
