"""The parts that do no I/O: pairing, the draw, and a tournament's fold."""

import random
from collections import Counter
from ipaddress import ip_network
from itertools import combinations

import pytest

from continental_protocol.handles import look_alike_keys
from continental_server.league.draw import draw_round
from continental_server.league.pairing import kept_apart, pair
from continental_server.league.standings import ranking, standings_of
from continental_server.league.terms import LADDER_RULES, Timing
from continental_server.league.tournament import Tournament
from continental_server.net.budgets import Budgets
from continental_server.runtime.settings import Limits
from continental_server.store.league import tournament_logs as log
from continental_server.store.league.seeks import Seek
from continental_table.entries import Created
from continental_table.formats.log import encode_entry


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Alice", "AIice", True),
        ("modern", "rnodem", True),
        ("bot0", "botO", True),
        ("boti", "botl", False),
        ("b-1-11", "b-11-1", False),
    ],
)
def test_handles_that_look_alike_share_a_key(one, other, alike):
    assert bool({*look_alike_keys(one)} & {*look_alike_keys(other)}) == alike


def seek(name, rating, since=0, origin=None):
    return Seek(name, "bots", name, name, rating, origin or name, since)


def tables_at(now, seeks, per_address=1):
    return [sorted(seek.player for seek in table) for table in pair(seeks, now, 4, 1000, per_address) if table]


def test_tables_are_filled_by_rating_and_the_reach_widens_with_the_wait():
    seeks = [seek(name, rating) for name, rating in zip("aebfcgdh", [1000, 2000] * 3 + [1300, 2050], strict=True)]
    assert tables_at(0, seeks) == [list("efgh")]
    assert sorted(tables_at(600, seeks)) == [list("abcd"), list("efgh")]
    assert (tables_at(999, seeks[:2]), tables_at(1000, seeks[:2])) == ([], [["a", "e"]])


def test_seekers_are_kept_apart_only_beyond_the_seats_that_their_address_may_have():
    seeks = [seek("a", 0, origin="home"), seek("b", 0, origin="home"), seek("c", 0)]
    assert (kept_apart(seeks, 1), kept_apart(seeks, 2)) == (seeks[:2], [])


def test_every_seeker_gets_one_table_and_no_address_two_seats():
    chance = random.Random(1)
    seeks = [seek(f"p{n}", chance.randrange(1000, 2000), chance.randrange(50), f"a{n % 7}") for n in range(300)]
    tables = [table for table in pair(seeks, 2000, 4, 1000, 1) if table]
    assert Counter(seek for table in tables for seek in table) == Counter(seeks)
    assert all(len({seek.origin for seek in table}) == len(table) for table in tables)


@pytest.mark.parametrize(("entrants", "seats", "rounds"), [(2, 4, 1), (9, 2, 4), (50, 4, 5), (201, 6, 4)])
def test_rounds_seat_everyone_once_by_standing_and_without_repeats(entrants, seats, rounds):
    ranked, earlier = [f"p{number}" for number in range(entrants)], []
    for number in range(rounds):
        tables = draw_round(ranked, earlier, seats, number)
        assert Counter(filter(None, (player for table in tables for player in table))) == Counter(ranked)
        spare = [table.count(None) for table in tables]
        assert ({len(table) for table in tables}, sum(spare) < seats, max(spare) - min(spare) <= 1) == (
            {seats},
            True,
            True,
        )
        if not earlier:
            assert {*tables[0]} - {None} == {*ranked[:seats]}
        earlier += tables
    met = Counter(frozenset(two) for table in earlier for two in combinations(filter(None, table), 2))
    assert max(met.values()) == 1


def test_a_tournament_ignores_what_lost_a_race_and_takes_a_games_latest_ending():
    setup = encode_entry(Created(LADDER_RULES, Timing(), ""))
    cup = Tournament("id", log.Opened("Cup", "me", "", 2, "normal", setup), 0)

    def after(*entries):
        for entry in entries:
            cup.apply(entry)
        return {player: (row.rank, row.points) for player, row in ranking(cup).items()}

    after(
        log.Started(), *(log.Entered(name, name, True) for name in "abca"), log.Started(), log.Entered("d", "d", True)
    )
    after(log.Drawn(1, [("one", ["a", "b", "c", None])]), log.Drawn(1, [("other", ["a", "b", "c", None])]))
    assert after(log.Drawn(2, []), log.Scored("other", 1, [0] * 4, [3])) == dict.fromkeys("abc", (1, 0))
    assert after(log.Scored("one", 1, [5, 5, 0, 9], [2, 3])) == {"a": (1, 2.5), "b": (1, 2.5), "c": (3, 0)}
    assert after(log.Scored("one", 2, [7, 5, 9, 0], [3], [1])) == {"a": (1, 2), "c": (2, 1), "b": (3, 0)}
    assert after(log.Voided("one", True)) == dict.fromkeys("abc", (1, 1.5))
    assert (cup.wants_round, cup.status) == (True, "running")
    after(log.Withdrew("a", False), log.Withdrew("b", True))
    assert (cup.status, list(ranking(cup))) == ("finished", ["c", "a", "b"])


def cup_after(*entries, rounds=2):
    """Its entrants a, b and c have been drawn at the table "one"."""
    cup = Tournament(
        "id", log.Opened("Cup", "me", "", rounds, "normal", encode_entry(Created(LADDER_RULES, Timing(), ""))), 0
    )
    opening = [
        *(log.Entered(name, name, True) for name in "abc"),
        log.Started(),
        log.Drawn(1, [("one", [*"abc", None])]),
    ]
    for entry in (*opening, *entries):
        cup.apply(entry)
    return standings_of(cup, list(ranking(cup).values()), [1])


def test_a_leader_who_withdraws_keeps_their_rank_but_one_who_is_removed_comes_last():
    scored = log.Scored("one", 1, [0, 5, 9, 20], [3], winners=[0])
    left, removed = (cup_after(scored, log.Withdrew("a", removed), log.Ended()) for removed in (False, True))
    assert ([row.handle for row in left.rows], left.winners) == ([*"abc"], ["a"])
    assert ([row.handle for row in removed.rows], removed.winners) == ([*"bca"], ["b"])


def test_nobody_wins_by_forfeiting_every_game():
    standings = cup_after(log.Scored("one", 0, None, [0, 1, 2, 3]), rounds=1)
    assert (standings.status, standings.winners) == ("finished", [])
    assert {forfeit.reason for forfeit in standings.tables[0].result.forfeits} == {"absent"}


def test_standings_follow_the_tie_break_except_in_a_game_that_was_scored_without_it():
    new, old = (cup_after(log.Scored("one", 1, [5, 5, 9, 20], [3], winners=winners)) for winners in ([1], None))
    assert [(row.handle, row.points, row.wins) for row in new.rows[:2]] == [("b", 3, 1), ("a", 2, 0)]
    assert [(row.handle, row.points, row.wins) for row in old.rows[:2]] == [("a", 2.5, 1), ("b", 2.5, 1)]


def test_an_operator_is_told_once_of_a_proxy_that_keeps_everybody_apart(caplog):
    named, unnamed = Budgets(Limits(), [ip_network("10.0.0.1")]), Budgets(Limits(), [])
    for budgets, forwarded in ((named, ["192.0.2.1"]), (unnamed, [])):
        budgets.of("10.0.0.1", forwarded)
    assert not caplog.messages
    assert unnamed.of("10.0.0.1", ["192.0.2.1"]) is unnamed.of("10.0.0.1", ["192.0.2.2"])
    assert ["--trusted-proxy" in message for message in caplog.messages] == [True]
