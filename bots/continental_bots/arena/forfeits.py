"""How a game goes on after a bot has failed: its moves so far are made again, and a house bot takes over."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from continental_bots import house
from continental_bots.drivers import Driver, PythonDriver
from continental_protocol.commands import Move
from continental_protocol.frames import Snapshot, Update


class Made(NamedTuple):
    """A move that was made, with the bot's note on it."""

    seat: int
    move: Move
    note: str | None


_encode = msgspec.json.Encoder().encode
_decode_moves = msgspec.json.Decoder(Made).decode_lines


class Resumed(Driver):
    """Answers with a seat's earlier moves while they last. The bot sees those steps, and is asked from then on."""

    def __init__(self, driver: Driver | None, moves: Iterable[Made]) -> None:
        """With no `driver`, the seat is forfeit."""
        self._driver = driver or PythonDriver(house.normal)
        self._moves = deque(moves)

    def seed(self, seed: int) -> None:
        self._driver.seed(seed)

    def feed(self, frame: Snapshot | Update) -> Move | None:
        if self._moves and frame.prompt and frame.prompt.moves:
            self._driver.feed(replace(frame, prompt=None))
            _, earlier, self.note = self._moves.popleft()
            return earlier
        move = self._driver.feed(frame)
        self.note = self._driver.note
        return move


def move_line(seat: int, move: Move, note: str | None) -> bytes:
    """A worker writes each move to a file, which outlasts a bot that takes the worker down."""
    return _encode((seat, move, note)) + b"\n"


def read_moves(file: Path) -> list[Made]:
    return _decode_moves(file.read_bytes().rpartition(b"\n")[0])
