"""How `expert` fares beside `strong`, played in the compiled core: python -m benchmarks.expert

Each figure is one seat's win rate against house bots in all the others, with its 95% interval.
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.report import Report, Row
from continental_bots.core.playing import LEVELS
from continental_bots.expert.network import WEIGHTS, Network
from continental_bots.expert.tables import match
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.ruleset import RuleSet

GAMES_AT_ONCE = 250


def win_rate(network: Network | None, rules: RuleSet, level: str, games: int, seed: int) -> str:
    """A tie for the lowest total counts as a shared win."""
    starts = range(0, games, GAMES_AT_ONCE)
    totals = np.concatenate(
        [match(network, rules, LEVELS[level], min(GAMES_AT_ONCE, games - start), seed + start) for start in starts]
    )
    lowest = totals == totals.min(axis=1, keepdims=True)
    wins = lowest[:, 0] / lowest.sum(axis=1)
    return f"{100 * wins.mean():.1f} ± {196 * wins.std() / games**0.5:.1f}%"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each figure")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1_000_000)
    parser.add_argument("--weights", type=Path, default=WEIGHTS, help="a file from the training")
    options = parser.parse_args()
    bots = {"expert": Network.load(options.weights), "strong": None}
    rows: list[Row] = []
    for preset in PRESETS:
        rules = make_rules({"preset": preset, "players": options.players})
        row: Row = {"preset": f"`{preset}`"}
        row["`expert` v `strong`"] = win_rate(bots["expert"], rules, "strong", options.games, options.seed)
        for level in ("normal", "easy"):
            for name, network in bots.items():
                row[f"`{name}` v `{level}`"] = win_rate(network, rules, level, options.games, options.seed)
        rows.append(row)
    print(Report(f"Win rates, where par is {100 / options.players:.1f}%", rows))


if __name__ == "__main__":
    main()
