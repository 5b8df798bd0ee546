"""A client's copy of a table, kept up to date from a snapshot and the updates after it."""

from msgspec.structs import replace

from continental_protocol import events as ev
from continental_protocol.frames import Prompt, Snapshot, Update
from continental_protocol.view import Reservation, SeatView, View, marked
from continental_rules.cards import Card
from continental_rules.memory import Memory
from continental_rules.window import Window


class Gap(Exception):
    """An update did not follow the last one: take a new snapshot."""


class Mirror:
    """Keeps a snapshot's view up to date, so that after each `apply` it equals what a new snapshot would hold.

    Give it every update in order. It changes the snapshot's own view.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.table: str = snapshot.table
        self.seat: int | None = snapshot.seat
        self.seq: int = snapshot.seq
        self.at: int = snapshot.at
        self.view: View = snapshot.view
        self.prompt: Prompt | None = snapshot.prompt

    def apply(self, update: Update) -> None:
        if update.seq != self.seq + 1:
            raise Gap(f"step {update.seq} cannot follow step {self.seq}")
        self.seq, self.at = update.seq, update.at
        for event in update.events:
            self.see(event)
        self.view.deadline, self.view.next_deal_at = update.deadline, update.next_deal_at
        self.view.result = update.result
        if update.prompt:
            self.prompt = update.prompt

    def see(self, event: ev.Event) -> None:
        """Applies one event, for a client that shows a step's events one by one."""
        view = self.view
        match event:
            case ev.Passed():
                self._window.passed.append(event.seat)
                self._memory.seats[event.seat].passed.append(self._window.card)
            case ev.Declined():
                self._window.declined = True
                self._memory.seats[event.seat].passed.append(self._window.card)
            case ev.WindowClosed():
                self._window.open = False
            case ev.Drew():
                self._draw(event)
            case ev.Discarded():
                self._spend(event.seat, [event.card])
                view.discards.append(event.card)
                self._memory.seats[event.seat].thrown.append(event.card)
            case ev.TurnStarted():
                view.turn, view.went_down_this_turn = event.seat, False
                view.turns_without_stock += 1
            case ev.WindowOpened():
                view.window = Window(event.card, event.eligible[:], event.closes_at)
            case ev.MayIClaimed():
                self._window.claims.append(event.seat)
            case ev.MayIGranted():
                self._take(event.seat, view.discards.pop())
                place = self._place(event.seat)
                place.claims_won, place.claims_left = place.claims_won + 1, place.claims_left and place.claims_left - 1
            case ev.StockTurned():
                self._memory.restocked(view.discards, shuffled=view.rules.stock != "turned")
                view.stock, view.stock_turned, view.discards = event.stock, True, []
                view.restocks += 1
            case ev.LaidDown():
                self._spend(event.seat, [card for meld in event.melds for card in meld.cards])
                self._place(event.seat).down = view.went_down_this_turn = True
                view.melds += event.melds
            case ev.LaidOff():
                self._spend(event.seat, [event.card])
                view.melds[event.meld] = view.melds[event.meld].extended(event.card, event.end)
            case ev.Swapped():
                self._spend(event.seat, [event.card])
                self._take(event.seat, event.wild)
                view.melds[event.meld] = view.melds[event.meld].replaced(event.place, event.card)
            case ev.DealStarted():
                self._start_deal(event)
            case ev.DealEnded():
                view.status, view.turn, view.window, view.ended = "between_deals", None, None, event
                view.scores.append(event.points)
                view.auto_passing = []
                for seat, total in enumerate(event.totals):
                    self._place(seat).total = total
            case ev.GameEnded():
                view.status, view.winners, view.secret = "finished", event.winners, event.secret
                view.turn, view.window, view.ended_early = None, None, event.early
                view.paused, view.paused_by = False, None
            case ev.ClocksRestarted() if event.closes_at:
                self._window.closes_at = event.closes_at
            case _:
                self._see_at_table(event)

    def _see_at_table(self, event: ev.Event) -> None:
        """What happens around the game."""
        view = self.view
        match event:
            case ev.PlayerJoined():
                place = view.seats[event.seat] or SeatView("", False, False, 0, False, 0, 0)
                view.seats[event.seat] = place = replace(
                    place, name=event.name, bot=event.bot, away=False, level=event.level, entropy=event.entropy
                )
                place.hints = place.useful_only = place.ready = False
                view.offered_seats = marked(view.offered_seats, event.seat, False)
                view.auto_passing = marked(view.auto_passing, event.seat, False)
            case ev.PlayerLeft():
                view.seats[event.seat], view.offered_seats = None, marked(view.offered_seats, event.seat, False)
                self._lose_seat(event.seat)
                if view.contest is None:
                    self._end_reservation(event.seat)
            case ev.PlayerRemoved():
                self._lose_seat(event.seat)
            case ev.PlayerAway():
                self._place(event.seat).away = True
            case ev.PlayerBack():
                self._place(event.seat).away, view.offered_seats = False, marked(view.offered_seats, event.seat, False)
            case ev.PlayerRenamed():
                self._place(event.seat).name = event.name
            case ev.HostChanged():
                view.host = event.seat
            case ev.TableChanged():
                self._change(event)
            case ev.SeatOffered():
                view.offered_seats = marked(view.offered_seats, event.seat, event.on)
            case ev.ReservationEnded():
                self._end_reservation(event.seat)
            case ev.AutoPassSet():
                view.auto_passing = marked(view.auto_passing, event.seat, event.on)
            case ev.UsefulOnlySet():
                self._place(event.seat).useful_only = event.on
            case ev.PlayerReady():
                self._place(event.seat).ready = True
            case ev.HintsSet():
                self._place(event.seat).hints = event.on
            case ev.GamePaused():
                view.paused, view.paused_by = True, event.seat
            case ev.GameResumed():
                view.paused, view.paused_by = False, None

    def _lose_seat(self, seat: int) -> None:
        if seat == self.seat:
            self.seat = self.prompt = None

    def _end_reservation(self, seat: int) -> None:
        self.view.reserved = [kept for kept in self.view.reserved if kept.seat != seat]

    def _change(self, event: ev.TableChanged) -> None:
        view, moved = self.view, {old: new for new, old in enumerate(event.seats) if old is not None}
        view.rules, view.timing, view.public = event.rules, event.timing, event.public
        view.seats = [None if old is None else view.seats[old] for old in event.seats]
        view.offered_seats = []
        view.reserved = [Reservation(moved[kept.seat], kept.name) for kept in view.reserved if kept.seat in moved]
        if self.seat is not None:
            self.seat = moved[self.seat]

    def _start_deal(self, event: ev.DealStarted) -> None:
        view = self.view
        view.status, view.deal, view.dealer, view.contract = (
            "playing",
            event.deal,
            event.dealer,
            event.contract,
        )
        view.stock, view.stock_turned, view.discards = event.stock, False, [event.upcard]
        view.melds, view.ended = [], None
        view.restocks, view.turns_without_stock, view.memory = 0, 0, Memory.blank(len(view.seats))
        view.hand = None if event.hand is None else event.hand[:]
        for place in filter(None, view.seats):
            place.cards, place.down, place.claims_won = view.rules.cards_dealt(event.deal), False, 0
            place.ready = False
            if event.deal == 1:
                place.claims_left = view.rules.claims_per_game

    def _draw(self, event: ev.Drew) -> None:
        view, memory = self.view, self._memory
        view.window = None
        if event.source == "discard":
            self._take(event.seat, view.discards.pop())
            return
        view.stock, view.turns_without_stock = view.stock - 1, 0
        self._gain(event.seat, event.card)
        memory.drew_from_stock(event.seat)
        if event.seat == self.seat and event.card in memory.reshuffled:
            memory.reshuffled.remove(event.card)

    def _take(self, seat: int, card: Card) -> None:
        """In plain sight."""
        self._gain(seat, card)
        self._memory.took(seat, card)

    def _gain(self, seat: int, card: Card | None) -> None:
        self._place(seat).cards += 1
        if seat == self.seat and self.view.hand is not None and card:
            self.view.hand.append(card)

    def _spend(self, seat: int, cards: list[Card]) -> None:
        self._memory.showed(seat, cards)
        for card in cards:
            self._place(seat).cards -= 1
            if seat == self.seat and self.view.hand is not None:
                self.view.hand.remove(card)

    def _place(self, seat: int) -> SeatView:
        place = self.view.seats[seat]
        assert place, f"seat {seat} is free"
        return place

    @property
    def _memory(self) -> Memory:
        if not self.view.memory:
            self.view.memory = Memory.blank(len(self.view.seats))
        return self.view.memory

    @property
    def _window(self) -> Window:
        assert self.view.window, "no card is on offer"
        return self.view.window
