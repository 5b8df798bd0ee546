"""A hosted game without a server, in which everything happens that players can do to their table."""

import random
from itertools import count

from msgspec.structs import replace

from continental_protocol.view import Timing
from continental_rules.options import make_rules
from continental_table import entries as log
from continental_table.seating import seats_after_change
from continental_table.table import Table
from tests.support.games import START, LoggedTable, random_play

HOST = "id-of-creator"
RULES = {"packs": 2, "hand_size": 7, "contracts": [{"trios": 1}] * 2}


def hosted_table(seed):
    game = LoggedTable(f"{seed:064x}", rules=RULES | {"players": 6}, hosted=True)
    kept = {"reserved": (None, None, None, "id-of-absent", "id-of-late"), "reserved_names": (None,) * 3 + ("Al", "Lu")}
    setup = replace(game.table.setup, **kept)
    game.table, game.log = Table.create("Table1", setup, START), [(START, setup)]
    return game


def hosted_entries(game, rng: random.Random):
    """As `random_entries`. The creator sits down second, in seat 1, and nobody takes that seat from them."""
    table = game.table
    yield log.Joined("id-of-pest", "Pest", 0)
    yield log.Joined(HOST, "Hanna", 1, "salt")
    yield log.Removed(0)
    yield log.Joined("id-of-guest", "Gus", 5)
    yield log.Released(3)
    rules = make_rules(RULES | {"players": 4})
    yield log.Changed(rules, Timing(turn_ms=30_000), True, seats_after_change(table, 4))
    for seat in (0, 3):
        yield log.BotAdded("easy", seat, f"Bot {seat}")
    yield log.Offered(3, True)
    yield log.Joined("id-of-late", "Lu", 0, "pepper", replacing=True)
    yield log.HostPassed(2)
    yield log.Started()
    newcomers = count()
    for entry in random_play(game, rng):
        yield entry
        seat, other, on = rng.randrange(4), rng.choice([0, 2, 3]), rng.random() < 0.7
        if table.status != "finished" and rng.random() < 0.25:
            yield from rng.choice(
                [
                    [log.AutoPassed(seat, table.game.deal.number, on)],
                    [log.AutoPassed(seat, table.game.deal.number, on)],
                    [log.Paused(seat), log.Tick(), log.Restart(), log.HandedOver(other), log.Resumed(other)],
                    [log.Renamed(seat, f"Name {table.seq}")],
                    [log.Offered(other, on)],
                    [log.Removed(other), log.Joined(f"id-of-newcomer-{next(newcomers)}", "New", other, replacing=True)],
                ]
            )


def assisted_entries(game, rng: random.Random):
    """As `hosted_entries`, with players who get hints, are asked only about useful cards, and are ready early."""
    table = game.table
    for entry in hosted_entries(game, rng):
        yield entry
        if table.status == "between_deals":
            yield from (log.Readied(seat, table.game.deal.number) for seat in rng.sample(range(4), 3))
        elif not table.game or rng.random() < 0.1:
            yield rng.choice([log.HintsAllowed, log.UsefulOnlyChosen])(rng.randrange(4), rng.random() < 0.7)


def hosted_game(seed):
    game = hosted_table(seed)
    for entry in hosted_entries(game, random.Random(seed)):
        game.offer(entry)
    return game
