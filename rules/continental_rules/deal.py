"""The cards of one deal, and what the active player may do with them after the draw (rules 5)."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from continental_rules.cards import Card, spell, surplus
from continental_rules.melds import End, Meld, end_for, fits, swap_place
from continental_rules.memory import Memory
from continental_rules.reading import read_contract
from continental_rules.refusals import IllegalMove, Reason
from continental_rules.ruleset import Contract, RuleSet
from continental_rules.search import find_contract, find_whole_hand
from continental_rules.window import Bar, Window


@lru_cache(maxsize=64)
def _find_lay_down(hand: tuple[Card, ...], deal: int, rules: RuleSet, keep: int) -> list[list[Card]] | None:
    """Remembered, because each of a seat's connections asks about the same hand."""
    contract = rules.contract(deal)
    return (
        find_whole_hand(hand, contract, rules)
        if rules.all_at_once(deal)
        else find_contract(hand, contract, rules, keep)
    )


class Deal(Struct):
    """Where every card of one deal lies, and whose turn it is.

    The `check_` methods and the lists of moves change nothing; `Game` makes the moves.
    """

    number: int
    dealer: int
    contract: Contract
    hands: list[list[Card]]
    stock: list[Card]  # the top card is last
    discards: list[Card]
    turn: int
    claims_won: list[int]
    memory: Memory  # as a watcher has it
    melds: list[Meld] = []
    down: list[int] = []
    window: Window | None = None
    bars: dict[int, Bar] = {}  # the seats out of turn that may not claim this turn's discard
    restocks: int = 0
    turns_without_stock: int = 0
    went_down_this_turn: bool = False
    reshuffled_draws: list[tuple[int, Card]] = []  # since the last reshuffle; each is known to its seat alone

    @property
    def hand(self) -> list[Card]:
        """The active player's."""
        return self.hands[self.turn]

    def lay_downs(self, rules: RuleSet) -> list[list[list[Card]]]:
        """One lay-down if any is legal: the smallest, with the fewest wilds."""
        if self.turn in self.down:
            return []
        hand = tuple(self.hand)
        if rules.last_card != "lay_off" or rules.all_at_once(self.number):
            melds = _find_lay_down(hand, self.number, rules, rules.cards_kept(self.number))
        elif not (melds := _find_lay_down(hand, self.number, rules, 2)) and _find_lay_down(hand, self.number, rules, 0):
            melds = next((way for way in self._ways_out(rules) if _passes(self.check_lay_down, way, rules)), None)
        return [[list(meld) for meld in melds]] if melds else []

    def _ways_out(self, rules: RuleSet) -> Iterator[list[list[Card]]]:
        """Lay-downs that leave one card or none, for a hand that cannot keep two."""
        for hand in (self.hand, *(surplus(self.hand, [card]) for card in dict.fromkeys(self.hand))):
            if melds := find_contract(hand, self.contract, rules):
                yield melds
        if whole := find_whole_hand(self.hand, self.contract, rules):
            yield whole
            for index, meld in enumerate(whole):
                for place in range(len(meld)):
                    yield [*whole[:index], meld[:place] + meld[place + 1 :], *whole[index + 1 :]]

    def lay_offs(self, rules: RuleSet) -> list[tuple[int, Card, End | None]]:
        if not self._may_add(rules):
            return []
        cards = dict.fromkeys(self.hand)
        fitting = [
            (meld.id, card, end)
            for meld in self.melds
            for taken in (fits(meld, rules),)
            for card in cards
            if card in taken
            for end in taken[card]
        ]
        return fitting if len(self.hand) > 2 else [way for way in fitting if _passes(self.check_lay_off, *way, rules)]

    def swaps(self, rules: RuleSet) -> list[tuple[int, Card]]:
        if rules.swap_wilds == "never" or not self._may_add(rules):
            return []
        cards = dict.fromkeys(self.hand)
        melds = [meld for meld in self.melds if meld.wild_places]
        fitting = [(meld.id, card) for meld in melds for card in cards if swap_place(meld, card, rules) is not None]
        return fitting if len(self.hand) > 1 else [way for way in fitting if _passes(self.check_swap, *way, rules)]

    def may_take(self, rules: RuleSet) -> bool:
        """Whether the active player may take the discard."""
        return rules.take_when_down or self.turn not in self.down

    def check_take(self, rules: RuleSet) -> None:
        if not self.may_take(rules):
            raise IllegalMove(Reason.NO_TAKING_WHEN_DOWN, "at this table a player who is down draws from the stock")

    def check_lay_down(self, lists: Sequence[Sequence[Card]], rules: RuleSet) -> list[Meld]:
        """Once a deal, exactly the contract. Returns the melds as they would lie."""
        if self.turn in self.down:
            raise IllegalMove(Reason.ALREADY_DOWN, "you are already down: add to the melds with `lay_off`")
        cards = [card for listed in lists for card in listed]
        if lacking := surplus(cards, self.hand):
            raise IllegalMove(
                Reason.CARD_NOT_HELD,
                f"your hand lacks {spell(lacking[:8])}; each card counts in one meld only",
            )
        melds = read_contract(lists, self.contract, rules)
        if rules.exact_melds(self.number) and len(cards) > self.contract.size:
            message = f"at this table you lay down exactly {self.contract}, in {self.contract.size} cards"
            raise IllegalMove(Reason.EXTRA_CARDS, message)
        if not rules.all_at_once(self.number):
            takers = self.melds + melds if rules.lay_off == "same_turn" else []
            _check_last_card(surplus(self.hand, cards), takers, rules)
        elif left := surplus(self.hand, cards):
            raise IllegalMove(
                Reason.MUST_USE_ALL_CARDS,
                f"this deal is laid down all at once, and {spell(left)} would be left",
            )
        return [replace(meld, id=number, seat=self.turn) for number, meld in enumerate(melds, len(self.melds))]

    def check_lay_off(self, meld_id: int, card: Card, end: End | None, rules: RuleSet) -> End | None:
        """Returns the end that takes the card."""
        meld = self._check_adding(meld_id, card, rules)
        end = end_for(meld, card, end, rules)
        if len(self.hand) <= 2:
            _check_last_card(surplus(self.hand, [card]), self._melds_with(meld.extended(card, end)), rules)
        return end

    def check_swap(self, meld_id: int, card: Card, rules: RuleSet) -> int:
        """Returns the place of the wild that the card frees."""
        if rules.swap_wilds == "never":
            raise IllegalMove(Reason.SWAP_NOT_ALLOWED, "at this table a wild stays where it was laid")
        meld = self._check_adding(meld_id, card, rules)
        if rules.swap_wilds == "straights" and meld.kind == "trio":
            raise IllegalMove(Reason.SWAP_NOT_ALLOWED, "at this table wilds are swapped out of straights only")
        place = swap_place(meld, card, rules)
        if place is None:
            raise IllegalMove(Reason.NO_WILD_TO_SWAP, f"no wild in {spell(meld.cards)} stands for {card}")
        if len(self.hand) == 1:
            _check_last_card([meld.cards[place]], self._melds_with(meld.replaced(place, card)), rules)
        return place

    def check_discard(self, card: Card, rules: RuleSet) -> None:
        self._check_holds(card)
        if len(self.hand) == 1 and rules.last_card == "lay_off":
            raise IllegalMove(Reason.MUST_LAY_OFF_LAST, "at this table the last card is laid off, never discarded")
        if rules.must_lay_down and self.lay_downs(rules):
            raise IllegalMove(Reason.MUST_LAY_DOWN, "you hold the contract, and at this table you must lay it down")

    def _may_add(self, rules: RuleSet) -> bool:
        return self.turn in self.down and not (self.went_down_this_turn and rules.lay_off == "later")

    def _check_adding(self, meld_id: int, card: Card, rules: RuleSet) -> Meld:
        if self.turn not in self.down:
            raise IllegalMove(Reason.NOT_DOWN, f"lay down {self.contract} before you add to a meld")
        if not self._may_add(rules):
            raise IllegalMove(Reason.LAY_OFF_LATER, "at this table you add to melds from your next turn on")
        if not 0 <= meld_id < len(self.melds):
            raise IllegalMove(Reason.NO_SUCH_MELD, f"there is no meld {meld_id}: use 0 to {len(self.melds) - 1}")
        self._check_holds(card)
        return self.melds[meld_id]

    def _check_holds(self, card: Card) -> None:
        if card not in self.hand:
            raise IllegalMove(Reason.CARD_NOT_HELD, f"you do not hold {card}: play a card from your hand")

    def _melds_with(self, changed: Meld) -> list[Meld]:
        return [changed if meld.id == changed.id else meld for meld in self.melds]


def _check_last_card(left: list[Card], takers: list[Meld], rules: RuleSet) -> None:
    """A player must be able to end the turn with the cards `left`. `takers` are the melds that they may add to."""
    if not left and rules.last_card == "discard":
        raise IllegalMove(Reason.MUST_KEEP_DISCARD, "that would empty your hand: keep a card to discard")
    if len(left) == 1 and rules.last_card == "lay_off" and not any(left[0] in fits(meld, rules) for meld in takers):
        message = f"that would leave only {left[0]}, and at this table the last card is laid off, never discarded"
        raise IllegalMove(Reason.MUST_LAY_OFF_LAST, message)


def _passes(check: Callable[..., object], *move: object) -> bool:
    try:
        check(*move)
    except IllegalMove:
        return False
    return True
