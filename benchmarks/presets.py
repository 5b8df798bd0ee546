"""How many deals end with a house bot going out, for each preset and number of players: python -m benchmarks.presets"""

import argparse
import sys

import numpy as np

from continental_bots.core.playing import NEXT_DEAL, new_games
from continental_bots.expert.tables import play_on, seat_bot
from continental_bots.house import LEVELS
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.refusals import BadRules

TARGET = 0.8


def gone_out(preset: str, players: int, options: argparse.Namespace) -> float | None:
    """None if so many cannot play the preset."""
    try:
        rules = make_rules({"preset": preset, "players": players})
    except BadRules:
        return None
    games, outs = new_games(rules, options.games, options.seed), []
    seat_bot(games["seats"], options.level)
    hands = games["seats"]["hand"][:, :players]
    for _ in rules.contracts:
        play_on(games, NEXT_DEAL)
        outs.append(((hands["one"] == 0) & (hands["jokers"] == 0)).any(axis=1))
    return float(np.mean(outs))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--level", choices=LEVELS, default="normal")
    parser.add_argument("--players", type=int, nargs="+", default=range(2, 9))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("| players |", " | ".join(map(str, options.players)), "|\n|---" + "|---" * len(options.players) + "|")
    lowest = 1.0
    for preset in PRESETS:
        shares = [gone_out(preset, players, options) for players in options.players]
        print(
            f"| `{preset}` |", " | ".join("" if share is None else f"{share:.1%}" for share in shares), "|", flush=True
        )
        lowest = min(lowest, *(share for share in shares if share is not None))
    sys.exit(f"below the target of {TARGET:.0%}" if lowest < TARGET else 0)
