"""What a club's HTTP paths take and give, as JSON."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from continental_protocol.text import clean_name
from continental_protocol.values import TypedCode


class Season(Struct):
    """A time for which the club keeps standings."""

    number: int
    """From 1."""
    name: str
    """What the admins called it. The first season's is empty."""
    since: int
    """When it began. The first season's is 0, and it includes the games from before the club."""


class ClubStandingsRow(Struct):
    """A member who has played in the season."""

    rank: int
    """From 1, by wins, then average place, then games. Members who are level share a rank."""
    name: str
    """Their present name."""
    games: int
    """The games that they played with at least one other member."""
    wins: int
    """How many of those they won."""
    average_place: float
    """A game that they left to a house bot, or forfeited, counts as a last place."""
    points: int
    """The sum of their final scores. Fewer is better."""
    average_points: float
    """Their points for each game."""


class ClubStandings(Struct):
    """The standings of one season."""

    season: Season
    """The season that is shown."""
    seasons: list[Season]
    """All seasons, the present one last."""
    rows: list[ClubStandingsRow]
    """The best first. Banned and erased members are left out."""


class InvitationRequest(Struct, forbid_unknown_fields=True):
    """An invitation to look at. It comes in a body, since a URL would reach logs."""

    invitation: TypedCode
    """Its code, or its link."""


class InvitationDetails(Struct):
    """What a good invitation is for."""

    club: str
    """The club's name."""
    admin: bool
    """Whether it makes an admin."""


class ReturnRequest(Struct, forbid_unknown_fields=True):
    """A member's wish to be let back on a device that has no token. Send the same one again to learn the answer."""

    invitation: TypedCode
    """The code of any good invitation, or its link."""
    name: str
    """The member's name."""
    attempt: Annotated[str, Meta(min_length=16, max_length=128)]
    """A random secret of this device's own, by which the request is known."""

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


class ReturnStatus(Struct):
    """How a request to be let back stands. It lasts for an hour, and is forgotten once its answer has been given."""

    status: Literal["waiting", "approved", "declined"]
    """What an admin has answered."""
    number: str
    """Four digits to show, which the admins see too."""
    code: str | None
    """If it is approved, a device code to say `hello` with at once."""
