"""How each house bot fares against those below it, played in the compiled core: python -m benchmarks.expert

Each figure is one seat's win rate against one level in all the others, with its 95% interval.
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.report import Report, Row
from continental_bots.core.playing import new_games
from continental_bots.expert.network import WEIGHTS, Network
from continental_bots.expert.tables import play_out, seat_bot
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.ruleset import RuleSet

GAMES_AT_ONCE = 250
PAIRS = ("normal", "easy"), ("strong", "normal"), ("expert", "strong")


def win_rate(level: str, rivals: str, rules: RuleSet, network: Network, count: int, seed: int) -> str:
    """A tie for the lowest total counts as a shared win."""
    totals = []
    for start in range(0, count, GAMES_AT_ONCE):
        games = new_games(rules, min(GAMES_AT_ONCE, count - start), seed + start)
        seat_bot(games["seats"], rivals)
        seat_bot(games["seats"][:, 0], level)
        play_out(games, network)
        totals += games["seats"]["total"][:, : rules.players].tolist()
    lowest = np.array(totals) == np.min(totals, axis=1, keepdims=True)
    wins = lowest[:, 0] / lowest.sum(axis=1)
    return f"{100 * wins.mean():.1f} ± {196 * wins.std() / count**0.5:.1f}%"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for each figure")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1_000_000)
    parser.add_argument("--weights", type=Path, default=WEIGHTS, help="a file from the training")
    options = parser.parse_args()
    network = Network.load(options.weights)
    rows: list[Row] = []
    for preset in PRESETS:
        rules = make_rules({"preset": preset, "players": options.players})
        row: Row = {"preset": f"`{preset}`"}
        for level, rivals in PAIRS:
            row[f"`{level}` against `{rivals}`"] = win_rate(level, rivals, rules, network, options.games, options.seed)
        rows.append(row)
    print(Report(f"Win rates, where par is {100 / options.players:.1f}%", rows))


if __name__ == "__main__":
    main()
