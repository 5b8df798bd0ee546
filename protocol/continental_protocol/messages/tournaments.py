"""Tournaments: making one, entering it, and running it."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from continental_protocol.messages.base import Command, Frame, Ok
from continental_protocol.messages.league import HandleText
from continental_protocol.messages.tables import RuleOptions
from continental_protocol.text import check_text
from continental_protocol.values import Level

MAX_ROUNDS = 20
MAX_TOURNAMENT_NAME = 60

TournamentId: TypeAlias = Annotated[str, Meta(max_length=64)]
TournamentStatus: TypeAlias = Literal["open", "running", "finished"]
"""How far a tournament has come. It takes entrants while it is `open`."""


class TournamentCreated(Frame):
    """The tournament exists, and is open."""

    tournament: str
    """Its id, which cannot be guessed. Whoever knows it can enter, and can see the standings and the games."""


class CreateTournament(Command):
    """Makes a tournament, with you as its organiser. You need no handle, and need not play."""

    replies = (TournamentCreated,)

    name: str
    """From 1 to 60 characters, with no control characters."""
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
    """How many games each entrant plays."""
    rules: RuleOptions | None = None
    """The house rules of every table, as in `create_table`."""
    level: Level | None = None
    """How well the house bots in spare seats play. The default is `normal`."""

    def __post_init__(self) -> None:
        self.name = self.name.strip()
        check_text(self.name, "name")
        if not 0 < len(self.name) <= MAX_TOURNAMENT_NAME:
            raise ValueError(f"`name` must have 1 to {MAX_TOURNAMENT_NAME} characters")


class EnterTournament(Command):
    """Enters your handle in an open tournament. `matched` then announces each of your games."""

    replies = (Ok,)

    tournament: TournamentId
    """The tournament's id."""
    any_rules: bool | None = None
    """As in `accept_challenges`. A person need not send it."""


class LeaveTournament(Command):
    """Takes you out of the rounds that have not been drawn yet."""

    replies = (Ok,)

    tournament: TournamentId
    """The tournament's id."""


class StartTournament(Command):
    """For the organiser: closes the entries, and draws the first round. It needs two entrants."""

    replies = (Ok,)

    tournament: TournamentId
    """The tournament's id."""


class RemoveEntrant(Command):
    """For the organiser: takes an entrant out for good. A game that has been drawn is still played."""

    replies = (Ok,)

    tournament: TournamentId
    """The tournament's id."""
    handle: HandleText
    """The entrant's handle."""


class ResumeTournament(Command):
    """For the organiser: goes on without the entrants whom an outage cut off. They forfeit the games that they miss."""

    replies = (Ok,)

    tournament: TournamentId
    """The tournament's id."""


class EndTournament(Command):
    """For the organiser: draws no more rounds, and waits for nobody. Games in play still count."""

    replies = (Ok,)

    tournament: TournamentId
    """The tournament's id."""


class TournamentRow(Struct):
    """A tournament, and your part in it."""

    tournament: str
    """Its id."""
    name: str
    """Its name."""
    status: TournamentStatus
    """How far it has come."""
    round: int
    """How many rounds have been drawn."""
    rounds: int
    """How many rounds are planned."""
    entrants: int
    """How many entrants it has."""
    organiser: bool
    """Whether you are its organiser."""
    entered: bool
    """Whether you are an entrant, and have neither left nor been removed."""
    ended: bool = False
    """Whether it has been cut short, so that no more rounds are drawn."""
    waiting_for: list[str] = []
    """The handles of the entrants whom an outage cut off, and for whom it waits."""


class Tournaments(Frame):
    """Some tournaments."""

    tournaments: list[TournamentRow]
    """The one that you named, or else at most 20 of yours, newest first."""


class ListTournaments(Command):
    """Asks for the tournaments that you have made or entered, or for any one by its id."""

    replies = (Tournaments,)

    tournament: TournamentId | None = None
    """The id of the only one that you want."""


TournamentCommand: TypeAlias = (
    CreateTournament
    | EnterTournament
    | LeaveTournament
    | StartTournament
    | RemoveEntrant
    | ResumeTournament
    | EndTournament
    | ListTournaments
)
TournamentFrame: TypeAlias = TournamentCreated | Tournaments
