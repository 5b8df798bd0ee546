"""Compiles the core with numba, and keeps the result on disk for the next process."""

import hashlib
import warnings
from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast, get_args, get_type_hints

from continental_bots.core.state import Game
from continental_rules import search
from continental_rules.search.records import COMPILABLE, Function

try:
    import numba
    import numpy as np
    from numba import extending
    from numpy.typing import NDArray
except ModuleNotFoundError as missing:
    missing.add_note("The compiled core needs the extra `learn`: in a checkout, run pip install '.[learn]'")
    raise

Games: TypeAlias = NDArray[np.void]  # of `GAME`
Policy: TypeAlias = Callable[[Game], int]
Result = TypeVar("Result")

_NUMBERS = {int: "i8", bool: "?", float: "f8"}
_SOURCES = Path(search.__file__).parent, Path(__file__).parent, Path(__file__).parents[1] / "strategy"
# With nothing allocated there are no references to count, which saves much time in compiling and running.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}


def _dtype(kind: Any) -> np.dtype[Any]:
    if kind in _NUMBERS:
        return np.dtype(_NUMBERS[kind])
    if array := get_args(kind):
        items, length, *narrow = array
        return np.dtype((narrow[0] if narrow else _dtype(get_args(items)[0]), length))
    fields = get_type_hints(kind, include_extras=True)
    return np.dtype([(name, _dtype(field)) for name, field in fields.items()], align=True)


GAME = _dtype(Game)
GAME_TYPE = numba.from_dtype(GAME)
POLICY_TYPE = numba.types.FunctionType(numba.int64(GAME_TYPE))


def pack(game: Game, count: int) -> Games:
    """So many copies of a game, for compiled code."""
    games = np.zeros(1, GAME)
    _store(games[0], game)
    return repeat(games, count)


def repeat(games: Games, count: int) -> Games:
    """Copies as bytes, which is many times faster than NumPy's way with records."""
    return np.tile(games.view(np.uint8), count).view(GAME)


def _store(target: Any, record: object) -> None:
    for name in target.dtype.names:
        value = getattr(record, name)
        if isinstance(value, defaultdict):
            for index, item in value.items():
                _store(target[name][index], item)
        elif isinstance(value, int | float | list):
            target[name] = value
        else:
            _store(target[name], value)


def compiled(function: Callable[..., Result], *arguments: Any) -> Callable[..., Result]:
    """The function for these types of arguments, from the disk if it has been compiled before."""
    # numba notices a change only in the function's own file, but keeps its cache by the function's name.
    function.__qualname__ = f"{function.__name__}_{_digest(Path(function.__code__.co_filename).parent)}"
    try:
        return _jit(function, arguments, cache=True, **_OPTIONS)
    except (RuntimeError, OSError):  # numba has no folder that it can write to, or the disk is full
        warnings.warn(
            "the core is compiled anew in each process: set NUMBA_CACHE_DIR to a writable folder", stacklevel=1
        )
        return _jit(function, arguments, **_OPTIONS)


@lru_cache(maxsize=32)
def compiled_policy(function: Policy) -> Policy:
    """An author's policy. It is compiled anew in each process, as nothing would tell when its helpers changed."""
    return _jit(function, POLICY_TYPE.signature, boundscheck=True)


def _jit(function: Function, signature: Any, **options: Any) -> Function:
    while COMPILABLE:
        extending.register_jitable(**_OPTIONS)(COMPILABLE.pop())
    return cast(Function, numba.njit([signature], **options)(function))


@cache
def _digest(package: Path) -> str:
    files = sorted({path for folder in (*_SOURCES, package) for path in folder.glob("*.py")})
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]


# numba lacks these two methods of `int`. The core never calls them on a negative number.


@extending.intrinsic
def _count_ones(_: Any, number: Any) -> Any:
    return numba.int64(numba.int64), lambda _, builder, signature, arguments: builder.ctpop(arguments[0])


@extending.overload_method(numba.types.Integer, "bit_count")
def _bit_count(number):  # type: ignore[no-untyped-def]  # it must be annotated just as the lambda is
    return lambda number: _count_ones(number)  # type: ignore[call-arg]


@extending.overload_method(numba.types.Integer, "bit_length")
def _bit_length(number):  # type: ignore[no-untyped-def]
    def bit_length(number):  # type: ignore[no-untyped-def]
        for shift in (1, 2, 4, 8, 16, 32):
            number |= number >> shift
        return number.bit_count()

    return bit_length
