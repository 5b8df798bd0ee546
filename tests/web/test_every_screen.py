"""Every screen passes axe-core, and nothing is cut off: on a phone, on a tablet and with text at 200%.

Each tour is made in one language. With SCREENSHOTS naming a folder, it is made in all, with two players and with
eight, and each screen is saved there to be looked at.
"""

import base64
import json
import random
from collections import Counter
from contextlib import ExitStack

import pytest
from websockets.sync.client import connect

from continental_rules.options import make_rules
from tests.league.members import SHORT_RULES
from tests.support.servers import PatchedServer, Server
from tests.web.players import Player, catch_up, play_as_bots, stacked
from tests.web.test_club import admin_link
from tests.web.test_league import PATIENT, next_pushed, play_out
from tests.web.tour import FOLDER, Tour
from tests.web.visitor import PHONE

pytestmark = pytest.mark.slow

NAMES = ["Ada", "Maximiliano", "Magdalena", "Di", "Eva", "Bo", "Inés", "Åke"]
LANGUAGES = ["en", "es", "sv"]


def toured(language, seats=None):
    """The language, and the number of players if it matters, of a run that saves no pictures."""
    languages, sizes = (LANGUAGES, [2, 8]) if FOLDER else ([language], [seats])
    if not seats:
        return pytest.mark.parametrize("language", languages)
    return pytest.mark.parametrize(("language", "seats"), [(one, size) for one in languages for size in sizes])


@pytest.fixture(scope="module")
def words(modules):
    """The page's texts, by language."""
    read = "({LANGUAGES}, codes) => Promise.all(codes.map(code => LANGUAGES[code].words()))"
    return dict(zip(LANGUAGES, modules.run("./text/index", read, LANGUAGES), strict=True))


@pytest.fixture
def tour(axe, words, request):
    given = request.node.callspec.params
    return Tour(f"{given['language']}{given.get('seats', '')}", words[given["language"]])


@pytest.fixture
def phone(visit, language):
    return lambda *arguments, **options: visit(*arguments, locale=language, **PHONE, **options)


def dealt_contracts(seats):
    """A game of two deals. Seat 0 deals, and everybody is dealt the contract: a trio, and then a straight."""
    rules = {"players": seats, "packs": 4, "contracts": [{"trios": 1, "straights": 1}, {"trios": 1}]}
    own, upcard = "7C 7D 7S 4H 5H 6H JK JK 9S KD 2C QS", "AS"
    melds = [
        f"{rank}C {rank}D {rank}S T{suit} J{suit} Q{suit} K{suit}"
        for rank, suit in zip("2345689"[: seats - 1], "CDHSCDH", strict=False)
    ]
    rest = Counter(make_rules(rules).deck) - Counter(" ".join([own, upcard, *melds]).split())
    spare = iter(random.Random(1).sample(sorted(rest.elements()), 5 * seats))
    hands = [" ".join([cards, *(next(spare) for _ in range(5))]) for cards in melds]
    return stacked(*hands, own, then=upcard) | {"rules": rules, "dealer": 0, "seed": 2}, melds


@toured("sv")
def test_the_start_page_and_the_guided_deal(tour, phone, newcomer):
    guest = phone().open()
    tour.check(guest, "start-newcomer", ".guide-offer")
    tour.check_dialog(guest, "settings", "preferences.title")
    tour.check_dialog(guest, "rules", "frame.rules", ".meld-examples")
    tour.check_dialog(guest, "sign-in", "devices.playedBefore")
    tour.press(guest, "home.change")
    tour.check(guest, "editor", ".rules-section")
    guest.find(".rules-section summary").evaluate_all("all => all.forEach(summary => summary.click())")
    guest.find(".deals .row").first.dispatch_event("click")
    tour.check(guest, "editor-open", ".deal-fields")
    shared = json.dumps({"name": "Abuela", "rules": {"preset": "shanghai"}}).encode()
    tour.check(guest.open(f"#rules={base64.urlsafe_b64encode(shared).decode()}"), "shared-rules", ".meld-examples")
    tour.check(guest.open("#code=WRONG"), "bad-code", ".message form")
    tour.press(guest, "cancel")

    tour.check(guest.open("#learn"), "guide", ".guide")
    guest.page.clock.install()
    while not guest.find(".result").count():
        guest.find(".guide button").dispatch_event("click")
        guest.page.clock.run_for(3_000)
    tour.check(guest, "guide-end", ".result")

    ada = phone(newcomer("Ada")).open()
    tour.press(ada, "devices.title")
    tour.check(ada, "devices", "dialog .row")
    tour.check_dialog(ada, "link-device", "devices.move", ".qr img")
    tour.check_dialog(ada, "sign-out", "devices.signOut", ".answers")
    tour.check_dialog(ada, "recovery-key", "devices.makeKey", ".secret")
    ada.open(f"#code={newcomer('Magdalena').ask(type='link_device').code}")
    tour.check(ada, "switch-player", ".message .primary")
    tour.finish()


@toured("es", 8)
def test_a_game_among_friends(tour, phone, company, seats):
    options, melds = dealt_contracts(seats)
    host, *others = players = company(*NAMES[:seats], hosted=True, **options)
    table, ada = host.table, phone(host)
    ada.sit(table)
    others[0].ask(type="say", table=table, text="¿Quién reparte? Jag är strax tillbaka")
    tour.check(ada, "room", ".said bdi")
    host.ask(type="start", table=table)
    catch_up(players)
    for player in others[1:4]:
        player.play("may_i")
    tour.check(ada, "may-i", ".seconds")
    tour.press(ada, "primer.dismiss")
    for player, cards in zip(others, map(str.split, melds), strict=True):
        player.play("draw", source="discard")
        player.play("lay_down", melds=[cards[:3], cards[3:]])
        player.play("discard", card="AS")
    ada.page.reload()  # which spares the wait after a card that went by
    tour.check(ada, "draw", ".piles button:enabled")

    def select(cards):
        for card in cards.split():
            ada.held(card).press("Space")

    host.play("draw", source="discard")
    ada.held("AS").wait_for()
    select("JK")
    ada.find(".action:last-child[aria-disabled=false]").dispatch_event("click")
    tour.check(ada, "confirm-discard", ".answers")
    tour.press(ada, "slips.keep")
    select("4H 5H 6H")
    tour.press(ada, "kinds.straight", ".slots")
    tour.check(ada, "wild-where", ".answers")
    ada.find(".answers [aria-disabled=false]").first.dispatch_event("click")
    select("7C 7D 9S")
    tour.press(ada, "kinds.trio", ".slots")
    tour.check(ada, "faulty-meld", ".faulty")
    host.play("lay_down", melds=[["7C", "7D", "7S"], ["4H", "5H", "6H", "JK"]])
    host.ask(type="allow_hints", table=table, seat=0)
    ada.find(".dock .meld").first.wait_for()
    select("JK")
    tour.check_dialog(ada, "card-where", "table.layOff", ".answers")
    tour.press(ada, "coach.hint", ".aids")
    tour.check(ada, "hint", ".status .detail .chip")

    tour.check_dialog(ada, "chat", "chat.title")
    tour.check_dialog(ada, "leave", "frame.leave")
    tour.check_dialog(ada, "menu", "frame.menu")
    for screen, entry in {"players": "table.players", "log": "table.log", "seat-settings": "preferences.title"}.items():
        tour.press(ada, "frame.menu")
        tour.press(ada, entry, ".menu")
        tour.check(ada, screen, "dialog:not(:has(.menu))")
        if screen == "seat-settings":
            ada.page.get_by_label(tour.words["preferences"]["large"]).dispatch_event("click")
        tour.press(ada, "close", ".dialog-head")
    tour.check(ada, "large-mode", ".large-mode")
    tour.press(ada, "preferences.title")
    ada.page.get_by_label(tour.words["preferences"]["large"]).dispatch_event("click")
    tour.press(ada, "close", ".dialog-head")
    others[0].ask(type="pause", table=table)
    tour.check(ada, "paused", ".strip button")
    host.ask(type="resume", table=table)

    host.play("discard", card="JK")  # for the coach to find
    play_as_bots(players, lambda: host.view.ended)
    tour.check(ada, "between-deals", ".result .clock")
    for player in players:
        player.ask(type="ready", table=table)
    play_as_bots(players, lambda: host.view.winners)
    others[0].ask(type="rematch", table=table)
    ada.find(".audit summary").dispatch_event("click")
    tour.check(ada, "result", ".result .aside")
    tour.check(ada.open(f"#coach={table}"), "coach", ".coach li")
    ada.find(".coach li button").first.dispatch_event("click")
    tour.check(ada, "replay", ".status .advice")
    tour.check(ada.open(), "start", ".finished-game")
    tour.finish()


@toured("sv", 2)
def test_a_latecomer_at_a_table_of_bots(tour, phone, company, seats):
    (host,) = company("Magdalena", hosted=True, rules={"players": seats}, seed=2, dealer=seats - 1)
    table, ada, guest = host.table, phone(host), phone()
    ada.sit(table)
    ada.button("QR").dispatch_event("click")
    tour.check(ada, "room-empty", ".qr img")
    tour.check(guest.open(f"#table={table}"), "invitation", ".start :text('Magdalena')")
    tour.press(ada, "room.fill")
    tour.check(ada, "first-game", ".primer")
    tour.check_dialog(ada, "scores", "frame.scores")

    guest.find(".start input").fill("Maximiliano")
    tour.press(guest, "home.enter")
    tour.check(guest, "waiting-for-seat", ".strip p")
    tour.check(ada, "seat-request", ".strip button")
    tour.press(ada, "room.giveSeat")
    tour.check(ada, "give-seat", "dialog .aside")
    tour.press(ada, "room.offer")
    tour.check(guest, "seat-offered", ".strip button")
    tour.check(guest.open("#table=nothing"), "no-table", ".message a")
    tour.finish()


@toured("es")
def test_the_league(tour, phone, launch, newcomer):
    server = launch(PatchedServer, PATIENT)
    host, rival, *_ = players = [newcomer(name, server) for name in NAMES]
    ada = phone(host, server)
    tour.check(ada.open("#rated"), "register", ".league form")
    for player in players:
        player.ask(type="register", handle=player.name)
    bot = newcomer("Bot", server)
    bot.ask(type="register", handle="deep_rummy", bot=True, version="2.1")
    bot.ask(type="accept_challenges", tables=1)
    ada.page.reload()
    tour.press(ada, "league.rated.find")
    tour.check(ada, "seeking", ".seeking p")
    rival.ask(type="seek", ladder="people")
    table = next_pushed(rival, "matched")["table"]
    tour.check(ada, "rated-room", ".room .clock")
    rival.ask(type="join", table=table)
    guest = phone(server=server)
    tour.check(guest.open(f"#follow={table}"), "follow", ".game .seats")
    tour.check(guest.open("#live"), "live", f"[href$='={table}']")
    tour.check_dialog(guest, "name-for-bot", "league.bots.play")
    play_out(table, host, rival)
    tour.check(ada, "rated-result", ".result [href^='#player']")
    tour.check(ada.open("#ladder=people"), "ladder", ".mine")
    tour.check(ada.open("#player=Ada"), "profile", ".rating-chart")
    tour.check(ada.open("#player=deep_rummy"), "bot-profile", ".league .row .button")
    ada.sit(host.create(hosted=True)).find(".room .large + .button").dispatch_event("click")
    tour.check(ada, "online-bots", "dialog .row")
    ada.page.goto("about:blank")

    rules = SHORT_RULES | {"players": len(NAMES)}
    cup = host.ask(type="create_tournament", name="Midsommarcupen", rounds=1, rules=rules).tournament
    for player in players:
        player.ask(type="enter_tournament", tournament=cup)
    tour.check(guest.open(f"#tournament={cup}"), "enter-tournament", ".league form")
    host.ask(type="start_tournament", tournament=cup)
    table = next_pushed(rival, "matched")["table"]
    tour.check(ada.open("#tournaments"), "tournaments", ".match-notice .clock")
    play_out(table, *players)
    ada.open(f"#tournament={cup}").page.reload()
    tour.check(ada, "standings", ".round-game .score")
    tour.finish()


@toured("en")
def test_a_club(tour, phone, launch):
    server = launch(Server, None, "--club", "Familjen Fernández")
    with ExitStack() as stack:

        def member(name, invitation):
            first, second = (stack.enter_context(connect(server.ws_url, proxy=None, max_queue=None)) for _ in range(2))
            first.send(json.dumps({"type": "hello", "name": name, "invitation": invitation}))
            return Player(second, name, json.loads(first.recv())["token"])

        admin = member("Ada", admin_link(server).rpartition("=")[2])
        admin.ask(type="change_club", notice="Fridays at 8.\nhttps://call.example/familjen-fernandez")
        invitation = admin.ask(type="invite").code
        players = [admin, *(member(name, invitation) for name in NAMES[1:])]
        play_out(admin.create(rules=SHORT_RULES | {"players": len(NAMES)}), *players)

        guest = phone(server=server)
        tour.check(guest.open(), "club-door", ".club form")
        tour.check(guest.open(f"#invite={invitation}"), "club-join", ".club form .large")
        ada = phone(admin, server)
        tour.check(ada.open(), "club-start", ".club-standings")
        guest.find(".club input").fill("Maximiliano")
        tour.press(guest, "club.door.newDevice")
        tour.check(guest, "club-returning", ".check-number")
        tour.check(ada, "club-notice", ".club-notice .button")
        tour.check_dialog(ada, "club-requests", "club.returning.answer", "dialog .check-number")
        tour.press(ada.open("#admin"), "club.admin.invite")
        tour.check(ada, "club-admin", ".copy")
        ada.find(".row [aria-label$=Maximiliano]").dispatch_event("click")
        tour.check(ada, "club-member", "dialog form")
    tour.finish()
