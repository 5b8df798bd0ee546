from tests.server.peer import eventually
from tests.support.deployments import ask
from tests.support.servers import Redis, Server
from tests.support.stubborn import ONE_SHORT_DEAL


async def test_a_client_finds_out_when_the_end_of_its_game_is_lost_but_not_when_it_is_archived(launch, peers):
    redis = launch(Redis)
    node = launch(Server, redis)
    archived, content = await peers.bot_game(node, ONE_SHORT_DEAL, seed=1)
    await eventually(lambda: ask(redis, "EXISTS", f"continental:{{{archived}}}:archive"))
    ask(redis, "DEL", f"continental:{{{archived}}}:log")  # as it expires soon after
    table, (player,) = await peers.seated(node, humans=1, rules=ONE_SHORT_DEAL, seed=1)
    (file,) = redis.dir.rglob("*.incr.aof")
    before_the_end = file.read_bytes()
    ending = await player.play_out()
    await eventually(lambda: ask(redis, "EXISTS", f"continental:{{{table}}}:archive"))
    redis.kill()
    file.write_bytes(before_the_end)
    redis.start()

    assert await player.closed() == 1012
    back = await peers.hello(node, token=player.token)
    snapshot = await back.call("join", table=table, after=ending["seq"], at=ending["at"])
    assert "missed" not in snapshot and snapshot["view"]["status"] == "playing"
    assert (await content.call("ping"))["type"] == "pong"
