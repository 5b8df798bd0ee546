"""Rule sets that a player keeps, and the HTTP paths by which an editor has rules judged."""

import json
import urllib.error
import urllib.request

from continental_protocol.frames import MAX_SAVED_RULES
from tests.admin.commands import id_of
from tests.support.deployments import ask

OURS = {"preset": "shanghai", "last_card": "either", "contracts": ["a set and a run of 7"]}


def names(reply):
    return [row["name"] for row in reply["rule_sets"]]


def post(server, path, data):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(server.url + path, data) as reply:
            return json.load(reply)
    except urllib.error.HTTPError as refusal:
        return json.load(refusal)


async def test_they_follow_the_player_to_any_device_and_go_with_the_player(nodes, peers):
    admin, redis, first, second = nodes
    phone, stranger = await peers.hello(first), await peers.hello(first)
    await phone.call("save_rules", name="Zoë's", rules={})
    await phone.call("save_rules", name="grandma", rules={})
    assert names(await phone.call("save_rules", name=" Grandma ", rules=OURS)) == ["Grandma", "Zoë's"]
    assert (await phone.call("save_rules", name="Bad", rules={"packs": 1}))["bad_rules"]["reason"] == "too_few_cards"
    assert names(await stranger.call("list_rules")) == []

    laptop = await peers.hello(second, token=phone.token)
    [kept] = (await laptop.call("delete_rules", name="ZOË'S"))["rule_sets"]
    assert kept["rules"] == post(first, "/v1/rules", json.dumps(OURS).encode())
    assert (await laptop.call("create_table", rules=kept["rules"]))["type"] == "table_created"

    await admin("erase", id_of(phone), "--yes")
    assert ask(redis, "KEYS", f"*{id_of(phone)}*") == []


async def test_a_player_keeps_only_so_many(nodes, peers):
    ada = await peers.hello(nodes[2])
    for number in range(MAX_SAVED_RULES):
        await ada.call("save_rules", name=f"Rules {number}", rules={})
    assert (await ada.call("save_rules", name="One more", rules={}))["code"] == "not_allowed"
    assert len(names(await ada.call("save_rules", name="Rules 3", rules=OURS))) == MAX_SAVED_RULES


def test_options_and_files_are_judged_over_http(nodes):
    server = nodes[2]
    assert post(server, "/v1/rules/file", b'\xef\xbb\xbfContracts = ["Two Runs"]\r\n')["contracts"] == [
        {"trios": 0, "straights": 2}
    ]
    assert post(server, "/v1/rules/file", b"preset: spanish")["bad_rules"] == {"reason": "bad_file"}
    assert post(server, "/v1/rules", b'{"players": 9}')["bad_rules"] == {"reason": "bad_value", "option": "players"}
    assert post(server, "/v1/rules", b'{"a":' + b"[" * 20_000)["code"] == "bad_message"
