"""Keeps the ratings folded up to the end of the results log."""

import asyncio
from contextlib import suppress

from continental_protocol.frames import RatingChanged
from continental_server.league import ratings
from continental_server.runtime.tasks import repeat
from continental_server.store.league.news import Announcement
from continental_server.store.league.ratings import Change
from continental_server.store.results import Result
from continental_server.store.storage import Storage

# A node folds the games that it has settled at once. It looks this often for any that a dead node has left.
POLL_SECONDS = 5
PATIENCE_SECONDS = 0.5
# A rebuild folds every game again, and tells players only of those that are this recent.
NEWS_MS = 60_000


class Rater:
    """Every node runs one. When two fold the same games, one's work is stored and the other's is dropped."""

    def __init__(self, storage: Storage) -> None:
        self._ratings = storage.league.ratings
        self._news, self._now = storage.league.news, storage.redis.now
        self._rated_added = storage.results.rated_added
        self._resting = asyncio.Event()
        self._has_model = False

    async def run(self) -> None:
        await repeat(self._rate, POLL_SECONDS, wake=self._rated_added)

    async def _rate(self) -> None:
        self._resting.clear()
        try:
            await self.catch_up()
        finally:
            if not self._rated_added.is_set():
                self._resting.set()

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
            versions = list({version for result in batch.results for version in ratings.versions_of(result)})
            if (held := await self._ratings.before(batch, players, versions)) is None:
                break
            changes: list[tuple[Result, Change]] = []
            for result in batch.results:
                changes += ((result, change) for change in ratings.rate(*held, result))
                await asyncio.sleep(0)
            if not await self._ratings.advance(batch, [change for _, change in changes], ratings.MODEL):
                break
            for result, change in changes:
                if self._now() - result.at < NEWS_MS or batch.generation == batch.shown:
                    self._news.publish(Announcement(_rating_changed(result, change), {change.who[1]: ""}))
        return False


def _rating_changed(result: Result, change: Change) -> RatingChanged:
    game, version = change.game, change.version.version if change.version else None
    shown = (game.rating, game.change, game.deviation, change.rating.provisional)
    return RatingChanged(result.table, change.who[0], *shown, version)
