"""Looks into types, and derives one type from another."""

from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Any, Union, get_args, get_origin

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import asdict, fields


def shape_of(annotation: Any) -> Any:
    """All that a type's encoding depends on, as plain data: tags, fields, defaults and limits, but no class names."""
    return _describe(inspect.type_info(annotation))


def structs_in(annotation: Any) -> dict[str, type[Struct]]:
    """Every struct that a value of the type can contain, by its name."""
    found = {annotation.__name__: annotation} if _is_struct(annotation) else {}
    for part in [field.type for field in fields(annotation)] if found else get_args(annotation):
        found |= structs_in(part)
    return found


def revised(annotation: Any, changes: dict[Any, Any]) -> Any:
    """The type with each key of `changes` replaced by its value, at any depth."""
    annotation = changes.get(annotation, annotation)
    if _is_struct(annotation):
        changed = [
            (field.name, new) for field in fields(annotation) if (new := revised(field.type, changes)) != field.type
        ]
        return _with_types(annotation, tuple(changed)) if changed else annotation
    origin = get_origin(annotation)
    if origin not in (Union, UnionType, list, tuple, dict):
        return annotation
    parts = tuple(revised(part, changes) for part in get_args(annotation))
    return reduce(or_, parts) if origin in (Union, UnionType) else origin[parts]


@cache  # so that a struct that occurs in several places stays one type
def _with_types(struct: type[Struct], types: tuple[tuple[str, Any], ...]) -> type[Struct]:
    old = {field.name: field for field in fields(struct)}
    changed = [
        (name, new, msgspec.field(default=old[name].default, default_factory=old[name].default_factory))  # type: ignore[call-overload]
        for name, new in types
    ]
    return msgspec.defstruct(struct.__name__, changed, bases=(struct,))


def _is_struct(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Struct)


def _describe(part: Any) -> Any:
    if isinstance(part, inspect.Metadata):  # titles and the like, for the schema
        return _describe(part.type)
    if isinstance(part, tuple):
        return [_describe(item) for item in part]
    if not isinstance(part, inspect.Type | inspect.Field):
        return part.__name__ if callable(part) else msgspec.to_builtins(part)
    details = asdict(part) | {"is": type(part).__name__}
    if isinstance(part, inspect.StructType):
        del details["cls"], details["forbid_unknown_fields"]
        optional = not all(field.required for field in part.fields)
        details["omit_defaults"] = optional and part.cls.__struct_config__.omit_defaults
    return {name: _describe(value) for name, value in details.items() if value not in (None, msgspec.NODEFAULT)}
