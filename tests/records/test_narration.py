"""Events as English."""

from msgspec.structs import replace

from continental_cli.narration import Narrator
from continental_protocol.result import Forfeit, GameOutcome
from continental_table.hiding import hide, view_for
from tests.rules.stacked import Stacked, down


def narrator_at(game):
    return Narrator(view_for(game.table, None))


def test_a_race_tells_who_claimed_who_came_first_and_only_what_the_viewer_saw():
    game = Stacked("2C", top="KD TD")
    narrator = narrator_at(game)
    lines = narrator.lines(game.claim(3), 100) + narrator.lines(game.claim(1), 112)
    assert lines + narrator.lines(hide(game.decline(), 0)) == [
        'Dara asks "May I?" for 8♠: first to arrive.',
        'Björn asks "May I?" for 8♠: second to arrive, 12 ms after Dara.',
        "Dara gets 8♠, ahead of Björn.",
        "Dara draws a penalty card.",
        "Ana draws 10♦ from the stock.",
    ]


def test_a_claim_that_loses_to_seat_order_or_to_the_active_player():
    for finish, line in [
        (Stacked.decline, "Björn gets 8♠, ahead of Dara by seat order."),
        (Stacked.take, "Ana takes 8♠ from the discard pile, so Dara and Björn cannot have it."),
    ]:
        game = Stacked("2C", may_i="seat_order")
        game.claim(3)
        game.claim(1)
        assert narrator_at(game).lines(finish(game))[0] == line


def test_a_narrator_who_arrives_late_knows_the_melds():
    game = down("4C JK 6C 7C", "5C", "KS", players=2, swap_wilds="any")
    assert narrator_at(game).lines(game.swap(0, "5C") + game.lay_off(0, "JK", "low") + game.discard()) == [
        "Ana swaps 5♣ for Joker, making 4♣ 5♣ 6♣ 7♣.",
        "Ana lays off Joker, making Joker 4♣ 5♣ 6♣ 7♣.",
        "Ana discards 8♠.",
        "Ana goes out, which ends deal 1.",
        "  Björn scores 10 for K♠",
        "Ana wins with 0 points.",
    ]


def test_a_bonus_is_told():
    game = down("9C 9D 9H", "", "KS", players=2, going_out_bonus=10)
    assert narrator_at(game).lines(game.discard())[2:] == [
        "  Ana scores -10 for laying down and going out in one turn",
        "  Björn scores 10 for K♠",
        "Ana wins with -10 points.",
    ]


def test_a_seat_that_does_not_count_is_told_of_once_and_again_at_the_end():
    narrator = narrator_at(Stacked("2C"))
    unrated, so_far = "Björn is not rated: a bot played during an outage.", GameOutcome(None, [Forfeit(3, "left")], [1])
    assert narrator.note_result(GameOutcome(unrated=[1])) == [unrated]
    assert narrator.note_result(so_far) == ["Dara forfeits by leaving, unless they play on."]
    assert narrator.note_result(so_far) == []
    assert narrator.note_result(replace(so_far, places=[1, 2, 3, 4])) == ["Dara forfeits by leaving.", unrated]
