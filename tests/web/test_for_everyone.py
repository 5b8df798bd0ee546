"""Every screen passes axe-core, and the fullest table fits a phone."""

import pytest
from playwright.sync_api import expect

from tests.web.players import CROWDED_HANDS, crowd_the_table, one_deal, play_as_bots
from tests.web.visitor import DESKTOP, PHONE

CROWDED = one_deal(*CROWDED_HANDS, then="KD", straights=3) | {"seed": 5}


@pytest.mark.parametrize(
    "looks", [PHONE | {"color_scheme": "dark", "locale": "sv-SE"}, DESKTOP], ids=["dark phone", "light desktop"]
)
def test_no_screen_has_a_serious_finding_or_scrolls_sideways(axe, company, visit, looks):
    rules = {"players": 3, "hand_size": 6, "contracts": [{"trios": 1}]}
    players = company("Ada", "Bo", "W" * 32, rules=rules, seed=1, dealer=0)
    ada, table = visit(players[0], **looks), players[0].table

    def check(shown):
        expect(ada.find(shown).first).to_be_visible()
        assert ada.serious_findings() == []
        assert ada.page.evaluate("document.documentElement.scrollWidth") == looks["viewport"]["width"]

    ada.open()
    check(".settings:enabled")
    ada.find(".settings").click()
    check("dialog")
    ada.page.keyboard.press("Escape")
    ada.find("[value=invite]").click()
    check(".room")
    ada.open(f"#table={table}").page.reload()
    players[2].play("may_i")
    check(".claims li")
    ada.find(".bar button").last.click()
    check("dialog")
    ada.page.keyboard.press("Escape")
    play_as_bots(players, lambda: players[0].view.melds)
    check(".meld")
    play_as_bots(players, lambda: players[0].view.winners)
    ada.find("summary").click()
    check(".audit li")
    ada.open(f"#replay={table}")
    check(".replay-controls")


def test_25_cards_and_twelve_melds_are_all_in_sight_on_a_phone(staged):
    ada, *players = staged(CROWDED, **PHONE)
    crowd_the_table(players)
    expect(ada.find(".held")).to_have_count(25)
    expect(ada.find(".meld")).to_have_count(12)
    covered = """cards => cards.filter(card => [...card.querySelectorAll("b, .star, .pip")].some(mark => {
        const {x, y, width, height} = mark.getBoundingClientRect();
        return !card.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    })).map(card => card.dataset.card)"""
    assert ada.find(".held .card, .meld .card").evaluate_all(covered) == []


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", ["KD"]), ("reduce", [])])
def test_a_move_is_announced_and_flies_unless_motion_is_reduced(staged, motion, flights):
    ada, player, *_ = staged(CROWDED, reduced_motion=motion)
    ada.sees("draw a card")
    ada.page.evaluate(
        """window.flown = [];
        new MutationObserver(changes => flown.push(...changes.flatMap(c => [...c.addedNodes]).map(n => n.dataset.card)))
            .observe(document.body, {childList: true})"""
    )
    player.play("draw", source="discard")
    expect(ada.page.locator("[role=log].unseen")).to_contain_text("You took king of diamonds")
    assert ada.page.evaluate("new Promise(requestAnimationFrame).then(() => flown)") == flights


def test_large_text_leaves_the_countdown_whole_and_a_full_score_sheet_has_names(axe, company, visit):
    names = ["Maria", "Martin", "Magdalena Fernández de Córdoba", "Ada", "Maja", "Anna", "Anders"]
    players = company(*names, rules={"players": 7, "penalty_cards": 2}, seed=1, dealer=0)
    browser = visit(players[3], color_scheme="dark", **PHONE).sit(players[3].table)
    expect(browser.find(".seconds")).to_be_visible()
    browser.enlarge_text()
    for part in (".seconds", ".may-i small"):
        expect(browser.find(part)).to_be_in_viewport(ratio=0.99)
    browser.press("Scores")
    for name in names[:2]:
        expect(browser.find("dialog .sheet .name", has_text=name)).to_be_in_viewport(ratio=0.99)
    assert browser.serious_findings() == []
