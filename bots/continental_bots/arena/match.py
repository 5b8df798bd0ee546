"""Who sits where, with which cards, in each game of a match."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from random import Random
from typing import ClassVar

from continental_bots import specs
from continental_bots.drivers import Driver
from continental_bots.drivers.programs import script_of, split_command
from continental_protocol.commands import MAX_NAME
from continental_rules.ruleset import RuleSet

MAX_BOTS = 1000
_FORFEIT_MARK = " (forfeit)"
_MAX_LABEL = MAX_NAME - len("-0") - len(_FORFEIT_MARK)


class BadMatch(ValueError):
    """The match cannot be played. The message is one line."""


@dataclass(frozen=True)
class Match:
    """Games count from 0, and each follows from its number and `seed` alone. A bot is known by its place in `specs`.

    Games come in *sets*, which share their cards, and in which every bot plays every seat.
    `timeout` is a bot's seconds for a decision, and `save` a folder for records. With `keep_going`, a bot that
    fails forfeits the game. With `ladder_clocks`, an answer that the ladder would not wait for is dropped.
    """

    specs: Sequence[str]
    rules: RuleSet
    seed: int
    timeout: float | None = 10
    save: Path | None = None
    keep_going: bool = False
    ladder_clocks: bool = False
    is_between_entrants: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if not 2 <= len(self.specs) <= MAX_BOTS:
            raise BadMatch(f"a match takes from 2 to {MAX_BOTS:,} SPECs; you gave {len(self.specs):,}")

    def driver(self, bot: int, own_group: bool = True) -> Driver:
        """Raises `BadSpec` and `BotFailure`."""
        return specs.parse(self.specs[bot]).driver(self.timeout, own_group=own_group)

    def digest(self, bot: int) -> str:
        return specs.parse(self.specs[bot]).digest()

    @property
    def limits(self) -> str:
        """The options that hold the bots to limits, if those must stay the same when the match is resumed."""
        return ""

    @property
    def is_duel(self) -> bool:
        """Whether one bot plays against a table of the other."""
        return len(self.specs) == 2

    @property
    def set_size(self) -> int:
        return self.rules.players if self.is_duel else len(self.specs)

    def set_of(self, game: int) -> int:
        return game // self.set_size

    def cards(self, game: int) -> int:
        """The table's seed, which also gives the arrival order of claims."""
        return self._chance("cards", game).getrandbits(63)

    def seating(self, game: int) -> list[int]:
        """By seat, the bot. The bots stand in a ring, which turns one place a game past the seats.

        Each set has its own ring, so nobody always follows the same bot.
        """
        size, players, chance = self.set_size, self.rules.players, self._chance("seats", game)
        ring = [min(place, len(self.specs) - 1) for place in chance.sample(range(size), size)]
        places = range(players) if size == players else chance.sample(_spread(players, size), players)
        return [ring[(place - game) % size] for place in places]

    def names(self, game: int, forfeited: Sequence[int] = ()) -> list[str]:
        """By seat, for the record. No two are alike, and `unmarked` makes each its bot's label again."""
        seating = self.seating(game)
        labels = [self._labels[bot] for bot in seating]
        return [
            label + f"-{seat}" * (labels.count(label) > 1 or label != as_read) + _FORFEIT_MARK * (bot in forfeited)
            for seat, (bot, label, as_read) in enumerate(zip(seating, labels, unmarked(labels), strict=True))
        ]

    def bots_seed(self, game: int) -> int:
        """For the built-in bot `random`."""
        return self._chance("bots", game).getrandbits(63)

    @cached_property
    def titles(self) -> list[str]:
        """Each SPEC as it was typed, but a command by its script alone, unless another command has that script too."""
        short = {spec: _short(spec) for spec in self.specs}
        shared = Counter(short.values())
        return [spec if self.is_between_entrants or shared[short[spec]] > 1 else short[spec] for spec in self.specs]

    @cached_property
    def _labels(self) -> list[str]:
        """A long title loses words that it shares with others, the commonest first.

        Each has room for both marks, so that a bot has one label in all games. Bots that would share one are numbered.
        """
        titles = ["".join(filter(str.isprintable, title)).strip() for title in self.titles]
        counts = Counter(word for title in set(titles) for word in set(_words(title)))
        labels = {}
        for title in titles:
            words, label = _words(title), title
            while len(label) > _MAX_LABEL and len(words) > 1:
                words.remove(max(words, key=counts.__getitem__))
                label = " ".join(words)
            labels[title] = _fit(label, _MAX_LABEL)
        shared = Counter(map(str.casefold, labels.values()))
        for title, label in labels.items():
            if shared[label.casefold()] > 1:
                number = f" #{titles.index(title) + 1}"
                labels[title] = _fit(label, _MAX_LABEL - len(number)) + number
        return [labels[title] for title in titles]

    def _chance(self, purpose: str, game: int) -> Random:
        return Random(f"{purpose}:{self.seed}:{self.set_of(game)}")


def unmarked(names: Sequence[str]) -> list[str]:
    """A record's names by seat, without the marks for a forfeit and for a bot's seat.

    A bot that is called `team-1` gets the mark too, where its name in seat 1 would pass for one.
    """
    names = [name.removesuffix(_FORFEIT_MARK) for name in names]
    stems = [name.removesuffix(f"-{seat}") for seat, name in enumerate(names)]
    return [
        stem if stems.count(stem) > 1 or stem.endswith(f"-{seat}") else name
        for seat, (name, stem) in enumerate(zip(names, stems, strict=True))
    ]


@cache
def _spread(seats: int, ring: int) -> list[int]:
    """Places on the ring for the seats, whose distances repeat little, so that all pairs meet about as often."""
    places: list[int] = []

    def repeats(new: int) -> tuple[int, int]:
        distances = Counter((one - other) % ring for one in [*places, new] for other in [*places, new] if one != other)
        return places.count(new), sum(count**2 for count in distances.values())

    for _ in range(seats):
        places.append(min(range(ring), key=repeats))
    return places


def _short(spec: str) -> str:
    kind, _, command = spec.strip().partition(":")
    with suppress(specs.BadSpec):
        return Path(script_of(split_command(command))).name if kind.lower() == "exec" else spec
    return spec


def _words(spec: str) -> list[str]:
    return re.findall(r"[^\s/\\:,]+", spec)


def _fit(label: str, length: int) -> str:
    return label if len(label) <= length else f"{label[: length // 2]}…{label[length // 2 - length + 1 :]}"
