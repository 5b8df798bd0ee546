"""Nobody loses a turn while a crowd is coming back to a server that has just started."""

from continental_server.tables.surge import RETURNS, SECONDS, YOUTH_SECONDS, ReconnectSurge
from tests.support.servers import PatchedServer

SMALL_SURGE = """
from continental_server.tables import surge, umpire_runner
surge.RETURNS, surge.SECONDS, umpire_runner.SURGE_RESTART_MS = 2, 3, 2000
"""


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def crowd_returns(surge, count=RETURNS):
    for number in range(count):
        surge.note_return(f"player{number}")


def test_a_surge_takes_many_returns_and_ends_when_they_ebb():
    surge = ReconnectSurge(clock := Clock())
    crowd_returns(surge, RETURNS - 1)
    assert not surge.on
    crowd_returns(surge)
    clock.now += SECONDS - 1
    assert surge.on
    surge.note_return("another")
    clock.now += 2
    assert not surge.on


def test_those_who_keep_reconnecting_do_not_keep_a_surge_on():
    surge = ReconnectSurge(clock := Clock())
    for _ in range(2):
        clock.now += SECONDS
        crowd_returns(surge)
    assert not surge.on


def test_a_node_that_has_run_for_long_has_no_surge():
    surge = ReconnectSurge(clock := Clock())
    clock.now += YOUTH_SECONDS
    crowd_returns(surge)
    assert not surge.on


async def test_a_player_who_is_not_back_yet_is_timed_out_only_after_the_surge(launch, peers):
    server = launch(PatchedServer, SMALL_SURGE)
    ada, *others = [await peers.hello(server) for _ in range(3)]
    table = await ada.create({"players": 3, "may_i": "off"}, {"turn_ms": 1500}, dealer=2)
    for player in (ada, *others):
        await player.call("join", table=table)
    await ada.asked("draw")
    server.stop()
    server.start()
    bo, cy = [await peers.hello(server, token=player.token) for player in others]
    await bo.call("join", table=table)
    await cy.call("join", table=table)
    timeout = await bo.event("timed_out")
    assert timeout["seat"] == 0 and timeout["at"] >= bo.events("clocks_restarted")[0]["at"] + 2900
    first, second, *_ = bo.events("clocks_restarted")
    assert second["at"] - first["at"] >= 2000
