"""A record holds only steps, so an entry that makes none must change nothing, however stale or senseless it is."""

import random
from typing import get_args

import pytest

from continental_protocol.view import Timing
from continental_rules.options import make_rules
from continental_table import entries as log
from continental_table.formats.checkpoint import save
from continental_table.record import build_record, encode_record
from continental_table.verify import verify
from tests.support.games import LoggedTable, random_play
from tests.support.hosted_games import HOST

RULES = {"players": 3, "hand_size": 4, "contracts": [{"trios": 1}] * 2}
PLAYERS = [HOST, "id-of-1", "id-of-2", "id-of-3"]
# `Created` is only ever first, and `Left` is only read from the logs of earlier releases.
APPENDED = set(get_args(log.AnyEntry)) - {log.Created, log.Left}


def stray_entries(game, rng):
    """One of each kind but the moves, with no regard for the table's state."""
    table, player, seat, on = game.table, rng.choice(PLAYERS), rng.randrange(3), rng.random() < 0.7
    entries = [
        *(kind(player) for kind in (log.GaveUp, log.SteppedDown)),
        *(kind(seat) for kind in (log.Released, log.HandedOver, log.Excused, log.Paused, log.Resumed)),
        *(kind() for kind in (log.Tick, log.Restart, log.Started)),
        *[log.Joined(player, player, seat, replacing=not on)] * 3,
        log.BotAdded("easy", seat),
        log.Changed(make_rules(RULES), Timing(turn_ms=30_000), on, rng.sample(range(3), 3)),
        log.Offered(seat, on),
        *(kind(seat, on) for kind in (log.HintsAllowed, log.UsefulOnlyChosen)),
        log.Readied(seat, 1),
        log.Interrupted([seat], []),
        log.Renamed(seat, f"Name {on}"),
        log.AutoPassed(seat, 1, on),
    ]
    if rng.random() < 0.1:
        entries += [log.Removed(seat), *[log.EndedEarly()] * (table.seq > 60)]
    if not table.game and table.seats[seat] and table.seats[seat].player:  # it is never appended to a stale table
        entries.append(log.HostPassed(seat))
    return entries


def entries_of(game, rng):
    table = game.table
    while not table.game:
        yield rng.choice(stray_entries(game, rng))
    for entry in random_play(game, rng):
        yield log.GaveUp(entry.player) if isinstance(entry, log.Left) else entry
        yield rng.choice(stray_entries(game, rng))
        if table.awaited:
            yield rng.choice([log.Excused(table.awaited[0]), log.Tick(), game.log[-2][1]])
            yield log.Interrupted([], table.awaited)
        if table.paused_by is not None:
            yield rng.choice(stray_entries(game, rng))
            yield log.Resumed(0)
            yield log.Interrupted([], table.awaited)


@pytest.mark.parametrize("hosted", [True, False])
def test_no_step_means_no_change_and_so_every_record_verifies(hosted):
    tried = set()
    for seed in range(15):
        game = LoggedTable(f"{seed:064x}", rules=RULES, hosted=hosted)
        for entry in entries_of(game, random.Random(seed)):
            before = save(game.table)
            assert game.offer(entry) or save(game.table) == before, (seed, entry)
            tried.add(type(entry))
        verify(encode_record(build_record("Table1", game.log)))
    assert tried == APPENDED


def test_stored_entries_that_changed_a_table_without_a_step_still_do():
    game = LoggedTable(rules=RULES, hosted=True)
    for entry in (log.Joined("ada", "Ada"), *[log.BotAdded("easy")] * 2, log.Started(), log.HandedOver(0)):
        game.apply(entry)
    assert game.apply(log.Left("ada")) is game.apply(log.HostPassed(None)) is None
    assert game.table.players[0].left and game.table.host is None
