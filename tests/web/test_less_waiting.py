"""Whom the table waits for, and the ways to keep it waiting less."""

from playwright.sync_api import expect

from tests.web.players import one_deal
from tests.web.visitor import PHONE


def test_useful_cards_only_the_names_waited_for_and_being_ready(newcomer, visit):
    ada, bo, cy = players = [newcomer(name) for name in ("Ada", "Bo", "Cy")]
    options = one_deal("7C 7D 7S 7H", "2C 4D 6S 8C", "3C 5D 9S JC", then="KH KD", trios=1)
    options["rules"]["contracts"] *= 2
    table = ada.create(timing={"turn_ms": 3_600_000}, **options)
    for player in players:
        player.ask(type="join", table=table)
    ada.until(lambda: ada.view.deal)
    browser = visit(bo, **PHONE).sit(table)
    browser.choose("Settings")
    browser.sees("They may notice")
    browser.page.get_by_label("Ask me only about discards").click()
    expect(browser.page.get_by_label("Ask me only about discards")).to_be_checked()
    browser.page.keyboard.press("Escape")

    for player in players:
        player.refresh()
        player.take_and_return()
    assert ada.refresh().window.passed == [1]
    browser.sees("You passed")
    ada.take_and_return()
    bo.refresh()
    bo.play("draw", source="stock")
    browser.sees("Waiting for Cy")
    cy.refresh()
    cy.play("pass")
    bo.play("discard", card="KD")
    cy.refresh()
    cy.take_and_return()
    ada.refresh()
    ada.play("draw", source="discard")
    ada.play("lay_down", melds=[["7C", "7D", "7S", "7H"]])
    ada.play("discard", card="KD")

    expect(browser.find(".result .clock")).to_be_visible()
    browser.press("Ready for the next deal")
    browser.sees("Waiting for Ada and Cy")
    assert browser.cut_off() == []
    for player in (ada, cy):
        player.ask(type="ready", table=table)
    browser.sees("Deal 2 of 2")

    browser.page.goto("about:blank")  # or the page would ask before it left this table
    ada.ask(type="join", table=ada.create(**options))
    browser.sit(ada.table)
    ada.until(lambda: ada.view.seats[1] and ada.view.seats[1].useful_only)
