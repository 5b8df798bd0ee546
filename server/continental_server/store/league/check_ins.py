"""Where each player with a handle last checked in, by which the league can tell whom an outage cut off."""

from collections.abc import Sequence
from typing import NamedTuple

from continental_server.store.heartbeat import Heartbeat, LastBeat
from continental_server.store.redis import Redis, slot_of

# Stands for all nodes of the release that noted no check-ins. The takeover gives it a last beat.
EARLIER_RELEASE = b"earlier"

_CHECK_INS = b"continental:{league}:check-ins"


class CheckIn(NamedTuple):
    """When a player checked in, and what has become of that node since, if that is known."""

    at: int
    node: LastBeat | None


class CheckIns:
    """A check-in outlasts its connection, since a player who has just dropped off is kept out by an outage too."""

    def __init__(self, redis: Redis, heartbeat: Heartbeat) -> None:
        self._redis = redis
        self._heartbeat = heartbeat

    async def note(self, player_ids: Sequence[str]) -> None:
        await self._heartbeat.beat_if_due()
        note = b"%d %b" % (self._redis.now(slot_of(_CHECK_INS)), self._heartbeat.shift)
        await self._redis.call("HSET", _CHECK_INS, *(word for player in player_ids for word in (player, note)))

    async def of(self, player_ids: Sequence[str]) -> list[CheckIn]:
        stored = await self._redis.call("HMGET", _CHECK_INS, *player_ids) if player_ids else []
        notes = [note.split() if note else (0, EARLIER_RELEASE) for note in stored]
        beats = await self._heartbeat.last_beats([shift for _, shift in notes])
        return [CheckIn(int(at), beat) for (at, _), beat in zip(notes, beats, strict=True)]

    async def forget(self, player_id: str) -> None:
        await self._redis.call("HDEL", _CHECK_INS, player_id)
