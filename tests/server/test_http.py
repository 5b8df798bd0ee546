import json
import urllib.request

from tests.server.peer import ONE_DEAL, metric
from tests.support.servers import Server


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
