"""The least that a durable Python server can do: sync each move to a Redis stream, and then write to four sockets.

It has no game, codec, limits or clock. A client's first message names its table, and each later one is a move.
"""

import asyncio
import os
from collections import defaultdict, deque

import hiredis
import uvloop
from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_create_server

UPDATE = bytes(150)  # about as long as one of ours


class Log(asyncio.Protocol):
    """Appends that are made in one turn of the event loop share a write, and so a sync."""

    def __init__(self) -> None:
        self._reader = hiredis.Reader()
        self._unsent: list[bytes] = []
        self._untold: deque[list[WSTransport]] = deque()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._write = transport.write  # type: ignore[attr-defined]

    def append(self, table: bytes, move: bytes, seats: list[WSTransport]) -> None:
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent.append(hiredis.pack_command((b"XADD", table, b"*", b"move", move)))  # type: ignore[arg-type]
        self._untold.append(seats)

    def data_received(self, data: bytes) -> None:
        self._reader.feed(data)
        while (reply := self._reader.gets()) is not False:
            if isinstance(reply, Exception):
                raise reply
            for seat in self._untold.popleft():
                seat.send(WSMsgType.BINARY, UPDATE)

    def _flush(self) -> None:
        self._write(b"".join(self._unsent))
        self._unsent.clear()


class Seat(WSListener):
    def __init__(self, log: Log, tables: dict[bytes, list[WSTransport]]) -> None:
        self._log = log
        self._tables = tables
        self._table = b""

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if self._table:
            self._log.append(self._table, frame.get_payload_as_bytes(), self._tables[self._table])
        else:
            self._table = frame.get_payload_as_bytes()
            self._tables[self._table].append(transport)
            transport.send(WSMsgType.BINARY, b"")


async def serve() -> None:
    _, log = await asyncio.get_running_loop().create_unix_connection(Log, os.environ["REDIS_SOCKET"])
    tables: dict[bytes, list[WSTransport]] = defaultdict(list)
    server = await ws_create_server(lambda _: Seat(log, tables), "127.0.0.1", 0)
    print(f"listening on 127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(serve())
