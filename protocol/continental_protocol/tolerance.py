"""Reads a frame from a later server, which may hold kinds of message and words that this release lacks."""

from typing import Any

import msgspec
from msgspec import inspect


def convert_tolerantly(value: Any, kind: inspect.Type) -> Any:
    """Plain data as the type. An unknown word stays a string, and an item of an unknown `type` is left out.

    Gives None if the value itself is of an unknown `type`. Raises `msgspec.ValidationError` for a wrong shape.
    """
    match kind:
        case inspect.Metadata():
            return convert_tolerantly(value, kind.type)
        case inspect.UnionType():
            member = None if value is None else _member_for(value, kind)
            return member and convert_tolerantly(value, member)
        case inspect.StructType() if isinstance(value, dict):
            return _struct(value, kind)
        case inspect.ListType() | inspect.VarTupleType() if isinstance(value, list):
            pairs = [(item, convert_tolerantly(item, kind.item_type)) for item in value]
            known = [converted for item, converted in pairs if converted is not None or item is None]
            return known if isinstance(kind, inspect.ListType) else tuple(known)
        case inspect.EnumType() if isinstance(value, str):
            return next((member for member in kind.cls if member.value == value), value)
    if not _has_shape(value, kind):
        raise msgspec.ValidationError(f"{value!r:.40} is not of the type {type(kind).__name__}")
    return value


def _struct(value: dict[str, Any], kind: inspect.StructType) -> Any:
    given = {}
    for field in kind.fields:
        if field.encode_name in value:
            given[field.name] = convert_tolerantly(value[field.encode_name], field.type)
        elif field.required:
            raise msgspec.ValidationError(f"{kind.cls.__name__} lacks its field `{field.encode_name}`")
    return kind.cls(**given)


def _member_for(value: Any, union: inspect.UnionType) -> inspect.Type | None:
    members = [member for member in union.types if _has_shape(value, member)]
    if not members:
        raise msgspec.ValidationError(f"{value!r:.40} is of the wrong type")
    tag = value.get("type") if isinstance(value, dict) else None
    return next((member for member in members if getattr(member, "tag", None) in (None, tag)), None)


def _has_shape(value: Any, kind: inspect.Type) -> bool:
    match kind:
        case inspect.Metadata():
            return _has_shape(value, kind.type)
        case inspect.StructType() | inspect.DictType():
            return type(value) is dict
        case inspect.CollectionType():
            return type(value) is list
        case inspect.StrType() | inspect.LiteralType() | inspect.EnumType():
            return type(value) is str
        case inspect.IntType():
            return type(value) is int
        case inspect.FloatType():
            return type(value) in (int, float)
        case inspect.BoolType():
            return type(value) is bool
    return isinstance(kind, inspect.AnyType)
