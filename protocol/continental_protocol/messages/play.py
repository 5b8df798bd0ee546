"""Playing: the moves, and the frames that tell what has happened and what you may do."""

from typing import Literal, TypeAlias

from msgspec import Struct

from continental_protocol.claims import LostClaim
from continental_protocol.events import AnyEvent
from continental_protocol.messages.base import Command, Frame, Ok
from continental_protocol.result import GameOutcome
from continental_protocol.values import Int64, TableId
from continental_protocol.view import View
from continental_rules.cards import Card, parse_card
from continental_rules.melds import End
from continental_rules.window import Bar

Pile: TypeAlias = Literal["stock", "discard"]
"""Where the player in turn can draw: the face-down stock, or the top of the discard pile."""
PromptKind: TypeAlias = Literal["draw", "may_i", "play", "wait"]
"""What a seat is asked.

- `draw`: your turn begins. The moves are the stock, and then the discard if you may take it.
- `may_i`: you may claim the discard. The moves are `may_i`, and then `pass`.
- `play`: you have drawn. The moves are a lay-down if any is legal, every lay-off and swap, and each distinct discard
  that the house allows.
- `wait`: you have nothing to answer.
"""


class MoveCommand(Command):
    """A command that answers a prompt."""

    table: TableId
    """The table's id."""
    prompt: Int64
    """The `id` of the prompt that this answers."""


class Draw(MoveCommand):
    """Answers a `draw` prompt: takes the top discard, or declines it for the stock."""

    source: Pile
    """Where to draw. After `stock`, the card comes once the claims on the discard are settled."""


class MayI(MoveCommand):
    """Answers a `may_i` prompt: claims the card on offer."""


class Pass(MoveCommand):
    """Answers a `may_i` prompt: lets the card on offer go."""


class LayDown(MoveCommand):
    """Answers a `play` prompt: lays down this deal's contract."""

    melds: list[list[Card]]
    """One list of cards for each meld. List a straight in rising or falling order, to say where its wilds go."""

    def __post_init__(self) -> None:
        self.melds = [list(map(parse_card, meld)) for meld in self.melds]


class LayOff(MoveCommand):
    """Answers a `play` prompt: adds a card to a meld on the table."""

    meld: Int64
    """The meld's `id`."""
    card: Card
    """The card from your hand."""
    end: End | None = None
    """The end of a straight. Without it the card goes where it fits, and high if it fits both ends."""


class Swap(MoveCommand):
    """Answers a `play` prompt: takes a wild out of a meld in exchange for its card, where the house allows that."""

    meld: Int64
    """The meld's `id`."""
    card: Card
    """The card from your hand that a wild in the meld stands for."""


class Discard(MoveCommand):
    """Answers a `play` prompt: puts a card on the discard pile, which ends your turn."""

    card: Card
    """The card from your hand."""


Move: TypeAlias = Draw | MayI | Pass | LayDown | LayOff | Swap | Discard
"""Any command that answers a prompt. `type` tells which."""


def respell(command: Command) -> None:
    """Accepts "10h" for "TH". Not a `__post_init__`, because every prompt builds a dozen of these moves."""
    if isinstance(command, (Discard, LayOff, Swap)):
        command.card = parse_card(command.card)


class Prompt(Struct, omit_defaults=True, gc=False):
    """What your seat may do now. It stands until another prompt replaces it."""

    id: int
    """What a move names in `prompt`. It overflows 32 bits, but fits a double."""
    kind: PromptKind
    """What you are asked."""
    moves: list[Move]
    """Legal moves, each a complete command that can be sent as it is. Other lay-downs may be legal too."""
    deadline: int | None = None
    """The time by which the answer must reach the server. Absent in a `wait` prompt."""
    barred: Bar | None = None
    """In a `wait` prompt, why you may not claim the latest discard."""
    lost: LostClaim | None = None
    """In a `wait` prompt, who got the discard that you claimed, or had not yet answered for."""


class Update(Frame):
    """One step of a table. Every connection at the table gets each step once, and in order."""

    pushed = True

    table: str
    """The table's id."""
    seq: int
    """The step's number, which rises by one and is the same for all viewers."""
    at: int
    """The step's time, which never falls."""
    events: list[AnyEvent]
    """What happened, in order, less the cards that you may not see."""
    prompt: Prompt | None = None
    """Your seat's new prompt, which follows the events. Absent if the last one still stands."""
    deadline: int | None = None
    """The view's `deadline` after this step. Absent if it has none."""
    next_deal_at: int | None = None
    """The view's `next_deal_at` after this step. Absent if it has none."""
    result: GameOutcome | None = None
    """The view's `result` after this step. Absent if it has none."""


class Snapshot(Frame):
    """A table as it stands. It replaces all that you knew of the table, and updates go on from `seq + 1`.

    One also comes unasked, after a step that changes the rules, or gives a seat to someone else in mid-game.
    """

    pushed = True

    table: str
    """The table's id."""
    seq: int
    """The number of the table's last step, or 0 if it has made none."""
    at: int
    """The time of that step."""
    view: View
    """The table after that step, as you may see it."""
    seat: int | None = None
    """Your seat. Absent for a watcher."""
    prompt: Prompt | None = None
    """Your seat's prompt, if it has had one."""
    missed: list[Update] | None = None
    """The updates since the step named in `after`, without prompts. Absent if you must start afresh from `view`."""


# Set here, because an update holds a prompt, which holds moves.
MoveCommand.replies = (Update, Ok)

PlayFrame: TypeAlias = Update | Snapshot
