"""How this process follows the clock of a master."""

import time

import pytest

from continental_server.store.redis import connected
from continental_server.store.redis.clock import RemoteClock
from tests.server.peer import eventually
from tests.storage.test_client import KEY, Heard
from tests.support.deployments import SteppingRedis

FAST = (0.001, 0.001)


def steps_seen(*beats):
    """Each beat is the remote clock's lead, and the seconds on the way there and back."""
    clock = RemoteClock()
    return [
        round(clock.observe(asked + there + lead, asked, asked + there + back), 1)
        for asked, (lead, there, back) in enumerate(beats)
    ]


@pytest.mark.parametrize("step", [1.1, -1.1, 3600, -3600])
def test_a_step_is_seen_once_at_the_next_reading(step):
    assert steps_seen((50, *FAST), (50 + step, *FAST), (50 + step, *FAST)) == [0, step, 0]


@pytest.mark.parametrize("slow", [(2.5, 0), (0, 2.5), (2.5, 2.5)])
def test_slow_replies_are_no_step(slow):
    assert not any(steps_seen(*[(50, *slow)] * 2, (50, *FAST), *[(50, *slow)] * 10, (50, *FAST)))


def test_a_step_that_a_slow_reply_hides_is_seen_at_the_next_fast_one():
    assert steps_seen((50, *FAST), (51.5, 0, 1), (51.5, *FAST)) == [0, 0, 1.5]


async def test_a_step_of_a_real_redis_is_taken_up_logged_and_reported_before_the_new_time_is_seen(launch, caplog):
    server = launch(SteppingRedis)
    async with connected(server.url) as redis:
        await redis.subscribe(KEY, heard := Heard(redis))
        for count, (step, said) in enumerate([(-3600, "back by 3"), (7200, "forward by 7")], 1):
            server.step_clock(step)
            await eventually(lambda: abs(redis.now() / 1000 - time.time() - server.offset) < 60)
            assert heard.events.count("outage") >= count and abs(heard.last_outage_at - redis.now()) < 60_000
            assert said in caplog.text
    assert caplog.text.count("has stepped") == 2
