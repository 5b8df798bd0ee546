"""How the search and the bots' compiled core declare data and functions that work with numba and without it."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, get_args, get_type_hints

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILABLE: list[Callable[..., Any]] = []


def compilable(function: Function) -> Function:
    """Marks a function that compiled code may call. It must allocate nothing, and must not call itself."""
    COMPILABLE.append(function)
    return function


class Record:
    """Fields of a fixed size, all zero at first: an object in Python, and a NumPy record in compiled code.

    A field is a number, another record, or `Annotated[list[Item], length]`. Shared code changes a record field by
    field, because assigning a whole one copies it when compiled and shares it otherwise.
    """

    _makers = dict[str, Callable[[], object]]()

    def __init_subclass__(cls) -> None:
        cls._makers = {}
        for name, kind in get_type_hints(cls, include_extras=True).items():
            if kind in (int, bool, float):
                setattr(cls, name, kind())
            elif array := get_args(kind):
                (item,) = get_args(array[0])
                # Most of an array of records is never used, so its items are made on demand.
                cls._makers[name] = ([0] * array[1]).copy if item is int else partial(defaultdict, item)
            else:
                cls._makers[name] = kind

    def __init__(self) -> None:
        for name, make in self._makers.items():
            setattr(self, name, make())
