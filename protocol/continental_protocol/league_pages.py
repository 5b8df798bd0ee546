"""What the league's HTTP paths give, as JSON."""

from msgspec import Struct

from continental_protocol.messages.league import Ladder
from continental_protocol.messages.tournaments import TournamentStatus
from continental_protocol.result import GameOutcome
from continental_protocol.values import Level
from continental_rules.ruleset import RuleSet


class LadderRow(Struct):
    """A handle that has played a rated game."""

    rank: int
    """The place on the ladder, from 1."""
    handle: str
    """The player's name in the league."""
    rating: int
    """The present rating."""
    deviation: int
    """The uncertainty of the rating."""
    games: int
    """How many rated games they have played."""
    provisional: bool
    """Whether the rating is still too uncertain to rely on."""


class LadderPage(Struct):
    """A part of a ladder, best first."""

    ladder: Ladder
    """Whose ladder it is."""
    rows: list[LadderRow]
    """At most 100."""
    total: int
    """The number of rows on all pages."""
    next: str | None
    """The `cursor` of the following page, if there is one."""
    anchors: dict[Level, int]
    """The house bots' fixed ratings."""


class RatedGame(Struct):
    """A game in a profile."""

    table: str
    """The table's id, by which its record is found."""
    at: int
    """When it ended."""
    place: int
    """The player's place. The winner's is 1."""
    forfeit: bool
    """Whether the player forfeited."""
    rating: int
    """The rating after the game."""
    change: int
    """What the game added to the rating."""
    seat: int
    """The player's seat."""
    names: list[str]
    """Who played, by seat."""
    levels: list[Level | None]
    """Each house bot's level, by seat."""
    totals: list[int]
    """The final scores, by seat."""
    version: str | None
    """The version of the handle's bot that played, or null if it gave none."""
    result: GameOutcome
    """Every seat's place, and the reason for each forfeit."""


class BotVersion(Struct):
    """One version of a bot, as its own games rate it."""

    version: str | None
    """What `register` called it. The games that the bot played without a version are under null."""
    rating: int
    """The rating after its last game."""
    deviation: int
    """The uncertainty of the rating."""
    games: int
    """How many rated games it has played."""
    provisional: bool
    """Whether the rating is still too uncertain to rely on."""
    at: int
    """When its last game ended."""


class RatingPoint(Struct):
    """A rating as it was after the handle's rated game of that number, from 1."""

    game: int
    """The game's number, from 1."""
    at: int
    """When it ended."""
    rating: int
    """The rating after it."""
    deviation: int
    """The uncertainty of the rating."""


class ProfilePage(Struct):
    """A handle, its rating over time, and a page of its rated games, newest first."""

    handle: str
    """The handle as it was registered."""
    bot: bool
    """Whether it is a bot's."""
    since: int
    """When it was registered."""
    ladder: Ladder
    """The ladder on which it plays."""
    rank: int | None
    """Its place there, once it has played."""
    rating: int
    """The present rating."""
    deviation: int
    """The uncertainty of the rating."""
    provisional: bool
    """Whether the rating is still too uncertain to rely on."""
    played: int
    """How many rated games it has played."""
    history: list[RatingPoint]
    """At most 100 points, spread evenly over those games."""
    games: list[RatedGame]
    """At most 50."""
    next: str | None
    """The `cursor` of the following page, if there is one."""
    version: str | None
    """The version that the bot has registered, which may not have played yet."""
    versions: list[BotVersion]
    """A bot's 100 versions that have played last, the latest first. The handle has the rating of that one."""


class LiveSeat(Struct):
    """Who plays at a ladder table: a handle, or else a house bot of that level."""

    handle: str | None
    """Null for a house bot."""
    level: Level | None
    """A house bot's level."""
    rating: int
    """The rating before the game."""


class LiveGame(Struct):
    """A ladder game in play, which anybody may watch."""

    table: str
    """The id to `watch`."""
    ladder: Ladder
    """The ladder that it counts for."""
    since: int
    """When it began."""
    seats: list[LiveSeat]
    """Who plays."""


class FinishedGame(Struct):
    """A ladder game that is over."""

    table: str
    """The table's id, by which its record is found."""
    ladder: Ladder
    """The ladder that it counts for."""
    at: int
    """When it ended."""
    names: list[str]
    """Who played, by seat."""
    levels: list[Level | None]
    """Each house bot's level, by seat."""
    result: GameOutcome
    """Every seat's place, and any forfeits."""


class LiveGames(Struct):
    """The newest ladder games."""

    games: list[LiveGame]
    """At most 50 that are in play."""
    finished: list[FinishedGame]
    """At most 20 that have just ended. A game among bots can be over within seconds."""


class OnlineBot(Struct):
    """A bot that accepts challenges."""

    handle: str
    """The handle to `challenge`."""
    rating: int
    """The present rating."""
    deviation: int
    """The uncertainty of the rating."""
    games: int
    """How many rated games it has played."""
    provisional: bool
    """Whether the rating is still too uncertain to rely on."""
    tables: int
    """How many more tables it has room for."""
    presets: list[str] | None
    """The presets that it plays, or null for all."""
    min_turn_ms: int
    """The shortest turn that it accepts."""
    restricted: bool
    """Whether only some handles may challenge it."""


class OnlineBots(Struct):
    """The bots that accept challenges, best first."""

    bots: list[OnlineBot]
    """At most 200."""


class StandingsRow(Struct):
    """An entrant."""

    rank: int
    """The place in the tournament, from 1."""
    handle: str
    """The entrant's handle."""
    bot: bool
    """Whether it is a bot's."""
    points: float
    """The tournament points so far."""
    games: int
    """Their games, forfeits included."""
    wins: int
    """How many they won."""
    forfeits: int
    """How many they forfeited."""
    total: int
    """The sum of their card points in the games that were played."""
    withdrawn: bool
    """Whether they have left the tournament."""
    removed: bool
    """Whether the organiser removed them, which ranks them last. One who left keeps their rank."""


class RoundGame(Struct):
    """A table of one round."""

    table: str
    """The table's id."""
    handles: list[str | None]
    """By seat, with null for a house bot."""
    places: list[int] | None
    """By seat, once the game is over."""
    totals: list[int] | None
    """The final scores by seat, if it was `played`."""
    forfeits: list[int]
    """The seats that forfeited."""
    played: bool
    """Whether it was played to its end."""
    round: int
    """The round that it belongs to."""
    result: GameOutcome | None
    """How it came out, once it is over."""


class Standings(Struct):
    """A tournament as it stands."""

    tournament: str
    """The tournament's id."""
    name: str
    """Its name."""
    status: TournamentStatus
    """How far it has come."""
    round: int
    """The number of the latest round drawn."""
    rounds: int
    """How many rounds it is to have."""
    ended: bool
    """Whether the organiser or the operator cut it short."""
    preset: str
    """The preset that its rules start from."""
    players: int
    """The seats at each table."""
    rules: RuleSet
    """The rules in full."""
    level: Level
    """The level of the house bots that fill its tables."""
    rows: list[StandingsRow]
    """The entrants, best first."""
    shown_round: int
    """The round that `tables` belong to, or the last of them."""
    tables: list[RoundGame]
    """That round's games, or in `standings.json` those of every round."""
    winners: list[str]
    """The handles that won, once it is finished. Nobody wins who has forfeited every game."""
    waiting_for: list[str] = []
    """The handles of the entrants whom an outage cut off. It waits until they are back, or its organiser resumes it."""
