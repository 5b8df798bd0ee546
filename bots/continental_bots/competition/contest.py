"""The arena's match and contest, for entries that must learn nothing and spoil nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import ClassVar

from continental_bots import house
from continental_bots.arena.contest import Contest
from continental_bots.arena.match import Match
from continental_bots.arena.results import Fault, Outcome
from continental_bots.arena.worker import Task
from continental_bots.bot import BadSpec, BotFailure
from continental_bots.competition.entries import Entry
from continental_bots.competition.sandbox import Sandbox
from continental_bots.drivers import Driver
from continental_bots.drivers.files import digest_of
from continental_bots.simulator import SeatFailure, play_game
from continental_rules.ruleset import RuleSet

# An entry is withdrawn once it has broken a limit in so many games, and in such a share of its games.
MOST_BREACHES, MOST_BREACH_SHARE = 5, 0.05


@dataclass(frozen=True)
class Conditions:
    """How entries are run: with no `sandbox`, they have the organiser's rights."""

    sandbox: Sandbox | None
    move_seconds: float | None
    game_seconds: float | None

    def driver(self, entry: Entry, own_group: bool = True) -> Driver:
        if self.sandbox:
            return self.sandbox.driver(entry.spec, self.move_seconds, self.game_seconds, own_group)
        return entry.spec.driver(self.move_seconds, own_group=own_group, game_seconds=self.game_seconds)

    def try_out(self, entry: Entry, rules: RuleSet) -> Fault | None:
        """Has the entry play one game against house bots, on cards that no competition deals."""
        try:
            with self.driver(entry) as driver:
                play_game([driver, *[house.normal] * (rules.players - 1)], 0, rules)
        except SeatFailure as failure:
            return Fault(0, 0, failure.problem, failure.details, failure.deal)
        except (BadSpec, BotFailure) as error:
            return Fault.of_loading(0, 0, error)
        return None


@dataclass(frozen=True, kw_only=True)
class EntrantsMatch(Match):
    """Its `specs` are the entries' names."""

    entries: Sequence[Entry]
    conditions: Conditions
    is_between_entrants: ClassVar[bool] = True

    def driver(self, bot: int, own_group: bool = True) -> Driver:
        return self.conditions.driver(self.entries[bot], own_group)

    def digest(self, bot: int) -> str:
        return self.entries[bot].digest

    @property
    def limits(self) -> str:
        """The report states them, for all its games."""
        terms = self.conditions
        memory = f"--memory {terms.sandbox.limits.memory_mib}" if terms.sandbox else "--trust"
        return f"--timeout {terms.move_seconds or 0:g} --game-time {terms.game_seconds or 0:g} {memory}"

    @cached_property
    def _all_code(self) -> str:
        return digest_of([], " ".join(entry.digest for entry in self.entries))

    def _chance(self, purpose: str, game: int) -> Random:
        """An entry could find a small seed from its own cards. It cannot know its rivals' files."""
        return Random(f"{purpose}:{self.seed}:{self._all_code}:{self.set_of(game)}")


class Competition(Contest):
    """Saves the first `replays` games, and the first in which each entry fails."""

    def __init__(self, match: EntrantsMatch, games: int, replays: int) -> None:
        super().__init__(match, range(games))
        self._replays = replays
        self._played: Counter[int] = Counter()
        self._breaches: Counter[int] = Counter()
        self._never_failed = set(range(len(match.entries)))

    def _stages(self) -> Iterable[Sequence[int]]:
        """A set's games have the same cards, so no process may meet two of them: it would know the other hands."""
        stages: defaultdict[int, list[int]] = defaultdict(list)
        seated: list[set[int]] = []
        for game in self.games:
            if game % self.match.set_size == 0:
                seated = []
            bots = set(self.match.seating(game))
            stage = next((number for number, others in enumerate(seated) if bots.isdisjoint(others)), len(seated))
            seated[stage : stage + 1] = [bots.union(*seated[stage : stage + 1])]
            stages[stage].append(game)
        return stages.values()

    def _task(self, game: int) -> Task:
        return Task(game, self.out, game < self._replays, self._never_failed - self.out.keys())

    def _note_faults(self, outcome: Outcome) -> None:
        super()._note_faults(outcome)
        self._played.update(set(self.match.seating(outcome.game)))
        for fault in outcome.faults:
            bot = fault.bot
            self._never_failed.discard(bot)
            self._breaches[bot] += fault.is_limit
            if bot not in self.out and self._breaches[bot] >= max(MOST_BREACHES, MOST_BREACH_SHARE * self._played[bot]):
                problem = f"was withdrawn, after it broke a limit in {self._breaches[bot]} games"
                self.out[bot] = replace(fault, problem=problem, details="", deal=None, is_lasting=True, is_limit=False)
