"""The faults that need one form of Redis: partitions and clock steps, failovers, and reshards."""

import asyncio
import itertools
from contextlib import suppress

from redis import ResponseError

from continental_server.store.redis import slot_of
from continental_server.tables.room import CUT_OFF_SECONDS
from tests.faults.faults import Faults
from tests.faults.timeline import Effect
from tests.support.deployments import SERVICE, ask, wait_until, wait_until_copied

HOUR = 3600
# Nodes notice a step of the clock, or that Redis is back, and tell each other within this time.
NOTICE_SECONDS = 1.6
PARTITIONS = {
    "cut": (),
    "black_hole_to_redis": ("up",),
    "black_hole_from_redis": ("down",),
    "black_hole": ("up", "down"),
}


class SingleFaults(Faults):
    """A node alone loses Redis, in each of four ways in turn, and Redis's clock steps."""

    round_seconds, calm_seconds = 12, 0

    def __init__(self, site, clients):
        super().__init__(site, clients)
        self.own_kinds = [self.short_partition, self.long_partition, self.short_clock_step, self.long_clock_step]
        self._short_ways, self._long_ways = itertools.cycle(PARTITIONS), itertools.cycle(reversed(PARTITIONS))
        self._short_signs, self._long_signs = itertools.cycle([1, -1, -1, 1]), itertools.cycle([-1, 1, 1, -1, 1, -1])

    async def short_partition(self, rng):
        await self._partition("short", next(self._short_ways), rng.uniform(0.5, 5), rng)

    async def long_partition(self, rng):
        await self._partition("long", next(self._long_ways), CUT_OFF_SECONDS + rng.uniform(0.5, 2), rng)

    async def short_clock_step(self, rng):
        await self._step_clock("seconds", next(self._short_signs) * rng.uniform(1.2, 5))

    async def long_clock_step(self, rng):
        await self._step_clock("an_hour", next(self._long_signs) * HOUR)

    async def _partition(self, length, way, seconds, rng):
        node, cable = rng.choice(list(zip(self.site.nodes, self.site.cables, strict=True)))
        async with self.turns[node]:
            with self.during(f"{length}_{way}", Effect.SPARES_TURNS):
                if PARTITIONS[way]:
                    cable.swallow(*PARTITIONS[way])
                else:
                    cable.cut()
                await asyncio.sleep(seconds)
                cable.mend()
                await asyncio.sleep(NOTICE_SECONDS)

    async def _step_clock(self, size, seconds):
        with self.during(f"clock_{'forward' if seconds > 0 else 'back'}_by_{size}", Effect.SPARES_TURNS):
            self.site.masters[0].step_clock(seconds)
            await asyncio.sleep(NOTICE_SECONDS)


class SentinelFaults(Faults):
    """The master and its replica change places."""

    def __init__(self, site, clients):
        super().__init__(site, clients)
        self.own_kinds = [self.planned_failover, self.failover_after_crash]

    async def planned_failover(self, rng):
        """The old master goes on taking writes, which are lost, until each node has learnt of the new one."""
        await self._fail_over("planned_failover", crash=False)

    async def failover_after_crash(self, rng):
        await self._fail_over("failover_after_crash", crash=True)

    async def _fail_over(self, kind, crash):
        site = self.site
        async with self.turns["redis"]:
            old, new = site.masters[0], site.replica
            await asyncio.to_thread(wait_until_copied, old)
            with self.during(kind, Effect.DELAYS | Effect.LOSES):
                if crash:
                    await asyncio.to_thread(old.kill)
                await asyncio.to_thread(wait_until, lambda: self._promoted(new))
                site.masters, site.replica = [new], old
                follow = ["--replicaof", "127.0.0.1", str(new.port)]
                new.command, old.command = _as_master(new.command), _as_master(old.command) + follow
                await asyncio.sleep(NOTICE_SECONDS)
                # Sentinel would see to this too, but only after ten seconds or more.
                await asyncio.to_thread(*([old.start] if crash else [ask, old, "REPLICAOF", *follow[1:]]))
                await asyncio.sleep(0.5)

    def _promoted(self, replica):
        sentinel = self.site.sentinel
        state = ask(sentinel, "SENTINEL", "MASTER", SERVICE)
        if state[state.index("port") + 1] == str(replica.port):
            return True
        if "failover_in_progress" not in state[state.index("flags") + 1]:  # or it could end now, and a second begin
            with suppress(ResponseError):  # the sentinel has yet to hear from the replica
                ask(sentinel, "SENTINEL", "FAILOVER", SERVICE)
        return False


def _as_master(command):
    return command[: command.index("--replicaof")] if "--replicaof" in command else command


class ClusterFaults(Faults):
    """Slots move between the masters."""

    def __init__(self, site, clients):
        super().__init__(site, clients)
        self.own_kinds = [self.reshard] * 2

    async def reshard(self, rng):
        """Moves the slots of a table in play, of the results and of a part of the index, a stage at a time."""
        cluster = self.site.cluster
        async with self.turns["redis"]:
            await asyncio.to_thread(wait_until, self._masters_agree)
            with self.during("reshard", Effect.DELAYS):
                moves = await asyncio.to_thread(self._choose_moves, rng)
                for stage in (cluster.begin_move, cluster.move_keys, cluster.finish_move):
                    for move in moves:
                        await asyncio.to_thread(stage, *move)
                    await asyncio.sleep(rng.uniform(0.1, 0.8))

    def serves(self, redis):
        return "cluster_state:ok" in ask(redis, "CLUSTER", "INFO")

    def _masters_agree(self):
        """On each one's epoch and slots. They take a moment after a move."""
        views = [map(str.split, ask(master, "CLUSTER", "NODES").splitlines()) for master in self.site.masters]
        return len({frozenset((line[0], line[6], *line[8:]) for line in view) for view in views}) == 1

    def _choose_moves(self, rng):
        """All to one master, since two that gain slots at once can take the same epoch."""
        masters, target = self.site.masters, rng.choice(self.site.masters)
        open_tables = sorted(channel for master in masters for channel in ask(master, "PUBSUB", "SHARDCHANNELS"))
        keys = [*rng.sample(open_tables, min(2, len(open_tables))), "{results}", f"{{index-{rng.randrange(8)}}}"]
        moves = []
        for slot in sorted({slot_of(key.encode()) for key in keys}):
            port = next(at[1] for first, last, at, *_ in ask(masters[0], "CLUSTER", "SLOTS") if first <= slot <= last)
            source = next(master for master in masters if master.port == port)
            if source is not target:
                moves.append((slot, source, target))
        return moves
