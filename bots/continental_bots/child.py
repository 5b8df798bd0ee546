"""A bot in any language: a child process that reads frames and writes moves, one JSON value a line."""

import os
import selectors
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

import msgspec

from continental_bots.bot import BotFailure
from continental_bots.drivers import Driver
from continental_protocol.codecs import JSON, MAX_FRAME_BYTES, BadCommand
from continental_protocol.commands import Move, MoveCommand, type_of
from continental_protocol.events import GameEnded
from continental_protocol.frames import Prompt, Snapshot, Update

GRACE_SECONDS = 1.0
START_SECONDS = 5.0
_ERROR_TAIL_BYTES = 4000


class ChildDriver(Driver):
    """One child serves game after game. `timeout` is the seconds that it may take over a move.

    The child gets a process group of its own, so that whatever it starts is ended with it. A caller whose
    own group will be ended sets `own_group` to false.
    """

    def __init__(self, command: Sequence[str], timeout: float | None = None, own_group: bool = True) -> None:
        self._own_group = own_group
        self._timeout = timeout
        self._allowance = START_SECONDS
        self._unsent = bytearray()
        self._unread = bytearray()
        self._error_tail = b""
        self._closed = False
        try:
            self._child = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=own_group,
            )
        except OSError as error:
            raise BotFailure(f"could not be started: {error}") from None
        assert self._child.stdin and self._child.stdout and self._child.stderr
        self._input, self._output = self._child.stdin, self._child.stdout
        os.set_blocking(self._input.fileno(), False)
        self._relay = threading.Thread(target=self._relay_errors, args=[self._child.stderr], daemon=True)
        self._relay.start()

    def feed(self, frame: Snapshot | Update) -> Move | None:
        # Frames go in batches, because waking the child costs more than a frame does.
        self._unsent += JSON.encode(frame) + b"\n"
        if frame.prompt and frame.prompt.moves:
            return _read_move(self._ask(), frame.table, frame.prompt)
        if isinstance(frame, Update) and any(isinstance(event, GameEnded) for event in frame.events):
            with suppress(BrokenPipeError):
                self._send()
        return None

    def close(self) -> None:
        """The child sees the end of its input, and has a moment to finish."""
        if self._closed:
            return
        self._closed = True
        try:
            self._input.close()
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(GRACE_SECONDS)
        finally:
            if self._own_group:
                kill_group(self._child)
            self._child.kill()
            self._child.wait()
            self._relay.join(GRACE_SECONDS)
            self._output.close()

    def _ask(self) -> bytes:
        """Sends what is due, and gives the next line that is not blank."""
        deadline = self._timeout and time.monotonic() + self._timeout + self._allowance
        self._allowance = 0
        with suppress(BrokenPipeError):  # its output will show why it stopped reading
            while self._send():
                self._wait(self._input, selectors.EVENT_WRITE, deadline)
        while True:
            line, newline, rest = self._unread.lstrip().partition(b"\n")
            if len(line) > MAX_FRAME_BYTES:
                raise BotFailure(f"wrote a line of over {MAX_FRAME_BYTES} bytes: write one move a line")
            if newline:
                self._unread = rest
                return bytes(line)
            self._wait(self._output, selectors.EVENT_READ, deadline)
            if not (more := self._output.read(MAX_FRAME_BYTES)):
                raise self._ended()
            self._unread = line + more

    def _send(self) -> bool:
        """Writes what the pipe will take, and returns whether any is left."""
        del self._unsent[: self._input.write(self._unsent) or 0]
        return bool(self._unsent)

    def _wait(self, pipe: IO[bytes], event: int, deadline: float | None) -> None:
        with selectors.PollSelector() as selector:
            selector.register(pipe, event)
            if deadline and (time.monotonic() > deadline or not selector.select(deadline - time.monotonic())):
                raise BotFailure(
                    f"gave no move in {self._timeout:g} s: it must end each move with a newline and flush its output",
                    self._errors(),
                )
            if not deadline:
                selector.select()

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


def kill_group(leader: subprocess.Popen[bytes]) -> None:
    """Ends the process and all that it started. On macOS a group that has ended refuses the signal."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader.pid, signal.SIGKILL)


def _read_move(line: bytes, table: str, prompt: Prompt) -> Move:
    """The line answers this prompt, so it may leave out `table` and `prompt`."""
    whole = line
    with suppress(msgspec.MsgspecError, ValueError, RecursionError):
        whole = JSON.encode({"table": table, "prompt": prompt.id} | msgspec.json.decode(line, type=dict))
    try:
        move = JSON.decode_command(whole)
    except BadCommand as error:
        raise BotFailure(
            f"wrote a line that is not a move: {line.decode(errors='replace')!r:.200}",
            f"{error}\nStandard output is for moves alone; print anything else to standard error.",
        ) from None
    if not isinstance(move, MoveCommand):
        raise BotFailure(f"wrote the command `{type_of(move)}`, which is not a move")
    return move
