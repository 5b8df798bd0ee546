"""Making a tournament, entering it, and what only its organiser may do."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_server.league.tournament import Tournament
from continental_server.net.caller import Caller
from continental_server.net.handlers.dispatch import handles
from continental_server.net.node import Node
from continental_server.tables.sizes import usual_bytes
from continental_table.setup import first_entry

LISTED = 20


@handles(cmd.CreateTournament)
async def _create(node: Node, caller: Caller, command: cmd.CreateTournament) -> frames.TournamentCreated:
    """It costs as much as a table, which is how long it may lie unused."""
    caller.share.tables.take()
    setup = first_entry(cmd.CreateTable(command.rules), "")
    await node.storage.capacity.admit_table(0)
    caller.share.storage.take(usual_bytes(setup))
    await node.storage.players.keep_for_good(caller.player)
    terms = (command.name, command.rounds, setup.rules, command.level or "normal")
    return frames.TournamentCreated(
        await node.league.tournaments.create(caller.player.id, caller.address.origin, *terms)
    )


@handles(cmd.EnterTournament)
async def _enter(node: Node, caller: Caller, command: cmd.EnterTournament) -> frames.Ok:
    tournament = await node.league.tournaments.load(command.tournament, caller.work)
    handle = await node.league.registry.require(caller.player)
    await node.league.notifier.connect(caller.in_league)
    await node.league.tournaments.enter(tournament, handle, caller.share.storage)
    return frames.Ok()


@handles(cmd.LeaveTournament)
async def _leave(node: Node, caller: Caller, command: cmd.LeaveTournament) -> frames.Ok:
    tournament = await node.league.tournaments.load(command.tournament, caller.work)
    await node.league.tournaments.withdraw(tournament, caller.player.id, removed=False)
    return frames.Ok()


@handles(cmd.StartTournament)
async def _start(node: Node, caller: Caller, command: cmd.StartTournament) -> frames.Ok:
    tournament = await _organised(node, caller, command.tournament, "start it")
    await node.league.tournaments.start(tournament, caller.share.storage)
    return frames.Ok()


@handles(cmd.RemoveEntrant)
async def _remove(node: Node, caller: Caller, command: cmd.RemoveEntrant) -> frames.Ok:
    tournament = await _organised(node, caller, command.tournament, "remove an entrant")
    await node.league.tournaments.remove(tournament, command.handle)
    return frames.Ok()


@handles(cmd.EndTournament)
async def _end(node: Node, caller: Caller, command: cmd.EndTournament) -> frames.Ok:
    await node.league.tournaments.end(await _organised(node, caller, command.tournament, "end it"))
    return frames.Ok()


@handles(cmd.ListTournaments)
async def _list(node: Node, caller: Caller, command: cmd.ListTournaments) -> frames.Tournaments:
    tournaments, player_id = node.league.tournaments, caller.player.id
    if command.tournament is None:
        found = await tournaments.of_player(player_id, caller.work, LISTED)
    else:
        found = [await tournaments.load(command.tournament, caller.work)]
    return frames.Tournaments([_row(tournament, player_id) for tournament in found])


async def _organised(node: Node, caller: Caller, tournament_id: str, deed: str) -> Tournament:
    tournament = await node.league.tournaments.load(tournament_id, caller.work)
    if tournament.opened.organiser != caller.player.id:
        raise Refused(Code.NOT_ALLOWED, f"only the tournament's organiser may {deed}")
    return tournament


def _row(tournament: Tournament, player_id: str) -> frames.TournamentRow:
    return frames.TournamentRow(
        tournament=tournament.id,
        name=tournament.opened.name,
        status=tournament.status,
        round=len(tournament.rounds),
        rounds=tournament.opened.rounds,
        entrants=len(tournament.entrants),
        organiser=tournament.opened.organiser == player_id,
        entered=tournament.has(player_id),
    )
