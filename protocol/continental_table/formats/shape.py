"""Describes a type by what its encoding depends on, so that two types can be compared."""

from typing import Any

import msgspec
from msgspec import inspect


def shape_of(annotation: Any) -> Any:
    """Plain data with every tag, field, default and limit in the type, and no class names or docstrings."""
    return _describe(inspect.type_info(annotation))


def _describe(part: Any) -> Any:
    if isinstance(part, tuple):
        return [_describe(item) for item in part]
    if isinstance(part, inspect.Type | inspect.Field):
        details = msgspec.structs.asdict(part)
        return {"is": type(part).__name__} | {
            name: _describe(value)
            for name, value in details.items()
            if name != "cls" and value is not msgspec.NODEFAULT
        }
    return part.__name__ if callable(part) else msgspec.to_builtins(part)
