"""Every way in which a move or a rule set is refused."""

from enum import StrEnum, auto
from typing import Any, Literal, TypeAlias

from msgspec import Struct


class Reason(StrEnum):
    """Why a move is illegal, as a word for programs. The words never change, since clients translate them."""

    WRONG_MOVE = auto()
    """The move does not answer this kind of prompt."""
    CARD_NOT_HELD = auto()
    """The hand lacks a card, or enough copies of it."""
    MELD_TOO_SHORT = auto()
    """A trio needs three cards, and a straight four unless the contract asks for one of three."""
    NOT_A_MELD = auto()
    """A list of cards is neither a trio nor a straight."""
    TOO_MANY_WILDS = auto()
    """A meld would break the cap on wilds."""
    TURNS_CORNER = auto()
    """A straight would run from king through ace to two."""
    STRAIGHT_TOO_LONG = auto()
    """A straight would have more than 13 cards."""
    AMBIGUOUS_STRAIGHT = auto()
    """The straight's order does not say where a wild goes."""
    WRONG_CONTRACT = auto()
    """The melds are not this deal's contract."""
    EXTRA_CARDS = auto()
    """The house wants a lay-down to be exactly the contract, and a meld is longer."""
    ALREADY_DOWN = auto()
    """A seat lays down once in a deal."""
    NOT_DOWN = auto()
    """A seat adds to melds only after laying down."""
    NO_SUCH_MELD = auto()
    """No meld has that id."""
    DOES_NOT_FIT = auto()
    """The meld does not take the card."""
    MUST_KEEP_DISCARD = auto()
    """The move would leave no card to discard."""
    MUST_LAY_OFF_LAST = auto()
    """The house wants the last card laid off, and the move would discard it or leave one that fits nowhere."""
    MUST_LAY_DOWN = auto()
    """The hand holds the contract, and the house makes you lay it down."""
    MUST_USE_ALL_CARDS = auto()
    """This deal is laid down all at once, and cards would be left."""
    LAY_OFF_LATER = auto()
    """The house allows adding to melds only from the turn after laying down."""
    NO_TAKING_WHEN_DOWN = auto()
    """The house lets a player who is down draw only from the stock."""
    SWAP_NOT_ALLOWED = auto()
    """The house forbids swapping a wild out of that meld."""
    NO_WILD_TO_SWAP = auto()
    """No wild in the meld stands for the card."""


class IllegalMove(Exception):
    """The rules forbid the move, and nothing has changed."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message


RulesReason: TypeAlias = Literal[
    "bad_file", "unknown_name", "given_twice", "bad_value", "bad_phrase", "deal_count", "tame_jokers", "no_melds",
    "meld_size", "contract_too_big", "too_many_straights", "too_many_melds", "too_many_at_once", "out_of_reach",
    "no_claims_for_two", "no_way_out", "too_few_cards", "too_few_of_a_rank",
]  # fmt: skip
"""Why a rule set was refused, and the parameters that come with each reason.

- `bad_file`: a rules file is not TOML in UTF-8, sets no option, or has over `most` bytes.
- `unknown_name`: `given` is no option, choice, preset or card. `nearest` is one that is, if any is like it.
- `given_twice`: the name `given` is there twice, in different spellings.
- `bad_value`: the value of `option`, or of `deal`, is of the wrong type or out of range.
- `bad_phrase`: the words `given`, in the contract of `deal`, name no melds.
- `deal_count`: a game has from `least` to `most` deals.
- `tame_jokers`: the deck has jokers, but they are not wild.
- `no_melds`: `deal` asks for nothing.
- `meld_size`: `deal` asks for a meld of the kind `given`, which has from `least` to `most` cards, in another size.
- `contract_too_big`: the contract of `deal` takes over `most` cards.
- `too_many_straights`: the contract of `deal` has over `most` straights.
- `too_many_melds`: the contract of `deal` has over `most` melds.
- `too_many_at_once`: `deal` is laid all at once, and has a straight and over `most` melds.
- `out_of_reach`: the contract of `deal` takes `needed` cards, and with every claim a hand grows only to `most`.
- `no_claims_for_two`: the same, because of two players neither may claim.
- `no_way_out`: in `deal`, a lay-down would always leave cards that cannot be played.
- `too_few_cards`: `deal` takes a deck of `needed` cards, and there are `most`.
- `too_few_of_a_rank`: the deck has `most` cards of a rank, and too few wilds to make up the trios of `deal`.
"""


class RulesFault(Struct, frozen=True, omit_defaults=True, gc=False):
    """What is wrong with a rule set, for a client to put in its own words."""

    reason: RulesReason
    """The kind of fault, which says what the other fields mean."""
    option: str | None = None
    """The option at fault."""
    deal: int | None = None
    """The deal at fault, from 1."""
    given: str | None = None
    """The start of the text at fault."""
    nearest: str | None = None
    """What was probably meant."""
    needed: int | None = None
    """How many cards it would take."""
    least: int | None = None
    """The lower limit."""
    most: int | None = None
    """The upper limit."""


class BadRules(ValueError):
    """No game can be played by this rule set."""

    def __init__(self, reason: RulesReason, message: str, **parameters: Any) -> None:
        super().__init__(reason, message)
        self.fault = RulesFault(reason, **parameters)
        self.message = message

    def __str__(self) -> str:
        return self.message
