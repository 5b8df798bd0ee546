"""Who sits where, with which cards, in each game of a match."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from continental_rules.ruleset import RuleSet


class BadMatch(ValueError):
    """The match cannot be played. The message is one line."""


@dataclass(frozen=True)
class Match:
    """Games count from 0, and each follows from its number and `seed` alone.

    A *set* is one game for each seat, on the same cards, with the bots moved one seat on each time.
    `timeout` is a bot's seconds for a decision, and `save` a folder for records.
    """

    specs: Sequence[str]
    rules: RuleSet
    seed: int
    timeout: float | None = 10
    save: Path | None = None

    def __post_init__(self) -> None:
        players = self.rules.players
        if len(self.specs) not in (2, players):
            each = f", or {players} to seat one each" * (players > 2)
            raise BadMatch(
                f"a table of {players} takes two SPECs, for the first against the second{each}; "
                f"you gave {len(self.specs)}"
            )

    @property
    def lineup(self) -> list[int]:
        """For each player, a place in `specs`. The last of two fills the table."""
        return [min(player, len(self.specs) - 1) for player in range(self.rules.players)]

    def set_of(self, game: int) -> int:
        return game // self.rules.players

    def cards(self, game: int) -> int:
        """The table's seed, which also gives the arrival order of claims."""
        return self._chance("cards", game).getrandbits(63)

    def seating(self, game: int) -> list[int]:
        """By seat, a place in `lineup`. Each set has its own order, so nobody always follows the same bot."""
        players = self.rules.players
        order = self._chance("seats", game).sample(range(players), players)
        return [order[(seat - game) % players] for seat in range(players)]

    def bots_seed(self, game: int) -> int:
        """For bots that use the module `random`."""
        return self._chance("bots", game).getrandbits(63)

    def _chance(self, purpose: str, game: int) -> Random:
        return Random(f"{purpose}:{self.seed}:{self.set_of(game)}")
