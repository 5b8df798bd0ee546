"""Every way in which the rules refuse a move."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """Why a move is illegal, as a word for programs. The words never change, since clients translate them."""

    WRONG_MOVE = auto()
    """The move does not answer this kind of prompt."""
    CARD_NOT_HELD = auto()
    """The hand lacks a card, or enough copies of it."""
    MELD_TOO_SHORT = auto()
    """A trio needs three cards, and a straight four."""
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
    MUST_LAY_DOWN = auto()
    """The hand holds the contract, and the house makes you lay it down."""
    MUST_USE_ALL_CARDS = auto()
    """This deal is laid down all at once, and cards would be left."""
    LAY_OFF_LATER = auto()
    """The house allows adding to melds only from the turn after laying down."""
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


class BadRules(ValueError):
    """No game can be played by this rule set."""
