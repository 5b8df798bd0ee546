"""Editing, keeping and passing on house rules, and playing by them, on a phone."""

import tomllib

from playwright.sync_api import expect

from continental_rules.options import make_rules
from tests.web.players import stacked
from tests.web.visitor import PHONE

RUN_OF_13 = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"


def test_a_host_makes_rules_keeps_them_and_passes_them_on(axe, newcomer, visit, tmp_path):
    ada = newcomer("Ada")
    host = visit(ada, **PHONE).open()
    host.find(".settings").click()
    editor = host.page.get_by_role("dialog")
    editor.get_by_label("Game").select_option("Shanghai")
    editor.get_by_label("Deals").select_option("2")
    editor.get_by_text("Contracts and hands").click()
    host.press("Add a deal")
    editor.get_by_role("group", name="Meld 2").get_by_label("Cards").select_option("13")
    editor.get_by_label("Buys in this deal").select_option("1")
    host.sees("The contract of deal 3 takes 16 cards, and a hand holds at most 13")
    editor.get_by_label("Buys in this deal").select_option("5")
    expect(editor.locator(".dialog-buttons .problem")).to_be_empty()
    host.press("Earlier")
    editor.get_by_text("Penalty points").click()
    editor.get_by_label("Joker", exact=True).fill("25")
    editor.get_by_text("Save and share").click()
    editor.get_by_label("Name of these rules").fill("Grandma <b>")
    host.page.keyboard.press("Enter")  # which must not start a game
    editor.get_by_role("button", name="Save", exact=True).click()
    expect(host.button("Remove Grandma <b>")).to_be_visible()
    assert (host.serious_findings(), host.cut_off()) == ([], [])

    deals = ["2 sets", {"melds": "a set and a run of 13", "claims_per_deal": 5}, "a set and a run"]
    ours = make_rules({"preset": "shanghai", "contracts": deals, "points": {"joker": 25}})
    assert [(kept.name, kept.rules) for kept in ada.ask(type="list_rules").rule_sets] == [("Grandma <b>", ours)]
    with host.page.expect_download() as download:
        editor.get_by_text("Save as a file").click()
    download.value.save_as(file := tmp_path / "Ours.toml")
    assert make_rules(tomllib.loads(file.read_text())) == ours

    link = editor.get_by_label("Link to these rules").input_value()
    friend = visit(**PHONE).open(link[link.index("#") :])
    friend.sees("1 set of 3 and 1 run of 13 · up to 5 buys")
    friend.press("Use these rules")
    friend.sees("Grandma <b>")
    friend.find(".settings").click()
    friend.press("Reset")
    friend.page.get_by_text("Save and share").click()
    picker = friend.page.get_by_role("dialog").locator("[type=file]")
    picker.set_input_files({"name": "a.toml", "mimeType": "text/plain", "buffer": b"playrs = 3"})
    friend.sees("Should it be “players”?")
    picker.set_input_files(file)
    expect(friend.page.get_by_role("combobox", name="Game")).to_have_value("★ Ours")


def test_a_phone_builds_and_shows_a_run_of_13_in_the_games_own_words(staged):
    deal = {"melds": "a set and a run of 13", "hand_size": 18}
    rules = {"preset": "liverpool", "players": 2, "packs": 4, "contracts": [deal, deal], "take_when_down": False}
    hands = f"{RUN_OF_13} 9C 9D 9H 3C 4D", f"{RUN_OF_13} 8C 8D 8H 3C 4D"
    browser, _, bo = staged(stacked(*hands, then="KD") | {"rules": rules}, **PHONE)
    browser.sees("Run of 13")
    browser.press("Take")
    browser.press("Show lay-down")
    browser.shows(RUN_OF_13, ".slot:last-child")
    assert browser.cut_off() == []
    browser.press("Lay down")
    browser.shows(f"9C 9D 9H {RUN_OF_13}", ".dock .meld")
    browser.discard("KD")
    expect(browser.button("Buy?")).to_be_visible()
    bo.play("draw", source="discard")
    bo.play("lay_down", melds=[RUN_OF_13.split(), ["8C", "8D", "8H"]])
    bo.play("discard", card="KD")
    browser.sees("Not once you are down")
    expect(browser.find(".pile")).to_be_disabled()
    for card in browser.find(".meld [data-card=KS]").all():
        expect(card).to_be_in_viewport(ratio=1)
