"""The ratings as folded so far from the results log, and how the fold is moved on."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple, TypeAlias

import msgspec

from continental_protocol.commands import Ladder
from continental_server.store.league.generations import KEYS, part
from continental_server.store.league.handles import Handle, decode_handle
from continental_server.store.redis import Redis, load_scripts
from continental_server.store.results import Result

# Of the log's entries, so many are looked at in one step, and so many of the rated ones are folded.
SCANNED, FOLDED = 200, 25
HISTORY_POINTS = 100

_SCRIPTS = load_scripts(__file__, SCANNED=SCANNED, FOLDED=FOLDED, HISTORY_POINTS=HISTORY_POINTS)


Rated: TypeAlias = tuple[Ladder, str]  # a player on a ladder


class Rating(NamedTuple):
    """The estimate of a player's strength, its standard deviation, and the games that it rests on."""

    mean: float
    deviation: float
    games: int

    def encode(self) -> str:
        return f"{self.mean!r} {self.deviation!r} {self.games}"

    @classmethod
    def decode(cls, stored: bytes) -> "Rating":
        mean, deviation, games = stored.split()
        return cls(float(mean), float(deviation), int(games))


class CareerGame(msgspec.Struct, array_like=True):
    """A player's rated game of that `number`, from 1, with the rating after it. `table` is a short id."""

    number: int
    table: str
    at: int
    rating: int
    deviation: int
    change: int


class Change(NamedTuple):
    """What one game did to one player."""

    who: Rated
    rating: Rating
    game: CareerGame


class Unfolded(NamedTuple):
    """The rated games between a generation's `cursor` and the entry `last`."""

    generation: int
    shown: int
    swept: int
    cursor: bytes
    last: bytes
    at_end: bool
    results: list[Result]

    @property
    def nothing_new(self) -> bool:
        return self.last == self.cursor and self.generation == self.shown


class Career(NamedTuple):
    """A player's part in a ladder. `rank` counts from 1, and both lists have the oldest game first."""

    rating: Rating | None
    rank: int | None
    games: list[CareerGame]
    history: list[CareerGame]


_decode_result = msgspec.msgpack.Decoder(Result).decode
_decode_game = msgspec.msgpack.Decoder(CareerGame).decode


class Ratings:
    """Any node may read what is `unfolded` and `advance` past it. Only the first succeeds, so a game counts once."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def unfolded(self, model: int) -> Unfolded | None:
        """None if the ratings are by a later model than the caller's."""
        if not (found := await self._redis.evaluate(_SCRIPTS["unfolded"], KEYS, model)):
            return None
        generation, shown, swept, cursor, last, at_end, results = found
        return Unfolded(
            int(generation), int(shown), int(swept), cursor, last, bool(at_end), list(map(_decode_result, results))
        )

    async def before(self, batch: Unfolded, players: Sequence[Rated]) -> dict[Rated, Rating] | None:
        """The ratings of those who had one before the batch. None if another node has moved on meanwhile."""
        arguments = [word for player in players for word in player]
        found = await self._redis.evaluate(_SCRIPTS["before"], KEYS, batch.generation, batch.cursor, *arguments)
        if found is None:
            return None
        return {player: Rating.decode(stored) for player, stored in zip(players, found, strict=True) if stored}

    async def advance(self, batch: Unfolded, changes: Sequence[Change], model: int) -> bool:
        keys, arguments = list(KEYS), list[str | bytes]()
        for (ladder, player), rating, game in changes:
            keys += (part(batch.generation, ladder, name) for name in ("values", "order", player))
            arguments += (player, rating.encode(), msgspec.msgpack.encode(game))
        position = (batch.generation, batch.cursor, batch.last, int(batch.at_end), model)
        return bool(await self._redis.evaluate(_SCRIPTS["advance"], tuple(keys), *position, *arguments))

    async def sweep(self) -> None:
        """Deletes the generations before the one that is shown."""
        while await self._redis.evaluate(_SCRIPTS["sweep"], KEYS):
            pass

    async def refold(self) -> None:
        """Begins a new generation. The old one is shown until the new one has caught up."""
        await self._redis.evaluate(_SCRIPTS["refold"], KEYS)

    async def set_void(self, table_id: str, void: bool) -> None:
        await self._redis.evaluate(_SCRIPTS["set_void"], KEYS, table_id, "SADD" if void else "SREM")

    async def page(self, ladder: Ladder, start: int, count: int) -> tuple[int, list[tuple[Handle, Rating]]]:
        """How many the ladder lists, and some of them, best first."""
        total, handles, ratings = await self._redis.evaluate(_SCRIPTS["page"], KEYS, ladder, start, start + count - 1)
        return total, [
            (decode_handle(one), Rating.decode(its)) for one, its in zip(handles, ratings, strict=True) if one
        ]

    async def of(self, ladder: Ladder, *player_ids: str) -> list[Rating | None]:
        found = await self._redis.evaluate(_SCRIPTS["of"], KEYS, ladder, *player_ids) if player_ids else []
        return [Rating.decode(stored) if stored else None for stored in found]

    async def all(self, ladder: Ladder) -> AsyncIterator[tuple[str, Rating]]:
        """For an operator. By player, and one may come twice."""
        cursor = None
        while cursor != b"0":
            cursor, fields = await self._redis.evaluate(_SCRIPTS["scan"], KEYS, ladder, cursor or 0)
            for player, stored in zip(fields[::2], fields[1::2], strict=True):
                yield player.decode(), Rating.decode(stored)

    async def career(self, handle: Handle, up_to: int, count: int) -> Career:
        """With the last `count` games up to that number, and a history spread evenly over all of them."""
        found = await self._redis.evaluate(_SCRIPTS["career"], KEYS, handle.ladder, handle.player, up_to, count)
        rating, rank, games, history = found
        return Career(
            Rating.decode(rating) if rating else None,
            None if rank is None else rank + 1,
            list(map(_decode_game, games)),
            list(map(_decode_game, history)),
        )
