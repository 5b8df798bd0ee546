"""What a table's host does."""

from msgspec.structs import replace

from continental_protocol import commands as cmd
from continental_protocol.errors import Code, Refused
from continental_server.net.caller import STEP, Caller
from continental_server.net.handlers import permissions
from continental_server.net.handlers.dispatch import handles_at_table
from continental_server.net.node import Node
from continental_server.runtime import metering
from continental_server.store.league.handles import Handle
from continental_server.tables.any_rules import check_bot_knows, needs_any_rules
from continental_server.tables.room import Room
from continental_server.tables.sizes import usual_bytes
from continental_table import entries as log
from continental_table.formats.log import encode_entry
from continental_table.seating import seats_after_change
from continental_table.setup import check_practice, rules_of, timing_of

# Long enough for a host whose phone sleeps while they send the invitation.
HOST_PATIENCE_MS = 120_000


class _HandlesNeeded(Exception):
    """A decision has to wait for something to be read."""


@handles_at_table(cmd.Start)
async def _start(node: Node, caller: Caller, room: Room, command: cmd.Start) -> None:
    def entry_now() -> log.Started:
        permissions.require_host(room.table, caller.player.id)
        permissions.require_waiting(room.table)
        room.table.check_full()
        return log.Started()

    await room.decide(entry_now)


@handles_at_table(cmd.Remove, STEP)
async def _remove(node: Node, caller: Caller, room: Room, command: cmd.Remove) -> None:
    table, number = room.table, command.seat
    meant = permissions.occupant(table, number)

    def entry_now() -> log.Removed | log.Released | None:
        seat = permissions.occupant(table, number)
        is_kept = not seat and any(kept.seat == number for kept in table.reserved)
        if is_kept and not table.setup.hosted:
            permissions.require_no_contest(table)
            permissions.require_seat(table, caller.player.id)
        else:
            permissions.require_host(table, caller.player.id)
        permissions.require_unfinished(table)
        if seat is not meant:  # somebody else has just sat down there
            return None
        if seat and seat.player == caller.player.id:
            raise Refused(Code.NOT_ALLOWED, "that is your own seat: `leave` it instead")
        return log.Removed(number) if seat else log.Released(number) if is_kept else None

    await room.decide(entry_now)


@handles_at_table(cmd.ChangeTable, STEP)
async def _change_table(node: Node, caller: Caller, room: Room, command: cmd.ChangeTable) -> None:
    table, handles = room.table, dict[str, Handle | None]()

    def unchecked() -> set[str]:
        """The players who sit there or have a seat kept, and whose handles have not been read yet."""
        players = [seat.player for seat in table.seats if seat] + [kept.player for kept in table.reserved]
        return set(filter(None, players)) - handles.keys()

    def entry_now() -> log.Changed | None:
        permissions.require_host(table, caller.player.id)
        permissions.require_waiting(table)
        old = table.setup
        new = replace(
            old,
            rules=old.rules if command.rules is None else rules_of(command.rules),
            timing=timing_of(command.timing, old.timing),
            public=old.public if command.public is None else command.public and not old.practice,
        )
        if new == old:
            return None
        check_practice(new.rules, new.decks, new.dealer)
        if new.rules != old.rules and needs_any_rules(new.rules):
            if unchecked():
                raise _HandlesNeeded
            for handle in handles.values():
                check_bot_knows(handle, new.rules)
        entry = log.Changed(new.rules, new.timing, new.public, seats_after_change(table, new.rules.players))
        metering.store(len(encode_entry(entry)[1]) + max(0, usual_bytes(new) - usual_bytes(old)))
        return entry

    while True:
        try:
            await room.decide(entry_now)
            return
        except _HandlesNeeded:
            handles |= {player: await node.storage.league.handles.of(player) for player in unchecked()}


@handles_at_table(cmd.OfferSeat, STEP)
async def _offer_seat(node: Node, caller: Caller, room: Room, command: cmd.OfferSeat) -> None:
    permissions.require_host(room.table, caller.player.id)
    permissions.require_unfinished(room.table)
    seat, on = permissions.occupant(room.table, command.seat), command.on is not False
    if on and not (seat and seat.automatic):
        raise Refused(Code.NOT_ALLOWED, "only a seat that a house bot plays can be offered")
    await room.commit(log.Offered(command.seat, on))


@handles_at_table(cmd.TakeHost)
async def _take_host(node: Node, caller: Caller, room: Room, command: cmd.TakeHost) -> None:
    table, host = room.table, room.table.host
    if host is None or host == caller.player.id:
        permissions.require_host(table, caller.player.id)
        return
    # A creator who has no seat, and is to have none, runs the table from outside it.
    plays = table.host_seat is not None or any(kept.player == host for kept in table.reserved)
    is_present = not plays or await room.notices.is_connected(host)

    def entry_now() -> log.HostPassed:
        seat = permissions.require_seat(table, caller.player.id)
        permissions.require_waiting(table)
        if is_present or node.storage.redis.now() - table.at < HOST_PATIENCE_MS:
            message = "the host is connected, or the table has been idle for less than two minutes"
            raise Refused(Code.NOT_ALLOWED, message, cause="host_present")
        return log.HostPassed(seat)

    await room.decide(entry_now)
