"""An operator's view of handles, ratings and tournaments, and what they can do to them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from msgspec import Struct

from continental_protocol.commands import Ladder, TournamentStatus
from continental_protocol.errors import Refused
from continental_server.app.admin.access import Admin, AdminError
from continental_server.app.admin.removal import removing
from continental_server.league import ratings
from continental_server.league.rater import Rater
from continental_server.league.terms import TERMS
from continental_server.league.tournament import Tournament
from continental_server.league.tournament_service import TournamentService
from continental_server.store.league.handles import Handle
from continental_server.store.league.ratings import Rated, Rating
from continental_server.store.league.tournament_logs import no_such_tournament
from continental_table.contests import tournament_of

WAIT_SECONDS = 0.2


class HandleSummary(Struct):
    """A handle in a list. It has no `rating` until it has played a rated game."""

    handle: str
    player: str
    ladder: Ladder
    since: int
    rating: int | None
    games: int
    banned: bool


class Rebuild(Struct):
    """How many ratings there are, and how many of them a rebuild found to be other than they were."""

    ratings: int
    changed: int


class TournamentSummary(Struct):
    """A tournament in a list. `at` is when it was made, and `organiser` is a player's id."""

    tournament: str
    name: str
    status: TournamentStatus
    at: int
    organiser: str
    round: int
    rounds: int
    entrants: int

    @classmethod
    def of(cls, found: Tournament) -> "TournamentSummary":
        opened, progress = found.opened, (len(found.rounds), found.opened.rounds, len(found.entrants))
        return cls(found.id, opened.name, found.status, found.at, opened.organiser, *progress)


async def handles(admin: Admin, text: str) -> AsyncIterator[HandleSummary]:
    wanted, seen = text.strip().casefold(), set[str]()
    async for found in admin.storage.league.handles.all():
        if (wanted in found.name.casefold() or wanted == found.player) and found.player not in seen:
            seen.add(found.player)
            yield await _summary(admin, found)


async def handle(admin: Admin, name: str) -> HandleSummary:
    return await _summary(admin, await _find(admin, name))


async def free_handle(admin: Admin, name: str) -> HandleSummary:
    summary = await _summary(admin, found := await _find(admin, name))
    await admin.storage.league.handles.free(found)
    return summary


async def set_void(admin: Admin, table_id: str, void: bool) -> None:
    """Returns when the ratings or the standings show it."""
    result = next(iter(await admin.storage.results.find([table_id])), None)
    if not result or result.table != table_id:
        raise AdminError("no finished game has that id. A game in play does not count if you `end` it")
    if result.rated_on:
        await admin.storage.league.ratings.set_void(table_id, void)
        await fold_to_end(admin)
    elif result.contest and (tournament_id := tournament_of(result.contest.label)):
        await TournamentService(admin.storage).set_void(tournament_id, table_id, void)
        await admin.storage.league.ratings.set_void(table_id, void)  # for a club's standings
    elif (await admin.storage.club.read()).name:
        await admin.storage.league.ratings.set_void(table_id, void)
    else:
        raise AdminError("that game counts on no ladder and in no tournament")


async def rebuild_ratings(admin: Admin) -> Rebuild:
    """A player who finishes a game meanwhile has a new rating by right, and is not counted as changed."""
    await fold_to_end(admin)
    before = await _all_ratings(admin)
    await admin.storage.league.ratings.refold()
    await fold_to_end(admin)
    after = await _all_ratings(admin)
    changed = [
        who for who, old in before.items() if who not in after or (after[who].games <= old.games and after[who] != old)
    ]
    return Rebuild(len(after), len(changed))


async def tournaments(admin: Admin) -> AsyncIterator[TournamentSummary]:
    for tournament_id in await admin.storage.league.tournaments.all():
        with suppress(Refused):  # it has just lapsed
            yield await tournament(admin, tournament_id)


async def tournament(admin: Admin, tournament_id: str) -> TournamentSummary:
    return TournamentSummary.of(await TournamentService(admin.storage).load(tournament_id))


async def end_tournament(admin: Admin, tournament_id: str) -> TournamentSummary:
    tournaments = TournamentService(admin.storage)
    await tournaments.end(await tournaments.load(tournament_id))
    return TournamentSummary.of(await tournaments.load(tournament_id))


async def delete_tournament(admin: Admin, tournament_id: str) -> None:
    tournaments = TournamentService(admin.storage)
    await admin.storage.league.tournaments.read(tournament_id, b"+")  # which refuses what is no id
    async with removing(admin, f"delete-tournament {tournament_id}") as is_repeat:
        if exists := await admin.storage.league.tournaments.read(tournament_id, b"-"):
            await tournaments.delete(tournament_id)
    if not (exists or is_repeat):
        raise no_such_tournament()


async def before_deleting_table(admin: Admin, table_id: str) -> None:
    """Its tournament would otherwise make the table again, or keep its score."""
    match, results = await admin.storage.league.matches.find(table_id), await admin.storage.results.find([table_id])
    labels = [match.contest] if match else [result.contest.label for result in results if result.contest]
    if labels and (tournament_id := tournament_of(labels[0])):
        await TournamentService(admin.storage).set_void(tournament_id, table_id, True)
    await admin.storage.league.matches.remove(table_id)


async def erase_player(admin: Admin, player_id: str) -> None:
    """Safe to repeat. Their games go on counting for the others."""
    store, tournaments = admin.storage.league, TournamentService(admin.storage)
    for found in await tournaments.of_player(player_id):
        await tournaments.withdraw(found, player_id, removed=True)
    for tournament_id in await store.tournaments.of_player(player_id):
        await store.tournaments.forget(player_id, tournament_id)
    if held := await store.handles.of(player_id):
        await store.handles.free(held)
    await store.handles.set_banned(player_id, False)
    await store.check_ins.forget(player_id)


async def _find(admin: Admin, name: str) -> Handle:
    if found := await admin.storage.league.handles.find(name, banned_too=True):
        return found
    raise AdminError("nobody has that handle: `continental admin handles TEXT` finds one by a part of it")


async def _summary(admin: Admin, found: Handle) -> HandleSummary:
    store = admin.storage.league
    (rating,), banned = await store.ratings.of(found.ladder, found.player), await store.handles.is_banned(found.player)
    mean, games = (round(rating.mean), rating.games) if rating else (None, 0)
    return HandleSummary(found.name, found.player, found.ladder, found.since, mean, games, banned)


async def fold_to_end(admin: Admin) -> None:
    """Returns when the ratings show every result, and nothing is left of earlier ones."""
    rater = Rater(admin.storage)
    while not await rater.catch_up():
        if not await admin.storage.league.ratings.unfolded(ratings.MODEL):
            raise AdminError("a later release keeps these ratings: run this command with that release")
        await asyncio.sleep(WAIT_SECONDS)


async def _all_ratings(admin: Admin) -> dict[Rated, Rating]:
    store = admin.storage.league.ratings
    return {(ladder, player): rating for ladder in TERMS async for player, rating in store.all(ladder)}
