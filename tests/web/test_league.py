"""The league in a browser. Each screen on the way is checked on a dark phone, with large text and the longest names."""

import json
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.league.members import QUICK, SHORT_RULES, fetch
from tests.support.servers import PatchedServer
from tests.web.players import Player, play_as_bots
from tests.web.visitor import PHONE

# A seek waits until the test sends a rival, and a seat is kept however slow the machine.
PATIENT = f"""{QUICK}
terms.LADDER_RULES = terms.make_rules({SHORT_RULES | {"players": 2}})
terms.TERMS["people"] = terms.Terms(terms.Timing(60_000, 600_000, 0, 0), 600_000, 600_000, 600_000)
terms.TERMS["bots"] = terms.TERMS["people"]
"""
# A phone of 360 px that shows text at 130% lays the page out as one of 277 px.
SMALL = PHONE | {"viewport": {"width": 277, "height": 570}, "color_scheme": "dark"}
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("dialog, .panel, .bar, .match-notice")]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.className || box.tagName)"""
LONG, OTHER = "W" * 32, "M" * 32


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = PatchedServer(tmp_path_factory.mktemp("league"), PATIENT)
    try:
        yield server.start()
    finally:
        server.stop()


@pytest.fixture
def hands_of(server):
    """`hands_of(visitor)` is a scripted connection of that browser's player, which makes their moves."""

    def join(visitor):
        kept = json.loads(visitor.page.evaluate("localStorage['continental:/:player']"))
        socket = stack.enter_context(connect(server.ws_url, proxy=None, max_queue=None))
        return Player(socket, kept["name"], kept["token"])

    with ExitStack() as stack:
        yield join


def check(visitor, shown):
    expect(visitor.find(shown).last).to_be_visible()
    assert (visitor.serious_findings(), visitor.page.evaluate(TOO_WIDE)) == ([], []), shown


def follow(visitor, name):
    visitor.page.get_by_role("link", name=name).first.click()


def play_out(table, *players):
    for player in players:
        player.ask(type="join", table=table)
    play_as_bots(players, until=lambda: players[0].view.winners)


def next_pushed(player, kind):
    player.until(lambda: any(frame["type"] == kind for frame in player.received))
    found = next(frame for frame in player.received if frame["type"] == kind)
    player.received.remove(found)
    return found


def test_a_newcomer_registers_seeks_plays_and_finds_the_game_in_their_profile(axe, visit, newcomer, hands_of):
    rival = newcomer("Rival")
    rival.ask(type="register", handle=OTHER)
    ada = visit(**SMALL).open()
    check(ada, ".league-panel")
    follow(ada, "Play rated")
    for handle, refusal in [("<b>x y", "no spaces"), (OTHER.lower(), "That handle is taken")]:
        ada.page.get_by_label("Your handle").fill(handle)
        ada.page.keyboard.press("Enter")
        ada.sees(refusal)
    check(ada, "form")
    ada.page.get_by_label("Your handle").fill(f" @{LONG} ")
    ada.press("Register and play")
    ada.sees("Looking for players")

    ada.page.go_back()
    expect(ada.page.get_by_label("Your name")).to_have_value(LONG)
    ada.page.go_forward()
    ada.press("Find a game")
    ada.page.reload()
    check(ada, ".seeking p")
    tab = ada.second_tab().open("#rated")
    expect(tab.button("Find a game")).to_be_visible()
    ada.context.set_offline(True)
    ada.sees("Connection lost")
    ada.page.evaluate("scrollTo(0, 0)")
    heading = ada.find("h1").bounding_box()
    assert ada.find(".connection p").bounding_box()["y"] > heading["y"] + heading["height"]
    ada.context.set_offline(False)

    rival.ask(type="seek", ladder="people")
    table = next_pushed(rival, "matched")["table"]
    rival.ask(type="join", table=table)
    expect(ada.find(".game")).to_be_visible()
    ada.choose("Settings")
    ada.sees("you are asked about every discard")
    expect(ada.page.get_by_label("Ask me only about discards")).to_have_count(0)
    ada.page.keyboard.press("Escape")
    follow(tab, "Live")
    check(tab, f"[href='#watch={table}']")
    tab.sees("Your rated game is going on")
    follow(tab, "Play rated")
    tab.press("Find another game")
    tab.sees("two rated games at once")
    tab.page.close()

    play_out(table, hands_of(ada), rival)
    ada.sees("Your rating: ")
    check(ada, "[href='#rated']")
    follow(ada, "Your rating: ")
    check(ada, ".rating-chart")
    expect(ada.find(".match-notice a")).to_have_count(0)
    follow(ada, "People")
    check(ada, ".mine")
    expect(ada.find("h2:text('Provisional') + ol .mine .rank")).to_be_empty()
    expect(ada.find("ol > li")).to_have_count(6)
    follow(ada, OTHER)
    follow(ada, "Place ")
    expect(ada.find(".replay-controls")).to_be_visible()
    ada.open("#player=nobody").sees("Nobody has that handle")


def test_a_tournament_is_made_entered_played_and_exported(axe, visit, newcomer, hands_of):
    name = "<i>=Copa</i> " + "W" * 47
    organiser = visit(**SMALL, locale="es").open("#tournaments")
    organiser.page.get_by_label("Tu nombre").fill("Profe")
    organiser.press("Crear el torneo")
    organiser.sees("un nombre de 1 a 60")
    organiser.page.get_by_label("Nombre del torneo").fill(name)
    for label, choice in [("Jornadas", "2"), ("Rondas por partida", "1"), ("Asientos por mesa", "2")]:
        organiser.page.get_by_label(label).select_option(choice)
    check(organiser, "form")
    organiser.press("Crear el torneo")
    expect(organiser.find("h1")).to_have_text(name)
    tournament = organiser.page.get_by_label("Enlace al torneo").input_value().partition("#tournament=")[2]

    rival, pest = newcomer("Rival"), newcomer("Pest")
    for player, handle in [(rival, "N" * 32), (pest, "pest")]:
        player.ask(type="register", handle=handle)
        player.ask(type="enter_tournament", tournament=tournament)
    bo = visit(**SMALL, locale="sv").open(f"#tournament={tournament}.")
    bo.page.get_by_label("Ditt alias").fill("Björn")
    bo.press("Registrera och anmäl dig")
    bo.sees("Du är anmäld")
    expect(bo.button("Ta bort")).to_have_count(0)
    follow(bo, "Topplistor")

    organiser.press("Quitar a pest")
    organiser.find("dialog").get_by_text("Quitar a pest").last.click()
    expect(organiser.find("ol > li")).to_have_text(["N" * 32, "Björn"], use_inner_text=True)
    check(organiser, "summary")
    organiser.press("Empezar el torneo")
    organiser.find("dialog").get_by_text("Empezar el torneo").last.click()

    hands = hands_of(bo)
    for number in (1, 2):
        table = next_pushed(rival, "matched")["table"]
        bo.page.reload()
        bo.sees("Ditt turneringsparti kan börja")
        expect(bo.page).to_have_title("Ditt parti kan börja · Continental")
        if number == 1:
            check(bo, ".match-notice .clock")
        bo.find(".match-notice a").click()
        bo.sees("alla som har turneringens länk kan titta")
        play_out(table, rival, hands)
    follow(bo, "Ställning")
    bo.sees("Vinnare: ")

    organiser.sees("El torneo terminó")
    organiser.page.get_by_label("Mostrar las mesas de").select_option("Jornada 1")
    expect(organiser.find("h2").last).to_have_text("Jornada 1")
    check(organiser, ".round-game a")
    saved = {}
    for kind in ("CSV", "JSON"):
        with organiser.page.expect_download() as download:
            follow(organiser, f"Guardar como {kind}")
        saved[kind] = Path(download.value.path()).read_text(encoding="utf-8-sig")
    assert ",Björn," in saved["CSV"]
    assert [row["games"] for row in json.loads(saved["JSON"])["rows"]] == [2, 2]
    assert [table["round"] for table in json.loads(saved["JSON"])["tables"]] == [1, 2]
    follow(organiser, "Torneos")
    organiser.sees(name)
    organiser.open("#tournament=no/such").sees("Ese torneo no existe")


def test_online_bots_are_listed_and_take_a_seat(axe, visit, newcomer):
    first, second, _ = bots = [newcomer(name) for name in ("First", "Second", "Choosy")]
    for bot, handle, presets in zip(bots, ["B" * 32, "second", "choosy"], [None, None, ["carioca"]], strict=True):
        bot.ask(type="register", handle=handle, bot=True)
        bot.ask(type="accept_challenges", tables=1, presets=presets)
    ada = visit(**SMALL).open("#live")
    ada.press("Play: BBB")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.page.keyboard.press("Enter")
    first.ask(type="join", table=next_pushed(first, "challenged")["table"])

    ada.press("Seat an online bot (3)")
    expect(ada.find("dialog li", has_text="choosy")).to_contain_text("Does not play these rules")
    check(ada, "dialog li")
    ada.press("Seat: second")
    second.ask(type="join", table=next_pushed(second, "challenged")["table"])
    expect(ada.find("dialog")).to_have_count(0)
    assert {seat.name for seat in second.view.seats if seat} == {"Ada", "First", "Second"}


def test_a_visitor_with_no_name_watches_a_bots_game_and_compares_its_versions(axe, visit, newcomer):
    bot, rival = newcomer("Bot"), newcomer("Rival")
    bot.ask(type="register", handle="quick", bot=True, version="<b>one</b>")
    rival.ask(type="register", handle="slow", bot=True)
    for player in (bot, rival):
        player.ask(type="seek", ladder="bots")
    for player in (bot, rival):
        player.ask(type="join", table=(table := next_pushed(player, "matched")["table"]))
    bot.until(lambda: bot.view.deal)
    visitor = visit(**SMALL).open("#live")
    follow(visitor, "Watch: ")
    check(visitor, ".game .seats")
    play_as_bots([bot, rival], until=lambda: bot.view.winners)
    expect(visitor.button("Pause")).to_be_visible()
    assert int(visitor.page.get_by_role("slider").input_value()) < 5

    bot.ask(type="register", handle="quick", bot=True, version="two")
    visitor.open("#live")
    check(visitor, f"[href='#follow={table}']")
    visitor.open("#player=quick")
    expect(visitor.find(".versions li")).to_contain_text(["Current · No rating yet", "<b>one</b>"])
    check(visitor, ".versions")
    assert not visitor.page.evaluate("localStorage['continental:/:player']")


def test_neighbours_are_told_why_they_are_kept_apart(visit, newcomer, launch):
    server = launch(PatchedServer, PATIENT, limits=True)
    ada, bo = newcomer("Ada", server), newcomer("Bo", server)
    for player, handle in ((ada, "ada"), (bo, "bo")):
        player.ask(type="register", handle=handle)
    page = visit(ada, server).open("#rated")
    page.press("Find a game")
    page.sees("Looking for players")
    bo.ask(type="seek", ladder="people")
    page.sees("looking from the same network address")


def watch_a_table_that_is_called_off(onlooker, table):
    """The server's part is staged, to spare the wait: it drops the watchers, and forgets the table."""
    sockets = []

    def relay(socket):
        real, is_gone = socket.connect_to_server(), bool(sockets)
        sockets.append(socket)
        socket.on_message(lambda text: real.send(text.replace(table, "gone") if is_gone else text))

    onlooker.page.route_web_socket("**/v1/ws", relay)
    onlooker.open(f"#watch={table}").sees("The game starts when everybody has come")
    expect(onlooker.button("Take a seat")).to_have_count(0)
    sockets[0].close(code=1012)
    expect(onlooker.find(".message [role=alert]")).to_contain_text("called off")


def test_a_forfeit_reads_the_same_on_every_screen_of_a_tournament_that_is_ended(axe, server, visit, newcomer):
    leaver, stayer = newcomer("Leaver"), newcomer("Stayer")
    rules = SHORT_RULES | {"players": 2, "may_i": "off"}  # The stayer must not race the leaver's house bot for a card.
    cup = leaver.ask(type="create_tournament", name="Cup", rounds=3, rules=rules).tournament
    for player, handle in ((leaver, "leaver"), (stayer, "stayer")):
        player.ask(type="register", handle=handle)
        player.ask(type="enter_tournament", tournament=cup)
    leaver.ask(type="start_tournament", tournament=cup)
    table = next_pushed(leaver, "matched")["table"]
    page = visit(leaver, **SMALL).open()
    expect(page.find(".my-game")).to_have_count(1)
    expect(page.button("Give up my seat")).to_have_count(0)
    watch_a_table_that_is_called_off(visit(newcomer("Onlooker"), **SMALL), table)
    for player in (leaver, stayer):
        player.ask(type="join", table=table)
    leaver.until(lambda: leaver.view.deal)
    leaver.ask(type="give_up", table=table)

    page.open(f"#tournament={cup}").press("End the tournament")
    page.find("dialog").get_by_text("End the tournament").last.click()
    page.sees("No more rounds will be drawn")
    expect(page.button("End the tournament")).to_have_count(0)
    start_page = page.second_tab()
    start_page.page.add_init_script("setInterval = () => 0")  # The forfeit itself must bring the lists up to date.
    start_page.open().sees("Finished games appear here")
    expect(start_page.find(".my-game")).to_have_count(1)
    other_table = page.second_tab().open(f"#watch={stayer.create()}")
    other_table.sees("Waiting for players")
    play_as_bots([stayer], until=lambda: stayer.view.winners)
    start_page.sees("Place 2 of 2 · Forfeit: left the game")
    for tab in (page, other_table):
        tab.sees("You left the game, and forfeited it")
    for text in ("Winner: stayer", "1 of 3 rounds · 1 deal a game", "Forfeit: left the game"):
        page.sees(text)
    expect(page.find(".rows .mine").first).not_to_contain_text("card points")
    check(page, ".round-game")
    expect(page.find(".round-game .rank")).to_have_text(["1", "2"])
    standings = fetch(server, f"/v1/tournaments/{cup}")
    standings["tables"][0]["played"] = False
    page.page.route(f"**/v1/tournaments/{cup}*", lambda route: route.fulfill(json=standings))
    page.page.reload()
    page.sees("Not played")
    expect(page.find(".round-game .rank")).to_have_count(0)
    for address in (f"#table={table}", f"#replay={table}"):
        page.open(address)
        if "replay" in address:
            page.press("Next deal")
        expect(page.find("#result-title")).to_contain_text("stayer")
        expect(page.find(".standings > li").last).to_contain_text("2. leaverForfeit: left the game")
        check(page, ".result")


@pytest.mark.slow
def test_a_tournament_waits_after_a_restart_until_its_organiser_goes_on(visit, newcomer, launch):
    server = launch(PatchedServer, PATIENT)
    ada, sleeper = newcomer("Ada", server), newcomer("Sleeper", server)
    cup = ada.ask(type="create_tournament", name="Cup", rounds=1, rules=SHORT_RULES | {"players": 2}).tournament
    for player, handle in ((ada, "ada"), (sleeper, "sleeper")):
        player.ask(type="register", handle=handle)
        player.ask(type="enter_tournament", tournament=cup)
    ada.ask(type="start_tournament", tournament=cup)
    page = visit(ada, server).sit(table := next_pushed(sleeper, "matched")["table"])
    expect(page.find(".room .clock")).to_contain_text("9:")
    sleeper.ask(type="join", table=table)
    expect(page.find(".game")).to_be_visible()
    server.stop()
    server.start()
    page.sees("The organiser can choose to go on")
    page.sees("Waiting after an outage")
    expect(page.find(".log .clocks_restarted")).to_have_text("The clocks were reset")
    expect(page.find(".felt .clock:visible")).to_have_count(0)
    tab = page.second_tab().open()
    expect(tab.find(".my-game .state")).to_contain_text("Waiting after an outage")
    tab.open(f"#tournament={cup}").sees("The tournament waits for sleeper")
    tab.press("Go on without them")
    tab.find("dialog").get_by_text("Go on without them").last.click()
    expect(page.page.get_by_text("The organiser can choose to go on")).to_have_count(0)
