"""A match from its first game to its last: what has been played already, what is left, and when to stop."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

from continental_bots.arena.match import Match
from continental_bots.arena.pool import play_match
from continental_bots.arena.progress import ProgressFile
from continental_bots.arena.results import Fault, Outcome, Results
from continental_bots.arena.sequential import SequentialTest
from continental_bots.arena.worker import Task


class Contest:
    """Plays `games`, or with a `test` only as many as it needs. `results` can be read however `play` ends."""

    def __init__(self, match: Match, games: Sequence[int], test: SequentialTest | None = None) -> None:
        self.match, self.games, self.test = match, games, test
        self.results = Results(match)
        self.out: dict[int, Fault] = {}  # the bots that forfeit all their games from now on
        self._early: dict[int, Outcome] = {}
        self._forfeits_in_set = 0

    @property
    def is_decided(self) -> bool:
        return self.test is not None and self.test.is_over

    def play(self, progress: ProgressFile, jobs: int | None, on_game: Callable[[Outcome], None]) -> None:
        """Counts the games in `progress`, and adds the rest. Raises `GameFailure` and `BadMatch`."""
        played = set()
        for outcome in progress.outcomes():
            if outcome.game in self.games:
                played.add(outcome.game)
                self._count(outcome)
                self._note_faults(outcome)
        if self.is_decided:
            return
        for games in self._stages():
            tasks = (self._task(game) for game in games if game not in played)
            with closing(play_match(self.match, tasks, jobs)) as outcomes:
                for outcome in outcomes:
                    progress.add(outcome)
                    self._count(outcome)
                    self._note_faults(outcome)
                    on_game(outcome)
                    if self.is_decided:
                        return

    def _stages(self) -> Iterable[Sequence[int]]:
        """The games, in groups that each get new processes."""
        return [self.games]

    def _task(self, game: int) -> Task:
        return Task(game, self.out)

    def _note_faults(self, outcome: Outcome) -> None:
        self.out |= {fault.bot: fault for fault in outcome.faults if fault.is_lasting}

    def _count(self, outcome: Outcome) -> None:
        if not self.test:
            self.results.add(outcome)
            return
        # Games count in the order of their numbers. Short games finish first, and may favour one bot.
        self._early[outcome.game] = outcome
        while self.results.games in self._early and not self.is_decided:
            self.results.add(outcome := self._early.pop(self.results.games))
            self._forfeits_in_set += bool(outcome.faults)
            if self.results.games % self.match.set_size == 0:
                first, second = self.results.set_scores(self.test.sets)
                self.test.add(first, second, self._forfeits_in_set / self.match.set_size)
                self._forfeits_in_set = 0
