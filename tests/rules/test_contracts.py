"""Contracts with melds of any size: how people write them, which are refused, and how they are laid down."""

import msgspec
import pytest

from continental_protocol import commands as cmd
from continental_protocol.errors import Refused
from continental_rules.options import make_rules
from continental_rules.refusals import BadRules, RulesFault
from continental_rules.ruleset import RuleSet
from continental_table.setup import first_entry
from tests.rules.stacked import Stacked, drawn

SET_AND_RUN_OF_7 = {"trios": 1, "straights": 1, "melds": [{"kind": "trio", "size": 3}, {"kind": "straight", "size": 7}]}


def plan(deal, **options):
    return msgspec.json.decode(msgspec.json.encode(make_rules({"contracts": [deal]} | options).contracts[0]))


@pytest.mark.parametrize(
    "deal",
    [
        "1 set of 3, 1 run of 7",
        "A Run Of Seven and a TRIO.",
        " one straight of 7 cards,\u00a0and  one set ",
        "run of \uff17 + set & 0 runs",
        {"melds": "a set and a run of 7"},
        {"melds": [{"kind": "Run", "size": 7}, {"kind": "set"}]},
        SET_AND_RUN_OF_7,
    ],
)
def test_every_way_to_write_a_contract_gives_the_same(deal):
    assert plan(deal) == SET_AND_RUN_OF_7


@pytest.mark.parametrize("deal", ["two sets of three and a run of 4", {"sets": 2, "runs": 1, "melds": []}])
def test_the_usual_sizes_are_not_spelt_out(deal):
    assert plan(deal) == {"trios": 2, "straights": 1}


@pytest.mark.parametrize(
    ("deal", "options", "fault"),
    [
        ("2 sets and a rum", {}, RulesFault("bad_phrase", deal=1, given="a rum")),
        ("sets", {}, RulesFault("bad_phrase", deal=1, given="sets")),
        ("", {}, RulesFault("no_melds", deal=1)),
        ("a set of 7", {}, RulesFault("meld_size", deal=1, given="trio", least=3, most=6)),
        ("a run of 2", {}, RulesFault("meld_size", deal=1, given="straight", least=3, most=13)),
        ("999 runs", {}, RulesFault("contract_too_big", deal=1, most=26)),
        ({"trios": 10**12}, {}, RulesFault("contract_too_big", deal=1, most=26)),
        ({"melds": "a set", "trios": 2}, {}, RulesFault("bad_value", option="contracts", deal=1)),
        ({"melds": [{"size": 3}]}, {}, RulesFault("bad_value", option="contracts", deal=1)),
        ({"trios": 1, "hand_size": 2}, {}, RulesFault("bad_value", option="contracts", deal=1)),
        ("a set", {"players": 9}, RulesFault("bad_value", option="players")),
        ("a set", {"pack": 1}, RulesFault("unknown_name", given="pack", nearest="packs")),
        ("4 runs of 3", {}, RulesFault("too_many_straights", deal=1, most=3)),
        ("6 sets of 4", {}, RulesFault("too_many_melds", deal=1, most=5)),
        ("3 runs of 5", {"may_i": "off"}, RulesFault("out_of_reach", deal=1, needed=15, most=12)),
        ("3 runs of 5", {"claims_per_deal": 1}, RulesFault("out_of_reach", deal=1, needed=15, most=14)),
        ("3 runs of 5", {"claims_per_game": 1}, RulesFault("out_of_reach", deal=1, needed=15, most=14)),
        ("3 runs of 5", {"players": 2}, RulesFault("no_claims_for_two", deal=1, needed=15, most=12)),
        ("a run of 13", {}, RulesFault("no_way_out", deal=1)),
        ({"melds": "a run of 13", "all_at_once": True}, {"hand_size": 11}, RulesFault("no_way_out", deal=1)),
        ("a set of 6", {"packs": 1, "players": 2, "wild_cap": "one"}, RulesFault("too_few_of_a_rank", deal=1, most=4)),
        ("2 runs of 8", {"packs": 1, "hand_size": 7}, RulesFault("too_few_cards", deal=1, needed=69, most=54)),
    ],
)
def test_a_refusal_has_its_reason_and_parameters(deal, options, fault):
    with pytest.raises(BadRules) as refusal:
        plan(deal, **options)
    assert refusal.value.fault == fault


def test_a_refused_command_keeps_its_code():
    with pytest.raises(Refused) as refusal:
        first_entry(cmd.CreateTable(rules={"contracts": []}), "secret")
    assert (refusal.value.code, refusal.value.bad_rules.reason) == ("bad_message", "deal_count")


@pytest.mark.parametrize(
    ("deal", "options"),
    [
        ({"melds": "3 runs of 5", "claims_per_deal": 2}, {"claims_per_deal": 1}),
        ("3 runs of 5", {"players": 2, "discarder_may_claim": True}),
        ({"melds": "a run of 13", "all_at_once": True}, {"may_i": "off"}),
        ({"melds": "a run of 13", "hand_size": 13}, {}),
    ],
)
def test_a_contract_within_reach_is_allowed(deal, options):
    assert plan(deal, **options)["melds"]


def test_a_client_reads_rules_without_judging_them():
    assert msgspec.convert({"contracts": [{"trios": 9, "straights": 9}]}, RuleSet).contract(1).size == 63


def test_one_deal_can_be_free_of_the_limit_on_claims():
    deals = ["a set", {"trios": 1, "claims_per_deal": "Unlimited"}, {"trios": 1, "claims_per_deal": 0}]
    rules = make_rules({"claims_per_deal": 2, "contracts": deals})
    assert [rules.claim_limit(deal) for deal in (1, 2, 3)] == [2, None, 0]


def test_a_deal_has_its_own_limit_on_claims():
    assert Stacked(contracts=[{"trios": 1, "claims_per_deal": 0}]).deal.window.eligible == []


def test_each_meld_needs_the_size_of_its_part():
    game = drawn("3H 4H 5H 6H 7H 8H 9C TC JC QC KD", contracts=["a run of 4 and a run of 6"])
    with game.refuses("wrong_contract", "not 1 straight of 5 and 1 straight of 4"):
        game.lay_down("9C TC JC QC", "3H 4H 5H 6H 7H")
    game.lay_down("9C TC JC QC", "3H 4H 5H 6H 7H 8H")
    assert game.hand(0) == "KD 8S"


def test_three_cards_are_a_straight_only_where_the_contract_says_so():
    game = drawn("3H 4H 5H KD", contracts=["a run"])
    with game.refuses("meld_too_short"):
        game.lay_down("3H 4H 5H")
    game = drawn("3H 4H 5H KD", contracts=["a run of 3"])
    game.lay_down("3H 4H 5H")
    assert game.deal.melds[0].kind == "straight"


def test_a_list_that_could_be_either_kind_takes_the_part_that_it_fits():
    game = drawn("3H JK JK JK 9C AH AD AH AD KD", contracts=["a set of 5 and a run"], wild_cap="any")
    game.lay_down("3H JK JK JK", "9C AH AD AH AD")
    assert [meld.kind for meld in game.deal.melds] == ["straight", "trio"]


def test_any_deal_can_be_laid_all_at_once():
    game = drawn("8C 8D 8H", contracts=[{"trios": 1, "all_at_once": True}, "a set"])
    with game.refuses("must_use_all_cards"):
        game.lay_down("8C 8D 8H")
    game.lay_down("8C 8D 8H 8S")
    assert game.table.game.ended.out == 0
