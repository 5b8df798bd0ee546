"""Options as people write them, presets, and rule sets that are refused."""

import msgspec
import pytest

from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.refusals import BadRules
from continental_rules.ruleset import RuleSet

OVERRIDES = [
    *({"players": players} for players in range(2, 9)),
    {"packs": 3},
    {"jokers_per_pack": 0},
    {"hand_size": 14},
    {"contracts": [{"trios": 1, "straights": 0}]},
    {"wilds": ["red_aces"]},
    {"wild_cap": "one"},
    {"may_i": "arrival"},
    {"claims_per_deal": None},
    {"last_deal_all_at_once": True},
    {"last_deal_all_at_once": False},
    {"stock": "turned"},
]
# Two players cannot buy, and a run of 13 is not the whole of a hand of 15.
UNPLAYABLE = [("shanghai_ten", {"players": 2}), ("carioca_long", {"hand_size": 14})]


def plain(rules):
    return msgspec.json.decode(msgspec.json.encode(rules))


def test_no_options_is_the_default():
    assert make_rules() == make_rules({"preset": "continental", "players": None}) == RuleSet()


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_open_to_overrides(preset):
    for override in OVERRIDES:
        if (preset, override) in UNPLAYABLE:
            with pytest.raises(BadRules):
                make_rules({"preset": preset} | override)
            continue
        rules = plain(make_rules({"preset": preset} | override))
        assert rules | override == rules and rules["preset"] == preset


@pytest.mark.parametrize("preset", PRESETS)
def test_the_rules_in_force_can_be_sent_back_as_options(preset):
    rules = make_rules({"preset": preset})
    assert make_rules(plain(rules)) == rules


def test_a_hand_size_replaces_those_of_the_preset():
    rules = make_rules({"preset": "spanish", "hand_size": 13})
    assert {rules.cards_dealt(deal) for deal in range(1, 8)} == {13}


def test_points_are_laid_over_those_of_the_preset():
    points = make_rules({"preset": "contract", "points": {"red_ace": 1}}).points
    assert (points.joker, points.black_ace, points.red_ace) == (15, 15, 1)


def test_a_limit_on_claims_can_be_lifted_in_words():
    assert make_rules({"preset": "shanghai", "claims_per_deal": "Unlimited"}).claims_per_deal is None


def test_letter_case_spaces_and_hyphens_do_not_matter():
    typed = {"Preset": "SPANISH ", "May-I": "Seat Order", "WILDS": ["Red Aces"], "Points": {"K": 1, "Joker": 2}}
    clean = {"preset": "spanish", "may_i": "seat_order", "wilds": ["red_aces"], "points": {"king": 1, "joker": 2}}
    assert make_rules(typed) == make_rules(clean)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"penalty_card": 2}, "'penalty_card'; did you mean `penalty_cards`"),
        ({"preset": "shangai"}, "'shangai'; did you mean `shanghai`"),
        ({"preset": "x"}, "use one of continental, spanish"),
        ({"may_i": "seat"}, "did you mean `seat_order`"),
        ({"wilds": ["joker"]}, "did you mean `jokers`"),
        ({"points": {"jokr": 1}}, "did you mean `joker`"),
        ({"contracts": [{"trio": 1}]}, "did you mean `trios`"),
        ({"players": 3, "Players": 4}, "`players` is given twice"),
        ({"players": 9}, "<= 8 - at `players`"),
        ({"players": "four"}, "at `players`"),
        ({"points": {"joker": -1}}, "points.joker"),
        ({"going_out_bonus": -10}, "`going_out_bonus` is the number of points taken off: write 10"),
        ({"points": 5}, "expected a map"),
        ({"players": 8, "packs": 2}, "too few cards"),
        ({"contracts": [{"straights": 4}], "may_i": "off"}, "takes 16 cards and a hand has 12"),
        ({"hand_size": 7, "may_i": "off"}, "deal 3, 2 straights, takes 8 cards"),
        ({"contracts": [{"trios": 1}] * 100}, "100 deals"),
        ({"contracts": []}, "0 deals"),
        ({"contracts": [{}]}, "no melds"),
        ({"wilds": [], "jokers_per_pack": 2}, "a joker that is not wild"),
        ({"contracts": [{"straights": 4, "hand_size": 16}], "last_deal_all_at_once": True}, "at most 3 melds"),
    ],
)
def test_a_bad_rule_set_is_refused_with_its_cause(options, cause):
    with pytest.raises(BadRules, match=cause):
        make_rules(options)


def test_ten_deal_shanghai_and_long_carioca():
    ten, long = (make_rules({"preset": name}) for name in ("shanghai_ten", "carioca_long"))
    assert [ten.contract(deal).size for deal in range(1, 11)] == [6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
    assert [(ten.cards_dealt(deal), ten.claim_limit(deal)) for deal in range(1, 11)] == [(11, 3)] * 8 + [(11, 4)] * 2
    assert long.contracts[:-1] == make_rules({"preset": "carioca"}).contracts
    assert (str(long.contract(9)), long.all_at_once(9), long.all_at_once(8)) == ("1 straight of 13", True, False)


def test_a_limit_on_claims_replaces_those_of_the_preset():
    assert make_rules({"preset": "shanghai_ten", "claims_per_deal": 5}).claim_limit(10) == 5
