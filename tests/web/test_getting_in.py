"""From the start page to a seat."""

import json
import re

from playwright.sync_api import expect

from tests.web.players import one_deal, play_as_bots
from tests.web.visitor import PHONE

MARKUP = "<img src=x onerror=alert(1)>"


def named(visitor, name):
    visitor.page.get_by_label(re.compile("Your name|Ditt namn")).fill(name)
    return visitor


def test_a_name_and_one_press_start_a_game_against_bots(visit):
    ada = visit(**PHONE)
    requests = []
    ada.page.on("request", lambda request: requests.append(request.url))
    ada.open().press("Play against bots")
    ada.sees("Write a name first")
    named(ada, "Ada").press("Play against bots")
    expect(ada.find(".held")).to_have_count(12)
    expect(ada.find(".seat")).to_contain_text(["bot"] * 3)
    assert all(url.startswith((ada.url, "data:")) for url in requests)


def test_a_first_game_has_a_hint_that_is_dismissed_for_good_and_moves_nothing(company, visit):
    _, player = company("Ada", "Bo", **one_deal("2C 4D 6S", "3C 5D 7S", then="KH", trios=1, penalty_cards=2))
    bo = visit(player, **PHONE).sit(player.table)
    bo.sees("collect and lay down 1 trio. A trio is three of one rank.")
    bo.sees("May I takes the discard out of turn, for 2 penalty cards.")
    bo.press("Read the rules")
    bo.sees("Say May I to ask for a discard")
    bo.press("Close")
    bo.press("May I?")
    expect(bo.find(".claims li")).to_have_text(["1You"])

    def places():
        return [bo.find(part).bounding_box() for part in (".piles", ".dock")]

    with_hint = places()
    bo.press("Hide this hint")
    expect(bo.find(".primer")).to_have_count(0)
    assert places() == with_hint
    bo.page.reload()
    bo.shows("3C 5D 7S")
    expect(bo.find(".primer")).to_have_count(0)


def test_a_host_chooses_rules_and_a_guest_sees_them(visit):
    host = named(visit().open(), MARKUP)
    host.find(".settings").click()
    options = host.page.get_by_role("dialog")
    options.get_by_label("Players").select_option("6")
    options.get_by_label("Deals").select_option("3")
    options.get_by_label("Game").select_option("Shanghai")
    options.get_by_label("all at once").check()
    expect(options.get_by_label("Deals")).to_have_value("3")
    options.get_by_label("Deals").select_option("2")
    expect(options.get_by_label("all at once")).to_be_checked()
    host.sees("In deal 2, the whole hand")
    options.get_by_label("Penalty cards").select_option("2")
    options.get_by_label("turn the corner").check()
    host.press("Done")
    host.press("Invite friends")
    host.page.get_by_label("List the table publicly").check()
    host.sees("Public table")
    assert host.page.evaluate("isSecureContext") is False
    host.press("Copy")
    host.sees("Copied")
    expect(host.find(".aside")).to_have_count(0)
    link = host.page.get_by_label("Invitation link").input_value()

    guest = visit(locale="sv-SE", **PHONE).open()
    expect(guest.find(".row", has_text=MARKUP)).to_contain_text("Shanghai · 5 lediga platser")
    guest.page.goto(link + ".")
    expect(guest.button("Gå till bordet")).to_be_visible()
    expect(guest.button("Regler")).to_have_count(0)
    named(guest, " Åsa ").press("Gå till bordet")
    for rule in (
        "6 spelare · 2 givar",
        "jokrar och tvåor",
        "2 straffkort",
        "runt hörnet",
        "3 lekar",
        "Tempo: Normalt",
        "Öppet bord",
    ):
        guest.sees(rule)

    host.sees("Åsa")
    host.press("Fill with bots")
    expect(guest.find(".seat")).to_have_count(5)
    guest.sees(MARKUP)
    expect(guest.find("img")).to_have_count(0)

    watcher = named(visit().open("#" + link.split("#")[1]), "Cy")
    watcher.press("Go to the table")
    watcher.sees("The game started before you came")
    expect(watcher.find(".seat")).to_have_count(6)


def test_a_link_on_loopback_comes_with_a_warning(server, visit):
    ada = visit()
    ada.page.goto(server.url)
    named(ada, "Ada").press("Invite friends")
    ada.sees("start the server with --host 0.0.0.0 and open")


def test_the_page_works_under_a_proxys_path(server, visit):
    ada, sockets = visit(), []
    ada.page.route("**/cards/**", lambda route: route.continue_(url=route.request.url.replace("/cards/", "/")))
    ada.page.route_web_socket("**", lambda socket: sockets.append(socket.url))
    requests = []
    ada.page.on("request", lambda request: requests.append(request.url))
    named(ada.open("cards/"), "Ada").press("Invite friends")
    ada.sees("4 players")
    while not sockets:
        ada.page.wait_for_timeout(50)
    assert sockets[0] == f"ws://table.test:{server.port}/cards/v1/ws"
    assert all(url.startswith(f"{ada.url}/cards/") for url in requests)


def test_a_dead_link_says_so_in_the_chosen_language(company, visit):
    ada = visit(*company("Ada")).open()
    ada.press("Svenska")
    ada.open("#table=nothing").page.reload()
    ada.sees("Bordet finns inte")
    expect(ada.find("html")).to_have_attribute("lang", "sv")
    ada.open("#table=not an id").page.reload()
    ada.sees("Bordet finns inte")


def test_a_rematch_is_offered_and_keeps_the_company_in_their_seats(company, visit):
    players = company("Ada", "Bo", rules={"players": 2, "hand_size": 5, "contracts": [{"trios": 1}]})
    play_as_bots(players, lambda: players[0].view.winners)
    ada, bo = (visit(player).sit(players[0].table) for player in players)
    # Neither browser sat the player down, so neither has a contribution to miss.
    ada.sees("The shuffle checks out")
    bo.button("Rematch").dblclick()
    expect(bo.find(".room .name")).to_have_text(["Kept for Ada", "Bo"])
    ada.sees("Bo wants a rematch")
    ada.second_tab().open().sees("A seat is kept for you")
    ada.press("Join the rematch")
    expect(ada.find(".seat[data-seat='1']")).to_contain_text("Bo")
    assert ada.page.url == bo.page.url
    assert players[0].table not in ada.page.url


def test_an_invitation_uses_the_servers_public_address_and_a_limit_is_explained(server, visit):
    ada, limits = visit(locale="sv-SE"), {"welcome": "server_full", "table_created": "daily_storage"}

    def meddle(socket):
        def from_server(text):
            frame = json.loads(text)
            if frame["type"] == "welcome":
                frame["public_url"] = "https://cards.example/rummy"
            if limit := limits.pop(frame["type"], None):
                frame |= {"type": "error", "code": "rate_limited", "message": "", "limit": limit}
            socket.send(json.dumps(frame))

        socket.connect_to_server().on_message(from_server)

    ada.page.route_web_socket("**/v1/ws", meddle)
    ada.page.goto(server.url)
    named(ada, "Ada").press("Bjud in vänner")
    ada.sees("Servern har inte plats för något nytt")
    ada.press("Bjud in vänner")
    ada.sees("För många partier har startats")
    ada.press("Bjud in vänner")
    expect(ada.page.get_by_label("Länk att bjuda in med")).to_have_value(
        re.compile(r"^https://cards\.example/rummy/#table=\w+$")
    )
    expect(ada.find(".aside")).to_have_count(0)
