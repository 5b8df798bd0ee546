from types import SimpleNamespace

import pytest

from continental_server.runtime import timer_wheel as module
from continental_server.runtime.timer_wheel import TimerWheel


class Timers:
    def __init__(self):
        self.now, self.due = 100.0, []

    def call_later(self, seconds, action, *arguments):
        self.due.append((self.now + seconds, arguments, action))

    def run_until(self, end):
        while self.due and (first := min(self.due, key=lambda timer: timer[0]))[0] <= end:
            self.due.remove(first)
            self.now = max(self.now, first[0])
            first[2](*first[1])
        self.now = end


@pytest.fixture
def timers(monkeypatch):
    timers = Timers()
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: timers.now))
    monkeypatch.setattr(module, "asyncio", SimpleNamespace(get_running_loop=lambda: timers))
    return timers


def add_at(timers, wheel, moment):
    timers.run_until(moment)
    calls = []
    wheel.add(lambda: calls.append(round(timers.now, 3)))
    return calls


def test_neighbours_share_a_timer_and_keep_their_place_after_a_stall(timers):
    wheel = TimerWheel(2)
    first, second, later = (add_at(timers, wheel, moment) for moment in (100.101, 100.115, 100.505))
    assert len(timers.due) == 2
    timers.run_until(103)
    timers.now = 109
    timers.run_until(111)
    assert first == second == [102.1, 109, 110.1]
    assert later == [102.5, 109, 110.5]


def test_one_that_is_removed_in_its_own_turn_is_not_called_and_no_timer_is_left(timers):
    wheel, calls = TimerWheel(2), []
    members = [lambda: calls.append([wheel.remove(member) for member in members]) for _ in range(2)]
    for member in members:
        wheel.add(member)
    timers.run_until(110)
    assert len(calls) == 1
    assert not timers.due


def test_a_fault_is_reported_and_stops_nobody(timers, monkeypatch):
    wheel, reported = TimerWheel(2), []
    monkeypatch.setattr(module.faults, "report", lambda _, error: reported.append(type(error)))
    wheel.add(lambda: 1 / 0)
    calls = add_at(timers, wheel, 100)
    timers.run_until(105)
    assert reported == [ZeroDivisionError] * 2
    assert calls == [102, 104]
