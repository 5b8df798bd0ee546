"""What anybody may see of the ladders. It shows only rated games, so no private table's id can get out."""

from continental_bots.anchors import ANCHORS
from continental_protocol import league_pages as page
from continental_protocol.commands import Ladder
from continental_protocol.errors import Code, Refused
from continental_protocol.result import GameOutcome
from continental_server.league.rater import Rater
from continental_server.league.ratings import NEWCOMER
from continental_server.store.league.matches import Match
from continental_server.store.league.ratings import CareerGame, Rating
from continental_server.store.results import SHORT_ID, Result
from continental_server.store.storage import Storage
from continental_server.tables.settling import Settler
from continental_table.contests import ladder_of

LADDER_ROWS, PROFILE_GAMES, LIVE_GAMES, FINISHED_GAMES = 100, 50, 50, 20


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
            version=handle.version,
            versions=[page.BotVersion(its.version, *_shown(its.rating), its.at) for its in career.versions],
        )

    async def live(self) -> page.LiveGames:
        playing, finished = await self._store.matches.live(LIVE_GAMES), await self._results.latest_rated(FINISHED_GAMES)
        over = {result.table for result in finished}
        games = [_live_game(match) for match in playing if match.table not in over]
        return page.LiveGames(games, list(map(_finished_game, finished)))

    async def result(self, table_id: str) -> GameOutcome:
        await self._settler.wait_until_listed()
        if not (found := [result for result in await self._results.find([table_id]) if result.table == table_id]):
            raise Refused(Code.NOT_FOUND, "no finished game has that id")
        return found[0].outcome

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
        return page.OnlineBots(sorted(bots, key=lambda bot: (bot.provisional, -bot.rating, bot.handle)))

    async def _include_own_games(self) -> None:
        """Whoever has seen a game end on this node finds it counted."""
        await self._settler.wait_until_listed()
        await self._rater.wait_until_rated()


def _shown(rating: Rating) -> tuple[int, int, int, bool]:
    return round(rating.mean), round(rating.deviation), rating.games, rating.provisional


def _rated_game(game: CareerGame, result: Result, player_id: str) -> page.RatedGame:
    seat, outcome = result.players.index(player_id), result.outcome
    assert result.contest and outcome.places
    return page.RatedGame(
        table=result.table,
        at=result.at,
        place=outcome.places[seat],
        forfeit=bool(outcome.forfeit_of(seat)),
        rating=game.rating,
        change=game.change,
        seat=seat,
        names=result.names,
        levels=result.contest.levels,
        totals=result.totals,
        version=result.version_at(seat),
        result=outcome,
    )


def _finished_game(result: Result) -> page.FinishedGame:
    assert result.contest and result.rated_on
    return page.FinishedGame(
        result.table, result.rated_on, result.at, result.names, result.contest.levels, result.outcome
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
