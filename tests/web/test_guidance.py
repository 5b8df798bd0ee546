"""What the table tells a player: marks on melds, notices, and whose turn it is."""

import re

from playwright.sync_api import expect

from tests.web.modules import bundle
from tests.web.players import one_deal
from tests.web.visitor import PHONE

JUNK = "2C 4D 6S 8C TD QS KD 3S 9C 9D JC"
THREE = one_deal("2C 4D 6S", "3C 5D 7S", "8C TD QS", then="KH 9H 4H", trios=1)
# Stand-ins for the loudspeaker, the motor and the screen, which note what they are asked for.
DEVICE = """
    window.asked = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { asked.push("tone"); start.call(this, at) };
    navigator.vibrate = () => asked.push("buzz");
    navigator.wakeLock = {request: async () => (asked.push("awake"), {release: async () => asked.push("asleep")})};
"""


def test_a_gap_is_marked_and_melds_may_lie_in_each_others_boxes(staged):
    ada, player, _ = staged(one_deal("7C 7D 7S 3S 4S 6S 7S 4H 5H 6H 7H", JUNK, then="KH", trios=1, straights=1))
    player.play("draw", source="discard")
    expect(ada.find(".held")).to_have_count(12)
    ada.select("3S 4S 6S 7S")
    ada.press("Straight")
    expect(ada.find(".faulty")).to_have_accessible_name(re.compile("lacks 5 of spades"))
    expect(ada.find(".faulty .card").nth(2)).to_have_class(re.compile("gap"))
    ada.press("Straight")
    ada.shows("", ".held[aria-pressed='true']")

    for box, cards in enumerate(("4H 5H 6H 7H", "7C 7D 7S")):
        ada.select(cards)
        ada.find(".slot").nth(box).click()
    expect(ada.find(".slot.full")).to_have_count(2)
    ada.press("Lay down")
    ada.sees("You are down")


def test_an_open_sheet_says_that_it_is_your_turn(company, visit):
    ada, bo, _ = company("Ada", "Bo", "Cy", **THREE)
    browser = visit(bo, **PHONE).sit(ada.table)
    browser.press("Rules")
    expect(browser.find("dialog .with-keyboard")).to_contain_text("Space")
    ada.take_and_return()
    browser.find("dialog").get_by_role("button", name="Your turn: draw a card").click()
    expect(browser.find("dialog")).to_have_count(0)


def test_a_move_that_was_made_for_you_or_came_too_late_gets_a_notice(newcomer, visit):
    ada, bo = newcomer("Ada"), newcomer("Bo")
    browser, held_back = visit(ada), []

    def hold_back_draws(socket):
        real = socket.connect_to_server()

        def from_page(text):
            if '"draw"' in text:
                held_back.append((real, text))
                text = '{"type": "ping"}'  # Silence would make the page reconnect.
            real.send(text)

        socket.on_message(from_page)

    def start(**timing):
        table = ada.create(timing, **one_deal("2C 4D 6S", "3C 5D 7S", then="KH 9H", trios=1, may_i="off"))
        bo.ask(type="join", table=table, seat=1)
        browser.sit(table).press("Take a seat")
        browser.sees("Deal 1 of 1")
        return table

    browser.page.route_web_socket("**/v1/ws", hold_back_draws)
    ada.ask(type="join", table=start())
    browser.press("Draw from stock")
    ada.play("draw", source="discard")
    browser.shows("KH", ".held.fresh")
    ((real, draw),) = held_back
    real.send(draw)
    expect(browser.find(".notice")).to_contain_text("came too late")

    browser.page.goto("about:blank")  # or the page would ask before it left the first table
    start(turn_ms=1000)
    expect(browser.find(".status")).to_contain_text("Your time ran out")


def test_the_newcomers_hint_stays_until_they_lay_down_themselves(company, visit):
    ada, bo = company("Ada", "Bo", **one_deal("7C 7D 7S 2C", "3C 5D 8S 9S", then="KH", trios=1))
    browser = visit(bo).sit(ada.table)
    ada.play("draw", source="discard")
    ada.play("lay_down", melds=[["7C", "7D", "7S"]])
    browser.shows("7C 7D 7S", ".meld")
    expect(browser.find(".primer")).to_be_visible()


def test_right_to_left_names_keep_their_places_in_a_line(visit):
    browser = visit().open()
    browser.page.evaluate(bundle("preact ./table/log-lines", format="iife", globalName="window.parts"))
    lefts = browser.page.evaluate(
        """async seats => {
            const {h, render, LogLines, toldLines} = parts;
            const draws = ["2C", "9H", "KS"].map((card, seat) => ({seat, card}));
            const log = [{id: 1, event: {type: "dealer_chosen", draws}}];
            const box = document.body.appendChild(document.createElement("div"));
            render(h(LogLines, {lines: toldLines(log, {seats})}), box);
            return [...box.querySelectorAll(".chip")].map(chip => chip.getBoundingClientRect().x);
        }""",
        [{"name": name} for name in ("דנה", "ليلى", "נעם")],
    )
    assert lefts == sorted(lefts)


def test_a_turn_and_an_offer_are_heard_and_felt_until_that_is_turned_off(company, visit):
    ada, bo, cy = company("Ada", "Bo", "Cy", **THREE)
    browser = visit(cy, locale="es-CL", **PHONE)
    browser.page.add_init_script(DEVICE)
    browser.sit(ada.table).press("Paso")

    def asked_for(*wanted):
        browser.page.wait_for_function("wanted => wanted.every(thing => asked.includes(thing))", arg=wanted)
        return browser.page.evaluate("asked.splice(0)")

    asked_for("awake")
    ada.take_and_return()
    offer = asked_for("tone", "buzz")
    bo.take_and_return()
    assert asked_for("tone", "buzz").count("tone") > offer.count("tone")

    browser.choose("Ajustes")
    browser.page.get_by_role("combobox").select_option("English")
    for switch in ("Sound for May I", "Vibrate", "Keep the screen awake"):
        browser.page.get_by_label(switch).uncheck()
    cy.take_and_return()
    ada.take_and_return()
    expect(browser.find("dialog .waiting")).to_contain_text("May I?")
    assert asked_for("asleep") == ["asleep"]
