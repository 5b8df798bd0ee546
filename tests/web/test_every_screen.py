"""Nothing is cut off on any screen: on a phone, on a tablet and with text at 200%.

With SCREENSHOTS naming a folder, each screen is saved there to be looked at.
"""

import json
import os

import pytest
from playwright.sync_api import expect

from tests.web.players import play_as_bots
from tests.web.visitor import PHONE

NAMES = ["Ada", "Bo", "Magdalena", "Di", "Eva", "Maximiliano", "Greta", "Hugo"]
LOOKS = {"phone": (360, 740, 1), "large": (360, 740, 2), "tablet": (820, 1180, 1), "laptop-large": (1280, 800, 2)}


def save_pictures(page, stem, height):
    """A window at a time, since a picture of the whole page would reset the size of the text."""
    for number, top in enumerate(range(0, page.evaluate("document.documentElement.scrollHeight"), height)):
        page.evaluate("top => scrollTo(0, top)", top)
        page.screenshot(path=f"{stem}-{number}.png")


@pytest.mark.slow
@pytest.mark.parametrize(("locale", "seats"), [("en-GB", 2), ("es-CL", 8), ("sv-SE", 8)])
def test_nothing_is_cut_off(company, visit, locale, seats):
    rules = {"players": seats, "contracts": [{"trios": 1, "straights": 1}]}
    players = company(*NAMES[:seats], hosted=True, rules=rules, seed=2, dealer=0)
    first, table, found = players[0], players[0].table, {}
    ada = visit(first, locale=locale, **PHONE)

    def check(screen, shown):
        expect(ada.find(shown).first).to_be_attached()
        for look, (width, height, text) in LOOKS.items():
            ada.page.set_viewport_size({"width": width, "height": height})
            ada.enlarge_text(text)
            if cut := ada.cut_off():
                found[screen, look] = cut
            if folder := os.environ.get("SCREENSHOTS"):
                save_pictures(ada.page, f"{folder}/{locale[:2]}{seats}-{look}-{screen}", height)

    def check_dialog(screen, opener, shown="dialog"):
        ada.find(opener).last.evaluate("button => button.click()")
        check(screen, shown)
        ada.page.keyboard.press("Escape")

    ada.open()
    check("start", ".my-game")
    check_dialog("settings", ".banner .icon-button")
    check_dialog("options", ".settings")
    check_dialog("devices", ".start > .link", "dialog .row")
    ada.sit(table)
    check("room", ".room")
    first.ask(type="start", table=table)
    check("dealt", ".held")
    check_dialog("rules", ".bar .icon-button:nth-last-child(2)")
    play_as_bots(players, lambda: len(first.view.melds) >= min(2 * seats, 8) or first.view.winners)
    check("melds", ".meld")
    play_as_bots(players, lambda: first.view.winners)
    check("result", ".audit summary")
    ada.open(f"#replay={table}")
    check("replay", ".replay-controls")
    assert not found, json.dumps([*found.items()], ensure_ascii=False)
