"""Reloads, lost connections and restarts."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.servers import Server
from tests.web.players import one_deal

DEAL = one_deal("2C 4D 6S", "3C 5D 7S", then="KH 9H 4H", trios=1)


def test_a_reload_in_mid_turn_returns_to_the_seat_with_the_log(company, visit):
    (bo,) = company("Bo", **DEAL)
    ada = visit().open(f"#table={bo.table}")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.press("Go to the table")
    ada.press("Take a seat")
    bo.take_and_return()
    ada.press("Draw from stock")
    ada.shows("3C 5D 7S 9H")

    ada.page.reload()
    ada.shows("3C 5D 7S 9H")
    expect(ada.find(".log li")).to_have_text(
        ["You drew 9", "Bo discarded K", "Bo took K", "Deal 1: 1 trio. You dealt."]
    )
    ada.discard("5D")
    bo.until(lambda: bo.view.discards == ["KH", "5D"])


def test_a_move_made_while_the_server_is_down_counts_once_it_is_back(launch, company, visit):
    server = launch(Server)
    player, _ = company("Ada", "Bo", server=server, **DEAL)
    ada = visit(player, server).sit(player.table)
    ada.sees("draw a card")
    server.kill()
    ada.sees("Connection lost")
    ada.press("Take")
    server.start()
    ada.shows("2C 4D 6S KH")
    expect(ada.find(".connection")).to_be_empty()

    # The restarted clocks send the open prompt again under its old id.
    server.kill()
    ada.sees("Connection lost")
    server.start()
    expect(ada.find(".log .clocks_restarted").nth(1)).to_be_visible()
    ada.discard("4D")
    ada.sees("Bo is playing")


@pytest.mark.parametrize(("sign", "within_ms"), [("offline", 1_000), ("unanswered move", 3_000)])
def test_a_lost_connection_shows_promptly(company, visit, sign, within_ms):
    player, _ = company("Ada", "Bo", **DEAL)
    ada, sockets = visit(player), []
    ada.page.clock.install()
    # With the page's clock held, only the time given below can pass.
    ada.page.clock.pause_at(time.time() + 3600)
    ada.page.route_web_socket("**/v1/ws", lambda socket: sockets.append(socket.connect_to_server()))
    ada.sit(player.table)
    ada.sees("draw a card")
    ada.page.route_web_socket("**/v1/ws", lambda socket: None)
    sockets[-1].on_message(lambda _: None)
    if sign == "offline":
        ada.page.evaluate("dispatchEvent(new Event('offline'))")
    else:
        ada.page.keyboard.press("t")
    ada.page.clock.run_for(within_ms)
    expect(ada.find(".status")).to_contain_text("Connection lost")


def test_a_deadline_that_passed_in_a_standstill_is_not_shown_and_is_then_replaced(company, visit):
    _, player = company("Ada", "Bo", **DEAL)
    bo, sockets = visit(player), []

    def age_the_snapshot(socket):
        def from_server(text):
            frame = json.loads(text)
            if frame["type"] == "snapshot" and "prompt" in frame:
                frame["view"]["window"]["closes_at"] = frame["view"]["deadline"] = frame["prompt"]["deadline"] = 1
                sockets.append((socket, frame))
            socket.send(json.dumps(frame))

        socket.connect_to_server().on_message(from_server)

    bo.page.route_web_socket("**/v1/ws", age_the_snapshot)
    bo.sit(player.table)
    expect(bo.button("May I?")).to_be_disabled()
    expect(bo.find(".clock:visible, .notice")).to_have_count(0)

    socket, snapshot = sockets[-1]
    closes_at = snapshot["at"] + 60_000
    restart = {"type": "update", "table": player.table, "seq": snapshot["seq"] + 1, "at": snapshot["at"]}
    restart["events"] = [{"type": "clocks_restarted", "closes_at": closes_at}]
    socket.send(json.dumps(restart | {"prompt": snapshot["prompt"] | {"deadline": closes_at}}))
    expect(bo.button("May I?")).to_be_enabled()
    expect(bo.find(".clock")).to_be_visible()


def test_a_move_is_resent_after_unavailable_and_after_a_lost_reply(company, visit):
    player, bo = company("Ada", "Bo", **DEAL)
    bo.play("pass")
    ada, draws = visit(player), []

    def meddle(socket):
        real = socket.connect_to_server()

        def from_page(text):
            command = json.loads(text)
            if command["type"] == "draw":
                draws.append(command)
                if len(draws) == 1:
                    return socket.send(json.dumps({"type": "error", "code": "unavailable", "re": command["id"]}))
                if len(draws) == 2:
                    real.on_message(lambda _: socket.close())
            return real.send(text)

        socket.on_message(from_page)

    ada.page.route_web_socket("**/v1/ws", meddle)
    ada.sit(player.table).press("Draw from stock")
    ada.shows("2C 4D 6S 9H")
    while len(draws) < 3:
        ada.page.wait_for_timeout(50)
    assert len({draw["prompt"] for draw in draws}) == 1
    assert bo.refresh().seats[0].cards == 4
    expect(ada.find(".notice")).to_have_count(0)


def test_a_seat_that_is_away_is_taken_back(company, visit):
    player, _ = company("Ada", "Bo", **DEAL | {"dealer": 0})
    ada = visit(player).sit(player.table)
    player.ask(type="give_up", table=player.table)
    ada.sees("A bot is playing for you")
    ada.press("I’m back")
    ada.sees("You came back")

    ada.press("Leave the table")
    ada.press("Leave, and let a bot play")
    ada.find(".my-game a", has_text="A bot is playing for you").click()
    expect(ada.find(".log .player_back")).to_have_count(2)


def test_a_token_that_the_server_has_forgotten_is_told_of_and_one_press_starts_afresh(company, visit):
    (bo,) = company("Bo")
    bo.name, bo.token = "Ada", "long gone"
    ada = visit(bo).open(f"#table={bo.table}")
    ada.sees("no longer signed in as Ada")
    ada.press("Go to the table")
    bo.until(lambda: bo.view.seats[1])
    assert bo.view.seats[1].name == "Ada"


def test_a_socket_that_went_silent_is_replaced_and_the_missed_steps_are_told(company, visit):
    player, bo = company("Ada", "Bo", **DEAL)
    ada, sockets = visit(player), []
    ada.page.clock.install()
    ada.page.route_web_socket("**/v1/ws", lambda socket: sockets.append(socket.connect_to_server()))
    ada.sit(player.table)
    sockets[-1].on_message(lambda _: None)
    player.take_and_return()
    bo.take_and_return()
    ada.page.clock.run_for(16_000)
    ada.sees("Bo discarded")
    assert len(sockets) > 1


def test_a_newcomer_sees_the_clocks_that_were_already_running(company, visit):
    deal = one_deal("7C 7D 7S", "3C 5D 8S", then="KH", trios=1, contracts=[{"trios": 1}] * 2)
    ada, bo = company("Ada", "Bo", **deal)
    ada.play("draw", source="discard")
    expect(visit(bo).sit(ada.table).find(".status .clock")).to_have_text(re.compile(r"^\s*(9:\d\d|10:00)"))
    ada.play("lay_down", melds=[["7C", "7D", "7S"]])
    ada.play("discard", card="KH")
    expect(visit(bo).sit(ada.table).find(".result .clock")).to_have_text(re.compile(r"^\s*(0:[1-5]\d|1:00)"))


def test_a_banned_player_is_told_so(axe, company, visit):
    ada = visit(*company("Ada"))
    ada.page.add_init_script("""localStorage["continental:/:otherPlayers"] = '[{"name": "Bo", "token": "his"}]'""")

    def refuse(socket):
        error = {"type": "error", "code": "not_allowed", "message": "banned"}
        socket.on_message(lambda text: socket.send(json.dumps(error | {"re": json.loads(text)["id"]})))

    ada.page.route_web_socket("**/v1/ws", refuse)
    ada.open().sees("has banned you")
    ada.sees("Other players")
    assert ada.serious_findings() == []
