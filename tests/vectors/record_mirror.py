"""Records the vectors of docs/clients/vectors.md: `python -m tests.vectors.record_mirror`."""

import gzip
import random
from pathlib import Path

import msgspec

from continental_rules.presets import PRESETS
from continental_table import entries as log
from continental_table.hiding import snapshot_for, update_for, view_for
from tests.support.games import LoggedTable, random_entries
from tests.support.hosted_games import HOST, assisted_entries, hosted_entries, hosted_table

FOLDER = Path(__file__).parent / "mirror"
# One pack and small contracts make a short game in which the stock runs out and melds grow.
SHORT = {"players": 3, "packs": 1, "contracts": [{"trios": 1, "hand_size": 12}, {"straights": 1, "hand_size": 13}]}
# These presets differ from others only in their deals, so their files also show the rarer options.
UNUSUAL = {
    "shanghai_ten": {
        "contracts": [{"melds": "a set of 4", "claims_per_deal": 1}, "a run of 3 and a run of 5"],
        "claims_per_game": 3,
        "cap_lay_offs": False,
        "last_card": "either",
    },
    "carioca_long": {
        "contracts": ["a set", {"melds": "a run of 3", "hand_size": 3, "all_at_once": True}],
        "extra_cards": False,
        "take_when_down": False,
        "last_card": "lay_off",
    },
}
STEPS_BEFORE_EARLY_END = 40


def record(preset, seed, seat=0, ends_early=False):
    """A game of random moves as one viewer gets it, from when the viewer arrives. Each line is a frame and a view."""
    game = LoggedTable(f"{seed:064x}", rules={"preset": preset} | SHORT | UNUSUAL.get(preset, {}))
    table, lines = game.table, []

    def keep(frame):
        lines.append(msgspec.json.encode({"frame": frame, "view": view_for(table, seat)}) + b"\n")

    if seat is None:
        keep(snapshot_for(table, seat))
    for entry in random_entries(game, random.Random(seed)):
        step = game.offer(log.EndedEarly() if ends_early and table.seq == STEPS_BEFORE_EARLY_END else entry)
        if step and lines:
            keep(update_for(table, step, seat))
        elif isinstance(entry, log.Joined) and entry.player == f"id-of-{seat}":
            keep(snapshot_for(table, seat))
    return b"".join(lines)


def record_hosted(seed, entries=hosted_entries):
    """A game that its players run themselves, as its host gets it."""
    game = hosted_table(seed)
    table, lines = game.table, []
    for entry in entries(game, random.Random(seed)):
        step, seat = game.offer(entry), table.held_seat(HOST)
        frames = [update_for(table, step, seat)] if step and lines else []
        if step and seat is not None and (step.needs_snapshot or not lines):
            frames.append(snapshot_for(table, seat))
        lines += [msgspec.json.encode({"frame": frame, "view": view_for(table, seat)}) + b"\n" for frame in frames]
    return b"".join(lines)


def recordings():
    """The content of each file, by its name."""
    games = {preset: record(preset, seed) for seed, preset in enumerate(PRESETS)}
    games["watcher"] = record("liverpool", 1, seat=None)
    games["ended-early"] = record("continental", 2, ends_early=True)
    games["hosted"] = record_hosted(1)
    games["assisted"] = record_hosted(2, assisted_entries)
    return {f"{name}.jsonl.gz": text for name, text in games.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in recordings().items():
        (FOLDER / name).write_bytes(gzip.compress(text, mtime=0))
