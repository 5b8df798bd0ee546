"""Rules 5.2 and 5.5: laying down the contract."""

import pytest

from continental_protocol import commands as cmd
from tests.rules.stacked import down, drawn


def test_5_2_melds_go_down_together_in_any_order_and_may_be_long():
    game = drawn("9C 9D 9H 9S 3D 4D 5D 6D 7D", contract=(1, 1))
    [event] = game.lay_down("3D 4D 5D 6D 7D", "9C 9D 9H 9S")
    melds = [(meld.id, meld.kind, meld.rank, meld.suit) for meld in event.melds]
    assert melds == [(0, "straight", "3", "D"), (1, "trio", "9", None)]
    assert game.hand(0) == "8S"


@pytest.mark.parametrize("melds", [[], ["9C 9D 9H"], ["9C 9D 9H", "2C 2D 2H"], ["9C 9D 9H", "2C 2D 2H", "3D 4D 5D 6D"]])
def test_5_2_exactly_the_contract(melds):
    game = drawn("9C 9D 9H 2C 2D 2H 3D 4D 5D 6D", contract=(1, 1))
    with game.refuses("wrong_contract", "1 trio and 1 straight"):
        game.lay_down(*melds)


def test_5_2_once_a_deal():
    game = down("9C 9D 9H", "2C 2D 2H")
    assert not game.listed(cmd.LayDown)
    with game.refuses("already_down"):
        game.lay_down("2C 2D 2H")


@pytest.mark.parametrize(
    ("contract", "melds"), [((2, 0), ["9C 9D 9H", "9C 9D 9S"]), ((0, 2), ["2D 3D 4D 5D", "5D 6D 7D 8D"])]
)
def test_5_2_melds_may_share_a_rank_or_a_suit(contract, melds):
    game = drawn(" ".join(melds), contract=contract)
    assert game.listed(cmd.LayDown)
    game.lay_down(*melds)
    assert [game.meld(0), game.meld(1)] == melds


def test_5_2_a_player_may_wait():
    game = drawn("9C 9D 9H")
    game.discard("8S")
    assert game.deal.down == []


def test_one_joker_does_not_count_in_two_melds():
    game = drawn("9C 9D 2C 2D JK KS", contract=(2, 0))
    assert not game.listed(cmd.LayDown)
    with game.refuses("card_not_held", "JK"):
        game.lay_down("9C 9D JK", "2C 2D JK")


def test_a_card_that_fits_a_trio_and_a_straight_counts_in_one():
    game = drawn("7C 7D 7H 4H 5H 6H KS", contract=(1, 1))
    assert not game.listed(cmd.LayDown)
    with game.refuses("card_not_held", "7H"):
        game.lay_down("7C 7D 7H", "4H 5H 6H 7H")


def test_a_card_that_fits_both_goes_where_it_is_needed():
    game = drawn("7C 7C 7D 7S 4C 5C 6C", contract=(1, 1))
    assert game.listed(cmd.LayDown)[0].melds == [["7C", "7D", "7S"], ["4C", "5C", "6C", "7C"]]


def test_the_listed_lay_down_is_smallest_and_spends_no_wild_that_it_can_keep():
    assert drawn("JK 9C 9D 9H 9S AH").listed(cmd.LayDown)[0].melds == [["9C", "9D", "9H"]]


def test_5_5_a_lay_down_leaves_a_card_to_discard():
    game = drawn("8C 8D")
    assert not game.listed(cmd.LayDown)
    with game.refuses("must_keep_discard"):
        game.lay_down("8C 8D 8S")
