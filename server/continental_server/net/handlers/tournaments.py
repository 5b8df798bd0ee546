"""Making a tournament, entering it, and what only its organiser may do."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_server.league.tournament import Tournament
from continental_server.net.caller import Caller
from continental_server.net.handlers.dispatch import NEW_TABLE, READING, handles
from continental_server.net.node import Node
from continental_server.runtime import metering
from continental_server.tables.any_rules import check_bot_knows
from continental_server.tables.sizes import usual_bytes
from continental_table.setup import first_entry

LISTED = 20


@handles(cmd.CreateTournament, NEW_TABLE)
async def _create(node: Node, caller: Caller, command: cmd.CreateTournament) -> frames.TournamentCreated:
    """It costs as much as a table, which is how long it may lie unused."""
    setup = first_entry(cmd.CreateTable(command.rules), "", default_rules=await node.club.default_rules())
    await node.storage.capacity.admit_table(0)
    metering.store(usual_bytes(setup))
    await node.storage.players.keep_for_good(caller.player)
    terms = (command.name, command.rounds, setup.rules, command.level or "normal")
    return frames.TournamentCreated(
        await node.league.tournaments.create(caller.player.id, caller.budget.origin, *terms)
    )


@handles(cmd.EnterTournament, READING)
async def _enter(node: Node, caller: Caller, command: cmd.EnterTournament) -> None:
    tournament = await node.league.tournaments.load(command.tournament)
    handle = await node.league.registry.require(caller.player)
    check_bot_knows(await node.league.registry.note_rules(handle, command.any_rules), tournament.rules)
    await node.league.notifier.check_in(caller.in_league)
    await node.league.tournaments.enter(tournament, handle)


@handles(cmd.LeaveTournament, READING)
async def _leave(node: Node, caller: Caller, command: cmd.LeaveTournament) -> None:
    tournament = await node.league.tournaments.load(command.tournament)
    await node.league.tournaments.withdraw(tournament, caller.player.id, removed=False)


@handles(cmd.StartTournament, READING)
async def _start(node: Node, caller: Caller, command: cmd.StartTournament) -> None:
    tournament = await _organised(node, caller, command.tournament, "start it")
    await node.league.tournaments.start(tournament)


@handles(cmd.RemoveEntrant, READING)
async def _remove(node: Node, caller: Caller, command: cmd.RemoveEntrant) -> None:
    tournament = await _organised(node, caller, command.tournament, "remove an entrant")
    await node.league.tournaments.remove(tournament, command.handle)


@handles(cmd.ResumeTournament, READING)
async def _resume(node: Node, caller: Caller, command: cmd.ResumeTournament) -> None:
    await node.league.tournaments.resume(await _organised(node, caller, command.tournament, "resume it"))


@handles(cmd.EndTournament, READING)
async def _end(node: Node, caller: Caller, command: cmd.EndTournament) -> None:
    await node.league.tournaments.end(await _organised(node, caller, command.tournament, "end it"))


@handles(cmd.ListTournaments, READING)
async def _list(node: Node, caller: Caller, command: cmd.ListTournaments) -> frames.Tournaments:
    tournaments, player_id = node.league.tournaments, caller.player.id
    if command.tournament is None:
        found = await tournaments.of_player(player_id, LISTED)
    else:
        found = [await tournaments.load(command.tournament)]
    return frames.Tournaments([_row(each, player_id, await tournaments.waiting_for(each)) for each in found])


async def _organised(node: Node, caller: Caller, tournament_id: str, deed: str) -> Tournament:
    tournament = await node.league.tournaments.load(tournament_id)
    if tournament.opened.organiser != caller.player.id:
        raise Refused(Code.NOT_ALLOWED, f"only the tournament's organiser may {deed}")
    return tournament


def _row(tournament: Tournament, player_id: str, waiting_for: list[str]) -> frames.TournamentRow:
    return frames.TournamentRow(
        tournament=tournament.id,
        name=tournament.opened.name,
        status=tournament.status,
        round=len(tournament.rounds),
        rounds=tournament.opened.rounds,
        entrants=len(tournament.entrants),
        organiser=tournament.opened.organiser == player_id,
        entered=tournament.has(player_id),
        ended=tournament.ended,
        waiting_for=waiting_for,
    )
