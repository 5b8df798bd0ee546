"""The only way from a table's state to a viewer. A `seat` of None is a watcher."""

from collections.abc import Collection

from msgspec.structs import replace

from continental_protocol.events import AnyEvent, DealerChosen, DealStarted, Drew, PlayerJoined
from continental_protocol.frames import Snapshot, Update
from continental_protocol.view import Reservation, SeatView, View
from continental_table.contests import ladder_of
from continental_table.prompts import prompt_for
from continental_table.seats import Seat
from continental_table.table import Step, Table

_WITH_CARDS = {Drew, DealStarted}
_NOBODY: Collection[int] = ()


def hide(events: list[AnyEvent], seat: int | None) -> list[AnyEvent]:
    """The events without the cards that the seat may not see: the same list, if there are none."""
    if _WITH_CARDS.isdisjoint(map(type, events)):
        return events
    shown = events
    for index, event in enumerate(events):
        if type(event) is Drew and event.seat != seat and event.source != "discard":
            event = Drew(event.seat, event.source)
        elif type(event) is DealStarted and event.hands:
            event = replace(event, hands=None, hand=None if seat is None else event.hands[seat])
        else:
            continue
        shown = [*shown[:index], event, *shown[index + 1 :]]
    return shown


def hides_rivals(table: Table) -> bool:
    """Until a rated game begins, only those who have sat down see who plays, and they cannot get up again."""
    return not table.game and ladder_of(table.setup.contest) is not None


def public_names(table: Table) -> list[str | None]:
    """By seat, with None for a free one."""
    return [None if not seat else "" if hides_rivals(table) else seat.name for seat in table.seats]


def without_names(events: list[AnyEvent]) -> list[AnyEvent]:
    return [replace(event, name="", entropy=None) if type(event) is PlayerJoined else event for event in events]


def reveals_rivals(contest: str | None, step: Step) -> bool:
    """Whether watchers need a snapshot after the step, for the names that were hidden from them."""
    return contest is not None and type(step.events[0]) is DealerChosen and ladder_of(contest) is not None


def public_update(table: Table, step: Step) -> tuple[Update, Collection[int]]:
    """The watchers' copy of the step that the table has just made, and the seats that see more cards in it."""
    events, privy = hide(step.events, None), _NOBODY
    if events is not step.events:
        hidden = [event for event, shown in zip(step.events, events, strict=True) if event is not shown]
        drawers = [event.seat for event in hidden if type(event) is Drew]
        privy = drawers if len(drawers) == len(hidden) else range(len(table.seats))
    elif not table.game and hides_rivals(table):
        events, privy = without_names(events), range(len(table.seats))
    return Update(table.id, step.seq, step.at, events, None, step.deadline, step.next_deal_at, step.result), privy


def update_for(table: Table, step: Step, seat: int | None, shown: list[AnyEvent] | None = None) -> Update:
    """A viewer's copy of the step that the table has just made. Passing its events as `shown` saves hiding them."""
    prompt = prompt_for(table, seat) if seat in step.prompted else None
    events = shown or hide(step.events, seat)
    return Update(table.id, step.seq, step.at, events, prompt, step.deadline, step.next_deal_at, step.result)


def missed_update(table_id: str, step: Step, seat: int | None) -> Update:
    """A viewer's copy of an earlier step, which has no prompt."""
    return Update(
        table_id, step.seq, step.at, hide(step.events, seat), None, step.deadline, step.next_deal_at, step.result
    )


def snapshot_for(table: Table, seat: int | None) -> Snapshot:
    prompt = prompt_for(table, seat) if seat is not None and table.players[seat].prompt_id else None
    return Snapshot(table.id, table.seq, table.at, view_for(table, seat), seat, prompt)


def view_for(table: Table, seat: int | None) -> View:
    """A fresh copy: changing it does not change the table."""
    setup, game = table.setup, table.game
    seats = [_seat_view(place) if place else None for place in table.seats]
    view = View(table.status, setup.rules, setup.timing, setup.practice, seats, 0, False, [], [], [])
    view.commitment, view.public, view.contest = table.commitment, setup.public, setup.contest
    if setup.hosted:
        view.hosted, view.host, view.offered_seats = True, table.host_seat, table.offered[:]
    if table.reserved:
        view.reserved = [Reservation(kept.seat, kept.name) for kept in table.reserved]
    if not game:
        if seat is None and hides_rivals(table):
            view.seats = [place and replace(place, name="", entropy=None) for place in seats]
            view.reserved = [Reservation(kept.seat, "") for kept in table.reserved]
        return view
    deal = game.deal
    for number, (place, total) in enumerate(zip(filter(None, seats), game.totals, strict=True)):
        place.cards, place.down = len(deal.hands[number]), number in deal.down
        place.total, place.claims_won = total, deal.claims_won[number]
        place.claims_left = game.claims_left[number] if game.claims_left else None
    view.deal, view.dealer, view.contract = deal.number, deal.dealer, deal.contract
    view.stock, view.stock_turned = len(deal.stock), deal.restocks > 0
    view.discards, view.melds, view.scores = deal.discards[:], deal.melds[:], [points[:] for points in game.scores]
    view.turn = deal.turn if game.in_play else None
    view.window = deal.window and deal.window.copy()
    view.ended, view.winners, view.ended_early = game.ended, game.winners, game.ended_early
    view.result = table.result
    view.deadline, view.next_deal_at = table.running_clocks()
    view.restocks, view.turns_without_stock = deal.restocks, deal.turns_without_stock
    view.went_down_this_turn, view.memory = deal.went_down_this_turn, deal.memory.copy()
    view.paused, view.paused_by, view.auto_passing = table.paused_by is not None, table.paused_by, table.auto_passing[:]
    if seat is not None:
        view.hand = deal.hands[seat][:]
        for drawer, card in deal.reshuffled_draws:
            if drawer == seat:
                view.memory.reshuffled.remove(card)
    if game.winners and not setup.practice:
        view.secret = setup.secret
    return view


def _seat_view(seat: Seat) -> SeatView:
    """As before the first deal."""
    place = SeatView(seat.name, seat.player is None, seat.away, 0, False, 0, 0, seat.level, seat.entropy)
    place.hints, place.useful_only, place.ready = seat.hints, seat.useful_only, seat.ready
    return place
