"""A match from its first game to its last: what has been played already, what is left, and when to stop."""

from collections.abc import Callable, Sequence
from contextlib import closing

from continental_bots.arena.match import Match
from continental_bots.arena.pool import play_match
from continental_bots.arena.progress import ProgressFile
from continental_bots.arena.results import Outcome, Results
from continental_bots.arena.sequential import SequentialTest


class Contest:
    """Plays `games`, or with a `test` only as many as it needs. `results` can be read however `play` ends."""

    def __init__(self, match: Match, games: Sequence[int], test: SequentialTest | None = None) -> None:
        self.match, self.games, self.test = match, games, test
        self.results = Results(match)
        self._early: dict[int, Outcome] = {}

    @property
    def is_decided(self) -> bool:
        return self.test is not None and self.test.verdict != "undecided"

    def play(self, progress: ProgressFile, jobs: int | None, on_game: Callable[[Outcome], None]) -> None:
        """Counts the games in `progress`, and adds the rest. Raises `GameFailure` and `BadMatch`."""
        played = set()
        for outcome in progress.outcomes():
            if outcome.game in self.games:
                played.add(outcome.game)
                self._count(outcome)
        if self.is_decided:
            return
        with closing(play_match(self.match, (game for game in self.games if game not in played), jobs)) as outcomes:
            for outcome in outcomes:
                progress.add(outcome)
                self._count(outcome)
                on_game(outcome)
                if self.is_decided:
                    return

    def _count(self, outcome: Outcome) -> None:
        if not self.test:
            self.results.add(outcome)
            return
        # Games count in the order of their numbers. Short games finish first, and may favour one bot.
        self._early[outcome.game] = outcome
        while self.results.games in self._early and not self.is_decided:
            self.results.add(self._early.pop(self.results.games))
            if self.results.games % self.match.set_size == 0:
                self.test.add(*self.results.set_scores(self.test.sets))
