"""Keeps the ratings folded up to the end of the results log."""

import asyncio
from contextlib import suppress

from continental_server.league import ratings
from continental_server.league.chores import or_later, rest
from continental_server.store.storage import Storage

# A node folds the games that it has settled at once. It looks this often for any that a dead node has left.
POLL_SECONDS = 5
PATIENCE_SECONDS = 0.5


class Rater:
    """Every node runs one. When two fold the same games, one's work is stored and the other's is dropped."""

    def __init__(self, storage: Storage) -> None:
        self._ratings = storage.league.ratings
        self._rated_added = storage.results.rated_added
        self._resting = asyncio.Event()
        self._has_model = False

    async def keep_rating(self) -> None:
        while True:
            self._resting.clear()
            with or_later():
                await self.catch_up()
            if not self._rated_added.is_set():
                self._resting.set()
            await rest(POLL_SECONDS, unless=self._rated_added)

    async def wait_until_rated(self) -> None:
        """For the games that this node has settled. It gives up soon, as during a rebuild."""
        if self._rated_added.is_set():
            self._resting.clear()
        if not self._resting.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._resting.wait(), PATIENCE_SECONDS)

    async def catch_up(self) -> bool:
        """False if another process got in first, which then goes on to the end."""
        while batch := await self._ratings.unfolded(ratings.MODEL):
            if batch.nothing_new:
                if batch.swept < batch.shown:
                    await self._ratings.sweep()
                return True
            if batch.results and not self._has_model:
                self._has_model = bool(await asyncio.to_thread(ratings.model))
            players = list({player for result in batch.results for player in ratings.players_of(result)})
            if (held := await self._ratings.before(batch, players)) is None:
                break
            changes = []
            for result in batch.results:
                changes += ratings.rate(held, result)
                await asyncio.sleep(0)
            if not await self._ratings.advance(batch, changes, ratings.MODEL):
                break
        return False
