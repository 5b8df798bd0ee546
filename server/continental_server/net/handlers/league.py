"""Handles, seeks and challenges."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_server.net.caller import Caller
from continental_server.net.handlers import permissions
from continental_server.net.handlers.dispatch import LISTING, handles, handles_at_table
from continental_server.net.node import Node
from continental_server.runtime import metering
from continental_server.store.league.bot_listings import BotListing
from continental_server.tables.room import Room
from continental_table.contests import ladder_of, tournament_of

MOST_MATCHES = 1_000


@handles(cmd.Register)
async def _register(node: Node, caller: Caller, command: cmd.Register) -> None:
    await node.league.registry.register(caller.player, command.handle, bool(command.bot), command.version)


@handles(cmd.CheckIn, {"reserve": 1})
async def _check_in(node: Node, caller: Caller, command: cmd.CheckIn) -> frames.CheckedIn:
    """It draws on the player's own reserve, so that a neighbour cannot keep them from their matches."""
    store, player_id = node.storage.league, caller.player.id
    handle, rows, notifier = await store.handles.of(player_id), [], node.league.notifier
    await (notifier.check_in if handle else notifier.connect)(caller.in_league)
    metering.read(len(matches := await store.matches.of_player(player_id, MOST_MATCHES)))
    for match in reversed(matches):
        if match.stage != "arranged" and any(seat.player == player_id and seat.handle for seat in match.seats):
            node.league.matchmaker.served_by(caller.in_league, match)
            rows.append(frames.MatchRow(match.table, ladder_of(match.contest), tournament_of(match.contest)))
    return frames.CheckedIn(rows, handle.name, handle.bot) if handle else frames.CheckedIn(rows)


@handles(cmd.Seek, {"tables": 1})
async def _seek(node: Node, caller: Caller, command: cmd.Seek) -> None:
    handle = await node.league.registry.require(caller.player)
    await node.storage.capacity.admit_table(0)
    await node.league.matchmaker.seek(caller.in_league, handle, command.ladder, caller.budget.origin)


@handles(cmd.CancelSeek)
async def _cancel_seek(node: Node, caller: Caller, command: cmd.CancelSeek) -> None:
    await node.league.matchmaker.cancel(caller.in_league)


@handles(cmd.AcceptChallenges, LISTING)
async def _accept_challenges(node: Node, caller: Caller, command: cmd.AcceptChallenges) -> None:
    handle = await node.league.registry.require(caller.player)
    if not handle.bot:
        raise Refused(Code.NOT_ALLOWED, "only a bot's handle accepts challenges")
    await node.league.registry.note_rules(handle, command.any_rules)
    limits = (command.tables, command.presets, command.min_turn_ms or 0, command.challengers)
    await node.league.challenges.accept(caller.in_league, BotListing(handle.player, handle.name, *limits))


@handles_at_table(cmd.Challenge, LISTING)
async def _challenge(node: Node, caller: Caller, room: Room, command: cmd.Challenge) -> None:
    permissions.require_right_to_add_bot(room.table, caller.player.id)
    await node.league.challenges.challenge(room.table, caller.player, command.handle)
