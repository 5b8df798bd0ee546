"""Seating a match, calling it off and drawing a round, with no server."""

import pytest

from continental_protocol.view import Timing
from continental_rules.options import make_rules
from continental_server.league.decisions import (
    UNSEEN_MS,
    Expected,
    decide_seating,
    decide_waiting,
    match_for,
    next_draw,
)
from continental_server.league.standings import ranking
from continental_server.league.terms import ABSENTEE_PATIENCE_MS, TERMS
from continental_server.league.tournament import Tournament
from continental_server.store.heartbeat import LastBeat
from continental_server.store.league import tournament_logs as log
from continental_server.store.league.check_ins import CheckIn
from continental_server.tables.outages import LADDER_WAIT_MS
from continental_table.entries import Created
from continental_table.formats.log import encode_entry

START, DAY = 1_800_000_000_000, 86_400_000
PATIENCE = TERMS["people"].tournament_patience_ms
PLAYERS = list("abcdefgh")
NEVER_CAME = CheckIn(0, None)
CUT_OFF = CheckIn(START - 1, LastBeat(START + 1000, silent=True))


def tournament(*entries, players=PLAYERS):
    setup = encode_entry(Created(make_rules({"players": 2}), Timing(), ""))
    cup = Tournament("cup", log.Opened("Cup", "organiser", "", 5, "easy", setup), 0)
    for entry in (*(log.Entered(player, player, False) for player in players), log.Started(), *entries):
        cup.apply(entry, START)
    return cup


class Table:
    """The match of `a` and `b`, looked at every second."""

    def __init__(self, *earlier_entries, ladder=False):
        number = 1 + bool(earlier_entries)
        self.cup = tournament(*earlier_entries, log.Drawn(number, [("table", ["a", "b"])]), players="ab")
        self.match, self.now = match_for(self.cup, self.cup.games["table"]), START
        self.expected, self._ladder = {0: Expected(NEVER_CAME), 1: Expected(NEVER_CAME)}, ladder
        self.look()

    def look(self, surge=False):
        seating = decide_seating(self.match, self.expected, None if self._ladder else self.cup, self.now, surge)
        self.match = seating.match
        return seating

    def wait(self, ms, surge=False):
        """Gives the last decision, or the first that takes a seat away."""
        for _ in range(ms // 1000):
            self.now += 1000
            if (seating := self.look(surge)).stand_ins:
                break
        return seating

    def sit(self, seat):
        self.expected[seat] = Expected(NEVER_CAME, seated=True, connected=True)


B_MISSED_ROUND_1 = log.Drawn(1, [("first", ["a", "b"])]), log.Scored("first", 0, [0, 0], [1], winners=[0])


def test_a_seat_goes_to_a_house_bot_at_the_time_that_its_player_was_told_whoever_else_sits_down():
    table = Table(*B_MISSED_ROUND_1)
    assert table.look().join_by == {0: START + PATIENCE, 1: START + ABSENTEE_PATIENCE_MS}
    table.wait(3000)
    table.sit(0)
    seating = table.wait(PATIENCE)
    assert (seating.stand_ins, seating.call_off, table.now) == ([1], False, START + ABSENTEE_PATIENCE_MS)


def test_a_match_that_nobody_comes_to_is_called_off_and_nothing_at_its_table_counts_after_that():
    table = Table()
    assert table.wait(2 * PATIENCE).call_off and table.now == START + PATIENCE
    table.cup.apply(log.CalledOff("table"))
    table.cup.apply(log.Scored("table", 1, [0, 50], [], winners=[0]))
    assert [(row.points, row.forfeits) for row in ranking(table.cup).values()] == [(0, 1)] * 2


def test_the_time_to_sit_down_starts_afresh_when_the_server_was_down_or_a_crowd_is_coming_back():
    table = Table()
    table.now += DAY
    assert table.look().join_by[0] == table.now + PATIENCE
    table.now += UNSEEN_MS
    assert table.look().join_by[0] == table.now - UNSEEN_MS + PATIENCE
    assert not table.wait(2 * PATIENCE, surge=True).stand_ins


def test_a_seat_is_kept_until_its_players_node_has_been_heard_from_after_the_deadline():
    table = Table()
    table.sit(0)
    table.expected[1] = Expected(CheckIn(START, LastBeat(START + PATIENCE - 1, silent=False)))
    assert not table.wait(PATIENCE).stand_ins
    table.expected[1] = Expected(CheckIn(START, LastBeat(START + PATIENCE, silent=False)))
    assert table.look().stand_ins == [1]


def test_a_tournament_waits_for_one_who_was_cut_off_until_they_sit_or_the_organiser_goes_on():
    table = Table()
    table.sit(0)
    table.expected[1] = Expected(CUT_OFF)
    seating = table.wait(3 * PATIENCE)
    assert (seating.stand_ins, seating.without_limit, seating.match.awaited) == ([], True, [1])
    table.expected[1] = Expected(CheckIn(table.now, LastBeat(START + DAY, silent=False)))
    assert not table.wait(3 * PATIENCE).stand_ins, "to check in is not yet to be back"

    table.expected[1] = Expected(CUT_OFF)
    table.cup.apply(log.WentOn(), went_on_at := table.now)
    assert table.wait(3 * PATIENCE).stand_ins == [1] and table.now == went_on_at + PATIENCE


def test_one_who_sat_down_and_was_then_cut_off_is_stranded():
    table = Table()
    table.expected[0] = Expected(CUT_OFF, seated=True)
    assert table.look().stranded == [0]


def test_a_ladder_keeps_the_seat_of_one_who_was_cut_off_for_a_stated_time():
    table = Table(ladder=True)
    table.wait(5000)
    table.expected[1] = Expected(CUT_OFF)
    assert table.look().join_by[1] == table.now + LADDER_WAIT_MS and not table.look().without_limit


@pytest.mark.parametrize(
    ("entries", "check_in", "is_awaited"),
    [
        ((), CheckIn(0, LastBeat(START - DAY, silent=True)), False),
        (B_MISSED_ROUND_1, CUT_OFF, False),
        (B_MISSED_ROUND_1, CUT_OFF._replace(at=START + 500), True),
    ],
    ids=["before the start", "had dropped out", "had come back"],
)
def test_an_outage_does_not_make_a_tournament_wait_for_one_who_was_gone_before_it(entries, check_in, is_awaited):
    table = Table(*entries)
    table.expected[1] = Expected(check_in)
    assert table.look().without_limit == is_awaited


def test_nobody_waits_for_a_banned_entrant_or_without_limit_for_a_removed_one():
    table = Table()
    table.expected = {0: Expected(CUT_OFF), 1: Expected(CUT_OFF, banned=True)}
    table.cup.apply(log.Withdrew("a", removed=True))
    seating = table.look()
    assert (seating.stand_ins, seating.without_limit) == ([1], False)


def test_a_game_that_stands_still_goes_on_at_the_organisers_word_and_waits_again_after_a_later_outage():
    table = Table()
    match, goes_on = decide_waiting(table.match, [1], table.cup, START + 1)
    assert (match.awaited, goes_on) == ([1], False)
    assert decide_waiting(match, [1], None, START + 2)[1], "its tournament has been deleted"
    table.cup.apply(log.WentOn(), START + DAY)
    match, goes_on = decide_waiting(match, [1], table.cup, START + DAY)
    assert (match.awaited, goes_on) == ([], True)
    match, _ = decide_waiting(match, [], table.cup, START + DAY)
    assert decide_waiting(match, [0], table.cup, START + DAY)[0].awaited == [0]


def test_the_first_round_is_drawn_by_lot_and_later_ones_by_standing_without_those_who_withdrew():
    assert len({tuple(next_draw(tournament(), seed).ranked) for seed in range(5)}) == 5
    tables = [(f"table{n}", PLAYERS[2 * n : 2 * n + 2]) for n in range(4)]
    scores = [log.Scored(table, 0, [50 - n, 10 - n], [], winners=[1]) for n, (table, _) in enumerate(tables)]
    cup = tournament(log.Drawn(1, tables), *scores, log.Withdrew("f", removed=False))
    assert {"".join(next_draw(cup, seed).ranked) for seed in range(5)} == {"hdbgeca"}
