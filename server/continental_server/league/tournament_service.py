"""All that can be done to a tournament, for sessions and operators alike."""

import asyncio
from collections import OrderedDict
from dataclasses import dataclass, field

from msgspec.structs import replace

from continental_protocol.commands import Level
from continental_protocol.errors import Code, Refused
from continental_protocol.handles import same_handle
from continental_protocol.league_pages import Standings, StandingsRow
from continental_rules.ruleset import RuleSet
from continental_server.league.standings import ranking, standings_of
from continental_server.league.tournament import LEAST_ENTRANTS, Tournament
from continental_server.runtime import metering
from continental_server.store.jobs import JobKind
from continental_server.store.league import tournament_logs as log
from continental_server.store.league.handles import Handle
from continental_server.store.rows import EntryId, stamp_of
from continental_server.store.storage import Storage
from continental_server.tables.service import new_table_id
from continental_server.tables.sizes import ENTRY_BYTES, PACKING, usual_entries
from continental_table.formats.log import encode_rules

CACHED = 64
ENTRANT_BYTES = 500
# The job is entered before a change, in case this process dies after it, and is due this much later.
SAFETY_NET_MS = 20_000


@dataclass
class _Copy:
    """A tournament as this process has folded it, up to the entry `last_id`."""

    tournament: Tournament | None = None
    last_id: EntryId = b"-"
    rows: list[StandingsRow] | None = None
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)


class TournamentService:
    """Leaves who may ask for what to its caller. Each method raises `Refused` for a tournament that does not exist.

    A tournament that it gives is its own copy, which moves on whenever the caller awaits.
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._store = storage.league
        self._logs = storage.league.tournaments
        self._copies = OrderedDict[str, _Copy]()

    async def load(self, tournament_id: str) -> Tournament:
        """Up to date."""
        return (await self._read(tournament_id))[0]

    async def standings(self, tournament_id: str, shown_round: int | None = None) -> Standings:
        """With the tables of that round, or else of the latest."""
        tournament, copy = await self._read(tournament_id)
        if shown_round and shown_round > len(tournament.rounds):
            raise Refused(Code.NOT_FOUND, f"round {shown_round} has not been drawn")
        copy.rows = copy.rows or list(ranking(tournament).values())
        standings = standings_of(tournament, copy.rows, [shown_round or len(tournament.rounds)])
        return replace(standings, waiting_for=await self.waiting_for(tournament))

    async def all_rounds(self, tournament_id: str) -> Standings:
        """The standings, with the tables of every round."""
        tournament = await self.load(tournament_id)
        metering.read(len(tournament.games))
        standings = standings_of(tournament, list(ranking(tournament).values()), range(1, len(tournament.rounds) + 1))
        return replace(standings, waiting_for=await self.waiting_for(tournament))

    async def waiting_for(self, tournament: Tournament) -> list[str]:
        """The handles of the entrants whom an outage has cut off."""
        matches = await self._store.matches.find_all([game.table for game in tournament.unfinished_games])
        seats = [match.seats[number] for match in matches if match for number in match.awaited]
        return sorted(tournament.entrants[seat.player].handle for seat in seats if seat.player)

    async def append(self, tournament_id: str, entry: log.AnyEntry) -> Tournament:
        await self._logs.append(tournament_id, entry)
        return await self.load(tournament_id)

    async def create(self, organiser: str, origin: str, name: str, rounds: int, rules: RuleSet, level: Level) -> str:
        tournament_id, setup = new_table_id(), encode_rules(rules)
        await self._store.jobs.bring_forward(tournament_id, JobKind.TOURNAMENT, SAFETY_NET_MS)
        await self._logs.note(organiser, tournament_id)
        await self._logs.create(tournament_id, log.Opened(name, organiser, origin, rounds, level, setup))
        return tournament_id

    async def enter(self, tournament: Tournament, handle: Handle) -> None:
        if not tournament.has(handle.player) and not tournament.objection_to(handle.player):
            await self._storage.capacity.admit_player(ENTRANT_BYTES)
            metering.store(ENTRANT_BYTES)
            await self._logs.note(handle.player, tournament.id)
            tournament = await self.append(tournament.id, log.Entered(handle.player, handle.name, handle.bot))
        if not tournament.has(handle.player):
            raise Refused(Code.NOT_ALLOWED, tournament.objection_to(handle.player) or "you have just left it")

    async def withdraw(self, tournament: Tournament, player_id: str, removed: bool) -> None:
        if tournament.has(player_id) and tournament.status != "finished":
            await self._logs.append(tournament.id, log.Withdrew(player_id, removed))

    async def remove(self, tournament: Tournament, name: str) -> None:
        """Safe to repeat, for as long as the handle is its player's."""
        named = [
            entrant.player for entrant in tournament.entrants.values() if same_handle(entrant.handle, name.strip())
        ]
        if not named and not ((handle := await self._store.handles.find(name)) and handle.player in tournament.removed):
            raise Refused(Code.NOT_FOUND, "no entrant has that handle")
        if tournament.status == "finished":
            raise Refused(Code.NOT_ALLOWED, "the tournament has ended, so its standings stay as they are")
        for player_id in named:
            await self.withdraw(tournament, player_id, removed=True)

    async def start(self, tournament: Tournament) -> None:
        """Safe to repeat. The games are charged now, at the size that they have while they are kept."""
        if tournament.status == "open" and len(tournament.entrants) >= LEAST_ENTRANTS:
            tables = -(-len(tournament.entrants) // tournament.rules.players)
            game_bytes = ENTRY_BYTES * usual_entries(tournament.rules)
            await self._storage.capacity.admit_table(tables * game_bytes)
            metering.store(tables * (game_bytes + (tournament.opened.rounds - 1) * game_bytes // PACKING))
            await self._store.jobs.bring_forward(tournament.id, JobKind.TOURNAMENT, SAFETY_NET_MS)
            tournament = await self.append(tournament.id, log.Started())
        if not tournament.started:
            lack = f"needs {LEAST_ENTRANTS} entrants, and has {len(tournament.entrants)}"
            raise Refused(Code.NOT_ALLOWED, f"the tournament {'has ended' if tournament.ended else lack}")
        await self._store.jobs.bring_forward(tournament.id, JobKind.TOURNAMENT)

    async def end(self, tournament: Tournament) -> None:
        if tournament.status != "finished" and not tournament.ended:
            await self._stop_waiting(tournament, log.Ended())

    async def resume(self, tournament: Tournament) -> None:
        """Does nothing unless it is waiting."""
        if await self.waiting_for(tournament):
            await self._stop_waiting(tournament, log.WentOn())

    async def set_void(self, tournament_id: str, table_id: str, void: bool) -> None:
        await self._logs.append(tournament_id, log.Voided(table_id, void))
        await self._store.jobs.bring_forward(tournament_id, JobKind.TOURNAMENT)

    async def delete(self, tournament_id: str) -> None:
        """Its games stay, and those in play go on. If it is cut short, calling it again finishes the work."""
        tournament = await self.load(tournament_id)
        for player_id in {tournament.opened.organiser, *tournament.entrants, *tournament.removed}:
            await self._logs.forget(player_id, tournament_id)
        await self._logs.delete(tournament_id)

    async def of_player(self, player_id: str, most: int | None = None) -> list[Tournament]:
        """Those that they have made or entered, newest first."""
        found = []
        for tournament_id in await self._logs.of_player(player_id, most):
            try:
                tournament = await self.load(tournament_id)
            except Refused as refusal:
                if refusal.code != Code.NOT_FOUND:
                    raise
            else:
                if player_id == tournament.opened.organiser or player_id in tournament.entrants:
                    found.append(tournament)
        return found

    async def _stop_waiting(self, tournament: Tournament, entry: log.WentOn | log.Ended) -> None:
        await self._logs.append(tournament.id, entry)
        jobs = self._store.jobs
        await asyncio.gather(*(jobs.bring_forward(game.table, JobKind.MATCH) for game in tournament.unfinished_games))

    async def _read(self, tournament_id: str) -> tuple[Tournament, _Copy]:
        copy = self._copies.get(tournament_id) or _Copy()
        async with copy.reading:
            while await self._fold_page(tournament_id, copy):
                pass
        if not copy.tournament:
            raise log.no_such_tournament()
        self._copies[tournament_id] = copy
        self._copies.move_to_end(tournament_id)
        if len(self._copies) > CACHED:
            self._copies.popitem(last=False)
        return copy.tournament, copy

    async def _fold_page(self, tournament_id: str, copy: _Copy) -> bool:
        """Gives whether there is more to read."""
        page = await self._logs.read(tournament_id, copy.last_id)
        metering.read(len(page))
        if not copy.tournament:
            if not page:
                return False
            copy.last_id, opened = page[0]
            assert isinstance(opened, log.Opened)
            copy.tournament = Tournament(tournament_id, opened, stamp_of(copy.last_id))
        elif not page or page[0][0] != copy.last_id:  # it was deleted, or a failover has lost entries
            copy.tournament, copy.last_id, copy.rows = None, b"-", None
            return True
        for entry_id, entry in page[1:]:
            copy.tournament.apply(entry, stamp_of(entry_id))
            copy.last_id, copy.rows = entry_id, None
        return len(page) == log.PAGE
