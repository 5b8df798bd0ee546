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
"""Cards that can be wild, which means that they can stand for another card in a meld."""
WildCap: TypeAlias = Literal["half", "fewer", "one", "any"]
"""The wilds that a meld may hold: up to `half` of it, `fewer` than its other cards, `one`, or `any` but not all."""
SwapRule: TypeAlias = Literal["never", "straights", "any"]
"""Whether a wild may be swapped out of a meld: `never`, out of `straights`, or out of `any` meld."""
LayOffRule: TypeAlias = Literal["same_turn", "later"]
"""Whether a player may add to melds in the `same_turn` as laying down, or only `later`."""
MayIRule: TypeAlias = Literal["arrival", "seat_order", "off"]
"""Which claim wins: the first by `arrival`, or the nearest to the left of the player in turn. `off` allows none."""
StockRule: TypeAlias = Literal["turned", "reshuffled"]
"""How the discard pile renews an empty stock: `turned` over once, or `reshuffled` up to three times."""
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
    """The melds that a player must lay down in one deal."""

    trios: Annotated[int, Meta(ge=0)]
    """How many trios."""
    straights: Annotated[int, Meta(ge=0)]
    """How many straights."""

    @property
    def size(self) -> int:
        return TRIO_SIZE * self.trios + STRAIGHT_SIZE * self.straights

    def __str__(self) -> str:
        parts = (("trio", self.trios), ("straight", self.straights))
        return " and ".join(f"{n} {kind}{'s' * (n > 1)}" for kind, n in parts if n) or "no melds"


class DealPlan(Contract, frozen=True, omit_defaults=True):
    """One deal of a game: its contract, and a hand size of its own if wanted."""

    hand_size: HandSize | None = None
    """The cards dealt to each player, in place of the rule set's `hand_size`."""


class Points(Struct, frozen=True):
    """What each card costs when it is left in hand at the end of a deal."""

    joker: CardPoints = 50
    """The points for a joker."""
    red_ace: CardPoints = 20
    """The points for the ace of diamonds or of hearts."""
    black_ace: CardPoints = 20
    """The points for the ace of clubs or of spades."""
    two: CardPoints = 2
    """The points for a two."""
    three: CardPoints = 3
    """The points for a three."""
    four: CardPoints = 4
    """The points for a four."""
    five: CardPoints = 5
    """The points for a five."""
    six: CardPoints = 6
    """The points for a six."""
    seven: CardPoints = 7
    """The points for a seven."""
    eight: CardPoints = 8
    """The points for an eight."""
    nine: CardPoints = 9
    """The points for a nine."""
    ten: CardPoints = 10
    """The points for a ten."""
    jack: CardPoints = 10
    """The points for a jack."""
    queen: CardPoints = 10
    """The points for a queen."""
    king: CardPoints = 10
    """The points for a king."""

    def of(self, card: Card) -> int:
        if card == JOKER:
            return self.joker
        if card[0] == "A":
            return self.red_ace if card[1] in "DH" else self.black_ace
        points: int = getattr(self, RANK_NAMES[card[0]])
        return points


LADDER = tuple(DealPlan(*melds) for melds in ((2, 0), (1, 1), (0, 2), (3, 0), (2, 1), (1, 2), (0, 3)))


class RuleSet(Struct, frozen=True, dict=True, cache_hash=True):
    """Every house rule that a table plays by."""

    preset: str = "continental"
    """The name of the preset that the rules start from."""
    players: Annotated[int, Meta(ge=2, le=8)] = 4
    """The number of seats."""
    packs: Annotated[int, Meta(ge=1, le=MAX_PACKS)] = 2
    """How many packs of 52 cards make up the deck."""
    jokers_per_pack: Annotated[int, Meta(ge=0, le=4)] = 2
    """How many jokers each pack adds."""
    hand_size: HandSize = 12
    """The cards dealt to each player, unless a deal has a size of its own."""
    contracts: tuple[DealPlan, ...] = LADDER
    """The deals of the game, in order."""
    points: Points = Points()
    """What cards left in hand cost."""
    wilds: tuple[WildKind, ...] = ("jokers", "red_aces")
    """The cards that are wild."""
    wild_cap: WildCap = "half"
    """How many wilds a meld may hold."""
    swap_wilds: SwapRule = "never"
    """Where a player who is down may exchange a wild for the card that it stands for."""
    turn_corner: bool = False
    """Whether a straight may run from king through ace to two."""
    must_lay_down: bool = False
    """Whether a player who holds the contract must lay it down."""
    lay_off: LayOffRule = "same_turn"
    """From when a player who has laid down may add to melds."""
    last_deal_all_at_once: bool = False
    """Whether the last deal's lay-down must use the whole hand, with no discard."""
    may_i: MayIRule = "arrival"
    """How claims on a discard are decided."""
    claims_per_deal: Annotated[int, Meta(ge=1, le=100)] | None = None
    """How many claims a player may win in one deal. Null means no limit."""
    discarder_may_claim: bool = False
    """Whether a player may claim their own discard."""
    claim_when_down: bool = True
    """Whether a player who has laid down may claim."""
    penalty_cards: Annotated[int, Meta(ge=0, le=3)] = 1
    """How many cards from the stock come with a claimed card."""
    stock: StockRule = "turned"
    """What happens when the stock runs out."""
    going_out_bonus: Annotated[int, Meta(ge=0, le=1000)] = 0
    """The points taken off for laying down and going out in one turn."""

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
