"""Each option of docs/play/house-rules.md, in play."""

import pytest

from continental_protocol import commands as cmd
from continental_table.hiding import view_for
from tests.rules.stacked import Stacked, down, drawn, types
from tests.support.games import cards_in_play


@pytest.mark.parametrize(("players", "cards"), [(2, 108), (4, 108), (5, 162), (6, 162), (7, 216), (8, 216)])
def test_players_get_packs_to_suit(players, cards):
    deal = Stacked(players=players).deal
    assert (len(deal.hands), cards_in_play(deal).total()) == (players, cards)


def test_packs_and_jokers_per_pack():
    cards = cards_in_play(Stacked(packs=3, jokers_per_pack=1).deal)
    assert (cards["7C"], cards["JK"]) == (3, 3)


def test_contracts_and_hand_sizes():
    game = Stacked(hand_size=7, contracts=[{"trios": 2}, {"straights": 2, "hand_size": 9}])
    first = str(game.deal.contract), len(game.deal.hand)
    game.idle(40)
    game.tick()
    assert [first, (str(game.deal.contract), len(game.deal.hand))] == [("2 trios", 7), ("2 straights", 9)]


def test_points():
    points = {"joker": 10, "red_ace": 11, "black_ace": 15, "face": 7, "king": 8, "2": 0}
    assert Stacked("JK 2C", "AH 9C", "AS", "JC KC", points=points).idle(40)[1].points == [10, 20, 15, 15]


def test_wilds():
    game = drawn("9C 9D 2H AH", wilds=["twos"])
    with game.refuses("not_a_meld"):
        game.lay_down("9C 9D AH")
    game.lay_down("9C 9D 2H")
    assert "JK" not in game.rules.deck


@pytest.mark.parametrize(
    ("cap", "legal", "too_wild"),
    [
        ("half", "9C 9D JK JK", "9C JK JK"),
        ("fewer", "9C 9D 9H JK JK", "9C 9D JK JK"),
        ("one", "9C 9D 9H JK", "9C 9D 9H JK JK"),
        ("any", "9C JK JK JK", "JK JK JK"),
    ],
)
def test_wild_cap(cap, legal, too_wild):
    game = drawn("9C 9D 9H JK JK JK", wild_cap=cap)
    with game.refuses("too_many_wilds"):
        game.lay_down(too_wild)
    game.lay_down(legal)


def test_swap_wilds_out_of_straights():
    game = drawn("4C JK 6C 7C 9C 9D JK 5C 9H", contract=(1, 1), swap_wilds="straights")
    game.lay_down("4C JK 6C 7C", "9C 9D JK")
    assert [(move.meld, move.card) for move in game.listed(cmd.Swap)] == [(0, "5C")]
    with game.refuses("swap_not_allowed"):
        game.swap(1, "9H")
    with game.refuses("no_wild_to_swap"):
        game.swap(0, "9H")
    game.swap(0, "5C")
    assert (game.meld(0), game.hand(0)) == ("4C 5C 6C 7C", "9H 8S JK")


def test_swap_wilds_out_of_any_meld():
    game = down("9C 9D AH", "9H", swap_wilds="any")
    game.swap(0, "9H")
    assert (game.meld(0), game.hand(0)) == ("9C 9D 9H", "8S AH")


def test_turn_corner():
    game = down("QS KS AS 2S", "3S JS", turn_corner=True)
    game.lay_off(0, "3S")
    game.lay_off(0, "JS")
    assert game.meld(0) == "JS QS KS AS 2S 3S"


def test_must_lay_down():
    game = drawn("9C 9D 9H 2C", must_lay_down=True)
    assert not game.listed(cmd.Discard)
    with game.refuses("must_lay_down"):
        game.discard()
    game.lay_down("9C 9D 9H")
    game.discard()


def test_lay_off_later():
    game = down("9C 9D 9H", "9S 2C", lay_off="later")
    assert not game.listed(cmd.LayOff)
    with game.refuses("lay_off_later"):
        game.lay_off(0, "9S")
    game.discard()
    game.idle(3)
    game.take()
    game.lay_off(0, "9S")


def test_last_deal_all_at_once():
    game = drawn("4S 5S 6S 7S", contract=(0, 1), last_deal_all_at_once=True)
    with game.refuses("must_use_all_cards", "8S"):
        game.lay_down("4S 5S 6S 7S")
    assert game.listed(cmd.LayDown)[0].melds == [["4S", "5S", "6S", "7S", "8S"]]
    assert game.lay_down("4S 5S 6S 7S 8S")[1].out == 0


def test_earlier_deals_are_not_all_at_once():
    game = drawn("9C 9D 9H 2C", contracts=[{"trios": 1}] * 2, last_deal_all_at_once=True)
    assert types(game.lay_down("9C 9D 9H")) == ["laid_down"]


def test_may_i_by_seat_order_waits_for_nearer_seats_only():
    game = Stacked(may_i="seat_order")
    game.decline()
    game.claim(2)
    assert game.deal.window
    assert game.pass_(1)[2].seat == 2


def test_may_i_by_seat_order_counts_from_the_active_player():
    game = Stacked(may_i="seat_order")
    game.idle(2)
    game.claim(0)
    game.claim(3)
    game.decline()
    assert game.deal.claims_won == [0, 0, 0, 1]


def test_may_i_off():
    game = Stacked(may_i="off")
    assert game.deal.window.eligible == []
    assert types(game.decline()) == ["declined", "window_closed", "drew"]


def test_claims_per_deal_counts_cards_won():
    game = Stacked(claims_per_deal=1)
    game.claim(3)
    game.claim(2)
    game.decline()
    assert game.discard()[-1].eligible == [2]


def test_discarder_may_claim():
    assert Stacked(discarder_may_claim=True).idle()[-1].eligible == [0, 2, 3]


def test_claim_when_down():
    game = down("9C 9D 9H", "KS", claim_when_down=False)
    game.discard()
    assert game.idle()[-1].eligible == [3]


@pytest.mark.parametrize("penalty", range(4))
def test_penalty_cards(penalty):
    game = Stacked(penalty_cards=penalty)
    game.claim(1)
    game.decline()
    assert len(game.deal.hands[1]) == 13 + penalty


def test_nobody_may_claim_unless_the_whole_penalty_can_be_drawn():
    assert Stacked("2C", top="KD QD", penalty_cards=3).idle()[-1].eligible == []


def test_a_reshuffled_stock_is_renewed_three_times():
    game, piles, stocks = Stacked(stock="reshuffled"), [], []
    while game.table.status == "playing":
        pile = game.deal.discards[:]
        if "stock_turned" in types(game.draw()):
            piles.append(pile)
            stocks.append([game.deal.hand[-1], *game.deal.stock[::-1]])
        game.discard()
    assert (len(piles), game.table.game.ended.reason) == (3, "stock_out")
    for pile, stock in zip(piles, stocks, strict=True):
        assert stock != pile and sorted(stock) == sorted(pile)


def test_without_cap_lay_offs_the_cap_holds_only_when_laying_down():
    game = drawn("7C 7D JK JK JK 4C", wild_cap="one", cap_lay_offs=False)
    with game.refuses("too_many_wilds"):
        game.lay_down("7C 7D JK JK")
    game.lay_down("7C 7D JK")
    game.lay_off(0, "JK")
    assert [move.card for move in game.listed(cmd.LayOff)] == ["JK"]
    with game.refuses("does_not_fit"):
        game.lay_off(0, "4C")


def test_without_extra_cards_a_lay_down_is_exactly_the_contract():
    game = drawn("7C 7D 7H 7S 4C", extra_cards=False)
    with game.refuses("extra_cards"):
        game.lay_down("7C 7D 7H 7S")
    game.lay_down("7C 7D 7H")
    game.lay_off(0, "7S")


def test_a_deal_that_is_laid_all_at_once_takes_extra_cards_all_the_same():
    game = drawn("8C 8D 8H", extra_cards=False, last_deal_all_at_once=True)
    assert [len(move.melds[0]) for move in game.listed(cmd.LayDown)] == [4]
    game.lay_down("8C 8D 8H 8S")


def test_without_take_when_down_a_player_who_is_down_gets_no_discard():
    game = down("7C 7D 7H", "4C", take_when_down=False)
    game.discard()
    game.idle(1)
    assert (game.deal.window.eligible, game.prompt(0).barred) == ([3], "down")
    game.idle(2)
    assert [move.source for move in game.listed(cmd.Draw)] == ["stock"]
    with game.refuses("no_taking_when_down"):
        game.table.check(0, cmd.Draw(game.table.id, game.prompt(0).id, "discard"))
    with game.refuses("no_taking_when_down"):
        game.take()


def test_claims_per_game_carries_over_from_deal_to_deal():
    game = Stacked("7C 7D 7H", claims_per_game=1, contracts=["a set"] * 2, top="2C 7S")
    game.claim(2)
    game.decline()
    game.lay_down("7C 7D 7H")
    game.discard()
    game.tick()
    view = view_for(game.table, None)
    assert (view.deal, game.prompt(2).barred) == (2, "claim_limit")
    assert [view.claims_remaining(seat) for seat in range(4)] == [1, 1, 0, 1]
