"""Turns the types of the messages into named schemas.

msgspec's own generator cannot name an alias or a union, and calls each field with a default optional, though the server
always writes most of them. It is used here for the plain values.
"""

import sys
from enum import Enum
from functools import reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from continental_protocol.commands import AnyCommand, RuleOptions
from continental_protocol.events import AnyEvent
from continental_protocol.frames import AnyFrame
from continental_protocol.schema import docstrings

Schema: TypeAlias = dict[str, Any]

_PREFIX = "#/components/schemas/"


def ref(name: str) -> Schema:
    return {"$ref": _PREFIX + name}


def name_in(reference: Schema) -> str:
    return str(reference["$ref"]).removeprefix(_PREFIX)


def message_schemas() -> dict[str, Schema]:
    """Every struct, enum and alias with a docstring that a message can hold, by its name in Python."""
    builder = SchemaBuilder()
    for union in (AnyCommand, AnyFrame, AnyEvent):
        builder.schema_of(union)
    return builder.schemas


def _name_of(kind: type) -> str:
    """The parts of a record are frozen copies of the live types, and have the same names."""
    return "Stored" * kind.__module__.startswith("continental_table.formats") + kind.__name__


def _first_version(kind: type) -> type:
    """A later version of a stored type is a subclass of the same name, which only says what it adds."""
    return [base for base in kind.__mro__ if base.__name__ == kind.__name__][-1]


class SchemaBuilder:
    """Collects, in `schemas`, each named type that is met."""

    def __init__(self) -> None:
        self.schemas: dict[str, Schema] = {}
        self._types: dict[str, Any] = {}
        packages = ("continental_rules.", "continental_protocol.")
        self._aliases = {
            getattr(module, name): (name, text)
            for path, module in sorted(sys.modules.items())
            if path.startswith(packages)
            for name, text in docstrings.of_aliases(path).items()
        }

    def schema_of(self, kind: Any) -> Schema:
        """A reference, if the type has a name."""
        if kind == RuleOptions:
            return ref("RuleOptions")
        if kind in self._aliases:
            name, text = self._aliases[kind]
        elif isinstance(kind, type) and issubclass(kind, Struct | Enum):
            name, text = _name_of(kind), docstrings.of_class(_first_version(kind))
        else:
            return self._spell_out(kind)
        origin = _first_version(kind) if isinstance(kind, type) else kind
        if self._types.setdefault(name, origin) != origin:
            raise TypeError(f"two types in the protocol are called {name}")
        if name not in self.schemas:
            self.schemas[name] = {}
            self.schemas[name] = {"title": name, "description": text} | self._spell_out(kind)
        return ref(name)

    def _spell_out(self, kind: Any) -> Schema:
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            return {"oneOf": [self.schema_of(part) for part in parts]}
        if origin in (list, tuple):
            return {"type": "array", "items": self.schema_of(parts[0])}
        if origin is dict:
            keys = {} if parts[0] is str else {"propertyNames": self.schema_of(parts[0])}
            return {"type": "object", "additionalProperties": self.schema_of(parts[1])} | keys
        if origin is Literal:
            return {"type": "string", "enum": list(parts)}
        if origin is not Annotated and issubclass(kind, Struct):
            return self._struct(kind)
        if origin is not Annotated and issubclass(kind, Enum):
            words = [f"- `{member.value}`: {docstrings.of_attribute(kind, member.name)}" for member in kind]
            text = "\n".join([docstrings.of_class(kind), "", *words])
            return {"description": text, "type": "string", "enum": [member.value for member in kind]}
        # A limit that only keeps a number within 64 bits cannot be read back exactly from JSON.
        plain = msgspec.json.schema(kind).items()
        return {key: value for key, value in plain if not (isinstance(value, int) and abs(value) > 2**53)}

    def _struct(self, struct: type[Struct]) -> Schema:
        config, properties, required = struct.__struct_config__, {}, []
        if config.tag:
            properties["type"] = {"description": f"Always `{config.tag}`.", "type": "string", "const": config.tag}
            required.append("type")
        for field in fields(struct):
            kind = field.type
            if field.required or not config.omit_defaults:
                required.append(field.name)
            elif field.default is None:  # it is left out, and never written as null
                kind = reduce(or_, [part for part in get_args(kind) if part is not NoneType])
            properties[field.name] = {"description": docstrings.of_attribute(struct, field.name)} | self.schema_of(kind)
        closed = {"additionalProperties": False} if config.forbid_unknown_fields else {}
        return {"type": "object", "properties": properties, "required": required} | closed
