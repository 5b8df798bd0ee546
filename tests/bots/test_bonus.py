"""The house bots at a table with a `going_out_bonus`."""

import pytest

from continental_bots import house
from continental_protocol.commands import Discard, LayDown
from tests.bots.positions import Position

ONE_CARD_IN_THE_WAY = "7C 7D 7S 9C 9D 9S 2C KD"
levels = pytest.mark.parametrize("bot", [house.normal, house.strong])


@levels
@pytest.mark.parametrize(("bonus", "move"), [(0, LayDown), (1, LayDown), (10, Discard)])
def test_it_keeps_a_contract_in_hand_for_a_bonus_that_is_worth_it(bot, bonus, move):
    assert type(Position(ONE_CARD_IN_THE_WAY, hand_size=7, going_out_bonus=bonus).answer(bot)) is move


@levels
def test_it_does_not_wait_while_an_opponent_is_about_to_go_out(bot):
    position = Position(ONE_CARD_IN_THE_WAY, melds=["4C 4D 4S"], hand_size=7, going_out_bonus=1000)
    position.deal.hands[position.neighbour] = ["2D"]
    assert type(position.answer(bot)) is LayDown


@levels
def test_it_takes_the_discard_that_earns_the_bonus(bot):
    position = Position("7C 7D 7S 9C 9D 9S 2C", "draw", offered="9H", hand_size=7, going_out_bonus=10)
    assert position.answer(bot).source == "discard"
    position.finish_turn(bot)
    assert position.table.game.scores[0][position.seat] == -10


@levels
def test_it_fills_its_own_melds_when_those_of_others_are_closed_this_turn(bot):
    hand, melds = "7C 7D 7S 7H 9C 9D 9S KD", ["3H 4H 5H 6H"]
    position = Position(hand, melds=melds, hand_size=7, lay_off="later", going_out_bonus=10)
    assert position.finish_turn(bot) == []
