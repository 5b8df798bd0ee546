"""The faults. Each is done to real processes, and undone before it returns."""

import asyncio
from signal import SIGCONT, SIGKILL, SIGSTOP, SIGTERM

# From a hiccup to longer than a node waits for Redis before it gives up a connection.
FREEZE_SECONDS = (0.2, 4.5)
DOWN_SECONDS = (0.0, 1.0)


class Faults:
    def __init__(self, redis, nodes, games_in_play):
        self._redis, self._nodes, self._games = redis, nodes, games_in_play
        self._turns = {process: asyncio.Lock() for process in (redis, *nodes)}
        self.kinds = [
            self.kill_node,
            self.stop_node,
            self.freeze_node,
            self.kill_redis,
            self.freeze_redis,
            self.cut_pubsub,
            self.flush_scripts,
            self.drop_clients,
            self.resend_moves,
        ]

    async def kill_node(self, rng):
        await self._restart(rng.choice(self._nodes), SIGKILL, rng)

    async def stop_node(self, rng):
        await self._restart(rng.choice(self._nodes), SIGTERM, rng)

    async def freeze_node(self, rng):
        await self._freeze(rng.choice(self._nodes), rng)

    async def kill_redis(self, rng):
        await self._restart(self._redis, SIGKILL, rng)

    async def freeze_redis(self, rng):
        await self._freeze(self._redis, rng)

    async def cut_pubsub(self, rng):
        await self._command("CLIENT", "KILL", "TYPE", "pubsub")

    async def flush_scripts(self, rng):
        await self._command("SCRIPT", "FLUSH")

    async def drop_clients(self, rng):
        for client in self._some_clients(rng):
            client.drop()

    async def resend_moves(self, rng):
        for client in self._some_clients(rng):
            client.resends += 2

    def _some_clients(self, rng):
        return [client for game in self._games for client in game.clients if rng.random() < 0.4]

    async def _restart(self, process, how, rng):
        async with self._turns[process]:
            await asyncio.to_thread(process.kill, how)
            await asyncio.sleep(rng.uniform(*DOWN_SECONDS))
            if process is self._redis:
                await asyncio.to_thread(process.start)
                return
            async with self._turns[self._redis]:  # a node rightly refuses to start without it
                await asyncio.to_thread(process.start)

    async def _freeze(self, process, rng):
        async with self._turns[process]:
            process.signal(SIGSTOP)
            await asyncio.sleep(rng.uniform(*FREEZE_SECONDS))
            process.signal(SIGCONT)

    async def _command(self, *words):
        async with self._turns[self._redis]:
            with self._redis.client() as client:
                await asyncio.to_thread(client.execute_command, *words)
