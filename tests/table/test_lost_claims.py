"""What a seat is told about a discard that it may not claim, or did not get."""

import pytest

from continental_protocol import commands as cmd
from continental_protocol.claims import LostClaim
from continental_protocol.errors import Refused
from continental_table import entries as log
from tests.rules.stacked import Stacked, down


def bars(game):
    return [game.prompt(seat).barred for seat in range(4)]


def late_claim(game, seat, prompt):
    with pytest.raises(Refused) as refusal:
        game.apply(log.Moved(seat, cmd.MayI(game.table.id, prompt)))
    assert refusal.value.code == "too_late"
    return refusal.value


def test_each_bar_is_named_in_the_barred_seats_prompt():
    assert bars(Stacked()) == [None] * 4
    assert bars(Stacked(may_i="off")) == [None, *["may_i_off"] * 3]
    game = Stacked()
    game.idle()
    assert bars(game) == ["own_discard", None, None, None]

    game = down("5C 5D 5H", "KS QD", claim_when_down=False)
    game.discard()
    game.idle()
    assert bars(game) == ["down", "own_discard", None, None]

    game = Stacked(claims_per_deal=1)
    game.claim(2)
    game.decline()
    game.discard()
    assert bars(game) == ["own_discard", None, "claim_limit", None]

    game = Stacked(top="")
    game.idle()
    assert bars(game) == ["no_penalty_card", None, "no_penalty_card", "no_penalty_card"]


@pytest.mark.parametrize(
    ("rule", "source", "reason", "to"),
    [
        ("arrival", "stock", "earlier_claim", 3),
        ("seat_order", "stock", "seat_order", 1),
        ("arrival", "discard", "taken_in_turn", 0),
    ],
)
def test_a_lost_claim_says_who_got_the_card_and_why_also_to_one_that_comes_turns_later(rule, source, reason, to):
    game = Stacked("KS QD", may_i=rule)
    offer = game.prompt(2).id
    game.claim(3)
    game.claim(1)
    game.move(0, cmd.Draw, source)
    lost = LostClaim(offer, "8S", reason, to)
    assert [game.prompt(seat).lost for seat in range(4)] == [None if seat in (0, to) else lost for seat in range(4)]
    game.discard()
    game.idle(5)
    refusal = late_claim(game, 2, offer)
    assert refusal.lost == lost
    assert refusal.message.startswith(f"8S went to {game.table.players[to].name}: ")


def test_a_claim_after_the_windows_end_is_told_that_time_was_up_and_a_passer_is_told_nothing():
    game = Stacked("KS QD", may_i="seat_order")
    offer = game.prompt(1).id
    game.pass_(2)
    game.claim(3)
    game.decline()
    game.now = game.table.tick_due()
    assert late_claim(game, 1, offer).lost == LostClaim(offer, "8S", "time_up")
    game.tick()
    assert late_claim(game, 1, offer).lost == game.prompt(1).lost == LostClaim(offer, "8S", "time_up", 3)
    assert game.prompt(2).lost is None
    assert late_claim(game, 1, offer - 1).lost is None
