"""Rules 5.1 and 5.4: one draw, then one discard."""

import pytest

from continental_protocol import commands as cmd
from tests.rules.stacked import Stacked, drawn, types


def test_5_1_draw_from_the_stock_or_the_pile():
    game = Stacked("2C", "3C", top="KD QD")
    game.draw()
    game.discard("2C")
    game.take()
    assert (game.hand(0), game.hand(1), game.deal.stock, game.deal.discards) == ("KD", "3C 2C", ["QD"], ["8S"])


@pytest.mark.parametrize("second", [Stacked.take, Stacked.decline])
def test_5_1_nobody_draws_twice(second):
    game = drawn("2C")
    with game.refuses("wrong_move", "you have drawn"):
        second(game)


def test_5_1_the_draw_comes_first():
    game = Stacked("7C 7D 7H 2C")
    with game.refuses("wrong_move", "draw"):
        game.discard("2C")
    with game.refuses("wrong_move"):
        game.lay_down("7C 7D 7H")


@pytest.mark.parametrize("card", ["2C", "JK", "8S"])
def test_5_4_any_card_ends_the_turn(card):
    game = drawn("2C JK JK")
    assert [move.card for move in game.listed(cmd.Discard)] == ["2C", "JK", "8S"]
    assert types(game.discard(card)) == ["discarded", "turn_started", "window_opened"]
    assert (game.deal.discards, game.deal.turn, len(game.deal.hands[0])) == ([card], 1, 3)


def test_5_4_nobody_discards_twice():
    game = drawn("2C 3C")
    game.discard("2C")
    with game.refuses("too_late"):
        game.move(0, cmd.Discard, "3C")


def test_5_4_only_a_card_in_hand():
    game = drawn("2C")
    with game.refuses("card_not_held", "KD"):
        game.discard("KD")


def test_nobody_plays_out_of_turn():
    game = Stacked("2C", "3C")
    with game.refuses("wrong_move", "not your turn"):
        game.move(1, cmd.Draw, "discard")
