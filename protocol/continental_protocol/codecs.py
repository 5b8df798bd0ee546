"""JSON and MessagePack, which carry the same content."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from typing import Any, get_args

import msgspec
from msgspec import inspect

from continental_protocol.commands import AnyCommand, CommandId, TimingOptions, respell, type_of
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import AnyFrame
from continental_protocol.tolerance import convert_tolerantly

MAX_FRAME_BYTES = 16 * 1024
MAX_NESTING = 8

_COMMANDS = {type_of(command): command for command in get_args(AnyCommand)}
_UNREADABLE = (msgspec.MsgspecError, ValueError, RecursionError)


class BadCommand(Refused):
    """A frame that is no command. `re` is its `id`, if that much could be read."""

    def __init__(self, message: str, re: CommandId | None = None) -> None:
        super().__init__(Code.BAD_MESSAGE, message)
        self.re = re


class Codec:
    """One encoding of the messages, named by a websocket subprotocol. Use `JSON` or `MSGPACK`."""

    def __init__(self, name: str, module: Any, binary: bool) -> None:
        self.name = name
        self.subprotocol = f"continental.v1.{name}"
        self.binary = binary
        self.encode: Callable[[object], bytes] = module.Encoder().encode
        self._decode_any: Callable[[bytes | str], Any] = module.Decoder().decode
        self._decode_command: Callable[[bytes | str], AnyCommand] = module.Decoder(AnyCommand).decode
        self._decode_frame: Callable[[bytes | str], AnyFrame] = module.Decoder(AnyFrame).decode

    def decode_command(self, data: bytes | str) -> AnyCommand:
        """Raises `BadCommand`, and nothing else, whatever the data."""
        try:
            command = self._decode_command(data)
            respell(command)
            _check_id(command.id)
        except _UNREADABLE as error:
            raise self._explain(data, error) from None
        return command

    def decode_frame(self, data: bytes | str) -> AnyFrame | None:
        """A frame from the server, or None for one of an unknown `type`.

        Unknown events and moves are left out, and an unknown word, such as a new `code`, stays a plain string.
        """
        try:
            return self._decode_frame(data)
        except msgspec.ValidationError:
            frame: AnyFrame | None = convert_tolerantly(self._decode_any(data), _frame_type())
            return frame

    def _explain(self, data: bytes | str, error: Exception) -> BadCommand:
        try:
            frame = self._decode_any(data)
        except RecursionError:
            return BadCommand(f"a frame nests at most {MAX_NESTING} deep")
        except (*_UNREADABLE, TypeError) as unreadable:
            return BadCommand(f"the frame is not {self.name}: {unreadable}")
        if not isinstance(frame, dict):
            return BadCommand('a frame is one map with a `type`, such as {"type": "ping"}')
        try:
            command_id = msgspec.convert(frame.get("id"), CommandId | None)
            _check_id(command_id)
        except ValueError:
            return BadCommand("`id` must be an integer that fits 64 bits, or a string of up to 64 characters")
        return BadCommand(_reword(frame, str(error)), command_id)


@cache
def _frame_type() -> inspect.Type:
    return inspect.type_info(AnyFrame)


def _check_id(command_id: CommandId | None) -> None:
    """Signed or unsigned, as in MessagePack. A type's constraint cannot span both."""
    if type(command_id) is int and not -(2**63) <= command_id < 2**64:
        raise ValueError("`id` is out of range")


def check_nesting(value: object, depth: int = 1) -> None:
    """For the one field that the types leave open, `rules`."""
    if isinstance(value, dict | list):
        if depth >= MAX_NESTING:
            raise Refused(Code.BAD_MESSAGE, f"a frame nests at most {MAX_NESTING} deep")
        for item in value.values() if isinstance(value, dict) else value:
            check_nesting(item, depth + 1)


def _reword(frame: dict[Any, Any], error: str) -> str:
    """Adds what would be right to the decoder's account of what was wrong."""
    kind = frame.get("type")
    if not isinstance(kind, str):
        return f"a command needs a `type`, one of {', '.join(_COMMANDS)}"
    if kind not in _COMMANDS:
        return f"unknown `type` {kind[:40]!r}; {_hint(kind, list(_COMMANDS))}"
    if unknown := re.match(r"Object contains unknown field `(.*?)`( - at `\$\.timing`)?$", error, re.DOTALL):
        fields = (TimingOptions if unknown[2] else _COMMANDS[kind]).__struct_fields__
        return f"{kind}: unknown field {unknown[1][:40]!r}; {_hint(unknown[1], list(fields))}"
    choice = re.match(r"Invalid enum value .* - at `\$\.(\w+)`$", error, re.DOTALL)
    if choice and choice[1] in _COMMANDS[kind].__struct_fields__:  # it is not, if `type` was given twice
        field = next(f for f in msgspec.structs.fields(_COMMANDS[kind]) if f.name == choice[1])
        words = [word for part in get_args(field.type) for word in get_args(part) or [part] if type(word) is str]
        return f"{kind}: `{choice[1]}` must be one of {', '.join(words)}, not {frame[choice[1]]!r:.40}"
    return f"{kind}: {error.replace('`$.', '`').replace('Object missing', 'missing')[:300]}"


def _hint(word: str, known: list[str]) -> str:
    nearest = get_close_matches(word[:40].lower(), known, n=1)
    return f"did you mean `{nearest[0]}`?" if nearest else f"use one of {', '.join(known)}"


JSON = Codec("json", msgspec.json, binary=False)
MSGPACK = Codec("msgpack", msgspec.msgpack, binary=True)
CODECS = {codec.subprotocol: codec for codec in (JSON, MSGPACK)}
