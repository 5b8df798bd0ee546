"""A bot in a child process, which reads frames and writes moves, one JSON value a line."""

import linecache
import math
import re
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from time import monotonic
from typing import TypeVar

import msgspec

from continental_bots.bot import BadSpec, BotFailure, LimitExceeded
from continental_bots.drivers import Driver
from continental_bots.drivers.host import MAX_DETAILS, Reply, ends_game
from continental_bots.drivers.processes import GRACE_SECONDS, Child
from continental_bots.notes import tidy
from continental_protocol.codecs import JSON, MAX_FRAME_BYTES, BadCommand
from continental_protocol.commands import Move, MoveCommand, type_of
from continental_protocol.frames import Prompt, Snapshot, Update

START_SECONDS = 5.0
LOAD_SECONDS = 60.0
_CHECK_SECONDS = 1.0
_MAX_REPLY_BYTES = 2**17
_ENTRANCES = ("_guarded", "import_source")  # the kit's functions that call a bot's code

_Answer = TypeVar("_Answer")
_decode_reply = msgspec.json.Decoder(Reply).decode


class ChildDriver(Driver):
    """One child serves game after game. It has `timeout` seconds for a move, and `game_seconds` for a game's moves.

    Nothing that the child writes is trusted, so it may be a stranger's.
    """

    def __init__(self, child: Child, timeout: float | None = None, game_seconds: float | None = None) -> None:
        self.allowance = START_SECONDS
        self._child, self._timeout, self._game_seconds = child, timeout, game_seconds
        self._deadline = math.inf
        self._unsent = bytearray()
        self._closed = threading.Event()
        if timeout or game_seconds:
            threading.Thread(target=self._enforce_deadlines, daemon=True).start()

    def seed(self, seed: int) -> None:
        self._child.begin_game()

    def feed(self, frame: Snapshot | Update) -> Move | None:
        """Frames go in batches, because waking another process costs more than a frame does."""
        self._unsent += JSON.encode(frame) + b"\n"
        if (prompt := frame.prompt) and prompt.moves:
            return self._exchange(lambda: self._read_move(frame.table, prompt))
        if ends_game(frame):
            self._exchange(self._await_game_end)
        return None

    def close(self) -> None:
        """A child that is not thinking sees the end of its input, and has a moment to finish."""
        if not self._closed.is_set():
            self._closed.set()
            self._child.close(0 if self._child.busy_since else GRACE_SECONDS)

    def _exchange(self, read: Callable[[], _Answer]) -> _Answer:
        """Breaking a limit comes before any other failure, which the end of the child may have caused."""
        child, allowance, self.allowance = self._child, self.allowance, 0
        for_move, for_game = self._timeout or math.inf, (self._game_seconds or math.inf) - child.busy_seconds
        started = child.busy_since = monotonic()
        deadline = self._deadline = started + min(for_move, for_game) + allowance
        details = ""
        try:
            with suppress(OSError, ValueError):  # its output will show why it stopped reading
                child.input.write(self._unsent)
                child.input.flush()
            self._unsent.clear()
            return read()
        except BotFailure as failure:
            details = failure.details
            raise
        finally:
            ended, self._deadline, child.busy_since = monotonic(), math.inf, None
            child.all_busy_seconds += ended - started
            child.busy_seconds += max(0, ended - started - allowance)
            if child.breach:
                raise LimitExceeded(child.breach, child.errors) from None
            if ended > deadline:
                in_all = f"took more than {self._game_seconds or 0:g} s over one game's moves"
                raise LimitExceeded(self._silence() if for_move <= for_game else in_all, details) from None

    def _enforce_deadlines(self) -> None:
        """Windows cannot wait on a pipe for a limited time. Ending the child ends the wait on any system."""
        while not self._closed.wait(max(0, min(self._deadline - monotonic(), self._timeout or 1, _CHECK_SECONDS))):
            if monotonic() > self._deadline:
                self._stop_late_child()
                return

    def _await_game_end(self) -> None:
        """A program says nothing then."""

    def _stop_late_child(self) -> None:
        self._child.kill()

    def _silence(self) -> str:
        return f"gave no move in {self._timeout:g} s: it must end each move with a newline and flush its output"

    def _read_move(self, table: str, prompt: Prompt) -> Move:
        """The line answers this prompt, so it may leave out `table` and `prompt`."""
        whole = line = self._read_line(MAX_FRAME_BYTES)
        self.note = None
        with suppress(msgspec.MsgspecError, ValueError, RecursionError):
            fields = msgspec.json.decode(line, type=dict)
            if (noted := fields.pop("note", None)) is not None:
                self.note = tidy(noted if isinstance(noted, str) else JSON.encode(noted).decode())
            whole = JSON.encode({"table": table, "prompt": prompt.id} | fields)
        return _as_move(whole, line)

    def _read_line(self, limit: int) -> bytes:
        """The next line that is not blank."""
        with suppress(ValueError):  # another thread has closed the pipe
            while line := self._child.output.readline(limit + 1):
                if len(line) > limit:
                    raise BotFailure(f"wrote a line of over {limit} bytes: write one move a line")
                if line.endswith(b"\n") and not line.isspace():
                    return line.strip()
        raise self._ended()

    def _ended(self) -> BotFailure:
        status = self._wait_for_status()
        how = f"exited with status {status}" if status >= 0 else f"ended on signal {-status}"
        return BotFailure(f"{how} when a move was due", self._child.errors)

    def _wait_for_status(self) -> int:
        if not self._closed.is_set():
            self._closed.set()
            self._child.close(GRACE_SECONDS)
        return self._child.status or 0


class HostDriver(ChildDriver):
    """For a child that runs `host`, which can say more than other programs. Raises `BadSpec` and `BotFailure`."""

    def __init__(self, child: Child, timeout: float | None = None, game_seconds: float | None = None) -> None:
        super().__init__(child, timeout, game_seconds)
        self.allowance, self._is_loaded = LOAD_SECONDS, False
        try:
            if problem := self._exchange(self._read_reply).problem:
                raise BadSpec(problem)
        except BaseException:
            self._closed.set()
            child.close()
            raise
        self._is_loaded = True

    def seed(self, seed: int) -> None:
        super().seed(seed)
        self._unsent += b"%d\n" % seed

    def _read_move(self, table: str, prompt: Prompt) -> Move:
        reply = self._read_answer()
        self.note = reply.note and tidy(reply.note)
        return _as_move(bytes(reply.move), bytes(reply.move))

    def _await_game_end(self) -> None:
        self._read_answer()

    def _read_answer(self) -> Reply:
        reply = self._read_reply()
        if reply.problem:
            raise BotFailure(reply.problem[:500], reply.details[-MAX_DETAILS:])
        return reply

    def _read_reply(self) -> Reply:
        line = self._read_line(_MAX_REPLY_BYTES)
        if line.startswith((b"Fatal Python error", b"Windows fatal exception", b"Stack (")):
            raise self._ended(self._child.output.read(_MAX_REPLY_BYTES).decode(errors="replace"))
        try:
            return _decode_reply(line)
        except (msgspec.MsgspecError, ValueError, RecursionError):
            raise BotFailure("wrote to the channel that its moves go by") from None

    def _stop_late_child(self) -> None:
        self._child.ask_for_stack()
        if not self._closed.wait(GRACE_SECONDS / 4):
            self._child.kill()

    def _silence(self) -> str:
        return f"hung: it gave no answer in {self._timeout:g} s" if self._is_loaded else "hung while it was imported"

    def _ended(self, stack: str = "") -> BotFailure:
        status, details = self._wait_for_status(), self._as_traceback(stack) or self._child.errors
        if -status in signal.valid_signals():
            return BotFailure(f"crashed the interpreter: {signal.strsignal(-status)}", details)
        return BotFailure(f"ended the interpreter with status {status}", details)

    def _as_traceback(self, stack: str) -> str:
        """The bot's part of a stack that `faulthandler` wrote, in Python's usual order."""
        frames = re.findall(r'File "(.{1,500})", line (\d{1,9}) in (\S*)', stack)
        own = list(takewhile(lambda frame: frame[2] not in _ENTRANCES, frames))
        if not own or len(own) == len(frames):
            return ""
        lines = ["Traceback (most recent call last):"]
        for file, number, name in reversed(own):
            lines.append(f'  File "{file}", line {number}, in {name}')
            # A stranger's bot could name any file of this machine, to have it quoted.
            if self._child.is_trusted and (source := linecache.getline(file, int(number)).strip()):
                lines.append(f"    {source}")
        return "\n".join(lines) + "\n"


def _as_move(data: bytes, line: bytes) -> Move:
    try:
        move = JSON.decode_command(data)
    except BadCommand as error:
        raise BotFailure(
            f"wrote a line that is not a move: {line.decode(errors='replace')!r:.200}",
            f"{error}\nStandard output is for moves alone; print anything else to standard error.",
        ) from None
    if not isinstance(move, MoveCommand):
        raise BotFailure(f"wrote the command `{type_of(move)}`, which is not a move")
    return move
