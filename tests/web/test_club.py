"""A club's life in browsers, behind Caddy."""

import csv
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.operations.test_proxies import caddy, make_certificate
from tests.support.servers import CONTINENTAL, Server
from tests.web.players import Player, play_as_bots
from tests.web.visitor import PHONE

NOTICE = "Fridays at 8. <b>Call</b>: https://call.example/millers."
SHORT = {"contracts": ["1 set"], "hand_size": 4, "may_i": "off"}


def token_of(visitor):
    return visitor.page.evaluate("JSON.parse(localStorage['continental:/:player']).token")


def admin_link(server):
    command = [CONTINENTAL, "admin", "invite", "--admin", "--data-dir", server.data_dir]
    return subprocess.check_output(command, text=True).split()[0]


def come_in(visitor, link, name, button="Join the club"):
    visitor.page.goto(link)
    visitor.page.get_by_label("Your name").fill(name)
    visitor.press(button)
    return visitor


def sit_down(host, guests):
    """At a table that the host opens from the club's page, and the others find there."""
    host.open().press("Open a table")
    expect(host.find(".room")).to_be_visible()
    for guest in guests:
        guest.open().page.get_by_role("link", name="Join").click()
        expect(guest.find(".room")).to_be_visible()
    host.press("Start the game")
    for visitor in (host, *guests):
        expect(visitor.find(".game")).to_be_visible()
    return host.page.url.rpartition("=")[2]


def play_out(server, table, visitors):
    """Scripts move for the browsers, as second devices. Gives each seat's name, with its place and its total."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(connect(server.ws_url, proxy=None, max_queue=None)) for _ in visitors]
        players = [Player(socket, "", token_of(visitor)) for socket, visitor in zip(sockets, visitors, strict=True)]
        for player in players:
            player.ask(type="join", table=table)
        play_as_bots(players, until=lambda: players[0].view.winners)
        view = players[0].view
        return {seat.name: (place, seat.total) for seat, place in zip(view.seats, view.result.places, strict=True)}


@pytest.mark.slow
def test_a_club_plays_two_evenings_and_a_lost_phone_gets_back_in(axe, launch, visit, tmp_path):
    make_certificate(tmp_path)
    server = Server(tmp_path, None, "--club", "The Millers", "--trusted-proxy", "127.0.0.1", limits=True)
    proxy = caddy(tmp_path, (server, server))
    url = f"https://127.0.0.1:{proxy.port}"
    server.command += ["--public-url", url]
    launch(lambda _: server), launch(lambda _: proxy)

    def browser(**options):
        visitor = visit(server=server, ignore_https_errors=True, **options)
        visitor.url = url
        return visitor

    ada = browser().open()
    ada.sees("This is a private club")
    assert ada.serious_findings() == []
    come_in(ada, admin_link(server), "Ada")
    ada.page.get_by_role("link", name="Manage the club").click()
    ada.page.get_by_label("Notice").fill(NOTICE)
    ada.press("Save the notice")
    ada.page.get_by_label("Show the league").click()
    ada.press("Make a link")
    link = ada.page.get_by_label("Link to the club").input_value()
    with connect(server.ws_url, proxy=None) as socket:
        Player(socket, "", token_of(ada)).ask(type="change_club", rules=SHORT)
    bo, cy, di = (come_in(browser(**PHONE), link, name) for name in ("Bo", "Cy", "Di"))
    di.sees("Ada, Bo, Cy, and Di")
    di.sees("<b>Call</b>")
    expect(di.page.get_by_role("link", name="https://call")).to_have_attribute("href", "https://call.example/millers")
    expect(di.find(".league-panel, a[href='#admin']")).to_have_count(0)
    assert "invite" not in di.page.url
    ada.sees("3 members so far")
    assert ada.serious_findings() == []
    evenings = [play_out(server, sit_down(ada, [bo, cy, di]), [ada, bo, cy, di])]

    server.stop()
    server.command.remove("--club"), server.command.remove("The Millers")
    server.start()
    table = sit_down(bo, [ada, cy, di])
    hand = cy.cards()
    cy.page.close()
    cy = come_in(browser(**PHONE), link, "cy")
    cy.sees("A member is called cy already")
    cy.press("I am a member, on a new device")
    number = cy.find(".check-number").inner_text()
    cy.page.reload()
    cy.sees(number)
    ada.press("Answer")
    ada.sees(number)
    ada.press("Let back")
    di.sees("Ada let a new device in as Cy")
    cy.sees("Your games")
    assert sorted(cy.sit(table).cards().split()) == sorted(hand.split())
    evenings.append(play_out(server, table, [ada, bo, cy, di]))

    di.find(".club-notice").get_by_label("Close").click()
    with di.open().page.expect_download() as record:
        di.find(f"a[download*='{table}']").click()
    assert table in record.value.path().read_text()
    expect(di.find(".club-standings tbody tr")).to_have_count(4)
    assert di.serious_findings() == []
    di.press("Español")
    di.sees("Clasificación")
    assert di.cut_off() == []
    di.press("English")
    di.enlarge_text(2)
    assert di.cut_off() == []
    ada.open().sees("Avg. place")
    with di.page.expect_download() as saved:
        di.page.get_by_role("link", name="Save as CSV").click()
    rows = list(csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines()))
    assert len(rows) == 4
    for row in rows:
        places, totals = zip(*(evening[row["name"]] for evening in evenings), strict=True)
        expected = [2, places.count(1), sum(places) / 2, sum(totals)]
        assert [float(row[column]) for column in ("games", "wins", "average_place", "points")] == expected
        shown = di.find(".club-standings tbody tr", has_text=row["name"]).locator("td").all_inner_texts()
        assert list(map(float, shown[:3])) == expected[:3]

    ada.open("#admin").press("Change: Di")
    ada.press("Ban")
    ada.find("dialog").last.get_by_role("button", name="Ban").click()
    di.sees("banned you")
    ada.sees("Banned Di")
    newcomer = browser(locale="sv", **PHONE)
    newcomer.page.goto(link)
    newcomer.sees("Inbjudan har gått ut")


@pytest.mark.slow
def test_a_player_from_before_the_club_becomes_its_admin_and_runs_it_on_a_phone(axe, launch, visit, newcomer):
    server = launch(Server)
    ada, bo = (visit(newcomer(name, server), server, **PHONE) for name in ("Ada", "Bo"))
    stale = visit(server=server).open()
    server.stop()
    server.command += ["--club", "The Millers"]
    server.start()
    stale.page.get_by_label("Your name").fill("Stranger")
    stale.press("Play against bots")
    stale.sees("This is a private club")

    ada.open(admin_link(server).rpartition("/")[2]).press("Make Ada an admin")
    ada.page.get_by_role("link", name="Manage the club").click()
    ada.sees("Here before the club")
    ada.press("Continental")
    ada.find("dialog").get_by_label("Game").first.select_option("Shanghai")
    ada.press("Done")
    ada.press("Save the rules")
    ada.page.get_by_label("Name of the next season").fill("Winter")
    ada.press("Start the season")
    ada.find("dialog").get_by_role("button", name="Start the season").click()
    ada.sees("Now: Winter")
    bo.open("#admin").sees("Only a club’s admins")
    ada.press("Change: Bo")
    ada.find("dialog").get_by_label("Name").fill("ada")
    ada.press("Rename")
    ada.sees("Another member has that name")
    ada.press("Make admin")
    ada.find("dialog").last.get_by_role("button", name="Make admin").click()
    bo.sees("Made Bo an admin")

    bo.open().press("Shanghai")
    bo.find("dialog").get_by_label("Game").first.select_option("Carioca")
    bo.press("Done")
    expect(bo.button("Carioca")).to_be_visible()
    bo.page.reload()
    expect(bo.button("Shanghai")).to_be_visible()
    expect(bo.page.get_by_label("Season")).to_have_value("Winter")
    for visitor in (ada, bo):
        visitor.enlarge_text(2)
        assert visitor.cut_off() == []
