"""A slip costs nothing, and a refusal shows what is wrong."""

import pytest
from msgspec import to_builtins
from playwright.sync_api import expect

from continental_rules.ruleset import RuleSet
from tests.web.players import one_deal
from tests.web.visitor import PHONE

JUNK = "2C 4D 6S 8C TD QS KD 3S 9C"


def test_which_discards_are_asked_about(modules):
    cases = {
        ("7C 7D 9S JK", "JK", ""): "wild",
        ("7C 7D 9S JK", "9S", "lay_down"): None,
        ("7C 7D 7S 9S", "7C", "lay_down"): "contract",
        ("7C 7D 7S 7H", "7C", "lay_down"): None,
        ("7C 7D 9S KS", "7C", ""): None,
        ("7H 9S", "7H", "lay_off"): "fits",
        ("7H 9S", "7H", "swap"): "fits",
        ("7H 9S", "9S", "lay_off"): None,
        ("JK", "JK", ""): None,
        ("JK JK", "JK", ""): None,
    }
    risks = """({riskOfDiscarding}, {cases, rules}) => cases.map(([cards, card, type]) => {
        const hand = cards.split(" "), view = {hand, rules, deal: 1, contract: {trios: 1, straights: 0}};
        const offered = type === "lay_down" ? [{type}] : type ? [{type, card: "7H", meld: 0}] : [];
        const moves = [...offered, ...hand.map(card => ({type: "discard", card}))];
        return riskOfDiscarding(card, view, {moves}) ?? null;
    })"""
    given = {"cases": list(cases), "rules": to_builtins(RuleSet())}
    assert modules.run("./table/discard-risk", risks, given) == list(cases.values())


def test_discarding_a_wild_asks_first_until_that_is_turned_off(staged):
    ada, player, bo = staged(one_deal("JK JK 4H 9S", "2C 4D 6S 8C", then="KH", straights=1), **PHONE)
    ada.press("Take")
    ada.discard("JK")
    ada.sees("It is wild")
    ada.press("Keep it")
    assert player.refresh().seats[0].cards == 5
    ada.press("Discard")
    ada.press("Discard, and never ask")
    bo.take_and_return()
    ada.press("Take")
    ada.discard("JK")
    ada.shows("9S 4H KH JK")


def test_a_straight_that_is_refused_as_too_short_is_marked(staged):
    ada, *_ = staged(one_deal("7C 7D 7S 4H 5H 6H 9D 9S KS", JUNK, then="2S", trios=1, straights=1))
    ada.press("Take")
    for cards, box in (("7C 7D 7S", "Trio"), ("4H 5H 6H", "Straight")):
        ada.select(cards)
        ada.press(box)
    expect(ada.find(".faulty")).to_have_count(0)
    ada.press("Lay down")
    ada.shows("4H 5H 6H", ".faulty")


@pytest.mark.slow
def test_a_card_that_fits_everywhere_gets_a_short_list(staged):
    hands = "2H 3H 4H 5H 9S TS JS QS 8C 9C TC JC JK KD", "3C 4C 5C 6C 8D 9D TD JD 3S 4S 5S 6S KC KH"
    ada, player, bo = staged(one_deal(*hands, then="2D", straights=3))
    for who, cards in zip((player, bo), map(str.split, hands), strict=True):
        who.play("draw", source="discard")
        who.play("lay_down", melds=[cards[:4], cards[4:8], cards[8:12]])
        who.play("discard", card="2D")
    ada.press("Take")
    ada.select("JK")
    ada.press("Lay off")
    expect(ada.find(".answers button")).to_have_count(4)
    ada.sees("tap any lit meld")
    ada.press("Close")
    ada.find(".seat .meld.lit").first.click()
    expect(ada.find(".answers button")).to_contain_text(["Bo’s meld: Low end", "Bo’s meld: High end"])
