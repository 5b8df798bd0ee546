"""The ratings' fold."""

import random

import msgspec
import pytest

from benchmarks.ratings import simulate
from continental_server.league import ratings
from continental_server.store.league.ratings import Rating
from continental_server.store.results import ContestResult, Result

FOUR, ALONE = [*"abcd"], ["a", None, None, None]
GOLDEN = [1446.03477, 81.64856, 60, 1409.74932, 56.17463, 32, 1458.73004, 52.40959, 38, 1394.89482, 54.6179, 35]


class Ladder:
    def __init__(self, **held):
        self.ratings, self.versions = {("bots", player): rating for player, rating in held.items()}, {}

    def __getitem__(self, player):
        return self.ratings["bots", player]

    def play(self, players, totals, winners=None, forfeits=(), version=None, **more):
        """Gives the changes. The first seat has the `version`."""
        levels, reasons = [None if player else "normal" for player in players], ["left"] * len(forfeits)
        contest = ContestResult(
            "ladder:bots", levels, [*forfeits], reasons, versions=[version, None, None, None], **more
        )
        winners = winners or [seat for seat, total in enumerate(totals) if total == min(totals)]
        return self.rate(Result("t" * 24, 0, players, [""] * 4, totals, winners, contest=contest))

    def rate(self, result):
        return [change.game.change for change in ratings.rate(self.ratings, self.versions, result)]


def test_first_place_follows_the_winners_and_a_tie_is_the_mean_of_the_orders_that_break_it():
    assert Ladder().play(FOUR, [0, 1, 2, 3]) == [69, 38, -8, -99]
    assert Ladder().play(FOUR, [0, 0, 2, 3], winners=[1]) == [38, 69, -8, -99]
    assert Ladder().play(FOUR, [0, 0, 2, 3]) == [53, 53, -8, -99]
    assert Ladder().play(FOUR, [0, 2, 2, 2]) == [69, -23, -23, -23]
    assert Ladder().play(FOUR, [0, 0, 0, 0]) == [0, 0, 0, 0]


def test_the_fold_gives_what_it_always_has():
    """If this fails, so does every server's ladder: put the fold back, or raise `MODEL`."""
    chance, ladder = random.Random(1), Ladder()
    for number in range(60):
        players, totals = ["a", *chance.sample([*"bcd", None, None], 3)], [chance.randrange(6) for _ in range(4)]
        forfeits = [0] * (number % 13 == 0)
        ladder.play(players, totals, forfeits=forfeits, version=f"v{number // 25}", strengths={"normal": 1480})
    folded = [number for player in FOUR for number in ladder[player]]
    assert (ratings.MODEL, folded) == (2, pytest.approx(GOLDEN, abs=1e-4))


def test_a_forfeit_never_gains():
    ladder = Ladder(a=Rating(800, 150, 9))
    ladder.play(FOUR, [0, 0, 0, 9], forfeits=[0, 1, 2])
    assert ladder["a"].mean <= 800
    assert ladder["d"].mean > 1500


def test_an_unrated_seat_counts_for_nobody():
    first, last = Ladder(), Ladder()
    assert first.play(FOUR, [0, 1, 2, 3], unrated=[0]) == last.play(FOUR, [9, 1, 2, 3], unrated=[0])
    assert ("bots", "a") not in first.ratings
    assert Ladder().play(FOUR, [0, 1, 2, 3], unrated=[0, 1, 2]) == [0]


def test_a_result_keeps_the_anchors_that_it_was_played_against():
    def stored_by_0_2_0(away):
        stored = [
            "t" * 24,
            0,
            ALONE,
            [""] * 4,
            [0, 1, 2, 3],
            [0],
            away,
            False,
            ["ladder:bots", [None, *["easy"] * 3], []],
        ]
        return msgspec.convert(stored, Result)

    assert Ladder().rate(stored_by_0_2_0([])) == Ladder().play(ALONE, [0, 1, 2, 3], strengths={"normal": 1300})
    assert Ladder().rate(stored_by_0_2_0([])) < Ladder().play(ALONE, [0, 1, 2, 3], strengths={"normal": 1400})
    assert Ladder().rate(stored_by_0_2_0(away=[0])) == [0]


def test_a_new_version_starts_wide_from_the_old_rating_and_an_old_one_resumes():
    ladder, fresh = Ladder(a=Rating(1700, 25, 500)), Ladder(a=Rating(1700, 150, 0))
    assert ladder.play(ALONE, [3, 2, 1, 0], version="one") == fresh.play(ALONE, [3, 2, 1, 0], version="one")
    assert (ladder["a"].provisional, ladder["a"].games) == (True, 501)
    ladder.play(ALONE, [0, 1, 2, 3], version="two")
    for one in (ladder, fresh):
        one.play(ALONE, [1, 0, 2, 3], version="one")
    assert ladder["a"][:2] == fresh["a"][:2]
    assert {version: its.games for (_, version), its in ladder.versions.items()} == {"one": 2, "two": 1}


@pytest.mark.parametrize("strength", [1250, 1500, 1750])
def test_the_anchors_lead_a_rating_to_its_true_strength_within_the_uncertainty_shown(strength):
    rating = simulate(strength, 200, None, random.Random(strength))[-1]
    assert abs(rating.mean - strength) < 3 * rating.deviation < 90


def test_only_an_unchanged_version_is_measured_ever_more_finely():
    steady, free = (simulate(1640, 1000, version, random.Random(1))[-1] for version in ("one", None))
    assert abs(steady.mean - 1640) < 2 * steady.deviation < 25
    assert 40 < 2 * free.deviation < 50
