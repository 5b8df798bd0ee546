"""What the league's HTTP paths give, as JSON. docs/clients/league-protocol.md explains each field."""

from msgspec import Struct

from continental_protocol.messages.league import Ladder
from continental_protocol.messages.tournaments import TournamentStatus
from continental_protocol.result import GameOutcome
from continental_protocol.values import Level
from continental_rules.ruleset import RuleSet


class LadderRow(Struct):
    """A handle that has played a rated game. `deviation` is the uncertainty of its rating."""

    rank: int
    handle: str
    rating: int
    deviation: int
    games: int
    provisional: bool


class LadderPage(Struct):
    """A part of a ladder, best first. `anchors` are the house bots' fixed ratings."""

    ladder: Ladder
    rows: list[LadderRow]
    total: int
    next: str | None
    anchors: dict[Level, int]


class RatedGame(Struct):
    """A game in a profile, with the rating after it. The lists are by seat, and `levels` marks the house bots."""

    table: str
    at: int
    place: int
    forfeit: bool
    rating: int
    change: int
    seat: int
    names: list[str]
    levels: list[Level | None]
    totals: list[int]


class RatingPoint(Struct):
    """A rating as it was after the handle's rated game of that number, from 1."""

    game: int
    at: int
    rating: int
    deviation: int


class ProfilePage(Struct):
    """A handle, its rating over time, and a page of its rated games, newest first."""

    handle: str
    bot: bool
    since: int
    ladder: Ladder
    rank: int | None
    rating: int
    deviation: int
    provisional: bool
    played: int
    history: list[RatingPoint]
    games: list[RatedGame]
    next: str | None


class LiveSeat(Struct):
    """Who plays at a ladder table: a handle, or else a house bot of that level."""

    handle: str | None
    level: Level | None
    rating: int


class LiveGame(Struct):
    """A ladder game in play, which anybody may watch."""

    table: str
    ladder: Ladder
    since: int
    seats: list[LiveSeat]


class LiveGames(Struct):
    """The newest ladder games in play."""

    games: list[LiveGame]


class OnlineBot(Struct):
    """A bot that accepts challenges. `tables` is its room, and `restricted` that only some may challenge it."""

    handle: str
    rating: int
    deviation: int
    games: int
    provisional: bool
    tables: int
    presets: list[str] | None
    min_turn_ms: int
    restricted: bool


class OnlineBots(Struct):
    """The bots that accept challenges, best first."""

    bots: list[OnlineBot]


class StandingsRow(Struct):
    """An entrant. `games` includes `forfeits`, and `total` is the sum of the card points of the games played."""

    rank: int
    handle: str
    bot: bool
    points: float
    games: int
    wins: int
    forfeits: int
    total: int
    withdrawn: bool
    removed: bool


class RoundGame(Struct):
    """A table of one round. The lists are by seat, with no handle for a house bot, and no places until it is over.

    A game that was not `played` to its end has no totals.
    """

    table: str
    handles: list[str | None]
    places: list[int] | None
    totals: list[int] | None
    forfeits: list[int]
    played: bool
    round: int
    result: GameOutcome | None


class Standings(Struct):
    """A tournament as it stands, with the `tables` of the round `shown_round`. `ended` is whether it was cut short."""

    tournament: str
    name: str
    status: TournamentStatus
    round: int
    rounds: int
    ended: bool
    preset: str
    players: int
    rules: RuleSet
    level: Level
    rows: list[StandingsRow]
    shown_round: int
    tables: list[RoundGame]
    winners: list[str]
