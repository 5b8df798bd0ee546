"""A game's one result: places, forfeits and unrated seats."""

import random

import pytest

from continental_protocol.mirror import Mirror
from continental_protocol.result import Forfeit, GameOutcome, places_of
from continental_server.store.results import Result
from continental_table import entries as log
from continental_table.hiding import snapshot_for, update_for, view_for
from tests.support.games import LoggedTable, joining, random_play


def contest(label, absent=()):
    """One short deal for four players, of whom the `absent` have been replaced."""
    game = LoggedTable(rules={"hand_size": 4, "contracts": [{"trios": 1}]})
    game.table.setup.contest, game.table.setup.reserved = label, tuple(f"id-of-{seat}" for seat in range(4))
    for seat in range(4):
        game.apply(log.BotAdded("normal", seat) if seat in absent else joining(seat))
    game.apply(log.Tick())
    return game


def finished(label, *seats, absent=()):
    """With the totals 0, 10, 20 and 30, and these counts of moves."""
    table = contest(label, absent).table
    table.game.scores, table.game.winners = [[0, 10, 20, 30]], [0]
    for seat, counts in zip(table.players, seats, strict=False):
        for name, count in counts.items():
            setattr(seat, name, count)
    assert Result.of(table).outcome == table.result
    return table.result


def test_first_place_follows_the_winners_other_ties_stand_and_forfeits_come_last():
    assert places_of([50, -10, 50, 90], [1], []) == [2, 1, 2, 4]
    assert places_of([10, 10, 10, 90], [1], []) == [2, 1, 2, 4]
    assert places_of([10, 10, 10, 90], [1], [1]) == [1, 4, 1, 3]
    assert places_of([0, 5, 70, 60], [0], [0, 1]) == [4, 4, 2, 1]


def test_a_player_forfeits_by_leaving_or_by_having_over_a_quarter_of_their_moves_made():
    seats = [{"answered": 99, "left": True}, {"answered": 74, "covered": 25}, {"answered": 75, "covered": 25}]
    result = finished("ladder:bots", *seats)
    assert result == GameOutcome([4, 4, 1, 2], [Forfeit(0, "left"), Forfeit(1, "timed_out")])
    assert (result.winners, finished(None, *seats)) == ([2], GameOutcome([1, 2, 3, 4]))


def test_a_seat_that_a_house_bot_mostly_played_in_an_outage_is_neither_forfeited_nor_rated():
    seats = [{"answered": 4, "excused": 5}, {"answered": 5, "excused": 5}, {"excused": 9, "left": True}]
    assert finished("ladder:bots", *seats) == GameOutcome([1, 2, 4, 3], [Forfeit(2, "left")], unrated=[0])
    assert not finished("tournament:cup", *seats).unrated


def test_an_absentee_forfeits_in_a_tournament_but_not_on_a_ladder():
    assert finished("tournament:cup", absent=[0]) == GameOutcome([4, 1, 2, 3], [Forfeit(0, "absent")])
    assert finished("ladder:bots", absent=[0]) == GameOutcome([1, 2, 3, 4])


def test_an_operators_ending_is_a_tie_of_all_who_sat_down():
    game = contest("tournament:cup", absent=[1])
    game.apply(log.Left("id-of-0"))
    assert game.apply(log.EndedEarly()).result == GameOutcome([1, 4, 1, 1], [Forfeit(1, "absent")])
    assert Result.of(game.table).outcome == game.table.result


@pytest.mark.parametrize("seed", range(3))
def test_viewers_learn_of_a_forfeit_in_the_step_that_brings_it_and_in_the_one_that_undoes_it(seed):
    game = contest("ladder:people")
    table, mirror = game.table, Mirror(snapshot_for(game.table, None))
    for entry, shown in ((log.Left("id-of-2"), GameOutcome(None, [Forfeit(2, "left")])), (joining(2), None)):
        mirror.apply(update_for(table, game.apply(entry), None))
        assert mirror.view.result == shown
    for entry in random_play(game, random.Random(seed)):
        if step := game.offer(entry):
            mirror.apply(update_for(table, step, None))
            assert mirror.view == view_for(table, None)
    assert mirror.view.result == Result.of(table).outcome
