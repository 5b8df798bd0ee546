"""What the layers above count on, with no server of ours in between."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import pytest

from continental_server.store.redis import Script, Unavailable, connected, router, settle, slot_of
from continental_server.store.redis.shard import STALL_SECONDS
from tests.server.peer import eventually
from tests.support.deployments import ask
from tests.support.servers import Redis

KEY = b"continental:{one}:log"
APPEND = Script("return redis.call('XADD', KEYS[1], '*', 'field', 'value')", publishes=True)


class Heard:
    def __init__(self, redis):
        self.redis, self.events, self.last_outage_at = redis, [], None

    def on_message(self, message, witness):
        self.events.append(message)

    def on_resubscribed(self):
        self.events.append("resubscribed")

    def on_outage(self, reason):
        self.events.append("outage")
        self.last_outage_at = self.redis.now()


async def run(redis, script, key):
    """On a move's path."""
    reply = asyncio.get_running_loop().create_future()
    redis.run(slot_of(key), script, (1, key), partial(settle, reply))
    return await reply


@asynccontextmanager
async def through_relay(server, fates):
    """A client whose bytes pass, unless `fates` says "drop" for the way "there" or "back"."""

    async def carry(way, reader, writer):
        try:
            while data := await reader.read(65536):
                writer.write(b"" if fates.get(way) == "drop" else data)
        finally:
            writer.close()

    async def serve(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
        ways = carry("there", reader, far_writer), carry("back", far_reader, writer)
        await asyncio.gather(*ways, return_exceptions=True)

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as relay:
        port = relay.sockets[0].getsockname()[1]
        async with connected(f"redis://127.0.0.1:{port}?retry_on_error=ConnectionError,TimeoutError") as redis:
            yield redis


@pytest.fixture
def own(launch):
    return launch(Redis)


async def test_ten_thousand_callers_queue_and_share_round_trips_and_a_bad_one_fails_alone(own):
    async with connected(own.url) as redis:
        ask(own, "CONFIG", "RESETSTAT")
        calls = [redis.call("INCR", KEY) for _ in range(10_000)]
        calls[1:1] = redis.call("HGET", KEY, "field"), redis.call("SET", KEY, "\udcff")
        first, wrong_type, no_text, *rest = await asyncio.gather(*calls, return_exceptions=True)
    assert [first, *rest] == list(range(1, 10_001))
    assert isinstance(wrong_type, Unavailable) and isinstance(no_text, UnicodeError)
    with own.client() as client:
        assert client.info()["total_reads_processed"] < 1000


async def test_replies_are_raw(own):
    async with connected(own.url) as redis:
        assert await redis.call("ZADD", KEY, 1.5, "ada") == 1
        assert await redis.call("ZRANGE", KEY, 0, -1, "WITHSCORES") == [b"ada", b"1.5"]
        assert await redis.call("SET", KEY, 1) == b"OK" and await redis.call("SET", KEY, 1, "NX") is None


@pytest.mark.parametrize("way", [run, lambda redis, script, key: redis.evaluate(script, (key,))])
async def test_a_write_whose_reply_is_lost_is_not_repeated(own, way):
    async with through_relay(own, fates := {}) as redis:
        await way(redis, APPEND, KEY)
        await redis.subscribe(KEY, heard := Heard(redis))
        fates["back"] = "drop"
        write = asyncio.create_task(way(redis, APPEND, KEY))
        await eventually(lambda: ask(own, "XLEN", KEY) == 2)
        ask(own, "CLIENT", "KILL", "TYPE", "normal")
        ask(own, "CLIENT", "KILL", "TYPE", "pubsub")
        fates.clear()
        with pytest.raises(Unavailable):
            await write
        await eventually(lambda: heard.events[-2:] == ["outage", "resubscribed"])
        assert await redis.call("XLEN", KEY) == 2


async def test_a_black_hole_in_either_direction_fails_every_caller_and_counts_as_down(own):
    async def fall_in(way):
        async with through_relay(own, fates := {}) as redis:
            assert redis.down_for(0) == 0
            fates[way] = "drop"
            calls = [run(redis, APPEND, KEY), redis.memory(), *(redis.call("GET", KEY) for _ in range(5000))]
            async with asyncio.timeout(25):  # less than a timeout for each batch
                replies = await asyncio.gather(*calls, return_exceptions=True)
            assert all(isinstance(reply, Unavailable) for reply in replies) and redis.down_for(0) > 2

    await asyncio.gather(fall_in("there"), fall_in("back"))


async def test_a_redis_that_would_refuse_a_write_is_not_ready_but_can_be_read_and_emptied(own):
    async with connected(own.url) as redis:
        await redis.call("SET", KEY, "value")
        assert await redis.ready() and (await redis.memory())[0][1:] == (0, True)
        ask(own, "CONFIG", "SET", "min-replicas-to-write", 1)
        assert not await redis.ready()
        ask(own, "CONFIG", "SET", "min-replicas-to-write", 0, "maxmemory", 1)
        assert not await redis.ready() and redis.down_for(0) == 0

    async with connected(own.url) as redis:
        ((used, limit, _),) = await redis.memory()
        assert used > limit == 1
        with pytest.raises(Unavailable, match="OOM"):
            await redis.call("SET", KEY, "other")
        assert await redis.call("GET", KEY) == b"value" and [key async for key in redis.scan("*")] == [KEY]
        assert await redis.evaluate(Script("return redis.call('DEL', KEYS[1])"), (KEY,)) == 1


async def test_commands_run_in_the_order_sent_though_a_script_is_new_to_redis(own):
    async with connected(own.url) as redis:
        redis.run(slot_of(KEY), APPEND, (1, KEY), lambda reply: None)
        assert await redis.call("XLEN", KEY) == 1


async def test_a_stream_is_read_in_pages_from_either_end(own):
    async with connected(own.url) as redis:
        ids = await asyncio.gather(*(redis.evaluate(APPEND, (KEY,)) for _ in range(1001)))
        for after, newest_first, wanted in ((b"0", False, ids), (ids[0], False, ids[1:]), (b"0", True, ids[::-1])):
            assert [row[0] async for page in redis.pages(KEY, after, newest_first) for row in page] == wanted


async def test_a_stall_is_told_once_though_an_answer_ends_it_before_the_next_beat(own, monkeypatch):
    monkeypatch.setattr(router, "BEAT_SECONDS", 600)
    async with connected(own.url) as redis:
        await redis.subscribe(KEY, heard := Heard(redis))
        await asyncio.sleep(STALL_SECONDS + 0.1)
        assert heard.events == []
        for _ in range(2):
            await redis.check(slot_of(KEY))
            assert heard.events == ["outage"]
