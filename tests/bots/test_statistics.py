from collections import Counter
from itertools import combinations
from random import Random
from types import SimpleNamespace

import pytest

from benchmarks.sequential import MARGIN, SHAPES, simulate
from continental_bots.analysis import seat_names
from continental_bots.arena.contest import Contest
from continental_bots.arena.intervals import margin, share_interval
from continental_bots.arena.match import Match
from continental_bots.arena.results import Fault, Outcome, Results
from continental_bots.arena.sequential import ERROR_RATE, SequentialTest
from continental_rules.options import make_rules


@pytest.mark.parametrize(("bots", "players"), [(3, 2), (3, 4), (4, 4), (5, 4), (8, 4), (30, 7)])
def test_a_set_gives_every_bot_every_seat_on_the_same_cards(bots, players):
    match = Match(["a"] * bots, make_rules({"players": players}), seed=1)
    games = range(bots, 2 * bots)
    assert len({match.cards(game) for game in games}) == 1
    assert match.cards(0) != match.cards(bots)
    for seat in range(players):
        assert sorted(match.seating(game)[seat] for game in games) == list(range(bots))
    assert {len(set(match.seating(game))) for game in games} == {min(bots, players)}


def test_the_first_of_two_bots_takes_each_seat_in_turn():
    match = Match(["a", "b"], make_rules(), seed=1)
    assert sorted(match.seating(game) for game in range(4)) == [[0, 1, 1, 1], [1, 0, 1, 1], [1, 1, 0, 1], [1, 1, 1, 0]]


@pytest.mark.parametrize("bots", [5, 6, 7, 8, 13])
def test_in_one_set_all_pairs_meet_about_as_often(bots):
    match = Match(["a"] * bots, make_rules(), seed=1)
    met = Counter(pair for game in range(bots) for pair in combinations(sorted(match.seating(game)), 2))
    counts = [met[pair] for pair in combinations(range(bots), 2)]
    assert max(counts) - min(counts) <= 1


@pytest.mark.parametrize("forfeited", [(), (0, 1)])
def test_long_specs_that_differ_little_get_names_that_tell_them_apart(forfeited):
    specs = [f"/home/ada/projects/rummy/{age}/src/bot.py:Searcher,depth={n}" for age in ("new", "old") for n in (1, 2)]
    match = Match(specs, make_rules(), seed=1)
    for bot, name in zip(match.seating(0), match.names(0, forfeited), strict=True):
        assert ("new", "old")[bot // 2] in name and f"depth={bot % 2 + 1}" in name and len(name) <= 32


@pytest.mark.parametrize(
    "specs",
    [
        ["team-0", "team-1", "team-2", "team-3", "team"],
        ["team-1", "team-2"],
        ["SuperDuperRummyMachine3000", "easy"],
        [f"choosy.py:choosy,most_cards={most},greed={greed}" for most in (10, 20) for greed in (0.1, 0.5)],
    ],
)
def test_a_report_knows_each_bot_by_one_name_of_its_own_in_all_games(specs):
    match, known = Match(specs, make_rules(), seed=1), set()
    for game in range(60):
        names = match.names(game, forfeited=[0] * (game % 3 == 0))
        assert max(map(len, names)) <= 32 and len(set(names)) == 4
        players = [SimpleNamespace(name=name, level=None) for name in names]
        known.update(zip(match.seating(game), seat_names(f"game-{game}", True, players), strict=True))
    assert len(known) == len({name for _, name in known}) == len(specs)
    assert all(name == specs[bot] for bot, name in known if len(specs[bot]) <= 20)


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


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("gain", [-MARGIN, 0, MARGIN])
def test_looking_after_every_set_keeps_the_error_rate(shape, gain):
    assert simulate(SHAPES[shape], gain, matches=100, most_sets=250).wrong <= ERROR_RATE


@pytest.mark.parametrize(
    ("noise", "gain", "verdict"),
    [(SHAPES["normal"], 30, "better"), (SHAPES["normal"], -30, "worse"), (lambda chance: 0, 0, "within_margin")],
)
def test_a_clear_case_is_decided_soon(noise, gain, verdict):
    row = simulate(noise, gain, matches=50, most_sets=250)
    assert row.shares[verdict] == 1 and row.sets < 150


@pytest.mark.parametrize("failing", [(0, 1), (0,)])
def test_scores_that_forfeits_made_equal_do_not_put_two_bots_within_the_margin(failing):
    match = Match(["a", "b"], make_rules({"players": 2}), seed=1)
    contest = Contest(match, range(2000), SequentialTest(5))
    for game in contest.games:
        seating = match.seating(game)
        faults = [Fault(bot, seating.index(bot), "crashed") for bot in failing]
        contest._count(Outcome(game, [(50, 90)[bot] for bot in seating], [0], 7, [{}, {}], faults))
    assert contest.test.verdict == "undecided" and contest.results.games < 2000
