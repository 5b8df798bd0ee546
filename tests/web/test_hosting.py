"""A table that friends run themselves."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.players import one_deal
from tests.web.visitor import PHONE

DEAL = one_deal("2C 4D 6S", "3C 5D 7S", "8C 9D TS", then="KH 9H 4H", trios=1)
MARKUP = "<img src=x onerror=alert(1)>"


def row(visitor, name):
    return visitor.find(".seat-row", has_text=name)


def test_a_host_arranges_the_table_and_is_succeeded(newcomer, visit):
    ada = visit(newcomer("Ada")).open()
    # The last release kept the listing among the settings, for every later table.
    ada.page.evaluate("old => localStorage.setItem('continental:/:settings', old)", json.dumps({"listed": True}))
    ada.page.reload()
    ada.button("Invite friends").dblclick()
    ada.sees("Private table")
    table = ada.page.url.rpartition("=")[2]
    bo, cy = visit(newcomer("Bo"), **PHONE).sit(table), newcomer("Cy")
    bo.sees("Ada is the host")
    for name in ("Add a bot", "Fill with bots", "Remove", "Change"):
        expect(bo.button(name)).to_have_count(0)

    cy.ask(type="join", table=table)
    expect(ada.button("Add a bot")).to_have_count(1)
    ada.button("Add a bot").dblclick()
    expect(ada.button("Start the game")).to_be_visible()
    ada.press("Change")
    ada.page.get_by_role("combobox", name="Players").select_option("3")
    ada.page.get_by_label("Pace").select_option("No clock")
    ada.press("Done")
    expect(ada.find("dialog .problem")).not_to_be_empty()
    ada.press("Close")
    row(ada, "bot").get_by_role("button").dblclick()
    bo.sees("Free seat")
    ada.press("Change")
    ada.page.get_by_role("combobox", name="Players").select_option("3")
    ada.page.get_by_label("Pace").select_option("No clock")
    ada.press("Done")
    for text in ("The host has changed", "3 players", "up to an hour a turn"):
        bo.sees(text)

    cy.socket.close()
    expect(row(bo, "Cy")).to_contain_text("offline")
    ada.press("Start the game")
    ada.sees("Not here now: Cy")
    ada.press("Cancel")

    ada.press("Leave the table")
    ada.press("Give up my seat")
    bo.sees("You are the host")
    ada.sit(table)
    bo.press("Remove Ada")
    bo.find(".answers").get_by_text("Remove Ada").click()
    ada.sees("removed you")
    ada.page.reload()
    ada.sees("removed you")

    bo.press("Fill with bots")
    bo.press("Start anyway")
    expect(bo.find(".held")).to_have_count(12)
    expect(bo.find(".clock:visible")).to_have_count(0)
    bo.sees("Cy is offline")
    bo.button("Let a bot play").dblclick()
    expect(bo.find(".seat", has_text="Cy")).to_contain_text("away")


def test_a_latecomer_gets_a_bots_seat_and_the_company_chats_and_pauses(company, newcomer, visit):
    host, bo = company("Ada", "Bo", hosted=True, **DEAL)
    host.ask(type="add_bot", table=host.table)
    host.ask(type="start", table=host.table)
    ada, late = visit(host).sit(host.table), visit(newcomer("Di"), **PHONE).sit(host.table)
    late.sees("The host can offer you a bot’s seat")
    late.press("Chat")
    late.sees("Only players can write")
    late.press("Close")

    ada.choose("Players")
    ada.press("Offer the seat")
    late.press("Take a seat")
    late.shows("8C 9D TS")
    expect(row(ada, "Di")).to_be_visible()
    ada.press("Close")

    bo.ask(type="say", table=bo.table, text=MARKUP)
    expect(late.find(".bubble")).to_contain_text(MARKUP)
    late.press("Chat: 1 unread")
    late.find("dialog summary").click()
    late.find("dialog").get_by_label("Bo", exact=True).check()
    bo.ask(type="say", table=bo.table, text="Muted")
    ada.sees("Muted")
    ada.page.get_by_label("Write to the table").press_sequentially("st\n")  # These keys would draw a card.
    expect(late.find("dialog .said p")).to_have_text(["Ada st"])
    late.button("Well played").dblclick()
    expect(ada.find(".said p")).to_have_text([f"Bo {MARKUP}", "Bo Muted", "Ada st", "Di 😎 Well played"])
    expect(ada.find("img")).to_have_count(0)

    late.choose("Pause the game")
    ada.sees("Di paused the game")
    expect(ada.find(".headline")).to_contain_text("Paused")
    expect(ada.button("Draw from stock")).to_be_disabled()
    expect(ada.find(".clock:visible")).to_have_count(0)
    ada.button("Resume").dblclick()
    ada.press("Take")
    ada.shows("2C 4D 6S KH")


def test_a_finger_that_taps_twice_adds_a_bot_and_does_not_remove_it(company, visit):
    (player,) = company("Ada", hosted=True, rules={"players": 2})
    ada = visit(player, **PHONE).sit(player.table)
    # The page makes the taps itself, since a busy machine could not deliver two within a third of a second.
    ada.button("Add a bot").evaluate(
        """async button => {
            const {right, top} = button.getBoundingClientRect();
            const touch = {bubbles: true, detail: 1, pointerType: "touch", clientX: right - 9, clientY: top + 18};
            const tap = () => ["pointerdown", "click"].forEach(type => {
                const event = Object.defineProperty(new PointerEvent(type, touch), "timeStamp", {value: 1});
                document.elementFromPoint(event.x, event.y).dispatchEvent(event);
            });
            tap();
            while (button.isConnected) await new Promise(requestAnimationFrame);
            tap();
        }"""
    )
    ada.page.get_by_label("Write to the table").fill("Done")
    ada.page.keyboard.press("Enter")
    player.until(lambda: any(frame["type"] == "chat" for frame in player.received))
    assert player.refresh().seats[1]


@pytest.mark.slow
def test_a_latecomer_is_seen_and_a_friend_whose_seat_goes_to_them_is_told(company, visit):
    host, bo, _ = company("Ada", "Bo", "Cy", hosted=True, public=True, rules={"players": 3})
    table, guest = host.table, visit(**PHONE)
    listed = guest.open().find("li", has=guest.find(f"[href='#watch={table}']"))
    expect(listed).to_contain_text("full, about to start")
    host.ask(type="start", table=table)
    friend = visit(bo).sit(table)
    friend.page.goto("about:blank")
    bo.ask(type="give_up", table=table)

    ada = visit(host).sit(table)
    guest.open(f"#table={table}").sees("Ada invites you")
    guest.page.get_by_label("Your name").fill("Di")
    guest.press("Go to the table")
    ada.sees("Di is waiting for a seat")
    ada.press("Give a seat")
    ada.press("Offer the seat")
    ada.sees("Bo loses the seat")
    ada.find(".answers").get_by_text("Offer the seat").click()
    expect(friend.open().find("li", has=friend.find(f"[href='#watch={table}']"))).to_contain_text("1 seat on offer")
    friend.page.goto("about:blank")
    guest.press("Take a seat")
    expect(ada.page.get_by_text("is waiting for a seat")).to_have_count(0)
    friend.open().sees("The host gave your seat to Di")
    friend.sit(table).sees("The host gave your seat to Di")
