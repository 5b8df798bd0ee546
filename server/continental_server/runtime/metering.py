"""Reports how much the command or request in hand has read and stored. Whoever dispatched it charges its sender.

The server's own work, and an operator's, has no meter, and so is never refused.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(slots=True)
class Meter:
    """Where the reports go. `store` gives the function that takes the charge back."""

    sender: Hashable = None
    read: Callable[[float], None] = lambda entries: None
    store: Callable[[int], Callable[[], None]] = lambda size: lambda: None


_UNMETERED = Meter()
# In a list that is emptied afterwards, since the tasks and timers that a command starts inherit its context.
_current = ContextVar[list[Meter]]("meter")


@contextmanager
def metered(meter: Meter) -> Iterator[None]:
    token = _current.set(holder := [meter])
    try:
        yield
    finally:
        holder.clear()
        _current.reset(token)


def read(entries: float) -> None:
    """Counts log entries read, or other work in like measure."""
    _meter().read(entries)


def store(size: int) -> Callable[[], None]:
    """Counts bytes about to be stored, or raises `Refused`. Call what it returns if they are not stored after all."""
    return _meter().store(size)


def sender() -> Hashable:
    """Stands for the address that asked, so that a queue can let addresses take turns."""
    return _meter().sender


def _meter() -> Meter:
    holder = _current.get(None)
    return holder[0] if holder else _UNMETERED
