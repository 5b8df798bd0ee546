"""A bot in any language: a child process that reads frames and writes moves, one JSON value a line."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO

import msgspec

from continental_bots.bot import BotFailure
from continental_bots.drivers import Driver, needs_delivery
from continental_bots.drivers.processes import GRACE_SECONDS, in_own_group, kill_tree
from continental_bots.notes import tidy
from continental_protocol.codecs import JSON, MAX_FRAME_BYTES, BadCommand
from continental_protocol.commands import Move, MoveCommand, type_of
from continental_protocol.frames import Prompt, Snapshot, Update

START_SECONDS = 5.0
_CHECK_SECONDS = 0.1
_ERROR_TAIL_BYTES = 4000


class ChildDriver(Driver):
    """One child serves game after game. `timeout` is the seconds that it may take over a move.

    The child gets a process group of its own, so that whatever it starts is ended with it. A caller whose
    own group will be ended sets `own_group` to false.
    """

    def __init__(self, command: Sequence[str], timeout: float | None = None, own_group: bool = True) -> None:
        self.allowance = START_SECONDS
        self._timeout = timeout
        self._deadline: float | None = None
        self._unsent = bytearray()
        self._unread = bytearray()
        self._error_tail = b""
        self._is_writing = False
        self._closed = threading.Event()
        try:
            self._child = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={"PYTHONIOENCODING": "utf-8", **os.environ},  # frames are UTF-8, whatever the system's code page
                **in_own_group() if own_group else {},
            )
        except OSError as error:
            raise BotFailure(f"could not be started: {error}") from None
        assert self._child.stdin and self._child.stdout and self._child.stderr
        self._input, self._output = self._child.stdin, self._child.stdout
        self._relay = threading.Thread(target=self._relay_errors, args=[self._child.stderr], daemon=True)
        self._relay.start()
        if timeout:
            threading.Thread(target=self._enforce_deadlines, daemon=True).start()

    def feed(self, frame: Snapshot | Update) -> Move | None:
        self._unsent += JSON.encode(frame) + b"\n"
        if not needs_delivery(frame):
            return None
        with self._on_the_clock():
            self._send()
            if frame.prompt and frame.prompt.moves:
                move, self.note = _read_move(self._read_line(), frame.table, frame.prompt)
                return move
        return None

    def close(self) -> None:
        """The child sees the end of its input, and has a moment to finish."""
        if self._closed.is_set():
            return
        self._closed.set()
        try:
            if not self._is_writing:  # on Windows, closing a pipe waits for the thread that is stuck in it
                self._input.close()
                with suppress(subprocess.TimeoutExpired):
                    self._child.wait(GRACE_SECONDS)
        finally:
            kill_tree(self._child)
            self._child.wait()
            self._relay.join(GRACE_SECONDS)
            self._input.close()
            self._output.close()

    @contextmanager
    def _on_the_clock(self) -> Iterator[None]:
        """Being late comes before any other failure, which the end of a late child may have caused."""
        deadline = self._deadline = self._timeout and time.monotonic() + self._timeout + self.allowance
        self.allowance = 0
        try:
            yield
        finally:
            self._deadline = None
            if deadline and time.monotonic() > deadline:
                raise BotFailure(
                    f"gave no move in {self._timeout:g} s: it must end each move with a newline and flush its output",
                    self._errors(),
                ) from None

    def _enforce_deadlines(self) -> None:
        """Windows cannot wait on a pipe for a limited time. Ending the child ends the wait on any system."""
        while not self._closed.wait(_CHECK_SECONDS):
            if (deadline := self._deadline) and time.monotonic() > deadline:
                kill_tree(self._child)
                return

    def _send(self) -> None:
        self._is_writing = True
        with suppress(OSError):  # its output will show why it stopped reading
            while self._unsent:
                del self._unsent[: self._input.write(self._unsent)]
        self._is_writing = False

    def _read_line(self) -> bytes:
        """The next line that is not blank."""
        while True:
            line, newline, rest = self._unread.lstrip().partition(b"\n")
            if len(line) > MAX_FRAME_BYTES:
                raise BotFailure(f"wrote a line of over {MAX_FRAME_BYTES} bytes: write one move a line")
            if newline:
                self._unread = rest
                return bytes(line)
            if not (more := self._output.read(MAX_FRAME_BYTES)):
                raise self._ended()
            self._unread = line + more

    def _ended(self) -> BotFailure:
        self.close()
        status = self._child.returncode
        how = f"exited with status {status}" if status >= 0 else f"ended on signal {-status}"
        return BotFailure(f"{how} when a move was due", self._errors())

    def _errors(self) -> str:
        return self._error_tail.decode(errors="replace")

    def _relay_errors(self, errors: IO[bytes]) -> None:
        """The author sees what the child prints there, and a report gets the end of it."""
        with errors:
            while chunk := errors.read(_ERROR_TAIL_BYTES):
                self._error_tail = (self._error_tail + chunk)[-_ERROR_TAIL_BYTES:]
                with suppress(OSError, ValueError):
                    print(chunk.decode(errors="replace"), end="", file=sys.stderr, flush=True)


def _read_move(line: bytes, table: str, prompt: Prompt) -> tuple[Move, str | None]:
    """The move and its note. The line answers this prompt, so it may leave out `table` and `prompt`."""
    whole, note = line, None
    with suppress(msgspec.MsgspecError, ValueError, RecursionError):
        fields = msgspec.json.decode(line, type=dict)
        if (noted := fields.pop("note", None)) is not None:
            note = tidy(noted if isinstance(noted, str) else JSON.encode(noted).decode())
        whole = JSON.encode({"table": table, "prompt": prompt.id} | fields)
    try:
        move = JSON.decode_command(whole)
    except BadCommand as error:
        raise BotFailure(
            f"wrote a line that is not a move: {line.decode(errors='replace')!r:.200}",
            f"{error}\nStandard output is for moves alone; print anything else to standard error.",
        ) from None
    if not isinstance(move, MoveCommand):
        raise BotFailure(f"wrote the command `{type_of(move)}`, which is not a move")
    return move, note
