"""The parameters of a SPEC, as in `bot.py:Searcher,depth=3,greed=0.5`."""

import ast
import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from inspect import Parameter
from pathlib import Path
from typing import Any, get_args

import msgspec

from continental_bots.bot import BadSpec
from continental_bots.drivers.sources import Source

_WORDS = {"true": True, "false": False, "none": None, "null": None}
_SWITCHES = {"yes": True, "on": True, "1": True, "no": False, "off": False, "0": False}


def split(text: str) -> dict[str, str]:
    """A comma starts a new parameter only before `name=`, so a value may hold a list."""
    parameters: dict[str, str] = {}
    for item in re.split(r",(?=\s*[\w-]+\s*=)", text.strip(", ")) if text.strip(", ") else ():
        name, equals, value = map(str.strip, item.partition("="))
        name = name.replace("-", "_")
        if not (equals and name.isidentifier()):
            raise BadSpec(f"cannot read the parameter {item!r:.60}: write NAME=VALUE, as in bot.py:MyBot,depth=3")
        if name in parameters:
            raise BadSpec(f"the parameter {name} is given twice")
        parameters[name] = value
    return parameters


def bind(target: Callable[..., object], source: Source) -> dict[str, object]:
    """The keyword arguments for a class, or for a function after its view and prompt."""
    if not source.parameters:
        return {}
    bot = f"{source.place}:{source.name}"
    try:
        signature = inspect.signature(target, eval_str=True)
    except NameError:  # an annotation's name is imported only for type checkers
        signature = inspect.signature(target)
    accepted = list(signature.parameters.values())
    takes_any = any(one.kind == one.VAR_KEYWORD for one in accepted)
    by_name = {
        one.name: one
        for one in accepted[0 if isinstance(target, type) else 2 :]
        if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY)
    }
    values = {}
    for name, text in source.parameters.items():
        if name not in by_name and not takes_any:
            nearest = get_close_matches(name.lower(), by_name, n=1)
            hint = f"did you mean {nearest[0]}?" if nearest else f"it takes {', '.join(by_name) or 'none'}"
            raise BadSpec(f"{bot} has no parameter {name}; {hint}")
        try:
            values[name] = _read(text, _wanted_type(by_name.get(name)), Path(source.origin))
        except msgspec.ValidationError as error:
            raise BadSpec(f"{bot} cannot take {name}={text:.60}: {error}") from None
    return values


def _wanted_type(parameter: Parameter | None) -> Any:
    """The annotation, or else what the default suggests."""
    if parameter is None:
        return Any
    if parameter.annotation is not parameter.empty and not isinstance(parameter.annotation, str):
        return parameter.annotation
    suggested = {bool: bool, str: str, int: int | float, float: float, Path: Path}
    return next((wanted for kind, wanted in suggested.items() if isinstance(parameter.default, kind)), Any)


def _read(text: str, wanted: Any, origin: Path) -> object:
    kinds = (wanted, *get_args(wanted)) if type(None) in get_args(wanted) else (wanted,)
    value = _literal(text)
    if value is None and type(None) in kinds:
        return None
    if Path in kinds:
        return origin / Path(value if isinstance(value, str) else text).expanduser()
    if str in kinds:
        return value if isinstance(value, str) else text
    if bool in kinds:
        value = _SWITCHES.get(text.lower(), value)
    try:
        return msgspec.convert(value, wanted, strict=False)
    except TypeError:  # an annotation that msgspec cannot check
        return value


def _literal(text: str) -> object:
    """A Python literal, or else the text as it stands."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    for read in (int, float, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return read(text)
    return text
