"""Hints, and the coach's review of a replay."""

from playwright.sync_api import expect

from continental_table.record import build_record, encode_record
from tests.support.games import random_game
from tests.web.players import one_deal
from tests.web.test_records import open_file
from tests.web.visitor import PHONE

DEAL = one_deal("7C 3D JK 9S", "2C 4D 6S 8C", then="KH", trios=1) | {"seed": 3}


def test_a_hint_picks_out_a_move_and_the_coach_finds_the_blunder(server, axe, newcomer, visit):
    ada = newcomer("Ada")
    table = ada.create(**DEAL)
    ada.ask(type="join", table=table)
    ada.ask(type="add_bot", table=table, level="strong")
    ada.play("draw", source="discard")
    browser = visit(ada, **PHONE).sit(table)
    browser.press("Hint")
    advised = ada.ask(type="hint", table=table).move
    browser.sees("Expert: discard")
    browser.shows(advised.card, ".held[aria-pressed='true']")

    ada.play("discard", card="JK")
    while not ada.view.winners:
        ada.receive() if ada.asked == "wait" else ada.play_as_a_bot()

    def review():
        expect(browser.page.get_by_role("button", name="Played: discard joker Expert: ")).to_contain_text("is wild")
        expect(browser.find(".coach li").first).to_contain_text("Worst movePlayed: discard")

    expect(browser.find(".after-game")).to_be_visible()
    browser.page.get_by_role("link", name="Coach").click()
    review()
    assert browser.serious_findings() == []
    browser.find(".coach li button", has_text="Played: discard").click()
    browser.shows("3D 7C 9S KH JK", ".open-hand")
    expect(browser.find(".status .advice")).to_contain_text("Played: discard")

    open_file(browser, server.get(f"/v1/tables/{table}/record")[1].decode())
    browser.press("Coach")
    review()


def test_a_whole_game_of_eight_players_is_sent_to_the_coach(modules):
    game = random_game(1, rules={"players": 8})
    text = encode_record(build_record(game.table.id, game.log)).decode()
    send = """({fetchReview}, text) => {
        globalThis.fetch = async (_, {body}) => Response.json(body.size);
        return fetchReview(JSON.parse(text), 0, false);
    }"""
    assert modules.run("./coach/review", send, text) > 64 * 1024


def test_a_contest_against_house_bots_has_no_button_for_a_hint(modules):
    buttons = """({AssistButtons}, contests) => contests.map(contest => {
        const view = {contest, rules: {may_i: "off"}, seats: [{}, {bot: true}]};
        return AssistButtons({play: {}, view, seat: 0}).props.children.filter(Boolean).length;
    })"""
    assert modules.run("./table/assist-buttons", buttons, [None, "ladder:people"]) == [1, 0]


def test_an_allowed_hint_says_where_and_why_and_gives_way_to_a_refusal(newcomer, visit):
    ada, bo = newcomer("Ada"), newcomer("Bo")
    table = ada.create(hosted=True, **one_deal("7C 7D 7S 7H 9S 2D", "2C 4D 6S 8C JD QH", then="KH", trios=1))
    for player in (ada, bo):
        player.ask(type="join", table=table)
    ada.ask(type="start", table=table)
    ada.play("draw", source="discard")
    browser = visit(ada, **PHONE).sit(table)
    expect(browser.button("Hint")).to_have_count(0)
    browser.choose("Players")
    browser.button("Allow hints").first.click()
    browser.sees("gets hints")
    browser.page.keyboard.press("Escape")
    bo.until(lambda: bo.view.seats[0].hints)
    ada.ask(type="allow_hints", table=table, seat=1)
    expect(browser.find(".seat", has_text="Bo")).to_contain_text("gets hints")

    ada.refresh()
    ada.play("lay_down", melds=[["7C", "7D", "7S"]])
    browser.shows("7C 7D 7S", ".dock .meld")
    browser.press("Hint")
    expect(browser.find(".status .detail")).to_contain_text("lay off 7 on 777. It takes 7 points out of the hand.")
    assert browser.cut_off() == []
    browser.select("9S")
    browser.find(".dock .meld").click()
    expect(browser.find(".status .notice")).to_be_visible()


def test_a_hint_does_not_hide_what_is_wrong_with_a_meld(newcomer, visit):
    ada = newcomer("Ada")
    table = ada.create(**DEAL)
    ada.ask(type="join", table=table)
    ada.ask(type="add_bot", table=table, level="strong")
    ada.play("draw", source="discard")
    browser = visit(ada, **PHONE).sit(table)
    browser.press("Hint")
    browser.sees("Expert: discard")
    browser.page.keyboard.press("Escape")
    browser.select("7C 3D 9S")
    browser.find(".slot").click()
    browser.sees("The marked trio has mixed ranks.")
