"""A tournament's fold: its state follows from the entries of its log. It does no I/O."""

from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from continental_protocol.commands import Ladder, TournamentStatus
from continental_protocol.result import Forfeit, GameOutcome
from continental_server.store.league import tournament_logs as log
from continental_table.formats.log import decode_rules
from continental_table.result import final_result

LEAST_ENTRANTS, MOST_ENTRANTS = 2, 500
# Entering and leaving both lengthen the log, which every node has to fold.
MOST_ENTRIES_BEFORE_START = 10 * MOST_ENTRANTS


@dataclass(slots=True)
class Entrant:
    """One who has entered. After the start, one who has `withdrawn` keeps their row."""

    player: str
    handle: str
    bot: bool
    withdrawn: bool = False


class GameScore(NamedTuple):
    """How a game counts, by seat. It has `totals` only if it was played to its end."""

    result: GameOutcome
    points: list[float]
    totals: list[int] | None


@dataclass(slots=True)
class TournamentGame:
    """A table of one round, with its players by seat and None for a house bot. It is over when it has an `outcome`.

    `lost_seats` had gone to house bots at an earlier table, from which a restore has moved the game.
    """

    table: str
    players: list[str | None]
    drawn_at: int = 0
    lost_seats: list[int] = field(default_factory=list)
    called_off: bool = False
    scored: log.Scored | None = None
    void: bool = False
    outcome: GameScore | None = None

    @property
    def absentees(self) -> list[int]:
        return [seat for seat in self.scored.unmanned if self.players[seat]] if self.scored else []

    def judge(self) -> None:
        """A seat gets a point for each seat that it beats, and half for a tie. An operator's ending is a tie."""
        scored = None if self.void else self.scored
        played = scored if scored and not scored.ended_early else None
        totals, winners = (played.totals, played.winners or []) if played else (None, [])
        reasons = dict(zip_longest(played.forfeits, played.reasons)) if played else {}
        reasons |= dict.fromkeys(self.absentees if scored else (), "absent")
        forfeits = [Forfeit(seat, reasons[seat]) for seat in sorted(reasons)]
        result = final_result(totals or [0] * len(self.players), winners, forfeits, [], void=not totals)
        places = result.places or []
        points = [
            0 if seat in reasons else len(places) - place - (places.count(place) - 1) / 2
            for seat, place in enumerate(places)
        ]
        self.outcome = GameScore(result, points, totals)


@dataclass
class Tournament:
    """Change it only through `apply`, with the log's entries in order. `at` is when it was opened.

    It waits only for those whom an outage has cut off after `waits_from`.
    """

    id: str
    opened: log.Opened
    at: int
    entries: int = 1
    started: bool = False
    ended: bool = False
    waits_from: int = 0
    entrants: dict[str, Entrant] = field(default_factory=dict)
    removed: set[str] = field(default_factory=set)
    rounds: list[list[TournamentGame]] = field(default_factory=list)
    games: dict[str, TournamentGame] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rules = decode_rules(*self.opened.table_setup)

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if not entrant.withdrawn]

    @property
    def unfinished_games(self) -> list[TournamentGame]:
        return [game for game in self.rounds[-1] if not game.outcome] if self.rounds else []

    @property
    def status(self) -> TournamentStatus:
        if not self.started and not self.ended:
            return "open"
        return "running" if self.unfinished_games or self.wants_round else "finished"

    @property
    def wants_round(self) -> bool:
        goes_on = self.started and not self.ended and len(self.rounds) < self.opened.rounds
        return goes_on and not self.unfinished_games and len(self.active) >= LEAST_ENTRANTS

    def has(self, player_id: str) -> bool:
        return player_id in self.entrants and not self.entrants[player_id].withdrawn

    def game_before(self, player_id: str) -> TournamentGame | None:
        """Theirs in the round before the present one."""
        return next((game for last in self.rounds[-2:-1] for game in last if player_id in game.players), None)

    def ladder_of(self, game: TournamentGame) -> Ladder:
        """The ladder whose clocks the game has."""
        return "bots" if all(self.entrants[player].bot for player in game.players if player) else "people"

    def objection_to(self, player_id: str) -> str | None:
        """Why the player cannot enter."""
        if player_id in self.removed:
            return "the organiser has removed you from this tournament"
        if self.started or self.ended:
            return (
                f"the tournament has {'started' if self.status == 'running' else 'ended'}, and takes no more entrants"
            )
        if len(self.entrants) >= MOST_ENTRANTS or self.entries >= MOST_ENTRIES_BEFORE_START:
            return f"the tournament is full: it takes {MOST_ENTRANTS} entrants"
        return None

    def apply(self, entry: log.AnyEntry, at: int = 0) -> None:
        """An entry that does not fit the state changes nothing."""
        match entry:
            case log.Entered(player, handle, bot) if not self.objection_to(player):
                self.entrants.setdefault(player, Entrant(player, handle, bot))
            case log.Withdrew(player, removed):
                self._withdraw(player, removed)
            case log.Started() if not (self.started or self.ended) and len(self.entrants) >= LEAST_ENTRANTS:
                self.started, self.waits_from = True, at
            case log.Drawn(number, tables) if self.wants_round and number == len(self.rounds) + 1:
                self.rounds.append([TournamentGame(table, players, at) for table, players in tables])
                self.games |= {game.table: game for game in self.rounds[-1]}
            case log.Scored(table) if table in self.games and not self.games[table].called_off:
                self.games[table].scored = entry
                self.games[table].judge()
            case log.Voided(table, void) if table in self.games and (void or self.games[table].scored):
                self.games[table].void = void
                self.games[table].judge()
            case log.CalledOff(table) if (game := self.games.get(table)) and not game.outcome:
                game.called_off, game.scored = (
                    True,
                    log.Scored(table, at, None, [*range(len(game.players))], winners=[]),
                )
                game.judge()
            case log.Relocated(table, to, absent) if table in self.games and not self.games[table].outcome:
                self.games[to] = self.games.pop(table)
                self.games[to].table, self.games[to].lost_seats = to, absent
            case log.WentOn():
                self.waits_from = at
            case log.Ended():
                self.ended, self.waits_from = True, at
        self.entries += 1

    def _withdraw(self, player_id: str, removed: bool) -> None:
        if removed:
            self.removed.add(player_id)
        if not self.started:
            self.entrants.pop(player_id, None)
        elif player_id in self.entrants and self.status == "running":
            self.entrants[player_id].withdrawn = True
