"""Deals played through the page, by mouse, touch and keyboard."""

import re

from playwright.sync_api import expect

from tests.web.players import one_deal
from tests.web.visitor import PHONE

JUNK = "2C 4D 6S 8C TD QS KD 3S 9C"
TRIO_AND_STRAIGHT = one_deal("7C 7D 7S 4H 5H 6H JK 9S KS", JUNK, then="3H 7H 2D 5S 3H", trios=1, straights=1)


def lay_down_as_offered(ada):
    ada.press("Show lay-down")
    ada.press("Lay down")
    ada.sees("You are down")


def test_a_whole_deal_by_clicking(staged):
    ada, _, bo = staged(TRIO_AND_STRAIGHT, reduced_motion="no-preference")
    ada.sees("1 trio and 1 straight")
    ada.sees("Contract in hand")
    ada.find(".stock").click()
    ada.sees("Waiting for Bo")
    bo.play("pass")
    ada.sees("You drew")

    ada.select("7C 7D 7S")
    ada.press("Trio")
    ada.select("6H JK 4H 5H")
    ada.press("Straight")
    ada.sees("Where does the wild go?")
    ada.shows("JK 4H 5H 6H 4H 5H 6H JK", "dialog")
    ada.find(".answers button").last.click()
    ada.press("Lay down")
    ada.shows("7C 7D 7S 4H 5H 6H JK", "[data-owner='0']")

    ada.shows("7H", ".held.fits")
    ada.select("7H")
    ada.shows("7C 7D 7S", ".meld.lit")
    ada.find(".meld.lit").click()
    ada.shows("9S KS")
    ada.discard("KS")

    bo.play("draw", source="stock")
    bo.play("discard", card="9C")
    ada.press("Draw from stock")
    ada.shows("5S 9S")
    ada.discard("9S")
    bo.play("draw", source="discard")
    bo.play("discard", card="9S")
    ada.press("Take")
    ada.shows("5S 9S")
    ada.discard("9S")
    bo.play("draw", source="stock")
    bo.play("discard", card="3H")
    ada.press("Take")
    ada.select("3H")
    ada.press("Lay off")
    ada.shows("5S")
    ada.discard("5S")

    ada.sees("You won")
    ended = bo.refresh().ended
    assert ended.out == 0
    assert sorted(ada.cards(".standings").split()) == sorted(ended.hands[1])
    expect(ada.find(".side tfoot td")).to_have_text(["0", str(ended.points[1])])
    expect(ada.find(".flying")).to_have_count(0)


def test_a_turn_by_keyboard_alone(staged):
    ada, *_ = staged(TRIO_AND_STRAIGHT)
    keys = ada.page.keyboard
    ada.sees("draw a card")
    keys.press("t")
    ada.shows("7C 7D 7S 9S KS 3H 4H 5H 6H JK")
    while not ada.find(".held:focus").count():
        keys.press("Tab")
    for key in ("Space", "ArrowRight", "Space", "ArrowRight", "Space", "1"):
        keys.press(key)
    ada.shows("7C 7D 7S", ".slots")
    for key in ["End"] + ["ArrowLeft", "Space"] * 4 + ["2", "l"]:
        keys.press(key)
    ada.shows("9S KS JK")

    for key in ("Home", "Shift+ArrowRight"):
        keys.press(key)
    ada.shows("KS 9S JK")
    for key in ("End", "Space", "l"):
        keys.press(key)
    ada.sees("Where does the card go?")
    expect(ada.find(".answers button").first).to_be_enabled()
    for key in ("Tab", "Enter"):
        keys.press(key)
    ada.shows("JK 3H 4H 5H 6H", "[data-meld='1']")
    for key in ("Space", "d"):
        keys.press(key)
    ada.shows("KS")


def test_a_refusal_says_why_and_keeps_the_selection(staged):
    ada, _, bo = staged(TRIO_AND_STRAIGHT, locale="sv-SE")
    bo.play("pass")
    ada.press("Dra ur talongen")
    ada.shows("7C 7D 7S 9S KS 4H 5H 6H 7H JK")
    ada.select("7C 7D 9S")
    ada.press("Trio")
    ada.select("4H 5H 6H 7H")
    ada.press("Straight")
    ada.press("Lägg ut")
    ada.sees("En trio har samma valör")
    ada.shows("7C 7D 9S 4H 5H 6H 7H", ".slots")

    ada.find(".slot").first.click()
    ada.select("7C 7D 7S")
    ada.press("Trio")
    ada.press("Lägg ut")
    ada.shows("9S KS JK")
    ada.select("KS")
    ada.find(".meld").first.click()
    ada.sees("Kortet passar inte")
    ada.shows("KS", ".held[aria-pressed='true']")


def test_a_box_that_cannot_be_its_meld_is_marked(staged):
    ada, *_ = staged(one_deal("7C 7D 9S 4H 4H 5H 6S JK AD", JUNK, then="3H", trios=1, straights=1))
    for box, cards, fault in (
        ("Trio", "7C 7D 9S", "mixed ranks"),
        ("Straight", "4H 5H 6S", "mixed suits"),
        ("Trio", "7C JK AD", "too many wilds"),
        ("Straight", "4H 5H AD", None),
    ):
        ada.select(cards)
        ada.press(box)
        expect(ada.find(".slot [data-card]")).to_have_count(3)
        expect(ada.find(".faulty")).to_have_count(1 if fault else 0)
        if fault:
            expect(ada.button(box)).to_have_accessible_name(re.compile(fault))
            expect(ada.button(box).get_by_text("!")).to_be_visible()
            ada.sees(fault)
        ada.press(box)
    for _ in range(2):
        ada.select("4H")
        ada.press("Straight")
    expect(ada.button("Straight")).to_have_accessible_name(re.compile("same card twice"))


def test_stray_taps_throw_nothing_away(staged):
    ada, _, bo = staged(TRIO_AND_STRAIGHT, **PHONE)
    ada.held("KS").tap()
    ada.button("Take").dblclick(delay=100)
    ada.sees("You hold the contract")
    ada.held("9S").tap()
    ada.find(".pile").tap(force=True)
    for _ in range(2):
        ada.held("9S").tap()
    ada.shows("9S", ".held[aria-pressed='true']")
    view = bo.refresh()
    assert (view.turn, view.seats[0].cards) == (0, 10)


def test_the_order_of_the_hand_stays_over_a_draw_and_a_reload(staged):
    ada, *_ = staged(TRIO_AND_STRAIGHT, **PHONE)
    ada.press("Rank")
    ada.shows("4H 5H 6H 7C 7D 7S 9S KS JK")
    touch = ada.context.new_cdp_session(ada.page)
    for kind, card in (("touchStart", "JK"), ("touchMove", "5H"), ("touchEnd", None)):
        box = card and ada.held(card).bounding_box()
        points = [{"x": box["x"] + 10, "y": box["y"] + 20}] if box else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    ada.shows("4H JK 5H 6H 7C 7D 7S 9S KS")
    ada.held("KS").drag_to(ada.held("4H"))
    ada.shows("KS 4H JK 5H 6H 7C 7D 7S 9S")
    ada.shows("", ".held[aria-pressed='true']")
    ada.press("Take")
    ada.shows("KS 4H JK 5H 6H 7C 7D 7S 9S 3H")
    ada.select("7C 7D 7S")
    ada.press("Trio")

    ada.page.reload()
    ada.shows("KS 4H JK 5H 6H 9S 3H")
    ada.shows("7C 7D 7S", ".slots")
    ada.discard("KS")
    ada.sees("Bo is playing")


def test_twos_wild_round_the_corner_and_a_swap(staged):
    rules = {"wilds": ["twos"], "turn_corner": True, "swap_wilds": "straights", "must_lay_down": True}
    ada, *_ = staged(one_deal("KH AH 2S 3H 9C 8D", "4D 6S 8C TD QS KD", then="2H", straights=1, **rules))
    ada.press("Take")
    ada.shows("2S 2H", ".held:has(.wild)")
    ada.discard("9C")
    ada.sees("here you must lay it down")
    ada.select("9C 3H 2S AH KH")
    ada.press("Straight")
    ada.press("Lay down")
    ada.shows("KH AH 2S 3H", ".meld")
    ada.select("2H")
    ada.find(".meld.lit").click()
    ada.find("dialog").get_by_role("button", name="Swap for the wild").click()
    ada.shows("KH AH 2H 3H", ".meld")
    ada.shows("9C 8D 2S")
    expect(ada.find(".meld .wild")).to_have_count(0)


def test_all_at_once_ends_the_game_with_no_discard(staged):
    ada, *_ = staged(one_deal("4H 5H 6H 7H", "2C 4D 6S 8C", then="8H", straights=1, last_deal_all_at_once=True))
    ada.sees("Every card must fit")
    ada.press("Take")
    ada.press("Show lay-down")
    ada.shows("")
    ada.press("Lay down")
    ada.sees("You won")


def test_the_score_sheet_and_the_tie_break(staged):
    # Bo is left with 6 points in the first deal and Ada with 6 in the second, so the last deal decides.
    rules = {"players": 2, "hand_size": 3, "contracts": [{"trios": 1}] * 2}
    decks = [["7C", "2C", "7D", "2D", "KS", "2S", "7S"]] * 2
    ada, _, bo = staged({"rules": rules, "decks": decks, "dealer": 1, "timing": {"pause_ms": 0}})
    ada.press("Take")
    lay_down_as_offered(ada)
    ada.discard("KS")
    bo.play("draw", source="discard")
    bo.play("lay_down", melds=[["7C", "7D", "7S"]])
    bo.play("discard", card="KS")
    ada.sees("Bo won")
    ada.sees("Ada and Bo tied on 6. The lowest score in the last deal decided.")
    expect(ada.find(".side tbody td")).to_have_text(["0", "6", "6", "0"])
    ada.sees("T = trio · S = straight")


def test_only_legal_placings_are_offered_and_the_one_chosen_is_laid(staged):
    rules = {"wilds": ["jokers", "twos"], "wild_cap": "fewer"}
    hands = "4H 5H 2H 2C 3S 4S 2S 2C", "4D 6S 8C TD QS KD 9C 9D"
    ada, *_ = staged(one_deal(*hands, then="KH", straights=2, **rules))
    ada.press("Take")
    ada.select("4H 5H 2H 2C")
    ada.find(".slot").first.click()
    ada.shows("2H 2C 4H 5H", ".slots")
    ada.select("3S 4S 2S 2C")
    ada.find(".slot").last.click()
    ada.shows("2C 2S 3S 4S 2S 3S 4S 2C", "dialog")
    ada.find(".answers button").first.click()
    ada.press("Lay down")
    ada.shows("2H 2C 4H 5H 2C 2S 3S 4S", "[data-owner='0']")


def test_a_hand_that_holds_the_contract_is_not_called_short(staged):
    hands = "AC AC AS 3S 3C 3H 8H 9H TH AH KS 5D", "2C 4D 6S 8C TD QS KD 9C 9D JC 2D 4C"
    ada, *_ = staged(one_deal(*hands, then="KH", trios=2, straights=1))
    expect(ada.find(".nearness")).to_have_text("Contract in hand")
