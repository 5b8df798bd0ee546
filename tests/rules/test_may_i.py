"""Rules 6: May I."""

import pytest

from continental_protocol import commands as cmd
from continental_table import entries as log
from continental_table.table import Duplicate
from tests.rules.stacked import Stacked, down, types

GRANTED = ["window_closed", "may_i_granted", "drew", "drew"]


def offered():
    """8S is on offer, seat 0 is active, and seat N holds the card N + 2 of clubs."""
    return Stacked("2C", "3C", "4C", "5C", top="KD QD JD TD")


def test_6_1_and_6_2_everyone_but_the_active_player_may_claim_the_first_upcard():
    game = Stacked()
    assert (game.opening[-1].eligible, game.opening[-1].closes_at) == ([1, 2, 3], game.now + 5000)


def test_6_2_nobody_claims_their_own_discard():
    game = offered()
    assert game.idle()[-1].eligible == [2, 3]
    with game.refuses("too_late"):
        game.claim(0)


def test_6_2_a_player_who_is_down_may_claim():
    game = down("9C 9D 9H", "KS")
    game.discard()
    assert game.idle()[-1].eligible == [0, 3]


def test_6_2_there_is_no_limit_on_claims():
    game = Stacked()
    for _ in range(12):
        if 2 in game.deal.window.eligible:
            game.claim(2)
        game.draw()
        game.discard()
    assert game.deal.claims_won == [0, 0, 6, 0]


@pytest.mark.parametrize("order", [(1, 3), (3, 1), (3, 2, 1)])
def test_6_3_and_6_6_the_first_to_arrive_gets_the_card_and_a_penalty(order):
    game = offered()
    assert [game.claim(seat)[0].place for seat in order] == [1, 2, 3][: len(order)]
    assert types(game.decline()) == ["declined", *GRANTED]
    assert game.hand(order[0]) == f"{order[0] + 2}C 8S KD"
    assert (game.hand(order[1]), game.hand(0), game.deal.turn) == (f"{order[1] + 2}C", "2C QD", 0)


def test_6_3_one_answer_each():
    game = offered()
    game.pass_(1)
    with game.refuses("too_late"):
        game.claim(1)


def test_a_claim_sent_twice_moves_no_card_twice():
    game = offered()
    game.decline()
    claim = log.Moved(2, game.prompt(2).moves[0])
    game.apply(claim)
    with pytest.raises(Duplicate):
        game.apply(claim)
    assert (game.hand(2), game.deal.stock) == ("4C 8S KD", ["TD", "JD"])


@pytest.mark.parametrize("window_closed", [False, True])
def test_6_4_the_active_player_has_first_right(window_closed):
    game = offered()
    game.claim(2)
    events = (game.tick() if window_closed else []) + game.take()
    assert types(events) == ["window_closed", "drew"]
    assert (game.hand(0), game.hand(2)) == ("2C 8S", "4C")


def test_6_5_a_declined_card_waits_for_a_claim():
    game = offered()
    assert types(game.decline()) == ["declined"]
    assert types(game.claim(3)) == ["may_i_claimed", *GRANTED]


def test_6_5_or_for_everyone_to_pass():
    game = offered()
    game.decline()
    assert [types(game.pass_(seat)) for seat in (1, 2, 3)] == [["passed"]] * 2 + [["passed", "window_closed", "drew"]]


def test_6_5_or_for_the_time_to_be_up():
    game = offered()
    game.decline()
    assert types(game.tick()) == ["window_closed", "drew"]
    assert (game.hand(0), game.deal.discards) == ("2C KD", ["8S"])


def test_6_1_a_claim_counts_only_before_the_window_closes_but_then_outlasts_it():
    game = offered()
    game.now += 4999
    game.claim(3)
    game.now += 1
    with game.refuses("too_late"):
        game.claim(1)
    game.tick()
    assert types(game.decline()) == ["declined", *GRANTED[1:]]


def test_6_6_the_claimer_does_not_play_and_the_card_beneath_is_not_on_offer():
    game = offered()
    game.draw()
    game.discard()
    game.claim(3)
    game.decline()
    assert (game.deal.discards, game.deal.window) == (["8S"], None)
    assert [game.prompt(seat).kind for seat in range(4)] == ["wait", "play", "wait", "wait"]
    with game.refuses("too_late"):
        game.move(3, cmd.Discard, "5C")
