"""A tap acts only on what the player saw."""

from playwright.sync_api import expect

from tests.web.players import one_deal
from tests.web.visitor import PHONE

RACE = one_deal("2C 4D 6S", "3C 5D 7S", "8C TD QS", then="KH 9H 4H", trios=1)
# By the page's own timer, on whatever has come to lie where the button was.
TAP_AT = """(button, at) => {
    const {x, y, width, height} = button.getBoundingClientRect();
    window.tapped = new Promise(done => setTimeout(() => {
        const target = document.elementFromPoint(x + width * 0.7, y + height / 2);
        for (const type of ["pointerdown", "click"]) target.dispatchEvent(new PointerEvent(type, {bubbles: true}));
        done();
    }, at - Date.now()));
}"""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_slower_of_two_browsers_gets_no_other_card_and_is_told_by_whom(newcomer, visit):
    """Ada discards at once, so Bo's button becomes Take, and Cy's offers the next card."""
    ada, bo, cy = players = [newcomer(name) for name in ("Ada", "Bo", "Cy")]
    browsers = {bo: visit(bo, **PHONE), cy: visit(cy, **PHONE)}
    for gap_ms, first, second in ((0, bo, cy), (150, cy, bo), (1200, bo, cy), (1200, cy, bo), (2000, bo, cy)):
        table = ada.create(**RACE)
        for player in players:
            player.ask(type="join", table=table)
        ada.play("draw", source="stock")
        for browser in browsers.values():
            expect(browser.sit(table).button("May I?")).to_be_enabled()
        instant = browsers[bo].page.evaluate("Date.now() + 200")
        browsers[first].button("May I?").evaluate(TAP_AT, instant)
        browsers[second].button("May I?").evaluate(TAP_AT, instant + gap_ms)
        ada.play("discard", card="2C")
        winner, loser = (bo, cy) if ada.view.seats[1].claims_won else (cy, bo)

        browsers[loser].page.evaluate("tapped")
        expect(browsers[loser].find(".notice")).to_have_text(f"{winner.name} got K by asking before you.")
        view = ada.refresh()
        assert (view.seats[loser.mirror.seat].cards, view.window.card, view.window.claims) == (3, "2C", []), gap_ms
        for player in players:
            player.ask(type="leave", table=table)
        for browser in browsers.values():
            browser.page.goto("about:blank")  # or the page would ask before it left this table


def test_a_press_that_is_held_while_the_card_changes_does_nothing(company, visit):
    ada, bo, cy = company("Ada", "Bo", "Cy", **RACE)
    browser, watcher = visit(cy).sit(ada.table), visit(ada).sit(ada.table)
    expect(browser.button("May I?")).to_be_enabled()
    browser.page.mouse.move(*middle(browser.button("May I?")))
    browser.page.mouse.down()
    bo.play("may_i")
    ada.play("draw", source="stock")
    expect(watcher.find(".detail")).to_have_text("Bo got K by May I")
    ada.play("discard", card="2C")
    expect(browser.button("May I?")).to_contain_text("You get 2")
    browser.page.mouse.up()
    browser.press("Pass")
    ada.until(lambda: ada.view.window.claims or ada.view.window.passed)
    assert ada.view.window.claims == []


def test_a_double_tap_does_not_answer_the_question_that_it_opens(staged):
    ada, player, _ = staged(one_deal("4H 5H 6H 7H JK 9S", "2C 4D 6S 8C TD QS", then="KD", straights=1), **PHONE)
    player.play("draw", source="discard")
    player.play("lay_down", melds=[["4H", "5H", "6H", "7H"]])
    ada.sees("You are down")
    ada.select("JK")
    expect(ada.button("Lay off")).to_be_enabled()
    ada.button("Lay off").evaluate(
        """async button => {
            button.click();
            await new Promise(requestAnimationFrame);
            for (const next of document.querySelectorAll(".answers button, dialog")) next.click();
        }"""
    )
    expect(ada.find(".answers button")).to_contain_text(["Your meld: Low end", "Your meld: High end"])
    ada.find(".answers button").last.click()
    ada.shows("4H 5H 6H 7H JK", "[data-owner='0']")
