"""What clients send."""

import unicodedata
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from continental_rules.cards import Card, parse_card
from continental_rules.events import snake_case
from continental_rules.melds import End

MAX_NAME = 32
_INT64 = Meta(ge=-(2**63), le=2**63 - 1)

CommandId: TypeAlias = int | Annotated[str, Meta(max_length=64)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**63 - 1)]
TableId: TypeAlias = Annotated[str, Meta(max_length=64)]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, le=7)]
Level: TypeAlias = Literal["easy", "normal", "strong", "expert"]

# Controls, line breaks and stray surrogates; and the marks that reorder the text around them.
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def check_text(text: str, field: str) -> None:
    """Text that others will see must not be able to steer their terminal."""
    for character in text:
        if unicodedata.category(character) in _UNSAFE_CATEGORIES or character in _REORDERING:
            raise ValueError(f"`{field}` holds the control character U+{ord(character):04X}: remove it")


def clean_name(name: str) -> str:
    """A player's name as the table shows it."""
    check_text(name, "name")
    # Composing shortens most names, but spells a few Indic letters with two characters.
    name = min(unicodedata.normalize("NFC", name).strip(), name.strip(), key=len)
    if len(name) > MAX_NAME or all(unicodedata.category(character) in ("Cf", "Zs") for character in name):
        raise ValueError(f"`name` must have 1 to {MAX_NAME} characters, and not only blank ones")
    return name


class Command(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag=snake_case, gc=False):
    """A command's `type` is its class's name in snake case. The reply echoes `id` as `re`."""

    id: CommandId | None = None


class Hello(Command):
    """Comes first, once: `name` for a new player, or `token` to be an earlier one again."""

    name: str | None = None
    token: Annotated[str, Meta(max_length=256)] | None = None

    def __post_init__(self) -> None:
        if self.name is not None:
            self.name = clean_name(self.name)
        elif self.token is None:
            raise ValueError("`hello` needs a `name` for a new player, or the `token` of an earlier one")


class Ping(Command):
    """Asks for the server's time."""


class TimingOptions(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A table's clocks in milliseconds; those left out keep their defaults."""

    window_ms: Annotated[int, Meta(ge=50, le=60_000)] | None = None
    turn_ms: Annotated[int, Meta(ge=100, le=3_600_000)] | None = None
    pause_ms: Annotated[int, Meta(ge=0, le=60_000)] | None = None
    bot_ms: Annotated[int, Meta(ge=0, le=10_000)] | None = None


class CreateTable(Command):
    """Makes a table without seating the sender. `seed`, `decks` or `dealer` make it a practice table."""

    rules: dict[str, Any] | None = None
    timing: TimingOptions | None = None
    public: bool | None = None
    seed: int | None = None
    decks: list[list[Card] | None] | None = None
    dealer: SeatNumber | None = None

    def __post_init__(self) -> None:
        if self.decks:
            self.decks = [list(map(parse_card, deck or ())) for deck in self.decks]


class ListTables(Command):
    """Asks for the public tables."""


class ListGames(Command):
    """Asks for a page of the sender's finished games: the first, or the one that `cursor` names."""

    cursor: Annotated[str, Meta(max_length=64)] | None = None


class Join(Command):
    """Takes a seat, or returns to the one held. `entropy` goes into the shuffle."""

    table: TableId
    seat: SeatNumber | None = None
    after: Count | None = None
    at: Count | None = None
    entropy: Annotated[str, Meta(max_length=128)] | None = None

    def __post_init__(self) -> None:
        check_text(self.entropy or "", "entropy")


class Watch(Command):
    """Follows a table without a seat."""

    table: TableId
    after: Count | None = None
    at: Count | None = None


class AddBot(Command):
    """Seats a house bot, of level `normal` unless another is named."""

    table: TableId
    seat: SeatNumber | None = None
    level: Level | None = None


class Leave(Command):
    """Ends this connection's updates; frees the seat before the start, and marks it away after."""

    table: TableId


class Rematch(Command):
    """Gives each player of a finished game the same new table, with the same rules and house bots."""

    table: TableId


class MoveCommand(Command):
    """Answers the prompt whose id is `prompt`."""

    table: TableId
    prompt: Annotated[int, _INT64]


class Draw(MoveCommand):
    """Takes the top discard, or declines it for the stock."""

    source: Literal["stock", "discard"]


class MayI(MoveCommand):
    """Claims the offered card."""


class Pass(MoveCommand):
    """Lets the offered card go."""


class LayDown(MoveCommand):
    """Lays down the contract: one list of cards for each meld."""

    melds: list[list[Card]]

    def __post_init__(self) -> None:
        self.melds = [list(map(parse_card, meld)) for meld in self.melds]


class LayOff(MoveCommand):
    """Adds a card to the meld whose id is `meld`."""

    meld: Annotated[int, _INT64]
    card: Card
    end: End | None = None


class Swap(MoveCommand):
    """Puts a card in the place of the wild that stands for it, where the house allows that."""

    meld: Annotated[int, _INT64]
    card: Card


class Discard(MoveCommand):
    """Ends the turn."""

    card: Card


Move: TypeAlias = Draw | MayI | Pass | LayDown | LayOff | Swap | Discard
AnyCommand: TypeAlias = (
    Hello | Ping | CreateTable | ListTables | ListGames | Join | Watch | AddBot | Leave | Rematch | Move
)


def respell(command: Command) -> None:
    """Accepts "10h" for "TH". Not a `__post_init__`, because every prompt builds a dozen of these moves."""
    if isinstance(command, Discard | LayOff | Swap):
        command.card = parse_card(command.card)


def type_of(message: Struct | type[Struct]) -> str:
    """The `type` of a command, frame or event."""
    return str(message.__struct_config__.tag)
