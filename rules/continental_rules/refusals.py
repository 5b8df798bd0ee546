"""Every way in which the rules refuse a move."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """Why a move is illegal, as a word for programs. The words never change, since clients translate them."""

    WRONG_MOVE = auto()
    CARD_NOT_HELD = auto()
    MELD_TOO_SHORT = auto()
    NOT_A_MELD = auto()
    TOO_MANY_WILDS = auto()
    TURNS_CORNER = auto()
    STRAIGHT_TOO_LONG = auto()
    AMBIGUOUS_STRAIGHT = auto()
    WRONG_CONTRACT = auto()
    ALREADY_DOWN = auto()
    NOT_DOWN = auto()
    NO_SUCH_MELD = auto()
    DOES_NOT_FIT = auto()
    MUST_KEEP_DISCARD = auto()
    MUST_LAY_DOWN = auto()
    MUST_USE_ALL_CARDS = auto()
    LAY_OFF_LATER = auto()
    SWAP_NOT_ALLOWED = auto()
    NO_WILD_TO_SWAP = auto()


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
