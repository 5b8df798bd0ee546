"""The cookies that keep a browser's players, and QR codes, as HTTP sees them."""

import json
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie

import pytest

from continental_server.net.cookies import MOST_PLAYERS
from tests.admin.commands import id_of

BEHIND_TLS = {"Origin": "https://cards.example.org", "Sec-Fetch-Site": "same-origin"}


class Page:
    """Posts as a page of the server would, and keeps the cookies."""

    def __init__(self, server, port=None, headers=None):
        self.server, self.jar = server, SimpleCookie()
        self.path = f"/v1/browser/{port or server.port}/players"
        self.headers = {"Origin": server.url, "Content-Type": "application/json"} | (headers or {})

    def post(self, path=None, headers=None, **body):
        cookies = "; ".join(f"{name}={kept.value}" for name, kept in self.jar.items() if kept["max-age"] != "0")
        sent = {name: value for name, value in (self.headers | (headers or {})).items() if value}
        with closing(HTTPConnection("127.0.0.1", self.server.port)) as connection:
            connection.request("POST", path or self.path, json.dumps(body), sent | {"Cookie": cookies})
            reply = connection.getresponse()
            for line in reply.headers.get_all("Set-Cookie", []):
                self.jar.load(line)
            return reply.status, json.load(reply)

    def names(self, **body):
        return [player["name"] for player in self.post(**body)[1]["players"]]


async def test_a_browser_keeps_several_players_until_one_is_forgotten_or_signed_out(server, peers):
    page, (ada, bo) = Page(server), [await peers.hello(server, name) for name in ("Ada", "Bo")]
    assert page.post(remember=ada.token) == (
        200,
        {"players": [{"player": id_of(ada), "name": "Ada", "token": ada.token}]},
    )
    assert page.post(remember="wrong")[0] == 403
    await bo.call("rename", name="Bo B")
    assert page.names(remember=bo.token) == page.names() == ["Bo B", "Ada"]
    await bo.call("sign_out", device=(await bo.call("list_devices"))["devices"][0]["device"])
    assert page.names() == ["Ada"]
    assert page.names(forget=id_of(ada)) == page.names() == []


async def test_past_the_limit_only_a_void_token_makes_room(server, peers):
    page, (*players, last) = Page(server), [await peers.hello(server) for _ in range(MOST_PLAYERS + 1)]
    for player in players:
        page.post(remember=player.token)
    assert page.post(remember=last.token)[0] == 409 and page.post(remember=players[0].token)[0] == 200
    page.jar[f"continental-{id_of(players[0])}"] = "1.void"
    assert len(page.names(remember=last.token)) == MOST_PLAYERS


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": None},
        {"Origin": "null"},
        {"Origin": "http://[:"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://elsewhere.example:PORT"},
        {"Sec-Fetch-Site": "same-site"},
        {"Content-Type": "text/plain"},
    ],
)
async def test_only_the_servers_own_page_is_answered(server, peers, headers):
    page = Page(server)
    page.post(remember=(await peers.hello(server)).token)
    headers = {name: value and value.replace("PORT", str(server.port)) for name, value in headers.items()}
    for status, reply in (page.post(headers=headers), page.post("/v1/qr", headers, text="a")):
        assert (status, reply["code"]) == (403, "not_allowed")


async def test_behind_tls_the_cookie_is_secure_and_a_planted_one_does_not_count(server, peers):
    page, ada, other = Page(server, 443, BEHIND_TLS), await peers.hello(server), await peers.hello(server, "Other")
    page.post(remember=ada.token)
    assert {(c["secure"], c["httponly"], c["samesite"]) for c in page.jar.values()} == {(True, True, "strict")}
    assert [c["path"] for c in page.jar.values() if ada.token in c.value] == [""]
    page.jar[f"continental-{id_of(other)}"] = f"1.{other.token}"
    assert page.names() == ["Ada"]


def test_what_is_wrong_is_named(server):
    page = Page(server)
    for path, body, cause in [
        (None, {"remembr": "a"}, "remembr"),
        (None, {"forget": "a; Path=/"}, "forget"),
        ("/v1/browser/1/players", {}, "port"),
        ("/v1/qr", {"text": "å" * 129}, "256 bytes"),
        ("/v1/qr", {"text": "\ud800"}, "cannot be read"),
    ]:
        status, reply = page.post(path, **body)
        assert status == 400 and cause in reply["message"]
