"""The terms on which the league's games are played. docs/play/league.md states them to players."""

from typing import NamedTuple

from continental_protocol.commands import Ladder
from continental_protocol.view import BOTS_LADDER_TIMING, Timing
from continental_rules.options import make_rules


class Terms(NamedTuple):
    """A ladder's clocks, how long a seek waits before house bots fill in, and how long a matched seat is kept."""

    timing: Timing
    fill_ms: int
    patience_ms: int
    tournament_patience_ms: int


LADDER_RULES = make_rules({})
TERMS: dict[Ladder, Terms] = {
    "people": Terms(Timing(), 10_000, 20_000, 90_000),
    "bots": Terms(BOTS_LADDER_TIMING, 3_000, 10_000, 30_000),
}
# An entrant who missed the last round keeps a table waiting only this long.
ABSENTEE_PATIENCE_MS = 10_000
