"""The versions of a stored format, and the way from the engine's structs into each."""

from collections.abc import Callable
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import FieldInfo, fields

from continental_table.formats import v2, v3
from continental_table.formats.shape import revised, shape_of, structs_in

# For each version, all that differs from version 1.
CHANGES: dict[int, dict[Any, Any]] = {1: {}, 2: v2.CHANGES, 3: v3.CHANGES}


class CannotStore(Exception):
    """A version has no place for part of a value. Writing the rest would store another game."""


class Version:
    """One version of the log or of records. `shape` is the frozen type of what it stores."""

    def __init__(self, number: int, shape: Any) -> None:
        self.number = number
        self.shape = shape
        self._stored = structs_in(shape)
        self._narrowers: dict[type, Callable[[Any], Any] | None] = dict.fromkeys((list, tuple), self._narrow_items)

    def narrow(self, value: Any) -> Any:
        """An engine's value with only this version's fields, ready to encode.

        Raises `CannotStore` if a field that is left out does not have its default. Words and limits are not checked:
        for that, decode the result as `shape`.
        """
        try:
            narrower = self._narrowers[type(value)]
        except KeyError:
            narrower = self._narrowers[type(value)] = self._narrower_for(type(value))
        return narrower(value) if narrower else value

    def _narrow_items(self, items: list[Any] | tuple[Any, ...]) -> Any:
        return type(items)(map(self.narrow, items))

    def _narrower_for(self, engine: type) -> Callable[[Any], Any] | None:
        """None if values of the type already encode as they are stored, which keeps a move cheap."""
        if not issubclass(engine, Struct):
            return None
        name, stored = engine.__name__, self._stored.get(engine.__name__)
        if not stored:
            raise CannotStore(f"version {self.number} has no {name}")
        if shape_of(engine) == shape_of(stored):
            return None
        kept = {field.name: _default_of(field) for field in fields(stored)}
        left_out = [(field.name, _default_of(field)) for field in fields(engine) if field.name not in kept]

        def narrower(value: Struct) -> Struct:
            for field, default in left_out:
                if getattr(value, field) != default:
                    raise CannotStore(f"version {self.number} has no {name}.{field}")
            given = {}
            for field, default in kept.items():
                # msgspec omits a default only if it is the very same object, so an equal one is not passed on.
                if (item := getattr(value, field)) != default:
                    given[field] = self.narrow(item)
            return stored(**given)

        return narrower


def versions_of(first_shape: Any) -> list[Version]:
    """Every version of the format that has this shape in version 1, oldest first."""
    return [Version(number, revised(first_shape, changes)) for number, changes in CHANGES.items()]


def _default_of(field: FieldInfo) -> Any:
    return field.default if field.default_factory is NODEFAULT else field.default_factory()
