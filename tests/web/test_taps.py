"""A tap acts only on what the player saw."""

import pytest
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
# The page makes the taps itself, since a busy machine could not deliver two within half a second. It lets the first
# take effect, and the second lands a little to the side, on whatever is there by then. It gives what that one reached.
DOUBLE_TAP = """async (element, position) => {
    element.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = element.getBoundingClientRect();
    const tap = (aside, timeStamp) => {
        const [clientX, clientY] = [x + (position?.x ?? width / 2) + aside, y + (position?.y ?? height / 2) + aside];
        const touch = {bubbles: true, cancelable: true, detail: 1, pointerType: "touch", clientX, clientY};
        for (const type of ["pointerdown", "pointerup", "click"]) {
            const event = Object.defineProperty(new PointerEvent(type, touch), "timeStamp", {value: timeStamp});
            document.elementFromPoint(clientX, clientY).dispatchEvent(event);
        }
    };
    const began = performance.now(), reached = [], note = ({target}) => reached.push(target.outerHTML);
    tap(0, began);
    await new Promise(done => setTimeout(done, 60));
    document.addEventListener("click", note, {capture: true});
    tap(3, began + 250);
    document.removeEventListener("click", note, {capture: true});
    await new Promise(done => setTimeout(done, began + 501 - performance.now()));
    return reached;
}"""
TAP_THE_PILE_AS_IT_COMES = """() => { window.tapped = new Promise(done => new MutationObserver((_, observer) => {
    if (!document.querySelector(".pile")) return;
    observer.disconnect();
    const {x, y} = document.querySelector(".pile").getBoundingClientRect();
    const touch = {bubbles: true, detail: 1, pointerType: "touch"};
    for (const type of ["pointerdown", "click"]) {
        document.elementFromPoint(x + 9, y + 9).dispatchEvent(new PointerEvent(type, touch));
    }
    done();
}).observe(document.body, {childList: true, subtree: true})) }"""
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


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


def test_typing_in_the_chat_goes_on_there_when_the_game_starts(company, visit):
    ada, *_ = company("Ada", "Bo", "Cy", hosted=True, **RACE)
    browser = visit(ada, **PHONE).sit(ada.table)
    browser.page.get_by_label("Write to the table").press_sequentially("jus")
    ada.ask(type="start", table=ada.table)
    expect(browser.find(".held")).to_have_count(3)
    browser.page.keyboard.type("t a moment\n")
    expect(browser.find("dialog .said p")).to_have_text(["Ada just a moment"])
    assert ada.refresh().seats[0].cards == 3


@pytest.mark.slow
def test_typing_in_a_field_that_goes_plays_no_card_and_shortcuts_can_be_turned_off(company, visit):
    ada, *_ = company("Ada", "Bo", "Cy", hosted=True, **RACE)
    browser = visit(ada).sit(ada.table)
    expect(browser.find(".room :focus")).to_have_count(1)
    browser.press("Name and devices")
    browser.page.get_by_label("Your name").press_sequentially("Ani")
    ada.ask(type="start", table=ada.table)
    expect(browser.find(".held")).to_have_count(3)
    browser.page.keyboard.type("ta Smith\n")
    assert ada.refresh().seats[0].cards == 3
    expect(browser.find(".game :focus")).to_have_count(1)

    browser.press("Settings")
    browser.page.get_by_label("Single keys").uncheck()
    browser.page.keyboard.press("Escape")
    expect(browser.find("kbd, [aria-keyshortcuts]")).to_have_count(0)
    browser.page.keyboard.press("t")
    browser.press("Draw from stock")
    ada.until(lambda: not ada.view.window or ada.view.window.declined)
    assert ada.view.window


@pytest.mark.slow
def test_a_deal_with_every_tap_doubled_and_typing_through_its_start(company, visit):
    """Each step is checked by what the table shows next, and the whole by the moves that the server got."""
    hands = "7C 7D 7S 4H 5H 6H JK 9S KS", "2C 4D 6S 8C TD QS KD 3S 9C", "2D 3D 5C 6C 8S TC QD KC 9D"
    deal = one_deal(*hands, then="7H 2S 3C 4C JC JD", trios=1, straights=1)
    ada, bo, cy = company("Ada", "Bo", "Cy", hosted=True, **deal)
    browser = visit(ada, **SMALL_PHONE).sit(ada.table)

    def tap(locator, **position):
        expect(browser.find(".settling")).to_have_count(0)
        expect(locator).to_be_enabled()
        assert locator.evaluate(DOUBLE_TAP, position.get("position")) == []

    def tap_cards(cards):
        for card in cards.split():
            tap(browser.held(card), position={"x": 10, "y": 20})

    browser.page.get_by_label("Write to the table").press_sequentially("must")
    tap(browser.button("Start the game"))
    expect(browser.find(".held")).to_have_count(9)
    browser.page.keyboard.type("start, m, t, l, d")
    tap(browser.button("Close"))
    tap(browser.button("Take"))
    tap_cards("7C 7D 7S")
    tap(browser.button("Trio"))
    browser.shows("7C 7D 7S", ".slots")
    tap_cards("4H 5H 6H JK")
    tap(browser.button("Straight"))
    tap(browser.find(".answers button").last)
    browser.shows("7C 7D 7S 4H 5H 6H JK", ".slots")
    tap(browser.button("Lay down"))
    tap_cards("7H")
    tap(browser.find(".meld.lit"))
    browser.shows("9S KS")
    tap_cards("KS")
    tap(browser.button("Discard"))
    bo.take_and_return()
    tap(browser.button("Pass"))
    cy.take_and_return()
    tap(browser.button("Take"))
    tap_cards("9S")
    tap(browser.button("Discard"))
    browser.sees("Bo is playing")
    ada.refresh()
    moves = [event["type"] for frame in ada.received for event in frame.get("events", ()) if event.get("seat") == 0]
    made = [move for move in moves if move not in ("player_joined", "host_changed", "turn_started", "window_opened")]
    assert made == ["drew", "laid_down", "laid_off", "discarded", "passed", "drew", "discarded"]


def test_a_tap_that_is_on_its_way_when_the_game_starts_plays_nothing(company, visit):
    ada, *_ = company("Ada", "Bo", "Cy", hosted=True, **RACE)
    browser = visit(ada, **PHONE).sit(ada.table)
    browser.page.evaluate(TAP_THE_PILE_AS_IT_COMES)
    ada.ask(type="start", table=ada.table)
    browser.page.evaluate("tapped")
    browser.press("Draw from stock")
    ada.until(lambda: ada.view.deal and (not ada.view.window or ada.view.window.declined))
    assert ada.view.window


@pytest.mark.slow
def test_a_second_enter_on_a_dialogs_answer_does_not_press_the_box_that_opened_it(staged):
    ada, *_ = staged(one_deal("4H 5H 6H JK 9S", "2C 4D 6S 8C TD", then="KD", straights=1))
    ada.page.clock.install()
    ada.page.reload()
    ada.select("4H 5H 6H JK")
    ada.button("Straight").press("Enter")
    expect(ada.find(".answers button").first).to_be_enabled()
    ada.page.clock.pause_at(ada.page.evaluate("Date.now()") / 1000 + 2)  # so that no machine is too slow for this
    ada.page.keyboard.press("Enter")
    expect(ada.button("Straight")).to_be_focused()
    ada.page.keyboard.press("Enter")
    ada.shows("JK 4H 5H 6H", ".slots")
