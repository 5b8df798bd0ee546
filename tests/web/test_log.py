"""The log of a deal outlasts a reload, a closed page and a lost connection."""

import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_the_lines_from_before_a_seat_was_taken_over_outlast_any_absence(company, newcomer, visit):
    host, _ = company("Ada", "Xena", hosted=True, rules={"players": 2}, dealer=1)
    table, ada = host.table, visit(host).sit(host.table)
    host.ask(type="start", table=table)
    host.take_and_return()
    host.ask(type="pause", table=table)
    host.ask(type="remove", table=table, seat=1)
    host.ask(type="offer_seat", table=table, seat=1)
    newcomer("Di").ask(type="join", table=table, seat=1)
    host.ask(type="resume", table=table)
    expect(ada.find(".log .game_resumed")).to_be_visible()
    lines = ada.find(".log li").all_text_contents()
    assert {"The host removed Xena", "Di took over the seat of Xena"} < set(lines)
    for _ in range(2):
        ada.page.reload()
        expect(ada.find(".log li")).to_have_text(lines)

    newcomers = []

    def hand_over(old, new):
        """Gives the lines that tell of it."""
        host.ask(type="remove", table=table, seat=1)
        host.ask(type="offer_seat", table=table, seat=1)
        newcomers.append(newcomer(new))
        newcomers[-1].ask(type="join", table=table, seat=1)
        return [
            f"{new} took over the seat of {old}",
            f"{old} went away, and a bot took over",
            f"The host removed {old}",
        ]

    host.ask(type="pause", table=table)
    ada.choose("Players")
    ada.find("dialog .muting summary").click()
    ada.find("dialog").get_by_label("Di", exact=True).check()
    ada.page.goto("about:blank")
    lines = [*hand_over("Di", "Eva"), "You paused the game", *lines, "You became the host"]
    expect(ada.sit(table).find(".log li")).to_have_text(lines)
    newcomers[-1].ask(type="say", table=table, text="Nobody has muted me")
    ada.sees("Nobody has muted me")

    ada.context.set_offline(True)
    ada.sees("Connection lost")
    lines = hand_over("Eva", "Flo") + lines
    ada.context.set_offline(False)
    expect(ada.find(".log li")).to_have_text(lines)
