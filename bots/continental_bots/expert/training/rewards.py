"""What a deal's end is worth to each seat."""

from typing import Any

import numpy as np

from continental_bots.core.compiler import Games
from continental_bots.core.state import LEARNER, MAX_PLAYERS

# A point of margin is worth about 0.004 of a win, so the two parts weigh alike.
PER_POINT, PER_WIN = 0.02, 5.0
SPREAD = 28  # points: how unsure one more deal makes a lead
EDGE = 10  # points: what the network can expect to gain on a house bot in a deal


def rewards(games: Games, ended: Any) -> Any:
    """By game and seat: the margin over the mean rival, and the gain in the chance of winning the game."""
    seats, players = games["seats"], games["rules"]["players"][ended, None]
    points, totals, seated = seats["points"][ended], seats["total"][ended], np.arange(MAX_PLAYERS) < players
    to_come = (games["rules"]["deals"][ended] - games["deal"][ended])[:, None]
    margin = (points.sum(axis=1, keepdims=True) - players * points) / (players - 1)
    edges = EDGE * (seats["control"][ended] == LEARNER)
    before = _chances(totals - points - edges * (to_come + 1), to_come + 1, seated)
    return PER_POINT * margin + PER_WIN * (_chances(totals - edges * to_come, to_come, seated) - before)


def _chances(totals: Any, to_come: Any, seated: Any) -> Any:
    odds = np.where(seated, -totals / (SPREAD * np.sqrt(to_come + 0.1)), -np.inf)
    odds = np.exp(odds - odds.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
