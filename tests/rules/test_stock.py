"""Rules 7: when the stock runs out, and deals that would never end."""

from tests.rules.stacked import Stacked, down, types


def emptied(stock):
    """Each card of the stock has been drawn and thrown on the 8S."""
    game = Stacked("2C", "3C", "4C", "5C", top=stock)
    for _ in stock.split():
        game.draw()
        game.discard()
    return game


def test_7_1_the_pile_is_turned_over_with_its_oldest_card_on_top():
    game = emptied("KD QD")
    assert types(game.draw())[-2:] == ["stock_turned", "drew"]
    assert (game.hand(2), game.deal.stock[::-1], game.deal.discards) == ("4C 8S", ["KD", "QD"], [])


def test_7_2_the_deal_ends_with_the_turn_that_empties_the_turned_stock():
    game = emptied("KD")
    game.draw()
    game.discard()
    game.draw()
    assert game.table.status == "playing"
    ended = game.discard()[1]
    assert (ended.reason, ended.out) == ("stock_out", None)


def test_a_penalty_from_a_stock_of_one_card_leaves_the_active_player_the_pile():
    game = Stacked("2C", "3C", "4C", top="KD QD")
    game.draw()
    game.discard()
    game.claim(2)
    assert types(game.decline())[-4:] == ["may_i_granted", "drew", "stock_turned", "drew"]
    assert (game.hand(2), game.hand(1)) == ("4C KD QD", "3C 8S")


def test_a_penalty_from_an_empty_stock_turns_the_pile_without_the_claimed_card():
    game = emptied("KD QD")
    game.claim(3)
    assert types(game.decline())[-4:] == ["may_i_granted", "stock_turned", "drew", "drew"]
    assert (game.hand(3), game.hand(2)) == ("5C QD 8S", "4C KD")


def test_7_3_the_deal_ends_at_once_when_the_active_player_can_have_no_card():
    game = Stacked("2C", "3C", top="KD")
    game.claim(1)
    assert types(game.decline())[-4:] == ["may_i_granted", "drew", "deal_ended", "game_ended"]
    assert (game.hand(1), game.hand(0), game.table.game.ended.reason) == ("3C 8S KD", "2C", "stock_out")


def test_6_2_nobody_may_claim_when_no_penalty_card_could_be_drawn():
    assert Stacked("2C", top="").idle()[-1].eligible == []


def test_7_4_forty_turns_without_the_stock_end_the_deal():
    game = Stacked()
    game.idle(39)
    assert game.table.status == "playing"
    assert game.idle()[1].reason == "stalled"


def test_7_4_a_draw_from_the_stock_starts_the_count_again():
    game = Stacked()
    game.idle(39)
    game.draw()
    game.discard()
    game.idle(39)
    assert game.table.status == "playing"
    assert game.idle()[1].reason == "stalled"


def test_8_1_going_out_comes_before_7_2_and_7_4():
    game = down("9C 9D 9H", top="")
    game.deal.restocks, game.deal.turns_without_stock = 1, 40
    assert game.discard()[1].reason == "went_out"
