"""Finding, banning and erasing players, whose connections may be at any node."""

import asyncio
import json

from continental_server.app.admin import removal
from continental_server.app.admin.access import open_admin, reaching
from continental_server.runtime.settings import Settings
from continental_server.store.profiles import hash_of
from continental_server.store.storage import open_storage
from continental_server.tables.replica import refold
from continental_server.tables.settling import Settler
from tests.admin.commands import id_of
from tests.keeping.games import SHORT, listed, record_of
from tests.support.deployments import ask


async def refusal_of(peers, server, token):
    return (await (await peers.open(server)).call("hello", token=token)).get("code")


async def test_a_ban_ends_connections_on_every_node_and_gives_up_seats_until_it_is_lifted(nodes, peers):
    admin, _, first, second = nodes
    game, (ada, bo) = await peers.seated(first, humans=2)
    phone = await peers.hello(second, token=ada.token, binary=True)
    invitation = await bo.create()
    await phone.call("join", table=invitation)
    await bo.call("watch", table=invitation)
    assert {table["table"] for table in (await admin("player", id_of(ada)))["tables"]} == {game, invitation}

    assert set((await admin("ban", id_of(ada)))["tables"]) == {game, invitation}
    for connection in (ada, phone):
        assert await connection.closed() == 1008
        assert connection.frames[-1]["code"] == "not_allowed" and "banned" in connection.frames[-1]["message"]
    await bo.event("player_away", seat=0)
    await bo.event("player_left", seat=0)
    assert await refusal_of(peers, second, ada.token) == "not_allowed"
    assert [found["player"] for found in await admin("players", "--banned")] == [id_of(ada)]

    await admin("unban", id_of(ada))
    assert await admin("players", "--banned") == []
    assert (await (await peers.hello(second, token=ada.token)).call("join", table=game))["seat"] == 0


async def test_a_banned_player_cannot_take_a_seat_back_before_their_connection_ends(nodes, peers):
    _, redis, first, _ = nodes
    table, (ada, _) = await peers.seated(first, humans=2)
    await ada.call("leave", table=table)
    ask(redis, "HSET", profile := f"continental:{{{id_of(ada)}}}:profile", "banned", 1)
    assert (await ada.call("join", table=table))["code"] == "not_allowed"
    ask(redis, "HDEL", profile, "banned")


async def test_an_erased_player_stays_erased_when_their_game_is_settled(nodes, peers, tmp_path):
    admin, redis, first, second = nodes
    table, (ada, bo) = await peers.seated(first, humans=2, rules=SHORT, seed=1)
    assert "--yes" in await admin.failure("erase", id_of(ada))
    await admin("erase", id_of(ada), "--yes")
    assert await ada.closed() == 1008 and ada.frames[-1]["code"] == "bad_token"
    assert await bo.closed() == 1012 and bo.events("player_renamed", seat=0, name="Former player")
    bo = await peers.hello(second, token=bo.token)
    await bo.call("join", table=table)
    await bo.play_out()
    assert await listed(bo) == [table] and (await record_of(first, table)).players[0].name == "Former player"

    async with open_storage(Settings(tmp_path, archive=str(admin.options[-1])), redis.url) as storage:
        stored = await storage.tables.find(table)
        await Settler(storage).list_game(refold(table, stored.segment)[0], stored.last_id)
    assert ask(redis, "KEYS", f"*{id_of(ada)}*") == ask(redis, "KEYS", f"*{hash_of(ada.token)}*") == []
    assert await refusal_of(peers, first, ada.token) == "bad_token"
    for command in ("ban", "unban", "player"):
        assert "no player has that id" in await admin.failure(command, id_of(ada))


async def test_a_name_is_found_as_it_is_typed_and_stays_text(nodes, peers):
    admin, redis, first, _ = nodes
    zoe, _ = await asyncio.gather(peers.hello(first, "Zoë Ñandú"), peers.hello(first, "Other"))
    for text in ("zoe  nan", "ZOË", id_of(zoe)):
        assert [found["name"] for found in await admin("players", text)] == ["Zoë Ñandú"]
    assert await admin.text("players", "*") == "No player was found.\n"

    name = "Zo\x1b[2J\x9b\n\u202e[red]"
    ask(redis, "HSET", f"continental:{{{id_of(zoe)}}}:profile", "name", name)
    text, as_json = await admin.text("players", id_of(zoe)), await admin.text("players", id_of(zoe), "--json")
    assert text.splitlines()[1].endswith("Zo\ufffd[2J\ufffd \ufffd[red]")
    assert as_json.isascii() and json.loads(as_json)[0]["name"] == name


async def test_one_removal_runs_at_a_time(nodes, peers):
    admin, redis, server, _ = nodes
    ada = await peers.hello(server)
    with reaching(Settings(None, redis_url=redis.url, archive=str(admin.options[-1]))) as target:
        async with open_admin(target) as other, removal.removing(other, "erase another"):
            assert "is running" in await admin.failure("erase", id_of(ada), "--yes")
            assert not await removal.cut_short(other.storage)
