"""Version 3 of the log and of records, as its changes to version 2. It may grow until it is released.

To add a field, subclass the newest stored struct of that name, and give the field the engine's default, which must
mean "as before". To add an entry, an input, an event or a word, widen its union or its `Literal`. Then name the change
in `CHANGES`. docs/contribute/formats.md has an example of each.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta

from continental_table.formats import v2
from continental_table.formats.v1 import entries, events, record, values


class ContractPart(values.Stored):
    """One meld of a contract."""

    kind: Literal["trio", "straight"]
    size: Annotated[int, Meta(ge=3, le=13)]


class Contract(values.Contract):
    """Adds melds of other sizes."""

    melds: tuple[ContractPart, ...] = ()


class DealPlan(values.DealPlan):
    """Adds melds of other sizes, and rules for one deal."""

    melds: tuple[ContractPart, ...] = ()
    claims_per_deal: Annotated[int, Meta(ge=0, le=100)] | None = None
    all_at_once: bool = False


class RuleSet(v2.RuleSet):
    """Adds the house rules that came after version 2."""

    cap_lay_offs: bool = True
    extra_cards: bool = True
    take_when_down: bool = True
    claims_per_game: Annotated[int, Meta(ge=1, le=1000)] | None = None
    last_card: Literal["discard", "either", "lay_off"] = "discard"

    def __post_init__(self) -> None:
        """A contract may take more cards than are dealt."""


class GaveUp(entries.Entry, tag=21):
    """Frees a player's seat or marks it away, always with a step."""

    player: str


class GiveUpSeat(values.Stored, tag="give_up"):
    """The input of a player who leaves while they are away."""

    seat: record.SeatNumber


class SteppedDown(entries.Entry, tag=22):
    """Has a host who has no seat succeeded, always with a step."""

    player: str


class StepDown(values.Stored, tag="step_down"):
    """The input of a host who steps down with no successor."""


class Interrupted(entries.Entry, tag=23):
    """Restarts the clocks, and changes the seats for which a contest stands still."""

    cut_off: list[int]
    back: list[int]


class Excused(entries.Entry, tag=24):
    """Marks an awaited seat away, and not to be rated."""

    seat: int


class HintsAllowed(entries.Entry, tag=25):
    """Allows a seat's player hints, or ends that."""

    seat: int
    on: bool


class SetHints(values.Stored, tag="allow_hints"):
    """The input of `HintsAllowed`."""

    seat: record.SeatNumber
    on: bool


class HintsSet(values.Stored, tag="hints_set"):
    """The event of `HintsAllowed`."""

    seat: int
    on: bool


class UsefulOnlyChosen(entries.Entry, tag=26):
    """Has a seat pass by itself on discards that do not help it, or ends that."""

    seat: int
    on: bool


class SetUsefulOnly(values.Stored, tag="ask_useful_only"):
    """The input of `UsefulOnlyChosen`."""

    seat: record.SeatNumber
    on: bool


class UsefulOnlySet(values.Stored, tag="useful_only_set"):
    """The event of `UsefulOnlyChosen`."""

    seat: int
    on: bool


class Readied(entries.Entry, tag=27):
    """Marks a seat ready, in the pause after that deal."""

    seat: int
    deal: int


class SetReady(values.Stored, tag="ready"):
    """The input of `Readied`."""

    seat: record.SeatNumber
    deal: record.Count


class PlayerReady(values.Stored, tag="player_ready"):
    """The event of `Readied`."""

    seat: int


_NEW_ENTRIES = GaveUp | SteppedDown | Interrupted | Excused | HintsAllowed | UsefulOnlyChosen | Readied

# Each key is a type of version 1, even if version 2 has changed it: `key: v2.CHANGES[key] | New` widens a union.
CHANGES: dict[Any, Any] = v2.CHANGES | {
    entries.AnyEntry: v2.CHANGES[entries.AnyEntry] | _NEW_ENTRIES,
    record.AnyInput: v2.CHANGES[record.AnyInput] | GiveUpSeat | StepDown | SetHints | SetUsefulOnly | SetReady,
    events.AnyEvent: v2.CHANGES[events.AnyEvent] | HintsSet | UsefulOnlySet | PlayerReady,
    values.Contract: Contract,
    values.DealPlan: DealPlan,
    values.RuleSet: RuleSet,
}
