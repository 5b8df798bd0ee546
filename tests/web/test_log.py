"""The log of a deal outlasts a reload."""

import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_a_reload_keeps_the_lines_from_before_a_seat_was_taken_over(company, newcomer, visit):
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
