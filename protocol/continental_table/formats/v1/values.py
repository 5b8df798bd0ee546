"""What both the log and a record hold in version 1: rules, clocks and moves."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

Card: TypeAlias = str
End: TypeAlias = Literal["low", "high"]
Level: TypeAlias = Literal["easy", "normal", "strong"]
Int64: TypeAlias = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
Id: TypeAlias = Annotated[str, Meta(max_length=64)]
HandSize: TypeAlias = Annotated[int, Meta(ge=3, le=20)]
CardPoints: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]


class Stored(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """The base of every stored shape. A field with a default is written only when it has another value."""


class Contract(Stored):
    """The melds that a deal asks for."""

    trios: Annotated[int, Meta(ge=0)]
    straights: Annotated[int, Meta(ge=0)]


class DealPlan(Contract):
    """A contract in a rule set's list."""

    hand_size: HandSize | None = None


class Points(Stored):
    """What each card costs."""

    joker: CardPoints
    red_ace: CardPoints
    black_ace: CardPoints
    two: CardPoints
    three: CardPoints
    four: CardPoints
    five: CardPoints
    six: CardPoints
    seven: CardPoints
    eight: CardPoints
    nine: CardPoints
    ten: CardPoints
    jack: CardPoints
    queen: CardPoints
    king: CardPoints


class RuleSet(Stored):
    """Every house rule, spelt out, so that a change to a preset cannot change a stored game."""

    preset: str
    players: Annotated[int, Meta(ge=2, le=8)]
    packs: Annotated[int, Meta(ge=1, le=4)]
    jokers_per_pack: Annotated[int, Meta(ge=0, le=4)]
    hand_size: HandSize
    contracts: tuple[DealPlan, ...]
    points: Points
    wilds: tuple[Literal["jokers", "red_aces", "twos"], ...]
    wild_cap: Literal["half", "fewer", "one", "any"]
    swap_wilds: Literal["never", "straights", "any"]
    turn_corner: bool
    must_lay_down: bool
    lay_off: Literal["same_turn", "later"]
    last_deal_all_at_once: bool
    may_i: Literal["arrival", "seat_order", "off"]
    claims_per_deal: Annotated[int, Meta(ge=1, le=100)] | None
    discarder_may_claim: bool
    claim_when_down: bool
    penalty_cards: Annotated[int, Meta(ge=0, le=3)]
    stock: Literal["turned", "reshuffled"]

    def __post_init__(self) -> None:
        """The programs that wrote versions 1 and 2 cannot read a contract that takes more cards than are dealt."""
        for deal, plan in enumerate(self.contracts, 1):
            drawn = self.last_deal_all_at_once and deal == len(self.contracts)
            if 3 * plan.trios + 4 * plan.straights > (plan.hand_size or self.hand_size) + drawn:
                raise ValueError(f"the contract of deal {deal} takes more cards than are dealt")


class Timing(Stored):
    """A table's clocks."""

    window_ms: int
    turn_ms: int
    pause_ms: int
    bot_ms: int


class Command(Stored, kw_only=True):
    """Gives each move the client's own `id`, as its last field."""

    id: int | Id | None = None


class MoveCommand(Command):
    """The base of the moves."""

    table: Id
    prompt: Int64


class Draw(MoveCommand, tag="draw"):
    """The move that starts a turn."""

    source: Literal["stock", "discard"]


class MayI(MoveCommand, tag="may_i"):
    """A claim of the offered card."""


class Pass(MoveCommand, tag="pass"):
    """A refusal of the offered card."""


class LayDown(MoveCommand, tag="lay_down"):
    """The contract, as the player listed it."""

    melds: list[list[Card]]


class LayOff(MoveCommand, tag="lay_off"):
    """A card for a meld."""

    meld: Int64
    card: Card
    end: End | None = None


class Swap(MoveCommand, tag="swap"):
    """A card in exchange for a wild."""

    meld: Int64
    card: Card


class Discard(MoveCommand, tag="discard"):
    """The move that ends a turn."""

    card: Card


Move: TypeAlias = Draw | MayI | Pass | LayDown | LayOff | Swap | Discard
