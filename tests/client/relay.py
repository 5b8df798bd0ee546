"""A relay between the SDK and a real server, which loses or changes the frames that a test names."""

import asyncio
from contextlib import asynccontextmanager, suppress

import msgpack
from websockets import ConnectionClosed
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from continental_protocol.codecs import MSGPACK


class Relay:
    def __init__(self, server):
        self.server = server
        self.commands = []
        self.refusals = {}  # by a command's type: the codes with which its next sendings are answered, unforwarded
        self.lose_reply_to = set()  # the next command of each type is carried out, and the connection then cut
        self.edit = lambda frame: frame  # of frames from the server; None loses one
        self.passable = True
        self._clients = set()

    def sent(self, kind):
        return [command for command in self.commands if command["type"] == kind]

    def cut(self):
        for client in self._clients:
            client.transport.abort()

    async def handle(self, client):
        if not self.passable:
            return
        self._clients.add(client)
        doomed = set()
        async with connect(self.server.ws_url, subprotocols=[MSGPACK.subprotocol], proxy=None) as upstream:
            down = asyncio.create_task(self._down(upstream, client, doomed))
            with suppress(ConnectionClosed):
                async for data in client:
                    command = msgpack.loads(data)
                    self.commands.append(command)
                    if codes := self.refusals.get(command["type"]):
                        error = {"type": "error", "code": codes.pop(0), "message": "not now", "re": command.get("id")}
                        await client.send(msgpack.dumps(error))
                        continue
                    if command["type"] in self.lose_reply_to:
                        self.lose_reply_to.remove(command["type"])
                        doomed.add(command["id"])
                    await upstream.send(data)
            down.cancel()

    async def _down(self, upstream, client, doomed):
        with suppress(ConnectionClosed):
            async for data in upstream:
                frame = msgpack.loads(data)
                if frame.get("re") in doomed:
                    client.transport.abort()
                    return
                if frame := self.edit(frame):
                    await client.send(msgpack.dumps(frame))


@asynccontextmanager
async def relayed(server):
    relay = Relay(server)
    async with serve(relay.handle, "127.0.0.1", 0, subprotocols=[MSGPACK.subprotocol]) as listener:
        relay.url = f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        yield relay
