"""A deadline counts only against a player who could have been served."""

from functools import partial
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from continental_bots import house
from continental_protocol.commands import TimingOptions
from continental_protocol.errors import Refused
from continental_server.tables.outages import (
    LADDER_WAIT_MS,
    SURGE_RETURNS,
    SURGE_SECONDS,
    YOUTH_SECONDS,
    OutagePolicy,
    ReconnectSurge,
    Verdict,
    Whereabouts,
    return_deadline,
)
from continental_server.tables.service import TableService
from continental_server.tables.umpire import Umpire
from continental_table import entries as log
from continental_table.hiding import view_for
from continental_table.table import OUTAGE_MS
from tests.support.games import LoggedTable, joining
from tests.support.servers import PatchedServer

SMALL_SURGE = """
from continental_server.tables import outages
outages.SURGE_RETURNS, outages.SURGE_SECONDS, outages.SURGE_RESTART_MS = 2, 3, 2000
"""


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


NOBODY = Whereabouts()


class Scene:
    """A game of two that has just begun, with seat 0 in turn, and its policy."""

    def __init__(self, contest=None):
        self.game = LoggedTable(
            rules={"players": 2, "contracts": [{"trios": 2}]}, dealer=1, timing=TimingOptions(window_ms=1000)
        )
        self.game.table.setup.contest = contest
        for entry in (joining(0), joining(1), log.Tick()):
            self.game.apply(entry)
        self.table, self.surge = self.game.table, SimpleNamespace(on=False)
        self.policy = OutagePolicy(self.table, lambda: self.game.now, self.surge)

    def restart(self, here=(), elsewhere=(), stranded=()):
        """Appends what the policy asks for, and gives the seats that are then awaited."""
        if restart := self.policy.take_restart(Whereabouts(*map(frozenset, (here, elsewhere, stranded)))):
            self.game.apply(restart[1])
            self.policy.restart_ended(failed=False)
        return self.table.awaited

    def judge(self, late_ms, is_elsewhere=False):
        self.game.now = self.table.deadline + late_ms
        return self.policy.judge(0, is_elsewhere)


def test_one_restart_makes_good_all_disturbances_before_it_is_stored_and_is_owed_again_if_it_fails():
    policy = Scene().policy
    assert not policy.take_restart(NOBODY)
    policy.disturbed("stall")
    policy.disturbed("redis_lost")
    assert policy.take_restart(NOBODY) == ("stall", log.Restart())
    policy.disturbed("node_silent")
    policy.restart_ended(failed=False)
    assert not policy.take_restart(NOBODY)
    policy.restart_ended(failed=True)
    assert policy.take_restart(NOBODY) == ("write_failed", log.Restart())


def test_a_paused_game_is_owed_nothing():
    scene = Scene()
    scene.policy.disturbed("stall")
    scene.game.apply(log.Paused(0))
    assert not scene.policy.take_restart(NOBODY)


def test_a_timeout_is_enforced_only_in_time_and_not_for_a_player_of_another_node():
    scene = Scene()
    assert scene.judge(0) == Verdict()
    assert scene.judge(OUTAGE_MS + 1) == Verdict(disturbance="late")
    assert scene.judge(0, is_elsewhere=True) == Verdict(wait_until=scene.table.deadline + OUTAGE_MS)
    assert scene.judge(OUTAGE_MS, is_elsewhere=True) == Verdict(disturbance="node_silent")
    scene.game.apply(log.Restart())
    assert scene.judge(0, is_elsewhere=True) == Verdict(), "what that node says is stale by now"
    scene.surge.on = True
    assert scene.judge(0) == Verdict(disturbance="surge")


def test_a_stopping_node_restarts_a_window_that_is_partly_used_though_the_turn_is_nearly_whole():
    scene = Scene()
    step = scene.game.apply(log.Restart())
    assert not scene.policy.parting_restart(NOBODY, step)
    scene.game.now += 500
    assert scene.policy.parting_restart(NOBODY, step) == log.Restart()


def test_a_contest_stands_still_for_those_whom_an_outage_cut_off_until_all_are_there_at_once():
    scene = Scene("tournament:cup")
    assert scene.restart(here=[0]) == [], "with no outage, one who goes is not waited for"
    scene.policy.disturbed("redis_lost")
    assert scene.restart(here=[0]) == [1]
    with pytest.raises(Refused) as refusal:
        scene.game.apply(log.Moved(0, scene.game.prompt(0).moves[0]))
    assert refusal.value.cause == "waiting" and Umpire(scene.table, lambda: 0).plan() == (None, [])
    assert scene.restart(here=[0], elsewhere=[1]) == [1], "only their own node knows that they are back"
    assert scene.restart(here=[1]) == [0]
    assert scene.restart(here=[0], elsewhere=[1]) == []
    assert scene.restart(here=[0], stranded=[1]) == [1]


def test_a_contest_does_not_wait_for_one_whose_seat_a_house_bot_had_before_the_outage():
    scene = Scene("ladder:bots")
    scene.game.apply(log.HandedOver(1))
    scene.policy.disturbed("standstill")
    assert scene.restart(here=[0]) == [] and scene.table.excused_until == 0


@pytest.mark.parametrize(("covered", "forfeits", "unrated"), [(0, [], [1]), (2, [], [1]), (500, [1], [])])
def test_a_ladder_goes_on_in_time_without_rating_the_absent_unless_they_had_forfeited(covered, forfeits, unrated):
    scene = Scene("ladder:bots")
    game, table, umpire = scene.game, scene.table, Umpire(scene.table, lambda: scene.game.now)
    table.players[1].covered = covered
    scene.policy.disturbed("stall")
    assert scene.restart(here=[0]) == [1] and umpire.plan().due == game.now + LADDER_WAIT_MS
    game.now += LADDER_WAIT_MS
    (duty,) = umpire.take_due()
    game.apply(duty.entry)
    assert scene.restart(here=[0]) == []
    assert (table.result.places, table.result.unrated) == (None, [] if covered else [1])
    while table.status != "finished":
        seat = next((number for number in (0, 1) if game.prompt(number).moves), None)
        if seat is None:
            game.now = table.tick_due()
            game.apply(log.Tick())
        else:
            move = house.decide("easy", view_for(table, seat), seat, game.prompt(seat))
            game.apply((log.BotMoved if seat else log.Moved)(seat, move))
    assert ([forfeit.seat for forfeit in table.result.forfeits], table.result.unrated) == (forfeits, unrated)


def test_a_ladders_wait_starts_afresh_with_another_outage_but_not_with_a_return():
    scene = Scene("ladder:bots")
    for _ in range(2):
        scene.game.now += 1000
        scene.policy.disturbed("stall")
        assert scene.restart(here=[]) == [0, 1]
    due = scene.game.now + LADDER_WAIT_MS
    scene.game.now += 1000
    scene.policy.disturbed("node_silent")  # as when a player comes over from a node that was killed
    assert scene.restart(here=[]) == [0, 1]
    assert scene.restart(here=[0]) == [1] and return_deadline(scene.table) == due


async def test_a_stopping_node_drains_the_tables_with_short_turns_last():
    drained, service = [], TableService(Mock())
    service._rooms = [Mock(**{"table.setup.timing.turn_ms": turn_ms}) for turn_ms in range(10)]
    for turn_ms, room in enumerate(service._rooms):
        room.drain = AsyncMock(side_effect=partial(drained.append, turn_ms))
    await service.drain()
    assert drained == list(reversed(range(10)))


def crowd_returns(surge, count=SURGE_RETURNS):
    for number in range(count):
        surge.note_return(f"player{number}")


def test_a_surge_takes_many_returns_and_ends_when_they_ebb():
    surge = ReconnectSurge(clock := Clock())
    crowd_returns(surge, SURGE_RETURNS - 1)
    assert not surge.on
    crowd_returns(surge)
    clock.now += SURGE_SECONDS - 1
    assert surge.on
    surge.note_return("another")
    clock.now += 2
    assert not surge.on


def test_those_who_keep_reconnecting_do_not_keep_a_surge_on():
    surge = ReconnectSurge(clock := Clock())
    for _ in range(2):
        clock.now += SURGE_SECONDS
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
