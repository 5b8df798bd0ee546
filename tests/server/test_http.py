import http.client
import json
import re
import urllib.request
from contextlib import closing
from http.client import HTTPConnection

from tests.server.peer import ONE_DEAL, metric
from tests.support.servers import PATIENCE, Server

PREFLIGHT = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}


def test_the_web_table_is_served_under_a_strict_policy(server):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(server.url) as page:
        policy = page.headers["Content-Security-Policy"]
        assert page.headers.get_content_type() == "text/html"
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert server.get("/../__init__.py")[0] == 404


def test_the_protocol_and_the_presets_are_served(server):
    assert json.loads(server.get("/v1/asyncapi.json")[1])["asyncapi"].startswith("3.")
    presets = json.loads(server.get("/v1/presets")[1])
    assert presets["continental"]["hand_size"] == 12 and presets["shanghai"]["preset"] == "shanghai"


async def test_metrics_count_the_moves_and_name_nobody(launch, peers):
    server = launch(Server)
    table, (player,) = await peers.seated(server, humans=1, rules=ONE_DEAL)
    await player.play_out()
    accepted = sum("re" in update for update in player.updates)
    assert metric(server, "moves_total") == metric(server, "move_latency_seconds_count") == accepted > 0
    assert (metric(server, "connections"), metric(server, "tables")) == (1, 1)
    told = server.get("/metrics")[1].decode() + server.log.read_text()
    assert not any(secret in told for secret in (table, player.token, player.frames[0]["player"], "P0"))


def from_elsewhere(server, method, path, headers=None):
    """The status, and which origins may read the reply."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        connection.request(method, path, headers={"Origin": "https://cards.example.org"} | (headers or {}))
        reply = connection.getresponse()
    assert "Access-Control-Allow-Credentials" not in reply.headers
    return reply.status, reply.headers.get_all("Access-Control-Allow-Origin")


def test_any_origin_may_read_the_public_paths_and_their_refusals(server):
    for path in ("/v1/asyncapi.json", "/v1/presets", "/v1/presets", "/v1/tables", "/v1/live", "/sdk/index.js"):
        assert from_elsewhere(server, "GET", path) == (200, ["*"]), path
    for path in ("/v1/tables/none/record", "/v1/tables/none/coach?seat=0", "/v1/players/nobody"):
        assert from_elsewhere(server, "GET", path) == (404, ["*"]), path
    assert from_elsewhere(server, "OPTIONS", "/v1/coach", PREFLIGHT) == (200, ["*"])
    assert from_elsewhere(server, "POST", "/v1/coach") == (400, ["*"])


def test_no_other_origin_may_read_the_cookie_paths_or_the_operators(server):
    for path in ("/", "/healthz", "/readyz", "/metrics"):
        assert from_elsewhere(server, "GET", path) == (200, None), path
    for path in ("/v1/browser/443/players", "/v1/qr"):
        assert from_elsewhere(server, "OPTIONS", path, PREFLIGHT) == (405, None), path
        assert from_elsewhere(server, "POST", path) == (403, None), path


def test_only_the_pages_hashed_files_are_cached_for_good(server):
    def caching(path):
        with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
            connection.request("GET", path)
            reply = connection.getresponse()
            return reply.status, reply.headers.get_all("Cache-Control")

    assets = re.findall(r'"(assets/.+?)"', server.get("/")[1].decode())
    assert [caching(f"/{path}") for path in assets] == [(200, ["public, max-age=31536000, immutable"])] * 7
    for path, status in {"/": 200, "/sdk/index.js": 200, "/v1/tables": 200, "/assets/of-another-build.js": 404}.items():
        assert caching(path) == (status, ["no-cache"]), path
