"""Hints, and the coach's review of a replay."""

from playwright.sync_api import expect

from tests.web.players import one_deal
from tests.web.test_records import open_file
from tests.web.visitor import PHONE

DEAL = one_deal("7C 3D JK 9S", "2C 4D 6S 8C", then="KH", trios=1) | {"seed": 3}


def test_a_hint_picks_out_a_move_and_the_coach_finds_the_blunder(server, axe, newcomer, visit):
    ada = newcomer("Ada")
    table = ada.create(**DEAL)
    ada.ask(type="join", table=table)
    ada.ask(type="add_bot", table=table, level="strong")
    ada.play("draw", source="discard")
    browser = visit(ada, **PHONE).sit(table)
    browser.press("Hint")
    advised = ada.ask(type="hint", table=table).move
    browser.sees("Expert: discard")
    browser.shows(advised.card, ".held[aria-pressed='true']")

    ada.play("discard", card="JK")
    while not ada.view.winners:
        ada.receive() if ada.asked == "wait" else ada.play_as_a_bot()

    def review():
        browser.press("Coach")
        expect(browser.page.get_by_role("button", name="Played: discard joker Expert: ")).to_be_visible()

    browser.open(f"#replay={table}")
    review()
    assert browser.serious_findings() == []
    browser.find(".coach li button", has_text="Played: discard").click()
    browser.shows("3D 7C 9S KH JK", ".open-hand")
    expect(browser.find(".status .advice")).to_contain_text("Played: discard")

    open_file(browser, server.get(f"/v1/tables/{table}/record")[1].decode())
    review()
