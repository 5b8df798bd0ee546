"""Rules 8: points and winners."""

import pytest

from continental_rules.options import make_rules
from continental_rules.scoring import hand_points, winners
from tests.rules.stacked import Stacked, down, drawn, types


def test_8_1_and_8_2_going_out_scores_nothing_and_the_others_their_hands():
    events = down("9C 9D 9H", "", "JK 2C", "KS", "AS AH").discard()
    assert types(events) == ["discarded", "deal_ended", "game_ended"]
    assert (events[1].out, events[1].points, events[2].winners) == (0, [0, 52, 10, 40], [0])


def test_8_2_everyone_scores_when_nobody_goes_out():
    assert Stacked("2C", "3C", "4C", "5C").idle(40)[1].points == [2, 3, 4, 5]


def test_8_2_the_table_of_points():
    cards = "JK AH AD AS AC KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    points = [hand_points([card], make_rules()) for card in cards.split()]
    assert points == [50, 20, 20, 20, 20, 10, 10, 10, 10, 9, 8, 7, 6, 5, 4, 3, 2]


def test_8_3_totals_add_up_over_the_deals():
    game = Stacked("2C", "3C", "4C", "5C", contracts=[{"trios": 1}] * 2)
    game.idle(40)
    game.tick()
    _, last, end = game.idle(40)
    assert end.totals == [first + second for first, second in zip([2, 3, 4, 5], last.points, strict=True)]


@pytest.mark.parametrize(
    ("totals", "last_deal", "expected"),
    [([9, 5, 7], [0, 5, 1], [1]), ([5, 5, 7], [4, 3, 0], [1]), ([5, 5, 5], [3, 4, 3], [0, 2])],
)
def test_8_3_the_lowest_total_wins_then_the_lowest_last_deal(totals, last_deal, expected):
    assert winners(totals, last_deal) == expected


def test_the_bonus_is_for_going_out_in_the_turn_of_laying_down_with_lay_offs_or_without():
    for rest in ("", "9S"):
        game = down("9C 9D 9H", rest, "KS", players=2, going_out_bonus=25)
        if rest:
            game.lay_off(0, rest)
        _, ended, end = game.discard()
        assert (ended.points, ended.totals, end.winners) == ([-25, 10], [-25, 10], [0])


def test_there_is_no_bonus_for_going_out_in_a_later_turn():
    game = down("9C 9D 9H", "2C", "KS", players=2, top="9S KD", going_out_bonus=25)
    game.discard()
    game.idle()
    game.draw()
    game.lay_off(0, "9S")
    assert game.discard()[1].points == [0, 10]


def test_there_is_no_bonus_for_laying_down_as_the_deal_stops():
    game = Stacked("9C 9D 9H 2C", "KS", players=2, going_out_bonus=25)
    game.deal.turns_without_stock = 40
    game.take()
    game.lay_down("9C 9D 9H")
    assert game.discard()[1].points == [2, 10]


def test_a_deal_that_is_laid_down_all_at_once_always_earns_the_bonus():
    game = drawn("8C 8D", "KS", players=2, last_deal_all_at_once=True, going_out_bonus=25)
    assert game.lay_down("8C 8D 8S")[1].points == [-25, 10]
