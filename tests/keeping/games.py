"""Short games, and ways to see where they are kept."""

import asyncio

from continental_table.verify import verify
from tests.server.peer import PATIENCE
from tests.support.deployments import ask

SHORT = {"hand_size": 6, "contracts": [{"trios": 1}]}
# Redis then lets go of a game within seconds, and a dead node's leases run out as soon.
BRIEFLY = ("--limit", "keep_table_seconds=1,keep_record_seconds=1")


async def finished_game(peers, server, **options):
    table, (player,) = await peers.seated(server, humans=1, rules=SHORT, seed=1, **options)
    return table, player, await player.play_out()


async def listed(peer):
    return [game["table"] for game in (await peer.call("list_games")).get("games", [])]


async def until_listed(peer, tables):
    async with asyncio.timeout(PATIENCE):
        while await listed(peer) != tables:
            await asyncio.sleep(0.1)


async def record_of(server, table):
    status, body = await asyncio.to_thread(server.get, f"/v1/tables/{table}/record")
    assert status == 200, body
    return verify(body)


def keys_of(redis, table):
    return {key.rpartition(":")[2] for key in ask(redis, "KEYS", f"continental:{{{table}}}:*")}


def copies(archive, table):
    return list(archive.glob(f"games/*/{table}/*"))


def indexed(redis):
    return [table for key in ask(redis, "KEYS", "continental:{index-*") for table in ask(redis, "ZRANGE", key, 0, -1)]
