"""The table follows the browser's text size, and uses the room that it has."""

import pytest
from playwright.sync_api import expect

from tests.web.players import one_deal
from tests.web.visitor import PHONE, TABLET

NAMES = ["Ada", "Bo", "Cy", "Di", "Eva", "Finn", "Greta", "Hugo"]


def width_of(locator):
    return locator.first.bounding_box()["width"]


@pytest.mark.slow
def test_text_and_cards_follow_the_browser_and_the_large_mode_and_melds_fill_a_tablet(company, visit):
    hands = ["7C 7D 7S 9S", *[f"2{suit} {rank}{suit} K{suit} Q{suit}" for rank in "34" for suit in "CDHS"][:7]]
    players = company(*NAMES, **one_deal(*hands, then="5H", trios=1, packs=4))
    players[0].play("draw", source="discard")
    players[0].play("lay_down", melds=[["7C", "7D", "7S"]])
    bo = visit(players[1], **TABLET).sit(players[0].table)
    assert width_of(bo.find(".meld .card")) >= 45

    def sizes():
        return [width_of(bo.find(part)) for part in (".caption", ".held .card", ".stock .card")]

    usual = sizes()
    bo.choose("Settings")
    bo.page.get_by_label("Large text and cards").check()
    bo.page.reload()
    assert all(large > size * 1.15 for large, size in zip(sizes(), usual, strict=True))
    large = sizes()
    bo.enlarge_text(2)
    assert sizes()[0] == pytest.approx(2 * large[0], rel=0.1)


@pytest.mark.slow
def test_a_phone_shows_the_whole_contract_and_the_seat_in_turn(company, visit):
    hands = [
        f"{rank}C {rank}D {rank}S {rank}H K{suit} Q{suit} J{suit} T{suit}"
        for rank, suit in zip("23456789", "CDHS" * 2, strict=True)
    ]
    players = company(*NAMES, **one_deal(*hands, then="AS", trios=1, straights=1, packs=4))
    for player, cards in zip(players[:7], map(str.split, hands), strict=False):
        player.play("draw", source="discard")
        player.play("lay_down", melds=[cards[:3], cards[4:][::-1]])
        player.play("discard", card="AS")
    ada = visit(players[0], locale="sv-SE", **PHONE).sit(players[0].table)
    expect(ada.find(".seat.active")).to_be_in_viewport(ratio=0.99)
    assert ada.cut_off() == []
    ada.enlarge_text(2)
    assert ada.cut_off() == []
