"""Being asked only about useful discards, and being ready for the next deal."""

import random

import pytest

from continental_protocol import events as ev
from continental_protocol.mirror import Mirror
from continental_table import entries as log
from continental_table.formats.log import decode_entry, encode_entry
from continental_table.hiding import snapshot_for, update_for, view_for
from continental_table.record import build_record, encode_record
from continental_table.verify import verify
from tests.support.games import LoggedTable, joining, random_play
from tests.support.hosted_games import assisted_entries, hosted_table
from tests.web.players import one_deal

OTHER = "2C 3D 4S 5C 6D 8S"


def started(*entries, **options):
    game = LoggedTable(**options)
    for entry in (*map(joining, range(game.rules.players)), *entries):
        game.apply(entry)
    return game, game.apply(log.Tick())


@pytest.mark.parametrize(
    ("hand", "upcard", "deal", "is_asked"),
    [
        ("7H 7C KD KC 2S 4D", "7S", {"trios": 2}, True),
        ("7H 7C KD KC 2S 4D", "9S", {"trios": 2}, False),
        ("7H 7C KD KC 2S 4D", "9S", {"trios": 3}, True),  # too small for the contract
        ("7H 7C 7S KD 2S 4D", "JK", {"trios": 1}, True),
        ("7H 7C 7S KD 2S 4D", "KC", {"trios": 1}, False),
        ("7H 7C 7S KD 2S 4D", "KC", {"trios": 1, "last_deal_all_at_once": True}, True),
    ],
)
def test_a_seat_is_asked_only_about_a_card_that_helps(hand, upcard, deal, is_asked):
    game, step = started(log.UsefulOnlyChosen(1, True), **one_deal(OTHER, hand, OTHER, then=upcard, **deal))
    assert (game.prompt(1).kind == "may_i") == is_asked
    assert (ev.Passed(1) in step.events) != is_asked
    assert game.prompt(2).kind == "may_i"


@pytest.mark.parametrize(("discard", "is_asked"), [("7D", True), ("2C", False)])
def test_a_seat_that_is_down_is_asked_about_a_card_that_fits(discard, is_asked):
    hands = "7H 7C 7S KD 2S 2H", "7D 2C 4S 5C 6D 8S", "3C 3H 9S TC JD QS"
    game, _ = started(log.UsefulOnlyChosen(0, True), **one_deal(*hands, then="KH", trios=1))
    for seat, kind, card in (
        (0, "Draw", None),
        (0, "LayDown", None),
        (0, "Discard", "KH"),
        (1, "Draw", None),
        (1, "Discard", discard),
    ):
        moves = [move for move in game.prompt(seat).moves if type(move).__name__ == kind]
        game.apply(log.Moved(seat, [move for move in moves if getattr(move, "card", None) == card][-1]))
    assert (game.prompt(0).kind == "may_i") == is_asked


def between_deals():
    game, _ = started(rules={"players": 3, "hand_size": 4, "contracts": [{"trios": 1}] * 3})
    entries = random_play(game, random.Random(1))
    while game.table.status != "between_deals":
        game.offer(next(entries))
    for seat in range(3):
        game.apply(joining(seat))
    return game


def test_the_next_deal_starts_once_all_who_play_are_ready():
    game = between_deals()
    assert game.apply(log.Readied(0, 2)) is None
    for seat in (0, 1):
        assert game.apply(log.Readied(seat, 1)).events == [ev.PlayerReady(seat)]
        assert game.apply(log.Readied(seat, 1)) is game.apply(log.Tick()) is None
    game.apply(log.HandedOver(2))
    assert game.apply(log.Tick()) and game.table.game.deal.number == 2
    assert not any(seat.ready for seat in game.table.players) and game.apply(log.Readied(0, 1)) is None


def test_a_pause_holds_a_table_that_is_ready():
    game = between_deals()
    for entry in (log.Paused(0), *(log.Readied(seat, 1) for seat in range(3))):
        assert game.apply(entry)
    assert game.apply(log.Tick()) is None
    assert game.apply(log.Resumed(0)) and game.apply(log.Tick())


@pytest.mark.parametrize("seed", range(3))
def test_a_mirror_follows_such_a_game_and_its_record_verifies(seed):
    game, seen = hosted_table(seed), set()
    mirror = Mirror(snapshot_for(game.table, None))
    for entry in assisted_entries(game, random.Random(seed)):
        if step := game.offer(decode_entry(*encode_entry(entry))):
            mirror.apply(update_for(game.table, step, None))
            assert mirror.view == view_for(game.table, None)
            seen.update(map(type, step.events))
    assert seen >= {ev.HintsSet, ev.UsefulOnlySet, ev.PlayerReady}
    assert verify(encode_record(build_record("Table1", game.log))).version == 3
