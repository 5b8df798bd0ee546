"""The part of the fold that decides who sits where, and who is host. Who may ask for what is the server's to check."""

from typing import TypeAlias

from msgspec.structs import replace

from continental_protocol import events as ev
from continental_protocol.commands import SeatNumber
from continental_protocol.errors import Code, Refused
from continental_protocol.view import marked
from continental_table import entries as log
from continental_table.seats import BOT_NAMES, Seat, seat_of
from continental_table.setup import check_practice
from continental_table.state import TableState

_SeatEntry: TypeAlias = (
    log.Removed | log.Offered | log.HandedOver | log.Renamed | log.HintsAllowed | log.UsefulOnlyChosen | log.Readied
)


def apply(table: TableState, entry: log.SeatingEntry, events: list[ev.Event]) -> None:
    """For `Table.apply` alone."""
    match entry:
        case log.Joined():
            _join(table, entry, events)
        case log.BotAdded():
            number = seat_for_bot(table, entry.seat)
            _sit(table, number, Seat(entry.name or BOT_NAMES[number], level=entry.level), events)
        case _ if table.status == "finished":
            pass
        case log.Left() if (held := seat_of(table.seats, entry.player)) is not None:
            table.players[held].left = True
            _vacate(table, held, events)
        case log.GaveUp() if (held := table.held_seat(entry.player)) is not None and not table.players[held].left:
            table.players[held].left, table.players[held].away = True, False  # so that there is a step in any case
            _vacate(table, held, events)
        case log.SteppedDown() if table.host == entry.player and table.host_seat is None:
            table.host = None
            appoint_host(table, events)
            if not events:
                events.append(ev.HostChanged(None))
        case log.Excused() if entry.seat in table.awaited and not table.players[entry.seat].automatic:
            table.players[entry.seat].lost_to_outage = True
            _vacate(table, entry.seat, events)
        case log.Changed():
            _change(table, entry, events)
        case log.HostPassed() if table.setup.hosted:
            heir = None if entry.seat is None else _occupant(table, entry.seat)
            table.host = heir.player if heir else None
            appoint_host(table, events)
        case log.Released() if entry.seat < len(table.seats):
            _end_reservation(table, entry.seat)
            events.append(ev.ReservationEnded(entry.seat))
        case _ if isinstance(entry, _SeatEntry) and (seat := _occupant(table, entry.seat)):
            _apply_to_seat(table, entry, seat, events)


def seat_for_bot(table: TableState, wanted: SeatNumber | None) -> SeatNumber:
    """The named seat, or else the lowest free one. A seat that is kept for a player comes last."""
    kept = {kept.seat for kept in table.reserved}
    return min(_free_seats(table, wanted), key=kept.__contains__)


def seat_for_player(table: TableState, player: str, wanted: SeatNumber | None) -> SeatNumber:
    """The seat that a newcomer gets: the one kept for them, a free one, or one that a house bot is to hand over."""
    check_not_removed(table, player)
    if (own := kept_seat(table, player)) is not None:
        return own
    for number in (*table.free_seats, *(table.offered if table.status != "finished" else ())):
        if wanted in (None, number):
            return number
    _free_seats(table, wanted)
    raise Refused(Code.TABLE_FULL, "there is room, but it is kept for other players", cause="seats_kept")


def kept_seat(table: TableState, player: str) -> SeatNumber | None:
    """The seat that is kept for the player, if they can still take it. In a contest, a house bot there is final."""
    for kept in table.reserved:
        if kept.player == player and table.status != "finished":
            seat = table.seats[kept.seat]
            if not seat or (seat.player is None and table.setup.contest is None):
                return kept.seat
    return None


def check_not_removed(table: TableState, player: str) -> None:
    if player in table.removed:
        raise Refused(Code.NOT_ALLOWED, "the host has removed you from this table", cause="removed")


def seats_after_change(table: TableState, players: int) -> list[SeatNumber | None]:
    """Each seat's former number at a table of this size. Those whose seats are dropped move to the lowest free ones."""
    order: list[SeatNumber | None] = [number if number < len(table.seats) else None for number in range(players)]
    free = [number for number in table.free_seats if number < players]
    moving = [number for number in range(players, len(table.seats)) if number not in table.free_seats]
    if len(moving) > len(free):
        raise _too_few_seats(players)
    for new, old in zip(free, moving, strict=False):
        order[new] = old
    return order


def appoint_host(table: TableState, events: list[ev.Event]) -> None:
    """A host who has left or is away is succeeded by the player in the lowest seat who is not."""
    number = None if table.host is None else seat_of(table.seats, table.host)
    if number is None and table.host is not None and table.host_seat is None:
        return  # the table's creator has not sat down
    if number is None or table.players[number].away:
        number = next((other for other, seat in enumerate(table.seats) if seat and not seat.automatic), number)
    table.host = None if number is None else table.players[number].player
    if number != table.host_seat:
        table.host_seat = number
        events.append(ev.HostChanged(number))


def _free_seats(table: TableState, wanted: SeatNumber | None) -> list[SeatNumber]:
    """The named seat, or else all that nobody sits in. Raises `Refused` if that leaves none."""
    free = [number for number, seat in enumerate(table.seats) if seat is None]
    if wanted is not None and wanted >= len(table.seats):
        raise Refused(Code.BAD_MESSAGE, f"`seat` must be from 0 to {len(table.seats) - 1} at this table")
    if table.game:
        raise Refused(Code.TABLE_FULL, "the game has started, but you can `watch`", cause="game_started")
    if not free:
        raise Refused(Code.TABLE_FULL, "every seat is taken, but you can `watch`", cause="seats_taken")
    if wanted is not None and wanted not in free:
        raise Refused(
            Code.TABLE_FULL, f"seat {wanted} is taken; free: {', '.join(map(str, free))}", cause="seats_taken"
        )
    return free if wanted is None else [wanted]


def _occupant(table: TableState, number: SeatNumber) -> Seat | None:
    return table.seats[number] if number < len(table.seats) else None


def _join(table: TableState, entry: log.Joined, events: list[ev.Event]) -> None:
    check_not_removed(table, entry.player)
    if (number := seat_of(table.seats, entry.player)) is not None:
        if (held := table.players[number]).away and table.status != "finished":
            held.away, held.left, held.turns_timed_out = False, False, 0
            table.offered = marked(table.offered, number, False)
            events.append(ev.PlayerBack(number))
        return
    seat = Seat(entry.name, entry.player, entropy=entry.entropy or None)
    old = None if entry.seat is None else _occupant(table, entry.seat)
    if not entry.replacing:
        _sit(table, _free_seats(table, seat_for_player(table, entry.player, entry.seat))[0], seat, events)
    elif entry.seat is None or not (old and old.automatic) or table.status == "finished":
        raise Refused(Code.TABLE_FULL, "that seat is no longer on offer, but you can `watch`", cause="seats_taken")
    else:
        if table.game:  # the seat keeps its prompt, and the entropy that the cards were shuffled with
            seat = replace(old, name=entry.name, player=entry.player, level=None, away=False, left=False)
            seat.turns_timed_out, seat.last_move = 0, None
            seat.hints = seat.useful_only = seat.ready = False
        _sit(table, entry.seat, seat, events)


def _sit(table: TableState, number: SeatNumber, seat: Seat, events: list[ev.Event]) -> None:
    table.seats[number] = seat
    table.offered, table.auto_passing = marked(table.offered, number, False), marked(table.auto_passing, number, False)
    events.append(ev.PlayerJoined(number, seat.name, seat.player is None, seat.level, seat.entropy))


def _vacate(table: TableState, number: SeatNumber, events: list[ev.Event]) -> None:
    if not table.game:
        table.seats[number], table.offered = None, marked(table.offered, number, False)
        if table.setup.contest is None:
            _end_reservation(table, number)
        events.append(ev.PlayerLeft(number))
    elif not (seat := table.players[number]).automatic:
        seat.away = True
        events.append(ev.PlayerAway(number))


def _end_reservation(table: TableState, number: SeatNumber) -> None:
    table.reserved = [kept for kept in table.reserved if kept.seat != number]


def _apply_to_seat(table: TableState, entry: _SeatEntry, seat: Seat, events: list[ev.Event]) -> None:
    number = entry.seat
    match entry:
        case log.Removed():
            if seat.player is not None and seat.player not in table.removed:
                table.removed.append(seat.player)
                events.append(ev.PlayerRemoved(number))
            _vacate(table, number, events)
        case log.Offered() if seat.automatic and entry.on != (number in table.offered):
            table.offered = marked(table.offered, number, entry.on)
            events.append(ev.SeatOffered(number, entry.on))
        case log.HandedOver() if table.game:
            _vacate(table, number, events)
        case log.Renamed() if seat.player is not None and seat.name != entry.name:
            seat.name = entry.name
            events.append(ev.PlayerRenamed(number, entry.name))
        case log.HintsAllowed() if seat.player is not None and seat.hints != entry.on:
            seat.hints = entry.on
            events.append(ev.HintsSet(number, entry.on))
        case log.UsefulOnlyChosen() if seat.player is not None and seat.useful_only != entry.on:
            seat.useful_only = entry.on
            events.append(ev.UsefulOnlySet(number, entry.on))
        case log.Readied() if table.is_pause_after(entry.deal) and not (seat.automatic or seat.ready):
            seat.ready = True
            events.append(ev.PlayerReady(number))


def _change(table: TableState, entry: log.Changed, events: list[ev.Event]) -> None:
    setup, moved = table.setup, {old: new for new, old in enumerate(entry.seats) if old is not None}
    if table.game:
        raise Refused(Code.NOT_ALLOWED, "the game has started, so its settings stand", cause="game_started")
    check_practice(entry.rules, setup.decks, setup.dealer)
    taken = {number for number, seat in enumerate(table.seats) if seat}
    distinct = len(moved) + entry.seats.count(None) == len(entry.seats) == entry.rules.players
    if not (distinct and taken <= moved.keys() <= set(range(len(table.seats)))):
        raise _too_few_seats(entry.rules.players)
    table.setup = replace(setup, rules=entry.rules, timing=entry.timing, public=entry.public)
    table.seats = [None if old is None else table.seats[old] for old in entry.seats]
    table.reserved = [replace(kept, seat=moved[kept.seat]) for kept in table.reserved if kept.seat in moved]
    table.offered = []
    events.append(ev.TableChanged(entry.rules, entry.timing, entry.public, entry.seats))


def _too_few_seats(players: int) -> Refused:
    message = f"more than {players} seats are taken or kept: `remove` somebody first"
    return Refused(Code.NOT_ALLOWED, message, cause="too_few_seats")
