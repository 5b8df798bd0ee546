"""Making a table, coming to it and going."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_server.net.caller import STEP, Caller
from continental_server.net.handlers import permissions
from continental_server.net.handlers.dispatch import NEW_TABLE, READING, handles, handles_at_table
from continental_server.net.node import Node
from continental_server.runtime import metering
from continental_server.runtime.tasks import spawn
from continental_server.tables.notices import rematch_notice
from continental_server.tables.room import Room
from continental_server.tables.service import new_secret, new_table_id
from continental_server.tables.sizes import usual_bytes
from continental_table import entries as log
from continental_table.setup import first_entry


@handles(cmd.CreateTable, NEW_TABLE)
async def _create_table(node: Node, caller: Caller, command: cmd.CreateTable) -> frames.TableCreated:
    setup = first_entry(command, new_secret(), caller.player.id, new_table_id(), await node.club.default_rules())
    await _charge_for_table(node, caller, setup)
    table = await node.tables.create(new_table_id(), setup, origin=caller.budget.origin)
    return frames.TableCreated(table.id, table.commitment)


async def _charge_for_table(node: Node, caller: Caller, setup: log.Created) -> None:
    await node.storage.capacity.admit_table(0)  # first, so that trying a full server uses up nobody's day
    metering.store(usual_bytes(setup))
    await node.storage.players.keep_as_organiser(caller.player)


@handles_at_table(cmd.AddBot)
async def _add_bot(node: Node, caller: Caller, room: Room, command: cmd.AddBot) -> None:
    permissions.require_right_to_add_bot(room.table, caller.player.id)
    await node.tables.add_bot(room, command.level or "normal", command.seat)


@handles(cmd.Rematch, READING)
async def _rematch(node: Node, caller: Caller, command: cmd.Rematch) -> frames.TableCreated:
    old = await node.tables.look(command.table)
    permissions.require_no_contest(old)
    if old.status != "finished" or old.held_seat(caller.player.id) is None:
        raise Refused(Code.NOT_ALLOWED, "a rematch is for the players of a finished game")
    try:
        table = await node.tables.look(old.setup.rematch)
    except Refused as refusal:
        if refusal.code != Code.NO_SUCH_TABLE:
            raise
        caller.budget.take(NEW_TABLE)
        await _charge_for_table(node, caller, old.setup)
        table = await node.tables.rematch(old, caller.player.id, caller.budget.origin)
        async with node.tables.visit(old.id) as room:
            await room.notices.announce(rematch_notice(old, table))
        spawn(node.league.challenges.call_back(table, caller.player))
    return frames.TableCreated(table.id, table.commitment)


@handles(cmd.Leave)
async def _leave(node: Node, caller: Caller, command: cmd.Leave) -> None:
    await caller.leave(command.table)


@handles(cmd.GiveUp, STEP)
async def _give_up(node: Node, caller: Caller, command: cmd.GiveUp) -> None:
    await caller.give_up(command.table)
