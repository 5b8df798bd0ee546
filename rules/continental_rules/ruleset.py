"""The one value that says how a table plays. Its defaults are the rule set `continental`."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from continental_rules.cards import ALL_CARDS, JOKER, RANKS, SUITS, Card, new_deck
from continental_rules.refusals import BadRules

TRIO_SIZE = 3
STRAIGHT_SIZE = 4
MAX_DEALS = 20
MAX_PACKS = 4
# These two keep the search for a lay-down quick.
MAX_STRAIGHTS = 4
MAX_MELDS_ALL_AT_ONCE = 3  # unless all are trios
MIN_STOCK_PER_PLAYER = 4
RESHUFFLES_PER_DEAL = 3

WildKind: TypeAlias = Literal["jokers", "red_aces", "twos"]
WildCap: TypeAlias = Literal["half", "fewer", "one", "any"]
HandSize: TypeAlias = Annotated[int, Meta(ge=3, le=20)]
CardPoints: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]

WILD_CARDS: dict[WildKind, tuple[Card, ...]] = {
    "jokers": (JOKER,),
    "red_aces": ("AD", "AH"),
    "twos": tuple("2" + suit for suit in SUITS),
}
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king"
RANK_NAMES = dict(zip(RANKS[1:], _RANK_WORDS.split(), strict=True))


class Contract(Struct, frozen=True):
    """What a player lays down in one deal (rules 4)."""

    trios: Annotated[int, Meta(ge=0)]
    straights: Annotated[int, Meta(ge=0)]

    @property
    def size(self) -> int:
        return TRIO_SIZE * self.trios + STRAIGHT_SIZE * self.straights

    def __str__(self) -> str:
        parts = (("trio", self.trios), ("straight", self.straights))
        return " and ".join(f"{n} {kind}{'s' * (n > 1)}" for kind, n in parts if n) or "no melds"


class DealPlan(Contract, frozen=True, omit_defaults=True):
    """A contract in the rule set's list, with a hand size of its own if wanted."""

    hand_size: HandSize | None = None


class Points(Struct, frozen=True):
    """What each card costs when it is left in hand (rules 8.2)."""

    joker: CardPoints = 50
    red_ace: CardPoints = 20
    black_ace: CardPoints = 20
    two: CardPoints = 2
    three: CardPoints = 3
    four: CardPoints = 4
    five: CardPoints = 5
    six: CardPoints = 6
    seven: CardPoints = 7
    eight: CardPoints = 8
    nine: CardPoints = 9
    ten: CardPoints = 10
    jack: CardPoints = 10
    queen: CardPoints = 10
    king: CardPoints = 10

    def of(self, card: Card) -> int:
        if card == JOKER:
            return self.joker
        if card[0] == "A":
            return self.red_ace if card[1] in "DH" else self.black_ace
        points: int = getattr(self, RANK_NAMES[card[0]])
        return points


LADDER = tuple(DealPlan(*melds) for melds in ((2, 0), (1, 1), (0, 2), (3, 0), (2, 1), (1, 2), (0, 3)))


class RuleSet(Struct, frozen=True, dict=True, cache_hash=True):
    """Every house rule; docs/house-rules.md explains each. `options.make_rules` builds one from input."""

    preset: str = "continental"
    players: Annotated[int, Meta(ge=2, le=8)] = 4
    packs: Annotated[int, Meta(ge=1, le=MAX_PACKS)] = 2
    jokers_per_pack: Annotated[int, Meta(ge=0, le=4)] = 2
    hand_size: HandSize = 12
    contracts: tuple[DealPlan, ...] = LADDER
    points: Points = Points()
    wilds: tuple[WildKind, ...] = ("jokers", "red_aces")
    wild_cap: WildCap = "half"
    swap_wilds: Literal["never", "straights", "any"] = "never"
    turn_corner: bool = False
    must_lay_down: bool = False
    lay_off: Literal["same_turn", "later"] = "same_turn"
    last_deal_all_at_once: bool = False
    may_i: Literal["arrival", "seat_order", "off"] = "arrival"
    claims_per_deal: Annotated[int, Meta(ge=1, le=100)] | None = None
    discarder_may_claim: bool = False
    claim_when_down: bool = True
    penalty_cards: Annotated[int, Meta(ge=0, le=3)] = 1
    stock: Literal["turned", "reshuffled"] = "turned"
    going_out_bonus: Annotated[int, Meta(ge=0, le=1000)] = 0

    def __post_init__(self) -> None:
        if not 1 <= len(self.contracts) <= MAX_DEALS:
            raise BadRules(f"`contracts` lists {len(self.contracts)} deals; a game has 1 to {MAX_DEALS}")
        if self.jokers_per_pack and "jokers" not in self.wilds:
            raise BadRules("a joker that is not wild fits no meld: add it to `wilds` or set `jokers_per_pack` to 0")
        for deal in range(1, len(self.contracts) + 1):
            self._check_deal(deal)

    def _check_deal(self, deal: int) -> None:
        contract, hand = self.contract(deal), self.cards_dealt(deal)
        if contract.size > hand + self.all_at_once(deal):
            raise BadRules(
                f"the contract of deal {deal}, {contract}, takes {contract.size} cards and a hand has {hand}: "
                "shorten it in `contracts` or raise `hand_size`"
            )
        melds = contract.trios + contract.straights
        if not melds:
            raise BadRules(f"deal {deal} in `contracts` has no melds: ask for at least one trio or straight")
        if contract.straights > MAX_STRAIGHTS:
            raise BadRules(f"deal {deal} in `contracts` asks for {contract}; {MAX_STRAIGHTS} straights is the most")
        if self.all_at_once(deal) and contract.straights and melds > MAX_MELDS_ALL_AT_ONCE:
            raise BadRules(
                f"`last_deal_all_at_once` takes only trios, or at most {MAX_MELDS_ALL_AT_ONCE} melds, not {contract}"
            )
        needed = self.players * (hand + MIN_STOCK_PER_PLAYER) + 1
        if needed > len(self.deck):
            raise BadRules(
                f"too few cards: {self.players} hands of {hand}, an upcard and a stock take {needed}, and "
                f"there are {len(self.deck)}: raise `packs`, or lower `players` or `hand_size`"
            )

    def contract(self, deal: int) -> Contract:
        """Deals count from 1."""
        plan = self.contracts[deal - 1]
        return Contract(plan.trios, plan.straights)

    def cards_dealt(self, deal: int) -> int:
        return self.contracts[deal - 1].hand_size or self.hand_size

    def all_at_once(self, deal: int) -> bool:
        """Whether a lay-down in this deal takes the whole hand, with no discard."""
        return self.last_deal_all_at_once and deal == len(self.contracts)

    def most_wilds(self, size: int) -> int:
        """How many wilds a meld of `size` cards may hold (rules 3.4)."""
        match self.wild_cap:
            case "half":
                return size // 2
            case "fewer":
                return (size - 1) // 2
            case "one":
                return 1
            case "any":
                return size - 1

    @property
    def restocks_per_deal(self) -> int:
        return 1 if self.stock == "turned" else RESHUFFLES_PER_DEAL

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        return tuple(new_deck(self.packs, self.jokers_per_pack))

    @cached_property
    def wild_cards(self) -> frozenset[Card]:
        return frozenset(card for kind in self.wilds for card in WILD_CARDS[kind])

    @cached_property
    def card_points(self) -> Mapping[Card, int]:
        return MappingProxyType({card: self.points.of(card) for card in ALL_CARDS})
