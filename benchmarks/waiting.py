"""How long one silent player keeps a table of six waiting: `python -m benchmarks.waiting [--games N]`.

Six `normal` play each seed on a simulated clock, and answer at once. One of them never answers May I. The game is
played twice: with that player asked about every discard, and only about those that help.
"""

import argparse

from continental_bots import house
from continental_protocol.commands import CreateTable
from continental_table import entries as log
from continental_table.hiding import view_for
from continental_table.prompts import prompt_for
from continental_table.setup import first_entry
from continental_table.table import Table

PLAYERS = 6


def seconds_waited(seed: int, useful_only: bool) -> float:
    """The time in a whole game for which play stands still until a May I window closes."""
    table = Table.create("waiting", first_entry(CreateTable(rules={"players": PLAYERS}, seed=seed), ""), 0)
    silent, waited = seed % PLAYERS, 0
    for seat in range(PLAYERS):
        table.apply(log.Joined(f"player {seat}", f"Player {seat}"), 0)
    table.apply(log.UsefulOnlyChosen(silent, useful_only), 0)
    while table.status != "finished":
        kinds = enumerate(seat.prompt_kind for seat in table.players)
        asked = [seat for seat, kind in kinds if kind != "wait" and (seat, kind) != (silent, "may_i")]
        if asked:
            seat = asked[0]
            move = house.decide("normal", view_for(table, seat), seat, prompt_for(table, seat))
            table.apply(log.Moved(seat, move), table.at)
        else:
            due = table.tick_due() or 0
            waited += (due - table.at) * (table.status == "playing")
            table.apply(log.Tick(), due)
    return waited / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12)
    seeds = range(1, parser.parse_args().games + 1)
    before, after = (sum(seconds_waited(seed, chosen) for seed in seeds) / len(seeds) for chosen in (False, True))
    print(f"waiting in a game: {before:.0f} s when asked about all, {after:.0f} s when asked about useful cards only")
    print(f"{1 - after / before:.0%} less, over {len(seeds)} games")


if __name__ == "__main__":
    main()
