"""The compiled core is a second engine, so these tests hold it to the first."""

import os
import subprocess
import sys
from collections import Counter
from random import Random

import msgspec
import numpy as np
import pytest

from continental_bots import house
from continental_bots.core import playing, state
from continental_bots.core.actions import HOUSE, LAY_DOWN, STOCK, TAKE
from continental_bots.core.compiler import pack, repeat
from continental_bots.core.game import set_contract
from continental_bots.core.loading import new_game
from continental_bots.core.support import KNOWN, Unsupported
from continental_bots.learning.games import observe_all
from continental_bots.learning.observations import Observations
from continental_rules.cards import RANKS, SUITS, surplus
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.reading import read_contract
from continental_rules.ruleset import RuleSet
from continental_rules.search import find_contract, find_whole_hand
from continental_rules.search.bags import add
from continental_rules.search.loading import CARD_NUMBER
from continental_table.hiding import view_for
from tests.bots.twins import cards_in, names, twins
from tests.support.games import random_newer_options, random_options

pytestmark = pytest.mark.usefixtures("compiled_core")


def random_rules(chance):
    return make_rules(chance.choice([random_options, random_newer_options])(chance))


def assert_same_cards(pair):
    game, deal = pair.game, pair.table.game.deal
    seats = game["seats"][: pair.rules.players]
    assert [cards_in(seat["hand"]) for seat in seats] == list(map(sorted, deal.hands))
    assert names(game["stock"][: game["stock_size"]]) == deal.stock
    assert names(game["pile"][: game["pile_size"]]) == deal.discards
    assert [
        (
            meld["owner"],
            tuple(names(meld["cards"][: meld["size"]])),
            RANKS[meld["first"] % 13],
            SUITS[meld["first"] // 13] if meld["straight"] else None,
        )
        for meld in game["melds"][: game["meld_count"]]
    ] == [(meld.seat, meld.cards, meld.rank, meld.suit) for meld in deal.melds]
    ended = pair.table.game.ended
    assert (game["phase"] == state.OVER) == bool(ended)
    if ended:
        assert (seats["points"].tolist(), seats["total"].tolist()) == (ended.points, ended.totals)


def assert_same_question(pair, layout):
    (vector,), (mask,) = observe_all(pair.games, layout, pair.actions)
    prompt, window = pair.prompt, pair.table.game.deal.window
    assert set(np.flatnonzero(mask)) == set(map(pair.actions.number, prompt.moves))
    assert pair.game["undecided"] == sum(1 << seat for seat in (window.undecided if window else ()))
    assert abs(vector - layout.encode(view_for(pair.table, pair.seat), pair.seat, prompt.kind)).max() < 1e-6


def play_move_for_move(rules, seed, wildness):
    """`wildness` is the share of moves that are made at random. Gives a count of what happened."""
    chance, layout, seen = Random(seed), Observations(rules), Counter()
    with twins(rules, seed) as pair:
        for _ in pair.decisions():
            if pair.game["phase"] == state.MAY_I and not pair.game["declined"] and chance.random() < 0.2:
                # At a live table the active player need not wait for the others' answers.
                pair.game["phase"], pair.game["to_move"] = state.DRAW, pair.game["turn"]
            assert_same_question(pair, layout)
            move = pair.move(pair.lively_action(chance) if chance.random() < wildness else HOUSE)
            assert_same_cards(pair)
            seen[type(move).__name__] += 1
            if ended := pair.table.game.ended:
                seen.update([ended.reason] + ["restocked"] * pair.table.game.deal.restocks)
        assert pair.table.game.winners
    return seen


@pytest.mark.parametrize("preset", PRESETS)
def test_the_core_plays_each_preset_move_for_move_as_the_table_does(preset):
    rules = make_rules({"preset": preset})
    seen = play_move_for_move(rules, 1, wildness=0.15)
    assert seen["went_out"] and seen["LayOff"]


def test_the_core_plays_random_house_rules_move_for_move_as_the_table_does():
    seen = Counter()
    for seed in range(14):
        seen += play_move_for_move(random_rules(Random(seed)), seed, wildness=(0.1, 0.5, 1)[seed % 3])
    assert seen["went_out"] and seen["stock_out"] and seen["restocked"] and seen["Swap"]


def test_a_seat_that_yields_is_asked_about_an_offer_last():
    games = playing.new_games(RuleSet(), 50, seed=1)
    games["seats"]["control"], games["seats"]["yields"][:, :2] = state.AGENT, True
    playing.play(games, playing.NEXT_DEAL)
    assert set(games["to_move"]) == {2, 3}


def test_a_deal_stalls_on_the_same_turn():
    with twins(make_rules({"contracts": [{"straights": 3}], "may_i": "off"}), 1) as pair:
        for _ in pair.decisions():
            pair.move(TAKE if pair.prompt.kind == "draw" else pair.actions.number(pair.prompt.moves[-1]))
            assert_same_cards(pair)
        assert pair.table.game.ended.reason == "stalled"


def lay_down_found(hand, rules):
    """The core's answer for a player who draws the last of these cards in the last deal."""
    game = new_game(rules)
    contract = rules.contracts[-1]
    game.deal = len(rules.contracts)
    set_contract(game)
    game.phase, game.pile_size, game.pile[0] = state.DRAW, 1, CARD_NUMBER[hand[-1]]
    game.seats[0].control, game.may_take = state.AGENT, True
    for card in hand[:-1]:
        add(game.seats[0].hand, 1 << CARD_NUMBER[card])
    games = pack(game, 1)
    playing.play(games, TAKE)
    layout = games[0]["layout"][: contract.trios + contract.straights]
    return [names(meld["cards"][: meld["size"]]) for meld in layout] if games[0]["may_lay_down"] else None


def test_the_core_finds_a_lay_down_in_just_the_hands_in_which_the_rules_do():
    found = Counter()
    for seed in range(1000):
        chance = Random(seed)
        if seed % 10 == 0:
            rules = msgspec.structs.replace(random_rules(chance), last_card="discard")
        contract, whole = rules.contract(len(rules.contracts)), rules.all_at_once(len(rules.contracts))
        # Hands from a few ranks or suits, and rich in wilds, lie near the line between yes and no.
        ranks, suits = chance.sample(RANKS, 2), chance.sample(SUITS, chance.randint(1, 2))
        near = [c for c in rules.deck if (contract.trios and c[0] in ranks) or (contract.straights and c[1] in suits)]
        pool = near + [card for card in rules.deck if card in rules.wild_cards and card not in near]
        hand = chance.sample(pool, min(len(pool), contract.size + chance.randint(0, 4)))
        expected = find_whole_hand(hand, contract, rules) if whole else find_contract(hand, contract, rules, keep=1)
        melds = lay_down_found(hand, rules)
        assert bool(melds) == bool(expected), (seed, hand)
        found[whole, bool(melds)] += 1
        if melds:
            read_contract(melds, contract, rules)
            laid = [card for meld in melds for card in meld]
            assert not surplus(laid, hand) and (len(laid) == len(hand)) == whole
    assert len(found) == 4 and min(found.values()) > 30


@pytest.mark.parametrize("level", playing.LEVELS)
def test_a_house_bot_makes_the_same_moves_compiled_and_from_a_view(level):
    for rules in (RuleSet(), *(random_rules(Random(f"{level} {seed}")) for seed in range(3))):
        with twins(rules, 2) as pair:
            playing.set_weights(pair.games["seats"], playing.LEVELS[level])
            for _ in pair.decisions():
                from_a_view = house.LEVELS[level](pair.view, pair.prompt)
                assert pair.move(HOUSE) == from_a_view


def test_a_random_action_is_any_legal_one_with_an_even_chance():
    with twins(make_rules({"preset": "liverpool"}), 1) as pair:
        for _ in pair.decisions():
            if {"LayOff", "Swap"} <= {type(move).__name__ for move in pair.prompt.moves}:
                break
            pair.move(HOUSE)
        legal = sorted(map(pair.actions.number, pair.prompt.moves))
    games = repeat(pair.games, 100 * len(legal))
    playing.set_seed(games, 1)
    drawn = Counter(map(playing.random_policy(), games))
    assert sorted(drawn) == legal
    assert 60 < min(drawn.values()) < max(drawn.values()) < 140


@pytest.mark.parametrize("action", [STOCK, LAY_DOWN, 57, 58, 10**6, -9])
def test_an_illegal_action_is_refused(action):
    games = playing.new_games(RuleSet(), 1, seed=1)
    games["seats"]["control"] = state.AGENT
    playing.play(games, playing.NEXT_DEAL)
    with pytest.raises(ValueError, match=f"action {action} is not legal"):
        playing.play(games, action)


def test_rules_that_the_core_lacks_are_refused_by_name():
    assert set(RuleSet.__struct_fields__) == KNOWN
    newer = msgspec.defstruct("Newer", [("skip_turns", bool, True)], bases=(RuleSet,), frozen=True)
    with pytest.raises(Unsupported, match="`skip_turns`"):
        playing.new_games(newer(), 1)


def test_it_compiles_where_numba_has_no_folder_for_its_cache(tmp_path):
    # A file in the place of each folder stops even root.
    for name in ("__pycache__", "home"):
        (tmp_path / name).touch()
    (tmp_path / "program.py").write_text(
        "import numba\n"
        "from continental_bots.core.compiler import compiled\n"
        "def double(number): return 2 * number\n"
        "print(compiled(double, numba.int64)(21))\n"
    )
    variables = {name: value for name, value in os.environ.items() if "CACHE" not in name}
    done = subprocess.run(
        [sys.executable, tmp_path / "program.py"],
        env=variables | {"HOME": str(tmp_path / "home")},
        capture_output=True,
        text=True,
    )
    assert done.stdout == "42\n" and "NUMBA_CACHE_DIR" in done.stderr
