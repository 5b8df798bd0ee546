"""Nothing loses a seat by accident, and the start page leads back to every game."""

from playwright.sync_api import expect

from tests.web.players import one_deal
from tests.web.visitor import PHONE

DEAL = one_deal("2C 4D 6S", "3C 5D 7S", then="KH 9H 4H", trios=1)


class Line:
    """The page's way to the server, which can be cut."""

    def __init__(self, page):
        self.is_cut, self.sockets = False, []
        page.route_web_socket("**/v1/ws", self._carry)

    def _carry(self, socket):
        if self.is_cut:
            return socket.close()
        self.sockets.append(socket)
        return socket.connect_to_server()

    def cut(self):
        self.is_cut = True
        self.sockets.pop().close()


def comings_and_goings(player):
    player.refresh()
    events = [event["type"] for frame in player.received for event in frame.get("events", ())]
    return [event for event in events if event in ("player_away", "player_back")]


def test_only_the_player_gives_the_seat_to_a_bot(company, visit):
    player, bo = company("Ada", "Bo", **DEAL | {"dealer": 0})
    player.socket.close()
    ada = visit(player, **PHONE)
    line = Line(ada.page)
    ada.sit(bo.table).page.go_back()
    ada.sees("Leave the table?")
    ada.press("Stay")
    assert ada.page.url.endswith(bo.table)

    tab = ada.second_tab().open(f"#watch={bo.table}")
    tab.sees("You are watching")
    tab.press("Leave the table")
    tab.find(".my-game a").click()
    tab.shows("3C 5D 7S")
    tab.page.go_back()
    tab.press("Leave, and let a bot play")
    expect(tab.find(".my-game")).to_contain_text("At the table: Bo")
    assert comings_and_goings(bo) == []
    tab.page.close()

    line.cut()
    bo.until(lambda: bo.received[-1] == {"type": "presence", "table": bo.table, "online": [1]})
    bo.ask(type="hand_to_bot", table=bo.table, seat=0)
    line.is_cut = False
    ada.sees("A bot is playing for you")
    assert comings_and_goings(bo) == ["player_away"]
    ada.press("I’m back")
    expect(ada.button("I’m back")).to_have_count(0)

    line.cut()
    ada.sees("Connection lost")
    ada.press("Leave the table")
    ada.press("Leave, and let a bot play")
    line.is_cut = False
    expect(ada.find(".my-game")).to_contain_text("A bot is playing for you")
    assert comings_and_goings(bo) == ["player_away", "player_back", "player_away"]


def test_the_start_page_lists_every_unfinished_game_and_a_deserted_one_waits(company, visit):
    player, bo = company("Ada", "Bo", **DEAL)
    playing, waiting = player.table, player.create(hosted=True)
    player.socket.close()
    ada = visit(player).sit(waiting)
    ada.press("Leave the table")
    ada.press("Leave, and keep my seat")
    games = ada.find(".my-game")
    expect(games.filter(has_text="At the table: Bo")).to_contain_text("Your turn · Deal 1 of 1")
    games.filter(has_text="Waiting for players").get_by_role("link").click()
    ada.sees("You are the host")
    ada.page.go_back()
    ada.press("Leave, and keep my seat")
    ada.press("Give up my seat")
    ada.find(".answers").get_by_text("Give up my seat").click()
    expect(games).to_have_count(1)

    bo.ask(type="leave", table=playing)
    ada.open(f"#watch={playing}").sees("The game waits, since none of its players is here")


def test_a_failure_is_not_taken_for_an_empty_list_and_goes_when_the_network_is_back(company, visit):
    ada = visit(*company("Ada"))
    ada.page.route("**/record", lambda route: route.abort())
    ada.page.route("**/v1/tables", lambda route: route.abort())
    expect(ada.open().find("section", has_text="Public tables")).to_contain_text("no connection")
    ada.open("#replay=nothing").sees("no connection")
    ada.page.unroute_all()
    ada.page.evaluate("dispatchEvent(new Event('online'))")
    ada.sees("There is no such table")


def test_a_second_browser_follows_its_player_into_the_seat(company, newcomer, visit):
    (bo,), player = company("Bo", **DEAL), newcomer("Ada")
    ada = visit(player).sit(bo.table)
    expect(ada.button("Take a seat")).to_be_visible()
    player.ask(type="join", table=bo.table)
    ada.shows("3C 5D 7S")
