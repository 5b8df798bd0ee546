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
# A profile shows so many points of a rating's history, and so many of a bot's latest versions.
HISTORY_POINTS, VERSIONS = 100, 100
PROVISIONAL_DEVIATION = 75
_BELOW_ALL_SETTLED = 1_000_000

_SCRIPTS = load_scripts(__file__, SCANNED=SCANNED, FOLDED=FOLDED, HISTORY_POINTS=HISTORY_POINTS, VERSIONS=VERSIONS)


Rated: TypeAlias = tuple[Ladder, str]  # a player on a ladder
RatedVersion: TypeAlias = tuple[str, str | None]  # a player, and a version of their bot


class Rating(NamedTuple):
    """The estimate of a player's strength, its standard deviation, and the games that it rests on."""

    mean: float
    deviation: float
    games: int

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_DEVIATION

    @property
    def merit(self) -> float:
        """What a ladder is sorted by."""
        return self.mean - _BELOW_ALL_SETTLED * self.provisional

    def encode(self) -> str:
        """Scripts sort by the first number. Release 0.2.0 stored only the other three."""
        return f"{self.merit!r} {self.mean!r} {self.deviation!r} {self.games}"

    @classmethod
    def decode(cls, stored: bytes) -> "Rating":
        mean, deviation, games = stored.split()[-3:]
        return cls(float(mean), float(deviation), int(games))


class VersionRating(msgspec.Struct, array_like=True):
    """The rating of one version of a bot, after its last game, which ended `at`. Stored by position."""

    version: str | None
    mean: float
    deviation: float
    games: int
    at: int

    @property
    def rating(self) -> Rating:
        return Rating(self.mean, self.deviation, self.games)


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
    version: VersionRating | None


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
    """A player's part in a ladder. `rank` counts from 1, and games have the oldest first, but `versions` the latest."""

    rating: Rating | None
    rank: int | None
    games: list[CareerGame]
    history: list[CareerGame]
    versions: list[VersionRating]


_decode_result = msgspec.msgpack.Decoder(Result).decode
_decode_version = msgspec.msgpack.Decoder(VersionRating).decode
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

    async def before(
        self, batch: Unfolded, players: Sequence[Rated], versions: Sequence[RatedVersion]
    ) -> tuple[dict[Rated, Rating], dict[RatedVersion, VersionRating]] | None:
        """The ratings of those who had one before the batch. None if another node has moved on meanwhile."""
        wanted = [word for ladder, player in players for word in (ladder, "values", player)]
        wanted += [word for player, version in versions for word in ("bots", f"{player}:versions", version or "")]
        found = await self._redis.evaluate(_SCRIPTS["before"], KEYS, batch.generation, batch.cursor, *wanted)
        if found is None:
            return None
        of_players, of_versions = found[: len(players)], found[len(players) :]
        return (
            {player: Rating.decode(stored) for player, stored in zip(players, of_players, strict=True) if stored},
            {version: _decode_version(stored) for version, stored in zip(versions, of_versions, strict=True) if stored},
        )

    async def advance(self, batch: Unfolded, changes: Sequence[Change], model: int) -> bool:
        keys, arguments, encode = list(KEYS), list[str | bytes](), msgspec.msgpack.encode
        for (ladder, player), rating, game, its in changes:
            names = ("values", "order", player, f"{player}:versions", f"{player}:played")
            keys += (part(batch.generation, ladder, name) for name in names)
            arguments += (ladder, player, rating.encode(), encode(game))
            arguments += (its.version or "", encode(its)) if its else ("", "")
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
        rating, rank, games, history, versions = found
        return Career(
            Rating.decode(rating) if rating else None,
            None if rank is None else rank + 1,
            list(map(_decode_game, games)),
            list(map(_decode_game, history)),
            list(map(_decode_version, versions)),
        )
