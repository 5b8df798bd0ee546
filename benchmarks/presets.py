"""How many deals end with a house bot going out, for each preset and number of players: python benchmarks/presets.py"""

import argparse
import sys

from continental_bots.arena.match import Match
from continental_bots.arena.pool import play_match
from continental_bots.arena.results import Results
from continental_bots.house import LEVELS
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS

PLAYERS = range(2, 9)
TARGET = 0.8


def gone_out(preset: str, players: int, options: argparse.Namespace) -> float:
    match = Match([options.level] * 2, make_rules({"preset": preset, "players": players}), options.seed)
    return Results(match, play_match(match, range(options.games), options.jobs)).gone_out


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--level", choices=LEVELS, default="normal")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    print("| players |", " | ".join(map(str, PLAYERS)), "|\n|---" + "|---" * len(PLAYERS) + "|")
    lowest = 1.0
    for preset in PRESETS:
        shares = [gone_out(preset, players, options) for players in PLAYERS]
        print(f"| `{preset}` |", " | ".join(f"{share:.0%}" for share in shares), "|", flush=True)
        lowest = min(lowest, *shares)
    sys.exit(f"below the target of {TARGET:.0%}" if lowest < TARGET else 0)
