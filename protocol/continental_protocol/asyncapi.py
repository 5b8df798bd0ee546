"""The protocol as an AsyncAPI 3 document, generated from the message types."""

from typing import Any, get_args

import msgspec
from msgspec import Struct

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.codecs import CODECS
from continental_protocol.commands import type_of

_COMMANDS: tuple[type[Struct], ...] = get_args(cmd.AnyCommand)
_FRAMES: tuple[type[Struct], ...] = get_args(frames.AnyFrame)

# Any command may be answered by `error` instead.
_REPLIES: dict[type[Struct], tuple[type[Struct], ...]] = {
    cmd.Hello: (frames.Welcome,),
    cmd.Ping: (frames.Pong,),
    cmd.CreateTable: (frames.TableCreated,),
    cmd.ListTables: (frames.Tables,),
    cmd.ListGames: (frames.Games,),
    cmd.Join: (frames.Snapshot,),
    cmd.Watch: (frames.Snapshot,),
    cmd.AddBot: (frames.Ok,),
    cmd.Leave: (frames.Ok,),
    cmd.Rematch: (frames.TableCreated,),
    **dict.fromkeys(get_args(cmd.Move), (frames.Update, frames.Ok)),
}

_DESCRIPTION = """\
Continental, a contract rummy, over one websocket. A whole bot says `hello`, joins a table, and answers each \
`prompt` that has `moves` by sending one of them back. Every command gets one reply, which echoes its `id` as `re`. \
Ignore frames, events and fields that you do not know."""


def document() -> dict[str, Any]:
    """Written from the server's side: it receives commands and sends frames."""
    kinds = (*_COMMANDS, *_FRAMES)
    payloads, schemas = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    summaries = {kind: schemas[kind.__name__]["description"] for kind in kinds}
    operations = {
        type_of(command): _operation("receive", summaries[command], command)
        | {"reply": _on_channel(*_REPLIES[command], frames.Error)}
        for command in _COMMANDS
    }
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Continental", "version": "1", "description": _DESCRIPTION, "license": {"name": "MIT"}},
        "defaultContentType": "application/json",
        "servers": {"local": {"host": "127.0.0.1:8765", "protocol": "ws", "description": "`continental serve`"}},
        "channels": {
            "socket": {
                "address": "/v1/ws",
                "description": f"The subprotocols {' and '.join(CODECS)} carry the same content. With none, JSON.",
                "messages": {type_of(kind): {"$ref": f"#/components/messages/{type_of(kind)}"} for kind in kinds},
            }
        },
        "operations": operations | {"update": _operation("send", summaries[frames.Update], frames.Update)},
        "components": {
            "messages": {
                type_of(kind): {"name": type_of(kind), "summary": summaries[kind], "payload": payload}
                for kind, payload in zip(kinds, payloads, strict=True)
            },
            "schemas": _without_discriminators(schemas),
        },
    }


def _operation(action: str, summary: str, message: type[Struct]) -> dict[str, Any]:
    return {"action": action, "summary": summary, **_on_channel(message)}


def _on_channel(*messages: type[Struct]) -> dict[str, Any]:
    return {
        "channel": {"$ref": "#/channels/socket"},
        "messages": [{"$ref": f"#/channels/socket/messages/{type_of(message)}"} for message in messages],
    }


def _without_discriminators(schema: Any) -> Any:
    """msgspec writes them in OpenAPI's form, which AsyncAPI refuses. Each `type` is a constant anyway."""
    if isinstance(schema, dict):
        return {key: _without_discriminators(value) for key, value in schema.items() if key != "discriminator"}
    if isinstance(schema, list):
        return [_without_discriminators(item) for item in schema]
    return schema
