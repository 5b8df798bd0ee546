"""A game from the first deal to the last. Time comes in from outside, as the moment that a window closes."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from continental_rules import events as ev
from continental_rules.cards import Card
from continental_rules.deal import Deal
from continental_rules.melds import End
from continental_rules.memory import Memory
from continental_rules.ruleset import RuleSet
from continental_rules.scoring import hand_points, winners
from continental_rules.shuffle import Shuffler
from continental_rules.window import Bar, Window

STALL_TURNS = 40


class Game(Struct):
    """The deals and scores of one game, and the moves that advance it.

    The caller sees to whose move it is: the draw, claims and passes while `deal.window` stands, and the other moves
    after it. Each move adds what happened to `events`, or raises `IllegalMove` and changes nothing.
    """

    rules: RuleSet
    shuffler: Shuffler
    deal: Deal
    scores: list[list[int]] = []
    ended: ev.DealEnded | None = None  # set from the end of a deal to the start of the next
    winners: list[int] | None = None
    claims_left: tuple[int, ...] = ()  # by seat, under `claims_per_game`

    @classmethod
    def begin(cls, rules: RuleSet, shuffler: Shuffler, dealer: int, closes_at: int, events: list[ev.Event]) -> "Game":
        game = cls(rules, shuffler, _deal_cards(rules, shuffler, 1, dealer))
        if rules.claims_per_game:
            game.claims_left = (rules.claims_per_game,) * rules.players
        game._announce_deal(closes_at, events)
        return game

    @property
    def totals(self) -> list[int]:
        return list(map(sum, zip(*self.scores, strict=True))) or [0] * self.rules.players

    def next_deal(self, closes_at: int, events: list[ev.Event]) -> None:
        """The deal passes left (rules 2.2)."""
        self.deal = _deal_cards(self.rules, self.shuffler, self.deal.number + 1, self._left_of(self.deal.dealer))
        self.ended = None
        self._announce_deal(closes_at, events)

    def end_early(self, events: list[ev.Event]) -> None:
        """The game is decided by the deals that are over. One that is being played is not scored."""
        if window := self.deal.window:
            self._close(window, events)
            self.deal.window = None
        self.winners = winners(self.totals, self.scores[-1] if self.scores else self.totals)
        events.append(ev.GameEnded(self.totals, self.winners, early=True))

    @property
    def ended_early(self) -> bool:
        return self.winners is not None and len(self.scores) < len(self.rules.contracts)

    @property
    def in_play(self) -> bool:
        """Whether a deal is being played."""
        return not (self.ended or self.winners)

    # The draw and May I (rules 6).

    def take_discard(self, window: Window, events: list[ev.Event]) -> None:
        """The active player has first right to the card; taking it voids all claims."""
        deal = self.deal
        deal.check_take(self.rules)
        self._close(window, events)
        deal.window = None
        deal.hand.append(deal.discards.pop())
        deal.memory.took(deal.turn, window.card)
        events.append(ev.Drew(deal.turn, "discard", window.card))

    def decline(self, window: Window, events: list[ev.Event]) -> None:
        window.declined = True
        self.deal.memory.seats[self.deal.turn].passed.append(window.card)
        events.append(ev.Declined(self.deal.turn))
        self._settle(window, events)

    def claim(self, window: Window, seat: int, events: list[ev.Event]) -> None:
        window.claims.append(seat)
        events.append(ev.MayIClaimed(seat, len(window.claims)))
        self._settle(window, events)

    def pass_(self, window: Window, seat: int, events: list[ev.Event]) -> None:
        window.passed.append(seat)
        self.deal.memory.seats[seat].passed.append(window.card)
        events.append(ev.Passed(seat))
        self._settle(window, events)

    def expire(self, window: Window, events: list[ev.Event]) -> None:
        """The window's time is up. Claims already made still stand."""
        self._close(window, events)
        self._settle(window, events)

    def _settle(self, window: Window, events: list[ev.Event]) -> None:
        """Once the card is declined and no answer to come could matter, the cards move."""
        if not window.declined:
            return
        deal = self.deal
        contenders = window.claims + window.undecided
        if self.rules.may_i == "seat_order":
            contenders.sort(key=lambda seat: (seat - deal.turn) % self.rules.players)
        if contenders and contenders[0] not in window.claims:
            return
        self._close(window, events)
        deal.window = None
        if contenders:
            claimer = contenders[0]
            deal.hands[claimer].append(deal.discards.pop())
            deal.claims_won[claimer] += 1
            self.claims_left = tuple(left - (seat == claimer) for seat, left in enumerate(self.claims_left))
            deal.memory.took(claimer, window.card)
            events.append(ev.MayIGranted(claimer, window.card))
            for _ in range(self.rules.penalty_cards):
                self._draw_stock(claimer, "penalty", events)
        if not self._draw_stock(deal.turn, "stock", events):
            self._end_deal("stock_out", events)

    @staticmethod
    def _close(window: Window, events: list[ev.Event]) -> None:
        if window.open:
            window.open = False
            events.append(ev.WindowClosed())

    def _draw_stock(self, seat: int, source: Literal["stock", "penalty"], events: list[ev.Event]) -> bool:
        """Returns whether a card could be had (rules 7)."""
        deal = self.deal
        if not deal.stock:
            if not (deal.discards and self._may_restock):
                return False
            deal.restocks += 1
            pile, deal.discards, deal.reshuffled_draws = deal.discards, [], []
            deal.memory.restocked(pile, shuffled=self.rules.stock == "reshuffled")
            if self.rules.stock == "reshuffled":
                pile = self.shuffler.restock(pile, deal.number, deal.restocks)
            deal.stock = pile[::-1]
            events.append(ev.StockTurned(len(pile)))
        card = deal.stock.pop()
        deal.hands[seat].append(card)
        if deal.restocks:
            deal.memory.drew_from_stock(seat)
            if deal.memory.reshuffled:
                deal.reshuffled_draws.append((seat, card))
        deal.turns_without_stock = 0
        events.append(ev.Drew(seat, source, card))
        return True

    # The rest of the turn (rules 5).

    def lay_down(self, lists: Sequence[Sequence[Card]], events: list[ev.Event]) -> None:
        deal = self.deal
        melds = deal.check_lay_down(lists, self.rules)
        for meld in melds:
            for card in meld.cards:
                deal.hand.remove(card)
            deal.memory.showed(deal.turn, meld.cards)
        deal.melds += melds
        deal.down.append(deal.turn)
        deal.went_down_this_turn = True
        events.append(ev.LaidDown(deal.turn, melds))
        if not deal.hand:
            self._end_deal("went_out", events)

    def lay_off(self, meld: int, card: Card, end: End | None, events: list[ev.Event]) -> None:
        deal = self.deal
        end = deal.check_lay_off(meld, card, end, self.rules)
        deal.hand.remove(card)
        deal.memory.showed(deal.turn, [card])
        deal.melds[meld] = deal.melds[meld].extended(card, end)
        events.append(ev.LaidOff(deal.turn, meld, card, end))
        if not deal.hand:
            self._end_deal("went_out", events)

    def swap(self, meld: int, card: Card, events: list[ev.Event]) -> None:
        deal = self.deal
        place = deal.check_swap(meld, card, self.rules)
        wild = deal.melds[meld].cards[place]
        deal.hand.remove(card)
        deal.hand.append(wild)
        deal.memory.showed(deal.turn, [card])
        deal.memory.took(deal.turn, wild)
        deal.melds[meld] = deal.melds[meld].replaced(place, card)
        events.append(ev.Swapped(deal.turn, meld, card, wild, place))

    def discard(self, card: Card, closes_at: int, events: list[ev.Event]) -> None:
        deal, discarder = self.deal, self.deal.turn
        deal.check_discard(card, self.rules)
        deal.hand.remove(card)
        deal.discards.append(card)
        deal.memory.threw(discarder, card)
        events.append(ev.Discarded(discarder, card))
        if not deal.hand:
            self._end_deal("went_out", events)
        elif not deal.stock and not self._may_restock:
            self._end_deal("stock_out", events)
        elif deal.turns_without_stock == STALL_TURNS:
            self._end_deal("stalled", events)
        else:
            deal.turn = self._left_of(discarder)
            self._start_turn(discarder, closes_at, events)

    # Beginnings and ends.

    def _announce_deal(self, closes_at: int, events: list[ev.Event]) -> None:
        deal = self.deal
        hands = [hand[:] for hand in deal.hands]
        events.append(
            ev.DealStarted(deal.number, deal.dealer, deal.contract, deal.discards[0], len(deal.stock), hands=hands)
        )
        self._start_turn(None, closes_at, events)

    def _start_turn(self, discarder: int | None, closes_at: int, events: list[ev.Event]) -> None:
        deal = self.deal
        deal.turns_without_stock += 1
        deal.went_down_this_turn = False
        eligible, deal.bars = self._claimants(discarder)
        window = deal.window = Window(deal.discards[-1], eligible, closes_at)
        events += (ev.TurnStarted(deal.turn), ev.WindowOpened(window.card, window.eligible, closes_at))

    def _claimants(self, discarder: int | None) -> tuple[list[int], dict[int, Bar]]:
        """Of the seats out of turn, those who may claim the top discard, and why the rest may not (rules 6.2)."""
        deal, rules = self.deal, self.rules
        drawable = len(deal.stock) + (len(deal.discards) - 1 if self._may_restock else 0)
        limit = rules.claim_limit(deal.number)
        eligible: list[int] = []
        bars: dict[int, Bar] = {}
        for seat in range(rules.players):
            if seat == deal.turn:
                continue
            if rules.may_i == "off":
                bars[seat] = "may_i_off"
            elif drawable < rules.penalty_cards:
                bars[seat] = "no_penalty_card"
            elif deal.claims_won[seat] == limit or (self.claims_left and not self.claims_left[seat]):
                bars[seat] = "claim_limit"
            elif not (rules.claim_when_down and rules.take_when_down) and seat in deal.down:
                bars[seat] = "down"
            elif seat == discarder and not rules.discarder_may_claim:
                bars[seat] = "own_discard"
            else:
                eligible.append(seat)
        return eligible, bars

    def _end_deal(self, reason: ev.EndReason, events: list[ev.Event]) -> None:
        deal = self.deal
        points = [hand_points(hand, self.rules) for hand in deal.hands]
        out = deal.turn if reason == "went_out" else None
        if out is not None and deal.went_down_this_turn:
            points[out] -= self.rules.going_out_bonus
        self.scores.append(points)
        self.ended = ev.DealEnded(deal.number, reason, [hand[:] for hand in deal.hands], points, self.totals, out)
        events.append(self.ended)
        if deal.number == len(self.rules.contracts):
            self.winners = winners(self.totals, points)
            events.append(ev.GameEnded(self.totals, self.winners))

    @property
    def _may_restock(self) -> bool:
        return self.deal.restocks < self.rules.restocks_per_deal

    def _left_of(self, seat: int) -> int:
        return (seat + 1) % self.rules.players


def _deal_cards(rules: RuleSet, shuffler: Shuffler, number: int, dealer: int) -> Deal:
    """Cards go out one at a time from the dealer's left, and the next one starts the pile (rules 2.3)."""
    deck, players = shuffler.deck(rules.deck, number), rules.players
    dealt = players * rules.cards_dealt(number)
    return Deal(
        number=number,
        dealer=dealer,
        contract=rules.contract(number),
        hands=[deck[(seat - dealer - 1) % players : dealt : players] for seat in range(players)],
        stock=deck[:dealt:-1],
        discards=[deck[dealt]],
        turn=(dealer + 1) % players,
        claims_won=[0] * players,
        memory=Memory.blank(players),
    )
