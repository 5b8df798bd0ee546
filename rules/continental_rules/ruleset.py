"""The one value that says how a table plays. Its defaults are the rule set `continental`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from continental_rules.cards import ALL_CARDS, JOKER, RANKS, SUITS, Card, new_deck

TRIO_SIZE = 3
STRAIGHT_SIZE = 4
MIN_MELD = 3
MAX_DEALS = 20
MAX_PACKS = 4
RESHUFFLES_PER_DEAL = 3

MeldKind: TypeAlias = Literal["trio", "straight"]
"""A trio, or set, is cards of one rank. A straight, or run, is cards of one suit in sequence."""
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
LastCardRule: TypeAlias = Literal["discard", "either", "lay_off"]
"""How a player goes out: by a `discard`, by melding the last card (`lay_off`), or `either` way."""
HandSize: TypeAlias = Annotated[int, Meta(ge=3, le=20)]
CardPoints: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]

USUAL_SIZES: dict[MeldKind, int] = {"trio": TRIO_SIZE, "straight": STRAIGHT_SIZE}
LARGEST_PARTS: dict[MeldKind, int] = {"trio": 6, "straight": len(RANKS)}
WILD_CARDS: dict[WildKind, tuple[Card, ...]] = {
    "jokers": (JOKER,),
    "red_aces": ("AD", "AH"),
    "twos": tuple("2" + suit for suit in SUITS),
}
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king"
RANK_NAMES = dict(zip(RANKS[1:], _RANK_WORDS.split(), strict=True))


class ContractPart(Struct, frozen=True, gc=False):
    """One meld of a contract."""

    kind: MeldKind
    """What it is."""
    size: Annotated[int, Meta(ge=MIN_MELD, le=len(RANKS))]
    """The fewest cards that it has: 3 to 6 for a trio, and 3 to 13 for a straight."""


class Contract(Struct, frozen=True, omit_defaults=True, dict=True, cache_hash=True):
    """The melds that a player must lay down in one deal."""

    trios: Annotated[int, Meta(ge=0)]
    """How many trios."""
    straights: Annotated[int, Meta(ge=0)]
    """How many straights."""
    melds: tuple[ContractPart, ...] = ()
    """Each meld, trios first and longest first. Absent if all trios have 3 cards and all straights 4."""

    @staticmethod
    def of(parts: Iterable[ContractPart]) -> "Contract":
        """The one spelling of the contract that has these parts."""
        melds = tuple(sorted(parts, key=lambda part: (part.kind != "trio", -part.size)))
        trios = sum(part.kind == "trio" for part in melds)
        usual = all(part.size == USUAL_SIZES[part.kind] for part in melds)
        return Contract(trios, len(melds) - trios, () if usual else melds)

    @cached_property
    def parts(self) -> tuple[ContractPart, ...]:
        """As `melds`, but for the usual sizes too."""
        trio, straight = ContractPart("trio", TRIO_SIZE), ContractPart("straight", STRAIGHT_SIZE)
        return self.melds or (trio,) * self.trios + (straight,) * self.straights

    @property
    def size(self) -> int:
        """The fewest cards that make it."""
        return sum(part.size for part in self.melds) or TRIO_SIZE * self.trios + STRAIGHT_SIZE * self.straights

    def __str__(self) -> str:
        terms = [
            f"{count} {part.kind}{'s' * (count > 1)}{f' of {part.size}' * bool(self.melds)}"
            for part, count in Counter(self.parts).items()
        ]
        return " and ".join(filter(None, (", ".join(terms[:-1]), *terms[-1:]))) or "no melds"


class DealPlan(Contract, frozen=True):
    """One deal of a game: its contract, and the rules that it has to itself."""

    hand_size: HandSize | None = None
    """The cards dealt to each player, in place of the rule set's `hand_size`."""
    claims_per_deal: Annotated[int, Meta(ge=0, le=100)] | None = None
    """How many claims a player may win in this deal, in place of the rule set's `claims_per_deal`."""
    all_at_once: bool = False
    """Whether the lay-down must use the whole hand, and so goes out with no discard."""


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


LADDER = tuple(DealPlan(*counts) for counts in ((2, 0), (1, 1), (0, 2), (3, 0), (2, 1), (1, 2), (0, 3)))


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
    cap_lay_offs: bool = True
    """Whether `wild_cap` also holds for lay-offs. If not, it holds only when laying down."""
    extra_cards: bool = True
    """Whether the melds of a lay-down may be longer than the contract asks. They always may in a deal that is laid
    all at once."""
    take_when_down: bool = True
    """Whether a player who has laid down may take the discard. If not, they may not claim it either."""
    claims_per_game: Annotated[int, Meta(ge=1, le=1000)] | None = None
    """How many claims a player may win in the whole game. Null means no limit."""
    last_card: LastCardRule = "discard"
    """How the last card of a hand is played. Under `lay_off` it is never discarded, so a player may not meld down to
    one card unless that card can be laid off at once."""

    def contract(self, deal: int) -> Contract:
        """Deals count from 1."""
        plan = self.contracts[deal - 1]
        return Contract(plan.trios, plan.straights, plan.melds)

    def cards_dealt(self, deal: int) -> int:
        return self.contracts[deal - 1].hand_size or self.hand_size

    def all_at_once(self, deal: int) -> bool:
        """Whether a lay-down in this deal takes the whole hand, with no discard."""
        return self.contracts[deal - 1].all_at_once or (self.last_deal_all_at_once and deal == len(self.contracts))

    def cards_kept(self, deal: int) -> int:
        """The fewest cards that a lay-down may leave in the hand."""
        return int(self.last_card == "discard" and not self.all_at_once(deal))

    def exact_melds(self, deal: int) -> bool:
        """Whether each meld of a lay-down must have exactly the size that the contract gives."""
        return not (self.extra_cards or self.all_at_once(deal))

    def claim_limit(self, deal: int) -> int | None:
        """How many claims a player may win in this deal. None means no limit."""
        own = self.contracts[deal - 1].claims_per_deal
        return self.claims_per_deal if own is None else own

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
