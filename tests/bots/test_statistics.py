from collections import Counter
from random import Random

import pytest

from continental_bots.arena.intervals import margin, share_interval
from continental_bots.arena.match import Match
from continental_bots.arena.results import Outcome, Results
from continental_rules.options import make_rules


@pytest.mark.parametrize("players", [2, 4, 7])
def test_a_set_gives_every_player_every_seat_on_the_same_cards(players):
    match = Match(["a", "b"], make_rules({"players": players}), seed=1)
    games = range(players, 2 * players)
    assert len({match.cards(game) for game in games}) == 1
    assert match.cards(0) != match.cards(players)
    for seat in range(players):
        assert sorted(match.seating(game)[seat] for game in games) == list(range(players))


def test_no_bot_always_follows_the_same_one():
    match = Match(list("abcd"), make_rules(), seed=1)
    seatings = map(match.seating, range(100))
    assert {seating[seating.index(0) - 1] for seating in seatings} == {1, 2, 3}


def test_shared_wins_are_split_and_rates_are_per_seat():
    match = Match(["a", "b"], make_rules(), seed=1)
    seat = match.seating(0).index(0)
    totals = [10 if other in (seat, (seat + 1) % 4) else 40 for other in range(4)]
    shared = Outcome(0, totals, [seat, (seat + 1) % 4], 7, [Counter()] * 4)
    first, second = Results(match, [shared]).standings()
    assert (first.win_rate, first.mean_score) == (0.5, 10)
    assert (second.win_rate, second.mean_score) == (pytest.approx(0.5 / 3), 30)


@pytest.mark.parametrize("sets", [3, 10, 30])
@pytest.mark.parametrize("alike", [0, 0.5, 1])
def test_intervals_cover_the_truth_however_alike_the_games_of_a_set_are(sets, alike):
    chance, truth = Random(1), 0.3

    def one_set():
        return [chance.random() < truth] * 4 if chance.random() < alike else [chance.random() < truth for _ in range(4)]

    found = [share_interval([one_set() for _ in range(sets)]) for _ in range(6000 // sets)]
    assert sum(low <= truth <= high for low, high in found) >= 0.9 * len(found)


def test_games_that_only_repeat_each_other_do_not_narrow_the_interval():
    wins = [1] * 30 + [0] * 70
    assert share_interval([[win] * 4 for win in wins]) == pytest.approx((0.2189, 0.3958), abs=1e-4)  # Wilson, n = 100


@pytest.mark.parametrize("sets", [[[1]], [[0]], [[1, 0, 0, 0]] * 50, [[0] * 4] * 50, [[1] * 4] * 2 + [[1]]])
def test_sets_that_all_agree_still_leave_room(sets):
    low, high = share_interval(sets)
    assert 0 <= low <= sum(sets[0]) / len(sets[0]) <= high <= 1
    assert high - low > 0.05


def test_the_margin_of_a_mean_is_students():
    assert margin([[1], [2], [3]]) == pytest.approx(2.484, abs=1e-3)
    assert margin([[value] for value in range(11)]) == pytest.approx(2.228, abs=5e-3)
    assert margin([[1, 2, 3]]) is None
