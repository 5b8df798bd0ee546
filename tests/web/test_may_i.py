"""The race for a discard."""

import pytest
from playwright.sync_api import expect

from tests.web.players import one_deal
from tests.web.visitor import PHONE

HANDS = ("2C 4D 6S", "3C 5D 7S", "8C TD QS")


def test_two_browsers_race_and_the_loser_learns_why(company, visit):
    ada, *rivals = company("Ada", "Bo", "Cy", **one_deal(*HANDS, then="KH 9H 4H", trios=1))
    browsers = [visit(rival).sit(ada.table) for rival in rivals]
    for browser in browsers:
        expect(browser.button("May I?")).to_contain_text("+ 1 penalty card")
    # Each page presses at the same instant by its own timer.
    instant = browsers[0].page.evaluate("Date.now() + 300")
    for browser in browsers:
        browser.button("May I?").evaluate(
            "(button, at) => { setTimeout(() => button.click(), at - Date.now()) }", instant
        )
    ada.until(lambda: ada.view.window and len(ada.view.window.claims) == 2)
    first, second = (seat - 1 for seat in ada.view.window.claims)
    expect(browsers[first].find(".claims li")).to_have_text(["1You", f"2{rivals[second].name}"])
    expect(browsers[second].find(".claims li")).to_have_text([f"1{rivals[first].name}", "2You"])

    ada.play("draw", source="stock")
    browsers[first].shows("9H KH", ".held.fresh")
    expect(browsers[second].find(".notice")).to_have_text(f"{rivals[first].name} got K by asking before you.")
    assert len(browsers[second].cards().split()) == 3


@pytest.mark.parametrize(
    ("source", "why"),
    [("stock", "Bo got K by being earlier in turn."), ("discard", "Ada took K: the player in turn has first right.")],
)
def test_asking_first_is_not_always_enough(company, visit, source, why):
    rules = {"may_i": "seat_order", "penalty_cards": 2, "claims_per_deal": 3}
    ada, bo, cy = company("Ada", "Bo", "Cy", **one_deal(*HANDS, then="KH", trios=1, **rules))
    browser = visit(cy, **PHONE).sit(ada.table)
    browser.sees("2 penalty cards")
    browser.sees("You have 3 May I’s left")

    def places():
        return [browser.find(part).bounding_box() for part in (".may-i", ".hand", ".piles", ".slots")]

    while_asked = places()
    browser.page.keyboard.press("m")
    expect(browser.find(".claims li")).to_have_text(["1You"])
    bo.play("may_i")
    ada.play("draw", source=source)
    expect(browser.find(".notice")).to_have_text(why)
    expect(browser.button("May I?")).to_be_disabled()
    assert places() == while_asked


def test_the_countdown_follows_the_servers_clock(company, visit):
    ada, bo, _ = company("Ada", "Bo", "Cy", **one_deal(*HANDS, then="KH", trios=1))
    browser = visit(bo)
    browser.page.clock.set_system_time("2001-01-01")
    browser.sit(ada.table)
    seconds = browser.find(".seconds")
    before = int(seconds.inner_text())
    expect(seconds).not_to_have_text(str(before))
    assert 0 < int(seconds.inner_text()) < before <= 60


def test_only_the_player_who_can_claim_is_asked_and_only_until_the_time_is_up(company, visit):
    ada, bo, cy = company("Ada", "Bo", "Cy", **one_deal(*HANDS, then="KH", trios=1))
    browser, sockets = visit(bo), []
    browser.page.clock.install()
    browser.page.route_web_socket("**/v1/ws", lambda socket: sockets.append(socket.connect_to_server()))
    browser.sit(ada.table)
    ada.play("draw", source="stock")
    cy.play("pass")
    expect(browser.find(".headline strong")).to_have_text("Do you want K?")
    expect(visit(cy).sit(ada.table).find(".headline strong")).to_have_text("Waiting for Bo")

    # No word comes from the server that the window has closed.
    browser.page.route_web_socket("**/v1/ws", lambda socket: None)
    sockets[-1].on_message(lambda _: None)
    expect(browser.button("May I?")).to_be_enabled()
    browser.page.clock.fast_forward(61_000)
    expect(browser.button("May I?")).to_be_disabled()
    expect(browser.find(".headline strong")).to_have_text("Waiting for May I")
    assert bo.refresh().window.open


def test_with_may_i_off_there_is_no_button(company, visit):
    ada, bo, _ = company("Ada", "Bo", "Cy", **one_deal(*HANDS, then="KH", trios=1, may_i="off"))
    browser = visit(bo).sit(ada.table)
    browser.sees("Ada is playing")
    expect(browser.button("May I?")).to_have_count(0)
    browser.press("Rules")
    browser.sees("There is no May I")


def test_a_claim_that_arrives_too_late_is_explained_and_is_no_error(company, visit):
    ada, bo, cy = company("Ada", "Bo", "Cy", **one_deal(*HANDS, then="KH", trios=1))
    browser, delayed = visit(cy), []

    def delay_claims(socket):
        real = socket.connect_to_server()

        def from_page(text):
            if '"may_i"' in text:
                delayed.append((real, text))
                text = '{"type": "ping"}'  # Silence would make the page reconnect.
            real.send(text)

        socket.on_message(from_page)

    browser.page.route_web_socket("**/v1/ws", delay_claims)
    browser.sit(ada.table).press("May I?")
    bo.play("may_i")
    ada.play("draw", source="stock")
    browser.sees("Bo got")
    ((real, claim),) = delayed
    real.send(claim)
    expect(browser.find(".notice")).to_have_text("Bo got K by asking before you.")


def test_a_player_who_may_not_claim_is_told_why(company, visit):
    ada, _, _ = company("Ada", "Bo", "Cy", **one_deal(*HANDS, then="KH", trios=1))
    browser = visit(ada, **PHONE).sit(ada.table)
    browser.press("Take")
    browser.discard("KH")
    expect(browser.button("May I?")).to_contain_text("Not for your own discard")
    expect(browser.button("May I?")).to_be_disabled()


def test_a_standing_pass_answers_every_offer_until_it_is_taken_back(company, visit):
    ada, bo, cy = company("Ada", "Bo", "Cy", **one_deal(*HANDS, then="KH 9H 4H", trios=1))
    browser = visit(cy, **PHONE).sit(ada.table)
    switch = browser.page.get_by_role("switch", name="Pass for this deal")
    switch.click()
    expect(switch).to_be_checked()
    bo.play("pass")
    ada.play("draw", source="stock")
    ada.play("discard", card="2C")
    assert ada.view.window.passed == [2]

    bo.take_and_return()
    switch.click()
    expect(switch).not_to_be_checked()
    cy.take_and_return()
    ada.take_and_return()
    expect(browser.button("May I?")).to_be_enabled()
    expect(browser.button("Hint")).to_have_count(0)
