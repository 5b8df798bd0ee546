"""A club as its tests use it."""

import asyncio
import json
from contextlib import closing
from http.client import HTTPConnection
from itertools import count

from tests.admin.commands import Operator
from tests.server.peer import ONE_DEAL
from tests.support.servers import PATIENCE

NUMBERS = count()


class Club:
    """A closed server, and the ways into it."""

    def __init__(self, server, peers):
        self.server, self.peers = server, peers
        self.connections = []
        self.operator = Operator("--data-dir", server.data_dir)

    async def link(self, *options):
        return (await self.operator("invite", *options))["link"]

    async def knock(self, **hello):
        """The connection, and the reply to its `hello`."""
        self.connections.append(peer := await self.peers.open(self.server))
        return peer, await peer.call("hello", **hello)

    async def member(self, name=None, link=None):
        peer, welcome = await self.knock(name=name or f"Member {next(NUMBERS)}", invitation=link or await self.link())
        peer.token, peer.player, peer.name = welcome["token"], welcome["player"], welcome["name"]
        return peer

    async def admin(self, name=None):
        return await self.member(name, await self.link("--admin"))

    def http(self, path, peer=None, body=None, method=None):
        """The status and the body, which is decoded if it is JSON."""
        headers = {"Origin": self.server.url, "Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {peer.token}"} if peer else {}
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=PATIENCE)) as connection:
            connection.request(method or ("POST" if body else "GET"), path, body and json.dumps(body), headers)
            reply = connection.getresponse()
            content = reply.read()
        return reply.status, json.loads(content) if reply.headers.get_content_subtype() == "json" else content

    async def table(self, *players, **options):
        """A game of one short deal, which has begun."""
        table = await players[0].create(ONE_DEAL | {"players": len(players)}, **options)
        for player in players:
            player.updates.clear()
            await player.call("join", table=table)
        return table

    async def game(self, *players):
        """Gives the table, and the event that ended it."""
        table = await self.table(*players, seed=1)
        return table, (await asyncio.gather(*(player.play_out() for player in players)))[0]
