import subprocess
import sys
from random import Random

import pytest

from continental_bots import Discard, LayDown, MayI, Pass, house
from continental_bots.simulator import play_game
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from tests.bots.positions import Position
from tests.support.games import random_newer_options, random_options

every_level = pytest.mark.parametrize("bot", house.LEVELS.values())


@pytest.mark.parametrize("preset", PRESETS)
def test_most_deals_end_with_somebody_going_out(preset):
    games = [
        play_game([house.normal] * players, players, make_rules({"preset": preset, "players": players}))
        for players in (3 if preset == "shanghai_ten" else 2, 5, 8)
    ]
    deals = [deal for game in games for deal in game.deals]
    assert sum(deal.reason == "went_out" for deal in deals) >= 0.8 * len(deals)


def timeouts_too(view, prompt):
    return house.timeout_move(view._look(), view.seat, prompt)


@pytest.mark.parametrize("seed", range(40))
def test_every_move_is_legal_and_no_deal_stalls_under_random_rules(seed):
    chance = Random(seed)
    rules = make_rules((random_newer_options if seed % 2 else random_options)(chance))
    bots = chance.choices([*house.LEVELS.values(), timeouts_too], [2, 2, 2, 2, 1], k=rules.players)
    assert "stalled" not in [deal.reason for deal in play_game(bots, seed, rules).deals]


def test_each_level_outscores_the_one_below():
    def lead(bot, other):
        games = [play_game([bot, other] * 2, seed).totals for seed in range(12)]
        return sum(totals[1] + totals[3] - totals[0] - totals[2] for totals in games)

    assert lead(house.normal, house.easy) > 0
    assert lead(house.strong, house.normal) > 0


@pytest.mark.parametrize("level", house.LEVELS)
def test_a_move_follows_from_the_view_alone_and_leaves_it_unchanged(level):
    position = Position("7C 7D JK 9C 9D KH 2S 3S 5H 8D QC AS 4D")
    view = position.view
    move = house.decide(level, view, position.seat, position.prompt)
    assert view == position.view
    position.deal.stock.reverse()
    position.deal.hands[position.neighbour] = ["KS"] * 12
    assert house.decide(level, position.view, position.seat, position.prompt) == move


@pytest.mark.parametrize("bot", [house.normal, house.strong])
def test_claims_a_card_that_completes_the_contract_and_no_useless_one(bot):
    hand = "7C 7D 7H 9C 9D KH 2S 3S 5H 8D QC 4D"
    assert type(Position(hand, "may_i", offered="9S").answer(bot)) is MayI
    assert type(Position(hand, "may_i", offered="JS").answer(bot)) is Pass
    assert type(Position("2S 5H", "may_i", offered="KH", melds=["KC KD KS"], down=True).answer(bot)) is Pass


@every_level
def test_buys_any_card_when_only_the_size_of_its_hand_is_in_the_way(bot):
    hand = "2C 3C 4C 5C 6C 7C 8C 9C KD KH KS"
    assert type(Position(hand, "may_i", "5H", contract="a set and a run of 10", hand_size=11).answer(bot)) is MayI


@every_level
def test_buys_no_card_that_a_run_of_thirteen_has_no_room_for(bot):
    hand, contract = "2C 3C 4C 5C 6C 7C 8C 9C TC JC KH KS", {"melds": "a run of 13", "all_at_once": True}
    assert type(Position(hand, "may_i", "QC", contract=contract).answer(bot)) is Pass


@every_level
def test_throws_the_wild_that_a_run_of_thirteen_cannot_hold(bot):
    hand, contract = "2C 3C 4C 5C 6C 7C 8C 9C TC JC JK JK", {"melds": "a run of 13", "all_at_once": True}
    position = Position(hand, "draw", "QC", contract=contract, preset="carioca")
    assert position.answer(bot).source == "discard"
    assert position.answer(bot).card == "JK"


@every_level
def test_keeps_the_claims_that_a_later_contract_needs(bot):
    hand, deals = "7C 7D 7H 9C 9D KH 2S 3S 5H 8D QC 4D", ["2 sets", "3 runs of 5"]
    assert type(Position(hand, "may_i", "9S", contracts=deals, claims_per_game=2).answer(bot)) is Pass


@every_level
def test_takes_the_discard_only_if_it_helps(bot):
    hand = "7C 7D 7H 9C 9D KH 2S 3S 5H 8D QC 4D"
    assert Position(hand, "draw", offered="9S").answer(bot).source == "discard"
    assert Position(hand, "draw", offered="JS").answer(bot).source == "stock"
    for offered, source in (("KH", "discard"), ("QH", "stock")):
        assert Position("2S 5H", "draw", offered, ["KC KD KS"], down=True).answer(bot).source == source


@every_level
def test_goes_out_by_bridging_a_gap_with_a_wild(bot):
    # 9S must not go on the trio, for TS needs it.
    position = Position("JK 9S TS 2D", melds=["9C 9D 9H", "4S 5S 6S 7S"], down=True)
    assert position.finish_turn(bot) == []


@every_level
def test_swaps_a_wild_out_to_use_it_elsewhere(bot):
    position = Position("6S 9H 2D", melds=["4S 5S JK 7S", "4H 5H 6H 7H"], down=True, swap_wilds="straights")
    assert position.finish_turn(bot) == []


@every_level
def test_lays_long_melds_when_lay_offs_must_wait(bot):
    assert Position("7C 7D 7H 7S 9C 9D 9H 9S 2D", lay_off="later").finish_turn(bot) == []


@every_level
def test_lays_the_whole_hand_in_a_deal_that_asks_for_it(bot):
    assert Position("7C 7D 7H 7S 9C 9D JK", last_deal_all_at_once=True).finish_turn(bot) == []


def test_strong_waits_with_the_contract_unless_it_must_not_or_is_in_danger():
    hand = "7C 7D 7H 9C 9D 9H KH 2S 3S 5H 8D QC 4D"
    assert type(Position(hand).answer(house.strong)) is Discard
    assert type(Position(hand, must_lay_down=True).answer(house.strong)) is LayDown
    threatened = Position(hand, melds=["JC JD JS"])
    threatened.deal.hands[threatened.neighbour] = ["6C"]
    assert type(threatened.answer(house.strong)) is LayDown


@every_level
@pytest.mark.parametrize("contract", [(6, 0), (0, 4), (2, 3)])
def test_plays_a_hand_of_seventy_cards(bot, contract):
    rules = make_rules({"packs": 4})
    hand = " ".join(Random(1).sample(rules.deck, 70))
    position = Position(hand, contract=contract, packs=4, hand_size=18)
    assert len(position.finish_turn(bot)) < 70 - 16


def test_a_timeout_draws_from_the_stock_and_discards_the_loneliest_card():
    assert Position("7C 7D", "draw", offered="7H").answer(timeouts_too).source == "stock"
    hand = "7C 7D 7H KC KD KS JK QS 3H"
    assert Position(hand).answer(timeouts_too).card == "QS"
    assert Position("KH 3C", melds=["KC KD KS"], down=True).answer(timeouts_too).card == "3C"
    assert type(Position(hand, must_lay_down=True).answer(timeouts_too)) is LayDown


def test_importing_the_house_bots_loads_nothing_heavy():
    program = "import sys, continental_bots.house; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "continental_bots.house" in loaded
    assert not {"numpy", "rich", "subprocess"}.intersection(loaded)
