"""The program that runs an author's Python bot, with its own modules, working folder and state.

It speaks as an `exec:` bot does, one JSON value a line, with two additions. A line that is a number seeds `random`,
and each answer is a `Reply`, as is the word that the bot is loaded or has seen a game's end. If the interpreter
crashes, or is asked where it is stuck, it writes its stack in place of a reply.
"""

import faulthandler
import json
import os
import random
import signal
import sys
from typing import IO

import msgspec
from msgspec import Raw, Struct

from continental_bots.bot import BadSpec, BotFailure
from continental_bots.drivers import PythonDriver
from continental_bots.drivers.loading import load_alone
from continental_bots.drivers.sources import Source
from continental_protocol.events import GameEnded
from continental_protocol.frames import Snapshot, Update

MAX_DETAILS = 8000

_encode = msgspec.json.Encoder().encode
_decode_line = msgspec.json.Decoder(Snapshot | Update | int).decode


class HostJob(Struct):
    """The bot to load, and the folders in which the caller finds its imports."""

    source: Source
    path: list[str]


class Reply(Struct, omit_defaults=True):
    """A move with its note, or a problem with its details."""

    move: Raw = Raw()
    note: str | None = None
    problem: str | None = None
    details: str = ""


def main(incoming: IO[bytes], outgoing: IO[bytes], job_text: str) -> None:
    def send(reply: Reply) -> None:
        outgoing.write(_encode(reply) + b"\n")
        outgoing.flush()

    faulthandler.enable(outgoing, all_threads=False)
    if sys.platform != "win32" and hasattr(faulthandler, "register"):
        faulthandler.register(signal.SIGUSR1, outgoing, all_threads=False, chain=True)
    job = msgspec.convert(json.loads(job_text), HostJob)
    sys.path[:] = job.path
    try:
        driver = PythonDriver(*load_alone(job.source))
    except BadSpec as error:
        send(Reply(problem=_as_text(str(error))))
        return
    send(Reply())
    for line in incoming:
        item = _decode_line(line)
        try:
            if isinstance(item, int):
                random.seed(item)
            elif move := driver.feed(item):
                send(Reply(Raw(_encode(move)), driver.note))
            elif ends_game(item):
                send(Reply())
        except BotFailure as failure:
            hint = f"A relative path starts from {os.getcwd()}." * isinstance(failure.__cause__, FileNotFoundError)
            send(Reply(problem=_as_text(failure.problem), details=_as_text(failure.details + hint)))
            return


def ends_game(frame: Snapshot | Update) -> bool:
    return isinstance(frame, Update) and GameEnded in map(type, frame.events)


def _as_text(text: str) -> str:
    return text[-MAX_DETAILS:].encode(errors="replace").decode()
