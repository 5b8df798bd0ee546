"""The umpire and a table's clock, with no sockets and no waiting."""

import random

import pytest

from continental_protocol.commands import Discard, Draw, MayI, Pass
from continental_server.tables.replica import TableClock
from continental_server.tables.umpire import RETRY_MS, STALL_MS, Deadline, Umpire
from continental_table.entries import BotAdded, BotMoved, Moved, Overdue, Tick
from tests.support.games import START, LoggedTable, joining, random_play


class Umpired(LoggedTable):
    """A full table with house bots in the seats named. Seat 0 plays first."""

    def __init__(self, *bots):
        super().__init__(dealer=3)
        self.umpire = Umpire(self.table, lambda: self.now)
        for seat in range(4):
            self.apply(BotAdded("normal", seat) if seat in bots else joining(seat))

    def take_at(self, ms):
        self.now = START + ms
        return self.umpire.take_due()

    def carry_out(self, duty):
        self.apply(duty.entry)
        self.umpire.stepped()
        self.umpire.finished(duty)

    def started(self):
        self.carry_out(*self.take_at(0))
        return self

    def decide(self, seat, kind, *fields):
        assert seat in self.umpire.plan().ask
        self.umpire.decided(seat, kind(self.table.id, self.prompt(seat).id, *fields))


def test_a_full_table_starts_at_once_and_a_window_closes_on_time():
    game = Umpired()
    assert game.umpire.plan() == (START, [])
    game.started()
    assert game.umpire.plan() == (START + 5000, []) and game.take_at(4999) == []
    (duty,) = game.take_at(5000)
    assert (duty.subject, duty.entry) == (Deadline.TICK, Tick())


def test_a_person_who_is_out_of_time_draws_from_the_stock():
    game = Umpired().started()
    game.carry_out(*game.take_at(5000))
    assert game.take_at(59_999) == []
    assert game.take_at(60_000)[0].entry == Overdue(0, Draw(game.table.id, game.prompt(0).id, "stock"))


def test_a_duty_is_given_out_once_and_again_only_if_it_came_to_nothing():
    game = Umpired()
    (duty,) = game.take_at(0)
    assert game.take_at(500) == [] and game.umpire.plan().due is None
    game.umpire.finished(duty)
    assert game.umpire.plan().due == START + 500 + RETRY_MS
    assert game.take_at(500 + RETRY_MS)[0].entry == duty.entry


def test_a_postponed_duty_is_on_time_again_after_the_next_step():
    game = Umpired().started()
    game.umpire.postpone(*game.take_at(5000), START + 9000)
    assert game.umpire.plan().due == START + 9000
    game.apply(Moved(0, game.prompt(0).moves[0]))
    game.umpire.stepped()
    assert game.umpire.plan().due == START + 5000


def test_a_house_bot_is_asked_once_for_each_prompt_and_seems_to_think():
    game = Umpired(0).started()
    assert game.umpire.plan().ask == [0] and game.umpire.plan().ask == []
    game.umpire.decided(0, Draw(game.table.id, 1, "discard"))  # for a prompt that has gone
    game.decide(0, Draw, "discard")
    assert game.umpire.plan() == (START + 800, [])
    game.carry_out(*game.take_at(800))
    assert game.umpire.plan().ask == [0]


@pytest.mark.parametrize("kind, people_answer, due", [(MayI, False, 4000), (MayI, True, 800), (Pass, False, 800)])
def test_a_house_bot_holds_its_claim_while_a_person_may_still_answer(kind, people_answer, due):
    game = Umpired(3).started()
    game.decide(3, kind)
    for seat in (1, 2) if people_answer else ():
        game.apply(Moved(seat, game.prompt(seat).moves[1]))
    assert game.umpire.plan().due == START + due


def test_a_house_bots_illegal_move_gives_way_to_a_legal_one():
    game = Umpired(0).started()
    game.decide(0, Discard, "JK")
    game.umpire.refused(*game.take_at(800))
    assert game.take_at(800 + RETRY_MS)[0].entry == BotMoved(0, game.prompt(0).moves[0])


def test_a_table_is_stalled_when_a_deadline_is_long_past():
    game = Umpired().started()
    game.now = START + 5000 + STALL_MS
    assert not game.umpire.stalled
    game.now += 1
    assert game.umpire.stalled


class Clocks:
    def __init__(self):
        self.seconds, self.error = 0, 0
        self.table = TableClock(self.redis, START, lambda: self.seconds)

    def redis(self):
        return START + self.seconds * 1000 + self.error


def test_a_tables_time_goes_on_when_redis_is_set_back_and_follows_it_when_it_is_set_right():
    clocks = Clocks()
    clocks.seconds = 3
    assert (clocks.table.now(), clocks.table.stamp()) == (START + 3000, None)
    clocks.seconds, clocks.error = 5, -3_600_000
    assert clocks.table.now() == clocks.table.stamp() == START + 5000
    clocks.table.follow(START + 5000)
    clocks.error = 60_000
    assert (clocks.table.now(), clocks.table.stamp()) == (START + 65_000, None)


def test_a_timer_is_left_alone_only_if_nothing_falls_due_before_it():
    game, waits = Umpired().started(), 0
    for _ in filter(None, map(game.offer, random_play(game, random.Random(1)))):
        for until in (game.now + 1000, game.now + 4900, game.now + 59_900):
            umpire = Umpire(game.table, lambda: game.now)
            if umpire.can_wait(until):
                due, ask = umpire.plan()
                assert not ask and (due is None or due >= until)
                waits += 1
    assert waits > 100
