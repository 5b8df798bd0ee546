"""What anybody may see of the ladders. It shows only rated games, so no private table's id can get out."""

from continental_protocol import league_pages as page
from continental_protocol.commands import Ladder
from continental_protocol.errors import Code, Refused
from continental_protocol.result import places_of
from continental_server.league.rater import Rater
from continental_server.league.ratings import ANCHORS, NEWCOMER, is_provisional
from continental_server.store.league.matches import Match
from continental_server.store.league.ratings import CareerGame, Rating
from continental_server.store.results import SHORT_ID, Result
from continental_server.store.storage import Storage
from continental_server.tables.settling import Settler
from continental_table.contests import ladder_of

LADDER_ROWS, PROFILE_GAMES, LIVE_GAMES = 100, 50, 50


class Pages:
    """Each page costs the same however many handles and games there are."""

    def __init__(self, storage: Storage, settler: Settler, rater: Rater) -> None:
        self._store = storage.league
        self._results = storage.results
        self._settler = settler
        self._rater = rater

    async def ladder(self, ladder: Ladder, start: int) -> page.LadderPage:
        await self._include_own_games()
        total, listed = await self._store.ratings.page(ladder, start, LADDER_ROWS)
        rows = [page.LadderRow(rank, handle.name, *_shown(its)) for rank, (handle, its) in enumerate(listed, start + 1)]
        following = start + LADDER_ROWS
        return page.LadderPage(ladder, rows, total, str(following) if following < total else None, ANCHORS)

    async def profile(self, name: str, up_to: int | None) -> page.ProfilePage:
        """`up_to` is the number of the newest game to show."""
        if not (handle := await self._store.handles.find(name)):
            raise Refused(Code.NOT_FOUND, "nobody has that handle")
        await self._include_own_games()
        career = await self._store.ratings.career(handle, 10**12 if up_to is None else up_to, PROFILE_GAMES)
        found = await self._results.find([game.table for game in career.games])
        results = {result.table[:SHORT_ID]: result for result in found if result.rated_on}
        rating, deviation, played, provisional = _shown(career.rating or NEWCOMER)
        older = career.games[0].number - 1 if career.games else 0
        return page.ProfilePage(
            handle=handle.name,
            bot=handle.bot,
            since=handle.since,
            ladder=handle.ladder,
            rank=career.rank,
            rating=rating,
            deviation=deviation,
            provisional=provisional,
            played=played,
            history=[page.RatingPoint(game.number, game.at, game.rating, game.deviation) for game in career.history],
            games=[
                _rated_game(game, result, handle.player)
                for game in reversed(career.games)
                if (result := results.get(game.table)) and handle.player in result.players
            ],
            next=str(older) if older else None,
        )

    async def live(self) -> page.LiveGames:
        return page.LiveGames(list(map(_live_game, await self._store.matches.live(LIVE_GAMES))))

    async def bots(self) -> page.OnlineBots:
        listings = await self._store.bot_listings.all()
        ratings = await self._store.ratings.of("bots", *(listing.player for listing in listings))
        bots = [
            page.OnlineBot(
                listing.handle,
                *_shown(rating or NEWCOMER),
                listing.tables,
                listing.presets,
                listing.min_turn_ms,
                listing.challengers is not None,
            )
            for listing, rating in zip(listings, ratings, strict=True)
        ]
        return page.OnlineBots(sorted(bots, key=lambda bot: (-bot.rating, bot.handle)))

    async def _include_own_games(self) -> None:
        """Whoever has seen a game end on this node finds it counted."""
        await self._settler.wait_until_listed()
        await self._rater.wait_until_rated()


def _shown(rating: Rating) -> tuple[int, int, int, bool]:
    return round(rating.mean), round(rating.deviation), rating.games, is_provisional(rating)


def _rated_game(game: CareerGame, result: Result, player_id: str) -> page.RatedGame:
    assert result.contest
    seat, forfeits = result.players.index(player_id), result.contest.forfeits
    return page.RatedGame(
        table=result.table,
        at=result.at,
        place=places_of(result.totals, result.winners, forfeits)[seat],
        forfeit=seat in forfeits,
        rating=game.rating,
        change=game.change,
        seat=seat,
        names=result.names,
        levels=result.contest.levels,
        totals=result.totals,
    )


def _live_game(match: Match) -> page.LiveGame:
    ladder = ladder_of(match.contest)
    assert ladder
    seats = [
        page.LiveSeat(seat.handle, None, seat.rating)
        if seat.handle
        else page.LiveSeat(None, seat.level, ANCHORS[seat.level])
        for seat in match.seats
    ]
    return page.LiveGame(match.table, ladder, match.seen_at, seats)
