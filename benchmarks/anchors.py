"""The house bots' anchors, measured in the compiled core: python -m benchmarks.anchors

Each level plays under a handle against three house bots of its own level, and of the levels next to it. As at a live
table, the handle wins every race for a discard. Its lead is the one at which the ladder would leave its rating still.
"""

import argparse
import math
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from benchmarks.report import Report, Row
from continental_bots.anchors import ANCHORS, CLAIM_HANDICAPS
from continental_bots.core.playing import new_games
from continental_bots.expert.tables import play_out, seat_bot
from continental_protocol.commands import Level
from continental_protocol.result import places_of
from continental_rules.scoring import winners
from continental_server.league.terms import LADDER_RULES

GAMES_AT_ONCE = 250
SEATS = LADDER_RULES.players
POINTS_PER_LOG_ODDS = 400 / math.log(10)


class Lead(NamedTuple):
    """In rating points, with its standard error."""

    points: float
    error: float

    def __str__(self) -> str:
        return f"{self.points:.0f} ± {2 * self.error:.0f}"


def places(level: Level, rivals: Level, count: int, seed: int) -> Mapping[int, float]:
    """How often the handle takes each place. A tie is shared out among the places that it spans."""
    taken = dict.fromkeys(range(1, SEATS + 1), 0.0)
    for start in range(0, count, GAMES_AT_ONCE):
        games = new_games(LADDER_RULES, min(GAMES_AT_ONCE, count - start), seed + start)
        seats = games["seats"][:, :SEATS]
        seat_bot(seats, rivals)
        seat_bot(seats[:, 0], level)
        seats["yields"][:, 1:] = True
        play_out(games)
        for totals, last_deal in zip(seats["total"].tolist(), seats["points"].tolist(), strict=True):
            found = places_of(totals, winners(totals, last_deal), ())
            for place in range(found[0], found[0] + (tied := found.count(found[0]))):
                taken[place] += 1 / tied
    return taken


def lead_of(taken: Mapping[int, float]) -> Lead:
    """The likeliest lead under the ladder's model, Plackett-Luce, by Newton's method."""
    log_odds = 0.0
    for _ in range(50):
        odds, slope, curvature, spread = math.exp(log_odds), 0.0, 0.0, 0.0
        for place, games in taken.items():
            chances = [odds / (odds + SEATS - stage) for stage in range(1, place + 1)]
            score = 1 - sum(chances)
            slope, spread = slope + games * score, spread + games * score**2
            curvature += games * sum(chance * (1 - chance) for chance in chances)
        log_odds += slope / curvature
    return Lead(POINTS_PER_LOG_ODDS * log_odds, POINTS_PER_LOG_ODDS * math.sqrt(spread) / curvature)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="for each of the ten pairings")
    parser.add_argument("--seed", type=int, default=1)
    options, levels = parser.parse_args(), list(ANCHORS)
    neighbours = list(pairwise(levels))
    pairings = [*((level, level) for level in levels), *neighbours, *((upper, lower) for lower, upper in neighbours)]
    leads = {
        pairing: lead_of(places(*pairing, options.games, options.seed + number * options.games))
        for number, pairing in enumerate(pairings)
    }
    rows: list[Row] = [{"handle": one, "house bots": other, "lead": str(lead)} for (one, other), lead in leads.items()]
    print(Report("Leads, with their 95% intervals", rows))

    handicaps, heights = {level: leads[level, level].points for level in levels}, {levels[0]: 0.0}
    for lower, upper in neighbours:
        from_above, from_below = (
            leads[upper, lower].points - handicaps[lower],
            handicaps[upper] - leads[lower, upper].points,
        )
        heights[upper] = heights[lower] + (from_above + from_below) / 2
    rows = [
        {
            "level": level,
            "anchor": round(ANCHORS["normal"] + heights[level] - heights["normal"]),
            "in use": ANCHORS[level],
            "claim handicap": round(handicaps[level]),
            "handicap in use": CLAIM_HANDICAPS[level],
        }
        for level in levels
    ]
    print(Report("Anchors, with `normal` held", rows))


if __name__ == "__main__":
    main()
