"""Replays, and the shuffle check."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from continental_table.entries import EndedEarly, Tick
from continental_table.record import build_record, encode_record
from tests.support.games import LoggedTable, joining
from tests.support.servers import CONTINENTAL
from tests.web.players import one_deal, play_as_bots
from tests.web.visitor import ROOT

VECTORS = ROOT / "tests/vectors"
RECORD = (VECTORS / "record.json").read_text(encoding="utf-8")
SHORT_GAME = {"players": 2, "hand_size": 5, "contracts": [{"trios": 1}]}


def open_file(visitor, text):
    file = {"name": "game.json", "mimeType": "application/json", "buffer": text.encode()}
    visitor.open("#").find("[type=file]").set_input_files(file)


def go_to_the_end(visitor):
    visitor.find("[type=range]").press("End")


def test_the_shuffle_agrees_with_the_shared_vectors(modules):
    vectors = json.loads((VECTORS / "shuffle.json").read_text(encoding="utf-8"))
    for game in vectors["games"]:
        computed = modules.run(
            "./replay/audit/shuffle",
            """(shuffle, game) => {
                const key = shuffle.shuffleKey(game.secret, game.contributions);
                return {
                    commitment: shuffle.commitmentOf(game.secret),
                    key: [...key].map(byte => byte.toString(16).padStart(2, "0")).join(""),
                    cut: shuffle.cutOf(game, key),
                    decks: game.decks.map((_, index) => shuffle.deckOf(game, key, index + 1, game.stacked[index])),
                    restocks: game.restocks.map(r => ({...r, stock: shuffle.restockOf(r.pile, key, r.deal, r.number)})),
                };
            }""",
            game,
        )
        assert computed == {field: game[field] for field in computed}, game["name"]
    rejection = vectors["rejection"] | {"key": list(bytes.fromhex(vectors["rejection"]["key"]))}
    shuffle = "(shuffle, {cards, key, label}) => shuffle.shuffled(cards, Uint8Array.from(key), label)"
    assert modules.run("./replay/audit/shuffle", shuffle, rejection) == rejection["shuffled"]


@pytest.mark.parametrize(("name", "status"), [("record.json", 0), ("record-swapped-card.json", 1)])
def test_the_page_and_the_command_give_one_verdict(visit, name, status):
    assert subprocess.run([CONTINENTAL, "verify", VECTORS / name], capture_output=True).returncode == status
    ada = visit()
    open_file(ada, (VECTORS / name).read_text(encoding="utf-8"))
    go_to_the_end(ada)
    ada.sees("does NOT check out" if status else "The shuffle checks out")


def test_a_finished_game_is_checked_against_what_the_browser_saw(newcomer, company, visit):
    (bo,) = company("Bo", rules=SHORT_GAME)
    player = newcomer("Ada")
    ada = visit(player).sit(bo.table)
    ada.press("Take a seat")
    expect(ada.find(".held")).to_have_count(5)
    player.ask(type="join", table=bo.table)
    play_as_bots([bo, player], lambda: bo.view.winners)
    assert re.fullmatch("[0-9a-f]{32}", bo.view.seats[1].entropy)

    ada.sees("The shuffle checks out")
    ada.page.route("**/record", lambda route: route.abort(), times=1)
    ada.page.reload()
    ada.sees("There is no connection")
    ada.page.evaluate("dispatchEvent(new Event('online'))")
    ada.find("summary", has_text="The shuffle checks out").click()
    for finding in ("saw that hash at the start", "randomness went into", "Not checked here", bo.view.commitment):
        ada.sees(finding)
    with ada.page.expect_download() as download:
        ada.find("a", has_text="Save the game").click()
    assert json.loads(download.value.path().read_bytes())["table"] == bo.table

    # Another game, honest in itself, is passed off as this one.
    forged = json.dumps(json.loads(RECORD) | {"table": bo.table})
    ada.page.route("**/record", lambda route: route.fulfill(body=forged), times=1)
    ada.page.reload()
    for finding in ("does NOT check out", "not the hash that this browser saw", "was left out", "A card in deal 1"):
        ada.sees(finding)

    ada.open("#").find(".row", has_text="Bo").and_(ada.find("a")).click()
    ada.sees("Replay")


def test_a_replay_shows_all_hands_or_what_one_seat_saw(visit):
    record = json.loads(RECORD)
    deals = [event for step in record["steps"] for event in step["events"] if event["type"] == "deal_started"]
    ada = visit()
    # As an editor might save it.
    shouted = re.sub(r'"\w+":', lambda key: key[0].upper(), RECORD)
    saved = re.sub(r'"[2-9TJQKA][CDHS]"', lambda card: card[0].lower(), shouted)
    open_file(ada, "\ufeff" + saved.replace("\n", "\r\n"))

    def hands():
        return [sorted(ada.cards(f"[data-seat='{seat}'] .open-hand").split()) for seat in range(3)]

    ada.sees("Deal 1 of 2")
    assert hands() == [sorted(hand) for hand in deals[0]["hands"]]
    ada.press("Next deal")
    ada.page.get_by_label("Show").select_option("Chen")
    assert hands() == [[], [], sorted(deals[1]["hands"][2])]
    ada.press("Previous move")
    expect(ada.find(".standings .gain")).to_have_text([f"+{points}" for points in sorted(record["scores"][0])])
    go_to_the_end(ada)
    ada.sees("Ana won")
    ada.sees("The shuffle checks out")
    expect(ada.find(".log .drew:has(.chip)", has_text=re.compile("(Ana|Bruno) drew"))).to_have_count(0)
    expect(ada.find(".log .drew:has(.chip)", has_text="Chen drew").first).to_be_attached()


def test_a_file_that_cannot_be_replayed_is_refused_with_the_cause(visit):
    ada, record = visit(), json.loads(RECORD)
    for text, cause in (
        ("shopping list", "not a saved game"),
        (json.dumps(record | {"steps": record["steps"][8:]}), "is damaged"),
        (json.dumps(record | {"version": 99}), "newer version"),
        (json.dumps(record | {"rules": record["rules"] | {"packs": 10**9}}), "is damaged"),
        ("[]", "not a saved game"),
        (json.dumps(record | {"rules": record["rules"] | {"wilds": ["kings"]}}), "is damaged"),
    ):
        open_file(ada, text)
        ada.sees(cause)


def test_a_game_that_was_ended_in_the_middle_of_a_deal_shows_its_result(visit):
    game = LoggedTable(rules={"players": 2})
    for entry in (joining(0), joining(1), Tick(), EndedEarly()):
        game.apply(entry)
    ada = visit()
    open_file(ada, encode_record(build_record(game.table.id, game.log)).decode())
    go_to_the_end(ada)
    ada.sees("ended the game early")
    ada.sees("The shuffle checks out")
    expect(ada.find(".standings .name")).to_have_text(["Ana", "Björn"])


def test_a_win_that_a_house_bot_finished_is_not_the_players_and_the_game_can_be_saved(company, visit):
    ada, bo = company("Ada", "Bo", **one_deal("7C 7D 7S", "2C 5D 9S", then="KH KD", trios=1, may_i="off"))
    table = ada.table
    ada.ask(type="leave", table=table)
    bo.until(lambda: bo.view.winners)
    browser = visit(ada)
    browser.page.route_web_socket("**/v1/ws", refuse_first_list)
    browser.open().sees("could not be loaded")
    browser.press("Try again")
    expect(browser.find("a.row")).to_contain_text("A bot finished for you")

    def saved():
        with browser.page.expect_download() as download:
            browser.page.get_by_role("link", name="Save the game").click()
        return json.loads(download.value.path().read_bytes())["table"]

    assert saved() == table
    browser.find("a.row").click()
    go_to_the_end(browser)
    expect(browser.find(".result h2")).to_have_text("The bot in Ada’s seat won")
    assert saved() == table


def refuse_first_list(socket):
    real, refused = socket.connect_to_server(), []

    def from_page(text):
        if (command := json.loads(text))["type"] != "list_games" or command.get("unfinished") or refused:
            real.send(text)
        else:
            refused.append(command)
            socket.send(json.dumps({"type": "error", "re": command["id"], "code": "not_allowed", "message": "no"}))

    socket.on_message(from_page)
