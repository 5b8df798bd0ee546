"""The protocol as an AsyncAPI 3 document, generated from the message types."""

from functools import cache
from typing import Any, get_args
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from continental_protocol.codecs import CODECS
from continental_protocol.commands import AnyCommand, Command, type_of
from continental_protocol.frames import AnyFrame, Error, Frame
from continental_protocol.schema.components import message_schemas, ref
from continental_protocol.schema.rule_options import option_schemas

_COMMANDS: tuple[type[Command], ...] = get_args(AnyCommand)
_FRAMES: tuple[type[Frame], ...] = get_args(AnyFrame)

_DESCRIPTION = """\
Continental is a contract rummy, played here over one websocket. A client sends commands, and the server sends frames. \
Each is a map, named by its `type`. The smallest player says `hello`, sends `join`, and answers each prompt by sending \
one of its `moves` back.

- Every command gets one reply, which has the command's `id` as `re`. That reply may be an `error`.
- A table moves in numbered steps. A `snapshot` shows it whole, and an `update` holds the events of one step.
- A time is in milliseconds since 1970, by the server's clock. Seats count from 0, and deals from 1.
- An optional field is left out when it has no value. In a command, null counts as left out.
- The protocol grows. Skip the frames, events, moves and fields that you do not know, and expect new words wherever \
the server sends one from a list, such as a `code`, `reason`, `status`, `kind` or `level`."""


def document(url: str | None = None) -> dict[str, Any]:
    """The caller's own copy, written from the server's side: it receives commands and sends frames.

    `url` is the server's http or https address. Without it, the document names no server.
    """
    written: dict[str, Any] = msgspec.json.decode(_without_server())
    return written | {"servers": {"server": _server(url)}} if url else written


def _server(url: str) -> dict[str, str]:
    parts = urlsplit(url)
    server = {"host": parts.netloc, "protocol": "wss" if parts.scheme == "https" else "ws"}
    return server | {"pathname": path} if (path := parts.path.rstrip("/")) else server


@cache
def _without_server() -> bytes:
    kinds = (*_COMMANDS, *_FRAMES)
    schemas = message_schemas()
    summaries = {kind: schemas[kind.__name__]["description"].partition("\n")[0] for kind in kinds}
    receiving = {
        type_of(command): {"action": "receive", "summary": summaries[command], **_on_channel(command)}
        | {"reply": _on_channel(*command.replies, Error)}
        for command in _COMMANDS
    }
    sending = {
        type_of(frame): {"action": "send", "summary": summaries[frame], **_on_channel(frame)}
        for frame in _FRAMES
        if frame.pushed
    }
    channel = {
        "address": "/v1/ws",
        "description": f"The subprotocols {' and '.join(f'`{name}`' for name in CODECS)} carry the same content. "
        "With no subprotocol, it is JSON.",
        "messages": {type_of(kind): {"$ref": f"#/components/messages/{type_of(kind)}"} for kind in kinds},
    }
    messages = {
        type_of(kind): {"name": type_of(kind), "summary": summaries[kind], "payload": ref(kind.__name__)}
        for kind in kinds
    }
    if len(messages) < len(kinds):
        raise TypeError("a command and a frame have the same `type`")
    return msgspec.json.encode(
        {
            "asyncapi": "3.0.0",
            "info": {"title": "Continental", "version": "1", "description": _DESCRIPTION, "license": {"name": "MIT"}},
            "defaultContentType": "application/json",
            "channels": {"socket": channel},
            "operations": receiving | sending,
            "components": {"messages": messages, "schemas": schemas | option_schemas(schemas)},
        }
    )


def _on_channel(*messages: type[Struct]) -> dict[str, Any]:
    return {
        "channel": {"$ref": "#/channels/socket"},
        "messages": [{"$ref": f"#/channels/socket/messages/{type_of(message)}"} for message in messages],
    }
