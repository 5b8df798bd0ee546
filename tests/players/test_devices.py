"""One player on several devices, at two nodes."""

import asyncio
from pathlib import Path

import pytest

from continental_protocol.errors import Refused
from continental_server.runtime.settings import Settings
from continental_server.store import player_notices
from continental_server.store.codes import MOST_CODES, MOST_DEVICES
from continental_server.store.profiles import code_key, hash_of, profile_key, token_key
from continental_server.store.redis import Unavailable
from continental_server.store.spelling import read_spelling
from continental_server.store.storage import open_storage
from tests.admin.commands import id_of
from tests.support.deployments import ask

ATTEMPT = "0123456789abcdef"


@pytest.fixture
def hello(nodes, peers):
    """The reply to a `hello` on a new connection to the second node."""

    async def say(**fields):
        return await (await peers.open(nodes[3])).call("hello", **fields)

    return say


@pytest.fixture
async def ada(nodes, peers):
    return await peers.hello(nodes[2])


async def code_of(peer):
    return (await peer.call("link_device"))["code"]


async def key_of(peer):
    return (await peer.call("new_recovery_key"))["key"]


async def devices_of(peer):
    return (await peer.call("list_devices"))["devices"]


def pointer_of(code):
    return code_key(hash_of(read_spelling(code)))


async def test_a_phone_takes_up_a_game_in_play_and_hears_of_a_new_name(nodes, peers, hello):
    table, (ada, _) = await peers.seated(nodes[2], humans=2)
    link = await ada.call("link_device")
    welcome = await hello(code=link["code"], name="ignored")
    assert (welcome["player"], welcome["name"]) == (id_of(ada), "P0") and welcome["token"] != ada.token
    assert 0 < link["expires_at"] - welcome["at"] <= 301_000

    phone = await peers.hello(nodes[3], token=welcome["token"], binary=True)
    other_table = await ada.create()
    assert (await ada.call("rename", name=" Hanna B "))["type"] == "ok"
    assert (await phone.call("join", table=other_table))["view"]["seats"][0]["name"] == "Hanna B"
    assert (await phone.call("join", table=table))["seat"] == 0
    for peer in (ada, phone):
        await peer.until(lambda peer=peer: {"type": "renamed", "name": "Hanna B"} in peer.frames)
    assert (await ada.call("rename", name="\u3164"))["code"] == "bad_message"
    assert (await hello(token=ada.token, name="\u3164"))["name"] == "Hanna B"


async def test_of_many_who_race_for_a_code_one_gets_in(nodes, peers, ada):
    racers = [await peers.open(node) for node in nodes[2:] * 5]
    code = await code_of(ada)
    replies = await asyncio.gather(*(racer.call("hello", code=code) for racer in racers))
    assert sorted(reply.get("code", "") for reply in replies) == [""] + ["bad_token"] * 9
    assert len(await devices_of(ada)) == 2


async def test_only_the_same_attempt_gets_its_token_again_and_only_while_it_counts(ada, hello):
    code = await code_of(ada)
    token = (await hello(code=code, attempt=ATTEMPT, device="Phone"))["token"]
    assert (await hello(code=code.lower(), attempt=ATTEMPT))["token"] == token
    assert (await hello(code=code, attempt=ATTEMPT[::-1]))["code"] == "bad_token"
    (phone,) = (row for row in await devices_of(ada) if not row.get("current"))
    assert phone["label"] == "Phone"
    await ada.call("sign_out", device=phone["device"])
    assert (await hello(code=code, attempt=ATTEMPT))["code"] == "bad_token"


async def test_a_node_that_fails_just_after_using_a_code_strands_nobody(nodes, ada, hello, tmp_path, monkeypatch):
    async def fail(*_):
        raise Unavailable("gone")

    code = await code_of(ada)
    async with open_storage(Settings(tmp_path), nodes[1].url) as storage:
        found = await storage.codes.find(code)
        with monkeypatch.context() as patch, pytest.raises(Unavailable):
            patch.setattr(storage.redis, "call", fail)
            await storage.codes.redeem(found, ATTEMPT)
    assert (await hello(code=code))["code"] == "bad_token"
    assert (await hello(code=code, attempt=ATTEMPT))["player"] == id_of(ada)


@pytest.mark.parametrize(
    "typed",
    [
        " k7qm 2xhd\n9rtv 01ab ",
        "K7QM–2XHD—9RTU\u200b-OlAB.",
        "Ｋ７ＱＭ２ＸＨＤ９ＲＴＶｏＩＡＢ",
        "<https://example.org/a/#code=K7QM%202XHD-9RTV-01AB&table=t>",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_spelling(typed) == "K7QM2XHD9RTV01AB"


async def test_a_wrong_or_expired_code_is_refused_and_looking_uses_none_up(nodes, peers, ada, hello):
    code, old = await code_of(ada), await code_of(ada)
    ask(nodes[1], "HSET", profile_key(id_of(ada)), f"code:{hash_of(read_spelling(old))}", "1 ")
    bo = await peers.hello(nodes[3], "Bo")
    for wrong in ("", code[:-1], "0" * 16, "я" * 24, ada.token, old):
        assert (await hello(code=wrong))["code"] == (await bo.call("inspect_code", code=wrong))["code"] == "bad_token"
    assert (await hello(token=code))["code"] == "bad_token"
    assert (await hello(token=bo.token, code=code))["code"] == "bad_message"
    owner = await bo.call("inspect_code", code=code)
    assert (owner["player"], owner["name"]) == ((await hello(code=code))["player"], "Ada")
    assert (await bo.call("inspect_code", code=code))["code"] == "bad_token"


async def test_signing_out_ends_one_devices_connections_and_codes_on_every_node(nodes, peers, ada, hello):
    token = (await hello(code=await code_of(ada)))["token"]
    tabs = [await peers.hello(node, token=token) for node in nodes[2:]]
    theirs, ours = await code_of(tabs[0]), await code_of(ada)
    (device,) = (row["device"] for row in await devices_of(tabs[0]) if row.get("current"))
    await (await peers.hello(nodes[2], "Stranger")).call("sign_out", device=device)
    assert len(await devices_of(ada)) == 2

    for _ in range(2):
        assert (await ada.call("sign_out", device=device))["type"] == "ok"
    for tab in tabs:
        assert await tab.closed() == 1008 and tab.frames[-1]["code"] == "bad_token"
    assert (await hello(token=token))["code"] == (await hello(code=theirs))["code"] == "bad_token"
    assert not ask(nodes[1], "EXISTS", token_key(hash_of(token)), pointer_of(theirs))
    assert (await hello(code=ours))["player"] == id_of(ada) and len(await devices_of(ada)) == 2


async def test_a_device_that_is_signed_out_can_do_nothing_before_its_node_hears_of_it(nodes, ada):
    ask(nodes[1], "HDEL", profile_key(id_of(ada)), f"token:{hash_of(ada.token)}")
    fields = {"rename": {"name": "Thief"}, "sign_out": {"device": "0" * 12}}
    for command in ("link_device", "new_recovery_key", "list_devices", *fields):
        assert (await ada.call(command, **fields.get(command, {})))["code"] == "bad_token"


async def test_a_sign_out_is_not_lost_in_a_flood_of_notices(nodes, ada):
    ask(nodes[1], "HDEL", profile_key(id_of(ada)), f"token:{hash_of(ada.token)}")
    flood = "for _ = 1, ARGV[1] do redis.call('XADD', KEYS[1], '*', 'player', 'other') end"
    ask(nodes[1], "EVAL", flood, 1, "continental:{player-notices}:log", player_notices.KEPT)
    assert await ada.closed() == 1008


async def test_a_recovery_key_works_until_it_is_replaced_and_its_player_does_not_expire(nodes, ada, hello):
    assert "recovery_key_at" not in await ada.call("list_devices")
    old = await key_of(ada)
    tokens = {ada.token, (await hello(code=old))["token"], (await hello(code=old))["token"]}
    new = await key_of(ada)
    assert (await hello(code=old))["code"] == "bad_token" and (await hello(code=new))["player"] == id_of(ada)
    assert len(tokens) == 3 and (await ada.call("list_devices"))["recovery_key_at"]
    lasting = (profile_key(id_of(ada)), pointer_of(new), *(token_key(hash_of(token)) for token in tokens))
    assert {ask(nodes[1], "TTL", key) for key in lasting} == {-1} and not ask(nodes[1], "EXISTS", pointer_of(old))


async def test_a_player_who_has_lapsed_gets_nothing_that_lasts(nodes, ada, tmp_path):
    async with open_storage(Settings(tmp_path), nodes[1].url) as storage:
        player = await storage.players.find(ada.token)
        ask(nodes[1], "DEL", profile_key(player.id))
        for work in (storage.codes.issue, storage.codes.replace_recovery_key, lambda p: storage.players.rename(p, "B")):
            with pytest.raises(Refused):
                await work(player)
    assert not ask(nodes[1], "EXISTS", profile_key(player.id))


async def test_codes_and_devices_are_bounded_and_a_key_displaces_the_device_unused_longest(nodes, ada, hello):
    codes = [await code_of(ada) for _ in range(MOST_CODES + 2)]
    assert ask(nodes[1], "EXISTS", *map(pointer_of, codes)) == MOST_CODES
    key = await key_of(ada)
    tokens = [(await hello(code=key))["token"] for _ in range(MOST_DEVICES - 1)]
    assert (await ada.call("link_device"))["code"] == "not_allowed"
    for token in tokens[:2]:
        ask(nodes[1], "HSET", profile_key(id_of(ada)), f"token:{hash_of(token)}", 1 + (token == tokens[1]))
    await hello(token=tokens[0])
    assert (await hello(code=key))["type"] == "welcome"
    assert (await hello(token=tokens[1]))["code"] == "bad_token"
    assert len(await devices_of(ada)) == MOST_DEVICES


async def test_a_ban_holds_codes_back_and_an_erasure_deletes_them(nodes, ada, hello):
    admin, redis, *_ = nodes
    code, unused, key = await code_of(ada), await code_of(ada), await key_of(ada)
    await admin("ban", id_of(ada))
    assert (await hello(code=code))["code"] == (await hello(code=key))["code"] == "not_allowed"
    assert "banned" in await admin.failure("link", id_of(ada))
    await admin("unban", id_of(ada))
    token = (await hello(code=code))["token"]
    await admin("erase", id_of(ada), "--yes")
    assert {(await hello(code=secret))["code"] for secret in (code, unused, key)} == {"bad_token"}
    assert not ask(redis, "EXISTS", pointer_of(unused), pointer_of(key), token_key(hash_of(token)))


async def test_the_operator_gives_a_code_and_can_shut_a_thief_out(nodes, ada, hello):
    admin, redis, *_ = nodes
    code = (await admin.text("link", id_of(ada))).splitlines()[0]
    assert (await hello(code=code, device="New phone"))["player"] == id_of(ada)
    assert ask(redis, "TTL", profile_key(id_of(ada))) == ask(redis, "TTL", token_key(hash_of(ada.token))) == -1
    assert "New phone" in await admin.text("player", id_of(ada))
    key = await key_of(ada)
    code = (await admin("link", id_of(ada), "--sign-out", "--minutes", 5))["code"]
    assert (await hello(token=ada.token))["code"] == (await hello(code=key))["code"] == "bad_token"
    assert (await hello(code=code))["player"] == id_of(ada)


async def test_no_secret_reaches_redis_or_a_log(nodes, ada, hello):
    code, key = await code_of(ada), await key_of(ada)
    tokens = [(await hello(code=secret, attempt=ATTEMPT))["token"] for secret in (code, key)]
    files = [*nodes[1].dir.rglob("*.aof"), *(process.log for process in nodes[1:])]
    written = b"".join(map(Path.read_bytes, files)).decode("latin-1")
    assert hash_of(read_spelling(key)) in written
    assert [s for s in (code, key, read_spelling(code), read_spelling(key), ATTEMPT, *tokens) if s in written] == []
