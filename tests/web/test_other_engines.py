"""A deal in Firefox and in WebKit, by real clicks."""

import json
import shutil

import pytest

from tests.web import engines
from tests.web.conftest import require
from tests.web.players import one_deal

NOTE_FAULTS = """(window.faults = [], ["error", "unhandledrejection", "securitypolicyviolation"].forEach(kind =>
    addEventListener(kind, event => faults.push(`${kind} ${event.message ?? event.reason ?? event.blockedURI}`))))"""
# The first match that can be pressed, and a point in it that nothing covers.
SPOT = """[...document.querySelectorAll(%s)].flatMap(element => {
    if (!element.textContent.includes(%s) || element.matches(":disabled, [aria-disabled=true]")) return [];
    if (element.getAnimations().length) return [];
    const box = element.getBoundingClientRect();
    const spot = [Math.round(box.x + 12), Math.round(box.y + Math.min(20, box.height / 2))];
    return element.contains(document.elementFromPoint(...spot)) ? [spot] : [];
})[0]"""


@pytest.mark.parametrize(
    ("start", "programs", "packages"),
    [
        (engines.firefox, [engines.FIREFOX], "firefox-esr"),
        (engines.webkit, [engines.WEBKIT, engines.XVFB], "webkit2gtk-driver and xvfb"),
    ],
    ids=["Firefox", "WebKit"],
)
def test_a_deal_with_a_may_i_is_played_and_checked(server, company, tmp_path, start, programs, packages):
    require(all(map(shutil.which, programs)), f"the web table is not tested in this browser: install {packages}")
    bo, cy, ada = company("Bo", "Cy", "Ada", **one_deal("2C 4D 6S", "3C 5D 9S", "7C 7D 7D", then="7S 7H 9H", trios=1))

    with start(tmp_path) as browser:

        def find(selector, text=""):
            spot = SPOT % (json.dumps(selector), json.dumps(text))
            return engines.eventually(lambda: browser.evaluate(spot), f"{selector} {text}")

        def press(selector, text=""):
            browser.click(*find(selector, text))

        def select(card):
            press(f".held:has([data-card='{card}'])")

        browser.open(f"{server.url}/")
        stored = json.dumps(json.dumps({"name": ada.name, "token": ada.token}))
        browser.evaluate(f'localStorage.setItem("continental:/:player", {stored})')
        browser.open(f"{server.url}/?again#table={ada.table}")
        browser.evaluate(NOTE_FAULTS)

        press(".may-i")
        bo.play("draw", source="stock")
        bo.play("discard", card="2C")
        find(".held.fresh", "7")
        cy.play("draw", source="discard")
        cy.play("discard", card="2C")
        style = "getComputedStyle(document.querySelector('.play'))"
        assert browser.evaluate(f"{style}.webkitUserSelect") == "none"

        press(".pile")
        find(".held:has([data-card='2C'])")
        for card in ("7C", "7H", "7S"):
            select(card)
        press(".slot")
        press(".action", "Lay down")
        for left in (2, 1):
            find(".hand-bar", f"{left + 1} cards")
            select("7D")
            press(".meld.lit")
        find(".hand-bar", "1 card ")
        select("2C")
        press(".action", "Discard")
        find(".result h2", "You won")
        find(".result summary", "Practice table")
        assert browser.evaluate("faults") == []
