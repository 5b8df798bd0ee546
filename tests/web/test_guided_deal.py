"""The guided first deal, and the cards on the rules sheet."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import PHONE

MOST_PRESSES = 50


def test_a_newcomer_plays_the_guided_deal_with_no_name_and_is_not_offered_it_again(axe, visit):
    browser = visit(**PHONE).open()
    browser.page.clock.install()
    browser.page.get_by_role("link", name="Learn to play").click()

    def rivals_play_until(text):
        while browser.find(".guide", has_text=text).count() == 0:
            browser.page.clock.run_for(600)

    browser.press("Take")
    browser.sees("Not that one")
    browser.press("Draw from stock")
    browser.select("KC KD JK")
    browser.find(".slot").first.click()
    browser.sees("That is your trio")
    browser.discard("2C")
    browser.sees("Not that one")
    browser.select("2C")
    browser.discard("JD")
    rivals_play_until("Astrid discarded")
    browser.press("May I?")
    rivals_play_until("Bruno has laid down")
    browser.press("Take")
    browser.select("3H 4H 5H 6H 7H")
    browser.find(".slot").last.click()
    browser.press("Lay down")
    for card, meld in (("KS", ".dock .meld.lit"), ("9S", ".seat .meld.lit")):
        browser.select(card)
        browser.find(meld).click()
    assert browser.serious_findings() == []
    browser.discard("2C")
    browser.sees("You won")
    browser.press("Play a real game")
    browser.press("Rules")
    browser.shows("7C 7H 7S 5D 6D 7D 8D 9S TS JK QS", ".meld-examples")
    expect(browser.find(".guide-offer")).to_have_count(0)
    expect(browser.find("dialog").get_by_role("link", name="Learn to play")).to_have_count(1)


@pytest.mark.parametrize(("locale", "show_me", "times"), [("es", "Muéstramelo", 1), ("sv", "Visa mig", 2)])
def test_show_me_leads_through_the_whole_deal_and_nothing_is_cut_off(visit, locale, show_me, times):
    browser = visit(**PHONE | {"viewport": {"width": 360, "height": 640}}, locale=locale).open("#learn")
    browser.sees(show_me)
    browser.enlarge_text(times)
    browser.page.clock.install()
    for _ in range(MOST_PRESSES):
        if browser.find(".result").count():
            break
        assert browser.cut_off() == []
        guide, piles = browser.find(".guide").bounding_box(), browser.find(".piles").bounding_box()
        assert guide["y"] + guide["height"] < piles["y"]
        browser.find(".guide button").dispatch_event("click")
        browser.page.clock.run_for(1_200)
    expect(browser.find(".result")).to_be_visible()
    assert browser.cut_off() == []
