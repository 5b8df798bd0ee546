"""Making a table, coming to it and going."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_server.net.caller import Caller
from continental_server.net.handlers import permissions
from continental_server.net.handlers.dispatch import handles
from continental_server.net.node import Node
from continental_server.tables.notices import rematch_notice
from continental_server.tables.service import new_secret, new_table_id
from continental_server.tables.sizes import usual_bytes
from continental_table import entries as log
from continental_table.setup import first_entry


@handles(cmd.CreateTable)
async def _create_table(node: Node, caller: Caller, command: cmd.CreateTable) -> frames.TableCreated:
    caller.share.storage.require()
    caller.share.tables.take()
    setup = first_entry(command, new_secret(), caller.player.id, rematch=new_table_id())
    await _charge_for_table(node, caller, setup)
    table = await node.tables.create(new_table_id(), setup, origin=caller.address.origin)
    return frames.TableCreated(table.id, table.commitment)


async def _charge_for_table(node: Node, caller: Caller, setup: log.Created) -> None:
    await node.storage.capacity.admit_table(0)  # first, so that trying a full server uses up nobody's day
    caller.share.storage.take(usual_bytes(setup))
    await node.storage.players.keep_as_organiser(caller.player)


@handles(cmd.AddBot)
async def _add_bot(node: Node, caller: Caller, command: cmd.AddBot) -> frames.Ok:
    async with node.tables.visit(command.table, caller.work) as room:
        permissions.require_right_to_add_bot(room.table, caller.player.id)
        caller.charge_for_entry(room)
        await node.tables.add_bot(room, command.level or "normal", command.seat)
    return frames.Ok()


@handles(cmd.Rematch)
async def _rematch(node: Node, caller: Caller, command: cmd.Rematch) -> frames.TableCreated:
    old = await node.tables.look(command.table, caller.work)
    permissions.require_no_contest(old)
    if old.status != "finished" or old.held_seat(caller.player.id) is None:
        raise Refused(Code.NOT_ALLOWED, "a rematch is for the players of a finished game")
    try:
        table = await node.tables.look(old.setup.rematch, caller.work)
    except Refused as refusal:
        if refusal.code != Code.NO_SUCH_TABLE:
            raise
        caller.share.tables.take()
        await _charge_for_table(node, caller, old.setup)
        table = await node.tables.rematch(old, caller.player.id, caller.address.origin)
        async with node.tables.visit(old.id, caller.work) as room:
            await room.notices.announce(rematch_notice(old, table))
    return frames.TableCreated(table.id, table.commitment)


@handles(cmd.Leave)
async def _leave(node: Node, caller: Caller, command: cmd.Leave) -> frames.Ok:
    await caller.leave(command.table)
    return frames.Ok()


@handles(cmd.GiveUp)
async def _give_up(node: Node, caller: Caller, command: cmd.GiveUp) -> frames.Ok:
    await caller.give_up(command.table)
    return frames.Ok()
