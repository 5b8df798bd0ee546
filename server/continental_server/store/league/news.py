"""The channel on which nodes call each other's players to a table."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from continental_protocol.frames import Challenged, Forfeited, KeptApart, Matched, RatingChanged
from continental_server.store.redis import ChannelListener, Redis, ignore, slot_of

_CHANNEL = b"continental:{league}:news"


class Announcement(msgspec.Struct, array_like=True):
    """A frame for some players. `players` has, by id, the seek that it answers, or an empty string."""

    frame: Matched | Challenged | Forfeited | KeptApart | RatingChanged
    players: dict[str, str]


class News(ChannelListener):
    """A call can be lost, so whoever makes one repeats it for as long as it is not answered."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._decode = msgspec.msgpack.Decoder(Announcement).decode

    def publish(self, call: Announcement) -> None:
        self._redis.send(slot_of(_CHANNEL), ("SPUBLISH", _CHANNEL, msgspec.msgpack.encode(call)), ignore)

    async def listen(self, on_call: Callable[[Announcement], None]) -> None:
        """Once for a process, and for as long as it runs."""
        self._on_call = on_call
        await self._redis.subscribe(_CHANNEL, self)

    def on_message(self, message: bytes, witness: object) -> None:
        with suppress(msgspec.DecodeError):  # from a node of a later release
            self._on_call(self._decode(message))
