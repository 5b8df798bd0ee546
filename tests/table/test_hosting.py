"""The fold's part in hosts, pauses, automatic passes, reserved seats and names."""

import random

import pytest
from msgspec.structs import replace

from continental_protocol import commands as cmd
from continental_protocol import events as ev
from continental_protocol.errors import Refused
from continental_protocol.mirror import Mirror
from continental_table import entries as log
from continental_table.formats import checkpoint
from continental_table.formats.log import decode_entry, encode_entry
from continental_table.hiding import snapshot_for, update_for, view_for
from continental_table.names import name_at, stands_for
from continental_table.record import build_record, encode_record
from continental_table.table import EXCUSED_MS, Table
from continental_table.verify import BadRecord, verify
from tests.support.games import LoggedTable, joining, random_move
from tests.support.hosted_games import HOST, hosted_entries, hosted_game, hosted_table


def started(**options):
    """Seat 0 is in turn."""
    game = LoggedTable(dealer=3, **options)
    for seat in range(4):
        game.apply(joining(seat))
    game.apply(log.Tick())
    return game


def move(game, seat, index=0):
    return game.apply(log.Moved(seat, game.prompt(seat).moves[index]))


@pytest.mark.parametrize("seed", range(6))
def test_mirrors_follow_a_hosted_game_and_its_record_verifies(seed):
    game = hosted_table(seed)
    table, mirrors = game.table, {"watcher": Mirror(snapshot_for(game.table, None))}
    for entry in hosted_entries(game, random.Random(seed)):
        if step := game.offer(decode_entry(*encode_entry(entry))):
            for mirror in mirrors.values():
                mirror.apply(update_for(table, step, mirror.seat))
                assert mirror.view == view_for(table, mirror.seat)
            if HOST not in mirrors and table.held_seat(HOST) is not None:
                mirrors[HOST] = Mirror(snapshot_for(table, table.held_seat(HOST)))
    assert checkpoint.restore(checkpoint.save(table)) == table
    record = verify(data := encode_record(build_record("Table1", game.log)))
    assert (record.version, record.rules.players, record.opening.rules.players) == (2, 4, 6)
    assert b"id-of" not in data


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"hosted":true', b'"hosted":false'),
        (b'"seats":[4,1,5,3]', b'"seats":[4,1,5,9]'),
        (b'"players":6', b'"players":5'),
    ],
)
def test_a_hosted_record_that_was_altered_is_refused(old, new):
    data = encode_record(build_record("Table1", hosted_game(0).log))
    assert old in data
    with pytest.raises(BadRecord):
        verify(data.replace(old, new, 1))


def test_automatic_passes_come_in_the_discards_own_step_and_ask_nothing():
    game = started()
    step = game.apply(log.AutoPassed(2, 1, True))
    assert step.events == [ev.AutoPassSet(2, True), ev.Passed(2)]
    move(game, 0, 1)
    step = move(game, 0, -1)
    assert step.events[-1] == ev.Passed(2) and game.prompt(2).kind == "wait" and not game.table.players[2].away
    move(game, 1, 1)
    move(game, 1, -1)
    assert game.prompt(2).kind == "draw"
    game.apply(log.AutoPassed(2, 1, False))
    for seat in (2, 3):
        move(game, seat, 1)
        move(game, seat, -1)
    assert game.prompt(2).kind == "may_i"


def test_passing_automatically_ends_with_its_deal():
    game, rng = started(rules={"contracts": [{"trios": 1}] * 2}), random.Random(1)
    game.apply(log.AutoPassed(2, 1, True))
    while game.table.status == "playing":
        seat = next(seat for seat in range(4) if game.prompt(seat).moves)
        assert game.prompt(2).kind != "may_i"
        game.apply(log.Moved(seat, random_move(rng, game, seat)))
    game.now = game.table.tick_due()
    game.apply(log.Tick())
    assert game.prompt(2).kind == "may_i"
    with pytest.raises(Refused, match="not being played"):
        game.apply(log.AutoPassed(2, 1, True))


def test_a_pause_stops_every_clock_and_move_until_play_resumes_with_fresh_clocks():
    game = started()
    table, draw = game.table, game.prompt(0).moves[0]
    game.apply(log.Paused(1))
    assert (table.tick_due(), table.timeout_due(), table.running_clocks()) == (None, None, (None, None))
    game.now += 10**9
    assert [game.apply(entry) for entry in (log.Tick(), log.Overdue(0, draw), log.Restart())] == [None] * 3
    with pytest.raises(Refused) as refusal:
        game.apply(log.Moved(0, draw))
    assert (refusal.value.code, refusal.value.cause) == ("too_late", "paused")
    step = game.apply(log.Resumed(2))
    assert step.events == [ev.GameResumed(2), ev.ClocksRestarted(game.now + 5_000)]
    assert (step.deadline, step.prompted) == (game.now + 60_000, [0, 1, 2, 3])
    assert game.apply(log.Moved(0, draw))


def test_a_seat_counts_who_made_its_moves_but_not_just_after_an_outage():
    game = started(rules={"may_i": "off"})
    seat = game.table.players[0]
    move(game, 0, 1)
    game.apply(log.HandedOver(0))
    game.apply(log.BotMoved(0, game.prompt(0).moves[-1]))
    assert (seat.answered, seat.covered, seat.left) == (1, 1, False)
    game.apply(log.Left("id-of-1"))
    game.apply(log.Restart())
    game.apply(log.BotMoved(1, game.prompt(1).moves[1]))
    game.now += EXCUSED_MS
    game.apply(log.BotMoved(1, game.prompt(1).moves[-1]))
    seat = game.table.players[1]
    assert (seat.answered, seat.covered, seat.left) == (0, 1, True)


def test_in_a_contest_a_seat_stays_kept_until_a_house_bot_has_it():
    setup = replace(LoggedTable(rules={"players": 2}).table.setup, reserved=("id-of-0", "id-of-1"), contest="cup")
    table = Table.create("t", setup, 0)
    table.apply(log.Joined("id-of-1", "Bo", 0), 0)
    assert table.held_seat("id-of-1") == 1
    table.apply(log.Left("id-of-1"), 0)
    table.apply(log.BotAdded("easy", 0), 0)
    for player in ("stranger", "id-of-0"):
        with pytest.raises(Refused, match="kept for other"):
            table.apply(log.Joined(player, "Cy"), 0)


@pytest.mark.parametrize(
    ("there", "wanted", "shown"),
    [
        (["Ada"], "ADA", "ADA 2"),
        (["Ada", "ada 2"], "Ada", "Ada 3"),
        (["Straße"], "STRASSE", "STRASSE 2"),
        (["Ada"], "A\u200bda\ufe0f", "A\u200bda\ufe0f 2"),
        (["Ada"], "\uff21da", "\uff21da 2"),
        (["x" * 32], "x" * 32, "x" * 30 + " 2"),
        (["Asa"], "Åsa", "Åsa"),
        (["कुल"], "कल", "कल"),
    ],
)
def test_a_name_that_is_taken_gets_a_number(there, wanted, shown):
    game = LoggedTable()
    for name in there:
        game.apply(log.Joined(name, name))
    assert name_at(game.table, 3, wanted) == shown == cmd.clean_name(shown)
    assert stands_for(shown, wanted) and not stands_for(shown, "Other")
