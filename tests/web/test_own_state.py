"""What the page keeps for itself stays true when other tabs, devices and players act."""

import json

import pytest
from msgspec import to_builtins
from playwright.sync_api import expect

from continental_rules.options import make_rules
from tests.web.players import one_deal, play_as_bots
from tests.web.test_leaving import Line
from tests.web.test_records import SHORT_GAME, VECTORS, open_file

DEAL = one_deal("2C 4D 6S", "3C 5D 7S", then="KH 9H 4H", trios=1)


def test_no_card_stays_in_a_box_after_a_lay_down_made_elsewhere(modules):
    loose = """({Hand, cardsOf}, rules) => {
        const hand = new Hand({deal: 1, cards: ["7C", "7D", "9S", "KS"], slots: [["9S", "KS"]]});
        const view = {deal: 1, rules, contract: {trios: 1, straights: 0}, seats: [{down: true}]};
        hand.follow({...view, hand: ["9S", "KS", "2C", "3D"]}, 0);
        return cardsOf(hand.loose);
    }"""
    assert modules.run("./table/hand", loose, to_builtins(make_rules({}))) == ["9S", "KS", "2C", "3D"]


@pytest.mark.slow
def test_a_watcher_who_takes_a_seat_keeps_it_is_named_apart_and_finds_the_shuffle_honest(company, newcomer, visit):
    ada, xena = company("Ada", "Xena", hosted=True, rules=SHORT_GAME)
    table, player = ada.table, newcomer("Di")
    di = visit(player).open(f"#watch={table}")
    di.sees("Waiting for players")
    ada.ask(type="start", table=table)
    xena.ask(type="pause", table=table)
    ada.ask(type="remove", table=table, seat=1)
    ada.ask(type="offer_seat", table=table, seat=1)
    di.press("Take a seat")
    expect(di.find(".log .player_removed")).to_have_text("The host removed Xena")
    expect(di.find(".log .seat_taken_over")).to_have_text("You took over the seat of Xena")
    expect(di.find(".strip")).to_contain_text("Xena paused the game")
    di.page.reload()
    expect(di.find(".held")).to_have_count(5)
    tab = di.second_tab().open(f"#watch={table}")
    tab.press("Go to your seat")
    expect(tab.find(".held")).to_have_count(5)
    tab.page.close()

    player.ask(type="join", table=table)
    ada.ask(type="resume", table=table)
    play_as_bots([ada, player], lambda: ada.view.winners)
    di.sees("The shuffle checks out")
    assert di.find(".standings").bounding_box()["y"] < di.button("Rematch").bounding_box()["y"]

    # The host of the rematch lets the seat go.
    rematch = ada.ask(type="rematch", table=table).table
    di.sees("Your seat is kept for you")
    ada.ask(type="remove", table=rematch, seat=1)
    expect(di.page.get_by_text("Your seat is kept for you")).to_have_count(0)

    # The coach finds the player whatever their name, in a browser that has no notes on the game.
    player.ask(type="rename", name="Ada")
    other = visit(player).open(f"#replay={table}")
    other.press("Coach")
    expect(other.find(".coach option:checked")).to_have_text("Di")


def test_a_watcher_who_takes_a_bots_seat_finds_the_shuffle_honest(company, newcomer, visit):
    (ada,) = company("Ada", hosted=True, rules=SHORT_GAME)
    table, player = ada.table, newcomer("Di")
    ada.ask(type="add_bot", table=table)
    di = visit(player).open(f"#watch={table}")
    di.sees("Waiting for players")
    for command in ({"type": "start"}, {"type": "offer_seat", "seat": 1}, {"type": "pause"}):
        ada.ask(table=table, **command)
    di.press("Take a seat")
    expect(di.find(".held").first).to_be_visible()
    player.ask(type="join", table=table)
    ada.ask(type="resume", table=table)
    play_as_bots([ada, player], lambda: ada.view.winners)
    di.sees("The shuffle checks out")


@pytest.mark.slow
def test_what_a_browser_saw_as_one_player_is_not_held_against_another(company, newcomer, visit):
    (ada,) = company("Ada", hosted=True, rules=SHORT_GAME)
    guest = newcomer("Ada")
    phone = visit(guest).sit(ada.table)
    expect(phone.find(".seat-row .avatar:not(.free)")).to_have_count(2)
    idle = phone.second_tab().sit(ada.table)
    phone.open(f"#code={ada.ask(type='link_device').code}&table={ada.table}")
    expect(phone.find(".message button")).to_have_text(["Switch to the other Ada", "Stay as this browser’s Ada"])
    phone.press("Switch to")
    idle.sees("In another tab, this browser switched to Ada")
    expect(idle.find(".room, .game")).to_have_count(0)
    phone.press("Start")
    phone.press("Start anyway")
    guest.ask(type="join", table=ada.table)
    ada.until(lambda: ada.view.deal)
    play_as_bots([ada, guest], lambda: ada.view.winners)
    phone.sees("The shuffle checks out")


def test_a_file_that_was_tampered_with_is_called_so_from_its_first_step(visit):
    ada = visit()
    open_file(ada, (VECTORS / "record-swapped-card.json").read_text(encoding="utf-8"))
    ada.sees("does NOT check out")
    open_file(ada, (VECTORS / "record.json").read_text(encoding="utf-8"))
    ada.sees("Deal 1 of 2")
    expect(ada.find(".strip")).to_be_empty()


def test_an_idle_tab_follows_the_order_of_the_hand_and_does_not_overwrite_it(staged):
    ada, player, _ = staged(DEAL)
    idle = ada.second_tab().sit(player.table)
    ada.held("6S").drag_to(ada.held("2C"))
    ada.shows("6S 2C 4D")
    player.play("draw", source="discard")
    idle.shows("6S 2C 4D KH")
    ada.page.reload()
    ada.shows("6S 2C 4D KH")


@pytest.mark.slow
def test_a_recovery_key_is_never_replaced_unseen(newcomer, visit):
    player = newcomer("Ada")
    key = player.ask(type="new_recovery_key").key
    ada = visit(player)
    line = Line(ada.page)
    ada.open().press("Name and devices")
    ada.press("Replace the key")
    line.cut()
    expect(ada.find("dialog").last).to_contain_text("Connection lost")
    ada.find(".answers").get_by_text("Replace the key").click()
    expect(ada.find("dialog")).to_contain_text("There is no connection")
    line.is_cut = False
    expect(ada.find("dialog")).not_to_contain_text("onnection")
    assert player.ask(type="inspect_code", code=key).name == "Ada"

    ada.press("Replace the key")
    ada.find(".answers").get_by_text("Replace the key").click()
    shown = ada.find(".secret").inner_text()
    ada.find("dialog").last.evaluate("dialog => new Promise(done => setTimeout(() => done(dialog.click()), 600))")
    ada.press("I have saved it")
    assert player.ask(type="inspect_code", code=shown).name == "Ada"

    ada.press("Sign in as another")
    ada.page.get_by_label("Code or recovery key").fill(shown[:-1])
    ada.page.keyboard.press("Enter")
    ada.sees("That recovery key does not work")


def test_changing_the_level_changes_the_bots_that_are_seated(company, visit):
    (player,) = company("Ada", hosted=True, rules={"players": 3})
    player.ask(type="add_bot", table=player.table, level="easy")
    ada = visit(player).sit(player.table)
    expect(ada.find(".seat-row").nth(1)).to_contain_text("bot (easy)")
    ada.press("Change")
    ada.page.get_by_role("combobox", name="Bots").select_option("Strong")
    ada.press("Done")
    expect(ada.find(".seat-row").nth(1)).to_contain_text("bot (strong)")
    assert [seat and seat.level for seat in player.refresh().seats] == [None, "strong", None]


@pytest.mark.slow
def test_all_finished_games_can_be_reached_above_the_league_and_told_apart(newcomer, visit):
    def game(number):
        scores = {
            "seat": 0,
            "names": ["Ada", "Bot"],
            "totals": [5, 0],
            "winners": [1],
            "away": [],
            "ended_early": False,
        }
        result = {"places": [2, 1], "forfeits": [], "unrated": []}
        return {"table": f"t{number}", "at": 1_800_000_000_000 - number * 60_000, "result": result} | scores

    def two_pages(socket):
        real = socket.connect_to_server()

        def from_page(text):
            if (command := json.loads(text))["type"] != "list_games" or command.get("unfinished"):
                return real.send(text)
            page = {"games": [game(50)]} if command.get("cursor") else {"games": [*map(game, range(50))], "next": "2"}
            return socket.send(json.dumps({"type": "games", "re": command["id"]} | page))

        socket.on_message(from_page)

    ada = visit(newcomer("Ada"), viewport={"width": 360, "height": 740})
    ada.page.route_web_socket("**/v1/ws", two_pages)
    rows = ada.open().find(".finished-game")
    assert rows.nth(0).inner_text() != rows.nth(1).inner_text()
    assert rows.first.bounding_box()["y"] < ada.find(".league-panel").bounding_box()["y"]
    for count in (25, 45, 51):
        ada.press("Show more")
        expect(rows).to_have_count(count)
    expect(ada.button("Show more")).to_have_count(0)
