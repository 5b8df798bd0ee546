"""How near a rating comes to a simulated bot's true strength, and how often its interval covers that.

python -m benchmarks.ratings [--bots 400] [--games 1000]
"""

import argparse
import random
from collections.abc import Sequence
from statistics import fmean

from continental_bots.anchors import nearest_level, strength_as_house_bot
from continental_server.league import ratings
from continental_server.store.league.ratings import Rated, RatedVersion, Rating, VersionRating
from continental_server.store.results import ContestResult, Result

SHOWN_AFTER = (10, 30, 100, 300, 1000)


def simulate(strength: float, games: int, version: str | None, chance: random.Random) -> list[Rating]:
    """A newcomer's rating after each game, against the house bots that the ladder would give it."""
    held: dict[Rated, Rating] = {}
    versions: dict[RatedVersion, VersionRating] = {}
    history = [ratings.NEWCOMER]
    for _ in range(games):
        level = nearest_level(history[-1].mean)
        house = strength_as_house_bot(level)
        totals = _totals([strength, house, house, house], chance)
        contest = ContestResult("ladder:bots", [None, level, level, level], [], [], [], {level: house}, [version] * 4)
        result = Result("", 0, ["me", None, None, None], [""] * 4, totals, [totals.index(min(totals))], contest=contest)
        history.append(ratings.rate(held, versions, result)[0].rating)
    return history[1:]


def _totals(strengths: Sequence[float], chance: random.Random) -> list[int]:
    """The first of these clocks to ring is any seat's in proportion to its rate, and 400 points are ten to one."""
    return [int(1e6 * chance.expovariate(10 ** ((strength - 1500) / 400))) for strength in strengths]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=400)
    parser.add_argument("--games", type=int, default=1000)
    arguments, chance = parser.parse_args(), random.Random(1)
    strengths = [chance.uniform(1200, 1900) for _ in range(arguments.bots)]
    careers = [simulate(strength, arguments.games, "one", chance) for strength in strengths]
    print("| games | interval shown | covers the truth | within 25 points |\n|---|---|---|---|")
    for games in (number for number in SHOWN_AFTER if number <= arguments.games):
        found = [career[games - 1] for career in careers]
        errors = [abs(rating.mean - strength) for rating, strength in zip(found, strengths, strict=True)]
        covered = fmean(error <= 2 * rating.deviation for error, rating in zip(errors, found, strict=True))
        interval, near = 2 * fmean(rating.deviation for rating in found), fmean(error <= 25 for error in errors)
        print(f"| {games} | ± {interval:.0f} | {covered:.1%} | {near:.1%} |")


if __name__ == "__main__":
    main()
