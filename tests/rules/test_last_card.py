"""The house rule `last_card`: whether a hand ends with a discard, a meld, or either."""

import pytest

from continental_protocol import commands as cmd
from continental_rules.options import make_rules
from continental_rules.refusals import BadRules
from tests.rules.stacked import down, drawn


@pytest.mark.parametrize("rule", ["either", "lay_off"])
def test_the_last_card_can_be_laid_off(rule):
    game = down("8C 8D 8H", last_card=rule, going_out_bonus=5)
    assert [type(move) for move in game.prompt(0).moves] == [cmd.LayOff] + [cmd.Discard] * (rule == "either")
    game.lay_off(0, "8S")
    assert (game.table.game.ended.out, game.table.game.ended.points[0]) == (0, -5)


@pytest.mark.parametrize("rule", ["either", "lay_off"])
def test_a_lay_down_can_take_the_whole_hand(rule):
    game = drawn("8C 8D", last_card=rule)
    game.move(0, cmd.LayDown, game.listed(cmd.LayDown)[0].melds)
    assert game.table.game.ended.out == 0


def test_under_lay_off_the_last_card_is_never_discarded():
    game = down("8C 8D 8H", last_card="lay_off")
    with game.refuses("must_lay_off_last"):
        game.discard()


def test_under_lay_off_no_move_leaves_a_card_that_fits_nowhere():
    game = drawn("7C 7D 7H", last_card="lay_off")
    assert not game.listed(cmd.LayDown)
    with game.refuses("must_lay_off_last", "only 8S"):
        game.lay_down("7C 7D 7H")

    game = down("8C 8D 8H", "4C", last_card="lay_off")
    assert not game.listed(cmd.LayOff)
    with game.refuses("must_lay_off_last", "only 4C"):
        game.lay_off(0, "8S")


def test_one_lay_off_can_make_room_for_the_last():
    game = down("4S 5S 6S 7S", "9S", last_card="lay_off")
    game.lay_off(0, "8S")
    game.lay_off(0, "9S")
    assert game.table.game.ended.out == 0


def test_a_swap_may_not_leave_a_wild_that_fits_nowhere():
    game = down("AS 2S 3S 4S JK 6S 7S 8S 9S TS JS QS KS", "5S", last_card="lay_off", swap_wilds="any")
    assert game.listed(cmd.Swap)
    game.deal.hand.remove("8S")
    assert not game.listed(cmd.Swap)
    with game.refuses("must_lay_off_last", "only JK"):
        game.swap(0, "5S")


def test_where_lay_offs_wait_a_turn_the_odd_card_goes_into_the_lay_down():
    game = drawn("8C 8D 8H", last_card="lay_off", lay_off="later", must_lay_down=True)
    assert [sorted(move.melds[0]) for move in game.prompt(0).moves] == [["8C", "8D", "8H", "8S"]]


def test_rules_under_which_the_odd_card_can_never_be_played_are_refused():
    options = {"last_card": "lay_off", "lay_off": "later", "extra_cards": False}
    assert make_rules(options)
    with pytest.raises(BadRules, match="nobody could go out in deal 7"):
        make_rules(options | {"may_i": "off"})
