import asyncio
import json

from tests.server.peer import ONE_DEAL, eventually
from tests.support.servers import Redis, Server


def as_missed(updates):
    return [{name: value for name, value in update.items() if name not in ("prompt", "re")} for update in updates]


async def test_missed_is_what_was_sent_from_any_step_of_a_live_or_archived_game(launch, peers):
    redis = launch(Redis)
    server = launch(Server, redis)
    rules = {"contracts": [{"trios": 1}, {"straights": 3}], "may_i": "off"}
    table, players = await peers.seated(server, rules=rules, seed=1)

    async def check(step_count):
        sent = as_missed(players[0].updates)
        back = await peers.hello(server, token=players[0].token, binary=True)
        for index in {0, 120, 126, 127, 128, len(sent) - 17, len(sent) - 16, len(sent) - 2, len(sent) - 1}:
            seen = {"after": sent[index]["seq"], "at": sent[index]["at"]}
            assert (await back.call("join", table=table, **seen))["missed"] == sent[index + 1 :]
            assert "missed" not in await back.call("join", table=table, **seen | {"at": seen["at"] + 1})
        assert (await back.call("join", table=table, after=0))["missed"][1:] == sent
        assert "missed" not in await back.call("join", table=table, after=sent[-1]["seq"] + 1)
        assert len(sent) > step_count
        await back.socket.close()

    # Taking the discard three turns in four makes a long game that does not stall.
    for turn in range(150):
        await players[turn % 4].move("draw", source="discard" if turn % 4 else "stock")
        last = await players[turn % 4].move("play", type="discard")
    await players[0].until(lambda: players[0].updates[-1]["seq"] == last["seq"])
    await check(300)

    await asyncio.gather(*(player.play_out() for player in players))
    with redis.client() as client:
        await eventually(lambda: client.exists(f"continental:{{{table}}}:archive"))
        assert 0 < client.ttl(f"continental:{{{table}}}:log") <= 30
        client.delete(f"continental:{{{table}}}:log")
    for player in players:
        await player.socket.close()
    await check(300)
    assert json.loads(server.get(f"/v1/tables/{table}/record")[1])["table"] == table


async def test_steps_made_while_a_history_is_read_follow_its_snapshot(server, peers):
    host = await peers.hello(server)
    table = await host.create(timing={"bot_ms": 1})
    await host.call("watch", table=table)
    for _ in range(4):
        await host.call("add_bot", table=table, level="easy")
    await host.until(lambda: len(host.updates) > 270)
    late = await peers.hello(server)
    snapshot = await late.call("watch", table=table, after=0)
    await late.until(lambda: len(late.updates) > 20)
    assert late.frames[1] is snapshot
    seen = snapshot["missed"] + late.updates[:20]
    await host.until(lambda: len(host.updates) >= len(seen))
    assert seen == host.updates[: len(seen)]


async def test_a_checkpoint_of_another_format_is_passed_over(launch, peers):
    redis = launch(Redis)
    server = launch(Server, redis)
    table, players = await peers.seated(server)
    view = (await players[0].call("join", table=table))["view"]
    with redis.client() as client:
        client.zadd(f"continental:{{{table}}}:checkpoints", {b"\x93\x00\xc4\x031-0\xc4\x03old": 5})
    other = await peers.hello(launch(Server, redis), token=players[0].token)
    assert (await other.call("join", table=table))["view"] == view


async def test_a_record_is_given_only_after_the_game_and_holds_no_token(server, peers):
    table, (player,) = await peers.seated(server, humans=1, rules=ONE_DEAL)
    assert server.get(f"/v1/tables/{table}/record")[0] == 409
    assert server.get(f"/v1/tables/{'a' * 24}/record")[0] == 404
    ended = await player.play_out()
    status, body = await asyncio.to_thread(server.get, f"/v1/tables/{table}/record")
    assert status == 200 and json.loads(body)["totals"] == ended["totals"]
    assert player.token.encode() not in body and player.frames[0]["player"].encode() not in body
