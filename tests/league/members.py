"""Players with handles, who know only the wire."""

import asyncio
import itertools
import json
from urllib.parse import quote

from tests.server.peer import eventually

# Contests cannot be seeded. With fewer cards, or lay-offs at once, one game in fifty would end in its first turn.
SHORT_RULES = {"hand_size": 5, "contracts": [{"trios": 1}], "lay_off": "later"}
# For `PatchedServer`. Nobody is timed out, however slow the machine.
QUICK = f"""
from continental_server.league import terms
terms.LADDER_RULES = terms.make_rules({SHORT_RULES})
terms.TERMS["bots"] = terms.Terms(terms.Timing(60_000, 600_000, 0, 0), 300, 60_000, 60_000)
terms.TERMS["people"] = terms.Terms(terms.Timing(60_000, 600_000, 0, 0), 1_000, 1_500, 1_500)
terms.ABSENTEE_PATIENCE_MS = 1_000
"""

_numbers = itertools.count(1)


def fresh_handle(stem="player"):
    return f"{stem}{next(_numbers)}"


def fetch(server, path):
    status, body = server.get(quote(path, safe="/?="))
    assert status == 200, body
    return json.loads(body)


async def profile_with(server, handle, games):
    """The profile, once it shows so many rated games."""
    return await eventually(lambda: (page := fetch(server, f"/v1/players/{handle}"))["played"] == games and page)


def pushed(peer, kind):
    return [frame for frame in peer.frames if frame["type"] == kind]


async def matched(peer, number=1):
    """The peer's match of that number, from 1."""
    return (await peer.until(lambda: pushed(peer, "matched")[number - 1 :]))[0]


async def play_match(peer, number=1):
    table = (await matched(peer, number))["table"]
    peer.updates.clear()
    peer.seat = (await peer.call("join", table=table))["seat"]
    return table, await peer.play_out()


class Members:
    """Each new one comes from an address of their own, to the next node in turn."""

    def __init__(self, nodes, peers):
        self._nodes, self._peers = itertools.cycle(nodes), peers

    async def guest(self, token=None, address=None):
        number = next(_numbers)
        headers = {"X-Forwarded-For": address or f"10.0.{number // 250}.{number % 250}"}
        return await self._peers.hello(next(self._nodes), token=token, additional_headers=headers)

    async def new(self, bot=True, handle=None, address=None):
        peer = await self.guest(address=address)
        peer.handle, peer.ladder = handle or fresh_handle(), "bots" if bot else "people"
        assert (await peer.call("register", handle=peer.handle, bot=bot))["type"] == "ok"
        return peer

    async def seeking(self, count, **options):
        players = [await self.new(**options) for _ in range(count)]
        replies = await asyncio.gather(*(player.call("seek", ladder=player.ladder) for player in players))
        assert [reply["type"] for reply in replies] == ["ok"] * count
        return players
