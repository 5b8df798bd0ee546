"""A club's page, and its admins' commands. Dispatch refuses an `AdminCommand` from anybody else."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_server.net.budgets import Cost
from continental_server.net.caller import Caller
from continental_server.net.handlers.dispatch import LISTING, handles
from continental_server.net.node import Node

# Each goes into the log, and is told to every member.
CHANGE: Cost = {"work": 500, "storage": 100}


@handles(cmd.ShowClub, LISTING)
async def _show_club(node: Node, caller: Caller, command: cmd.ShowClub) -> frames.Club:
    return await node.club.page(caller.player.id)


@handles(cmd.BecomeAdmin, CHANGE)
async def _become_admin(node: Node, caller: Caller, command: cmd.BecomeAdmin) -> None:
    node.club.require()
    await node.club.members.become_admin(caller.player.id, command.invitation)


@handles(cmd.ShowAdmin, LISTING)
async def _show_admin(node: Node, caller: Caller, command: cmd.ShowAdmin) -> frames.ClubAdmin:
    return await node.club.administration.overview()


@handles(cmd.ListAdminLog, LISTING)
async def _list_log(node: Node, caller: Caller, command: cmd.ListAdminLog) -> frames.AdminLog:
    return await node.club.administration.log(command.cursor)


@handles(cmd.Invite, CHANGE)
async def _invite(node: Node, caller: Caller, command: cmd.Invite) -> frames.Invited:
    return await node.club.invitations.make(caller.player.id, command.days)


@handles(cmd.RevokeInvitation, CHANGE)
async def _revoke(node: Node, caller: Caller, command: cmd.RevokeInvitation) -> None:
    await node.club.invitations.revoke(caller.player.id, command.invitation)


@handles(cmd.RenameMember, CHANGE)
async def _rename(node: Node, caller: Caller, command: cmd.RenameMember) -> None:
    await node.club.administration.rename(caller.player.id, command.player, command.name)


@handles(cmd.BanMember, CHANGE)
async def _ban(node: Node, caller: Caller, command: cmd.BanMember) -> None:
    await node.club.administration.ban(caller.player.id, command.player, command.on is not False)


@handles(cmd.AppointAdmin, CHANGE)
async def _appoint(node: Node, caller: Caller, command: cmd.AppointAdmin) -> None:
    await node.club.administration.appoint(caller.player.id, command.player, command.on is not False)


@handles(cmd.ChangeClub, CHANGE)
async def _change(node: Node, caller: Caller, command: cmd.ChangeClub) -> None:
    await node.club.administration.change(caller.player.id, command)


@handles(cmd.StartSeason, CHANGE)
async def _start_season(node: Node, caller: Caller, command: cmd.StartSeason) -> None:
    await node.club.administration.start_season(caller.player.id, command.name)


@handles(cmd.AnswerReturn, CHANGE)
async def _answer_return(node: Node, caller: Caller, command: cmd.AnswerReturn) -> None:
    await node.club.returns.answer(caller.player.id, command.request, command.approve)
