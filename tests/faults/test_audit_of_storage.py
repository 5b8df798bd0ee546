"""The audits of what is kept, of timeouts and of failovers notice what they are there for."""

import math
from unittest.mock import patch

import pytest

from continental_server.runtime.settings import Settings
from continental_server.store.jobs import JobKind
from continental_server.store.storage import open_storage
from tests.faults.kept import audit_kept, audit_store, until_settled
from tests.faults.timeline import Effect, Span, Timeline
from tests.faults.turns import audit_timeouts
from tests.keeping.games import BRIEFLY, copies
from tests.support.audit import audit_histories, fold_log
from tests.support.servers import PATIENCE, Redis, Server
from tests.support.stubborn import NO_HURRY, Absence, Broken, Game


def timeline_of(*effects, start=0):
    timeline = Timeline()
    timeline.spans = [Span("a fault", effect, start) for effect in effects]
    return timeline


async def test_each_audit_notices_its_own_kind_of_damage(launch, tmp_path):
    redis, archive = launch(Redis), tmp_path / "archive"
    node = launch(Server, redis, "--archive", archive, *BRIEFLY)
    game = Game([node], timing=NO_HURRY | {"window_ms": 100, "turn_ms": 100})
    game.think, game.sleepiness, game.keen = 0, 0.1, True
    await game.play()
    async with open_storage(Settings(tmp_path, redis_url=redis.url, archive=str(archive)), redis.url) as storage:
        await until_settled(storage, PATIENCE)
        node.stop()
        steps, moves = fold_log(game.table, await audit_kept(storage, game.table))
        await audit_store(storage)
        await damage_what_is_kept(storage, game.table)
    blame_timeouts(game, moves)
    lose_a_step(game, steps, moves)


async def damage_what_is_kept(storage, table):
    """From the last thing that the audits look at to the first, since nothing is repaired."""
    redis, results = storage.redis, b"continental:{results}:log"
    ((_, fields),), (result,) = await redis.call("XRANGE", results, "-", "+"), await storage.results.find([table])
    await redis.call("XADD", results, "*", *fields)
    with pytest.raises(Broken, match=r"^doubled"):
        await audit_store(storage)
    await storage.jobs.put(table, JobKind.UNSETTLED)
    with pytest.raises(Broken, match=r"^stranded: the index"):
        await audit_store(storage)

    async def remove_copy():
        copies(storage.archive.folder, table)[0].unlink()

    for damage, verdict in [
        (lambda: storage.lists.add_seat(result.players[1], table), "stranded: player"),
        (lambda: storage.lists.remove(result.players[0], table), "unlisted"),
        (lambda: storage.results.remove(table), "lost: the results"),
        (remove_copy, "lost: .* lacks a game"),
        (lambda: redis.call("DEL", storage.tables.log(table).key_of("facts")), "stranded: the game"),
    ]:
        await damage()
        with pytest.raises(Broken, match=f"^{verdict}"):
            await audit_kept(storage, table)


def blame_timeouts(game, moves):
    partition = timeline_of(Effect.SPARES_TURNS)
    for client in game.clients:
        client.absences, client.slept = [], {move["prompt"] for _, move, _ in moves}
    assert game.watcher.events("timed_out") and not audit_timeouts(game, moves, partition)
    for client in game.clients:
        client.absences, client.slept = [Absence(0, forced=True)], set()  # as when a node that is cut off closes
    with pytest.raises(Broken, match=r"^timed out"):
        audit_timeouts(game, moves, partition)
    assert not audit_timeouts(game, moves, timeline_of(Effect.SPARES_TURNS, Effect.DELAYS))


def lose_a_step(game, steps, moves):
    client = game.clients[0]
    lost = client.history[-1] | {"at": 1}
    client.heard[lost["seq"], 1] = 100
    with patch.object(client, "former_histories", [[lost]]):
        in_failover = timeline_of(Effect.LOSES).may_be_lost
        assert audit_histories(game, steps, moves, in_failover)["steps_lost_in_failovers"] == 1
        with pytest.raises(Broken, match=r"^lost"):
            audit_histories(game, steps, moves, timeline_of(Effect.LOSES, start=math.inf).may_be_lost)
