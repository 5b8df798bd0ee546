"""Rules 5.3 and 5.5: adding to melds on the table."""

import pytest

from continental_protocol import commands as cmd
from tests.rules.stacked import down, drawn


def test_5_3_a_trio_takes_a_second_copy_of_a_card():
    game = down("9C 9D 9H", "9C")
    [event] = game.lay_off(0, "9C", "low")
    assert (game.meld(0), event.end) == ("9C 9D 9H 9C", None)


def test_5_3_a_straight_grows_at_either_end():
    game = down("4C 5C 6C 7C", "3C 8C")
    assert [game.lay_off(0, card)[0].end for card in ("3C", "8C")] == ["low", "high"]
    assert (game.meld(0), game.deal.melds[0].rank) == ("3C 4C 5C 6C 7C 8C", "3")


def test_5_3_anyones_meld_but_only_once_down():
    game = down("9C 9D 9H", "KS", "9S 2C 2D 2H")
    game.discard()
    game.take()
    assert not game.listed(cmd.LayOff)
    with game.refuses("not_down"):
        game.lay_off(0, "9S")
    game.lay_down("2C 2D 2H")
    game.lay_off(0, "9S")
    assert game.meld(0) == "9C 9D 9H 9S"


@pytest.mark.parametrize(("end", "fits", "misfit"), [("low", "2C", "9C"), ("high", "9C", "2C"), (None, "9C", "2C")])
def test_the_chosen_end_of_a_wild_is_remembered(end, fits, misfit):
    game = down("4C 5C 6C 7C", "JK 2C 9C")
    assert [(move.card, move.end) for move in game.listed(cmd.LayOff)] == [("JK", "low"), ("JK", "high")]
    game.lay_off(0, "JK", end)
    with game.refuses("does_not_fit"):
        game.lay_off(0, misfit)
    game.lay_off(0, fits)
    assert len(game.deal.melds[0].cards) == 6


def test_a_card_that_fits_a_trio_and_a_straight_is_offered_for_both():
    game = drawn("4C 5C 6C 7C 8H 8H 8D 8C", contract=(1, 1))
    game.lay_down("4C 5C 6C 7C", "8H 8H 8D")
    assert [move.meld for move in game.listed(cmd.LayOff) if move.card == "8C"] == [0, 1]
    game.lay_off(1, "8C")
    assert (game.meld(0), game.meld(1)) == ("4C 5C 6C 7C", "8H 8H 8D 8C")


@pytest.mark.parametrize(
    ("meld", "move", "reason"),
    [
        ("4C 5C 6C 7C", (0, "8C", "low"), "does_not_fit"),
        ("4C 5C 6C 7C", (0, "8S"), "does_not_fit"),
        ("4C 5C 6C 7C", (0, "3C"), "card_not_held"),
        ("4C 5C 6C 7C", (1, "8C"), "no_such_meld"),
        ("4C 5C 6C 7C", (-1, "8C"), "no_such_meld"),
        ("JC QC KC AC", (0, "2C"), "turns_corner"),
        ("JC QC KC AC", (0, "JK", "high"), "turns_corner"),
        ("AC 2C 3C 4C", (0, "JK", "low"), "turns_corner"),
        ("AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC", (0, "JK"), "straight_too_long"),
    ],
)
def test_5_3_refusals(meld, move, reason):
    game = down(meld, "8C 2C JK")
    with game.refuses(reason):
        game.lay_off(*move)


def test_a_wild_goes_low_when_the_high_end_is_closed():
    assert down("JC QC KC AC", "JK").lay_off(0, "JK")[0].end == "low"


def test_5_5_the_last_card_is_kept_to_discard():
    game = down("8C 8D 8H")
    assert not game.listed(cmd.LayOff)
    with game.refuses("must_keep_discard"):
        game.lay_off(0, "8S")
