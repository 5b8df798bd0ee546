"""Which games a club counts, how it ranks, and when an invitation ends."""

from types import SimpleNamespace

import pytest

from continental_protocol.errors import Refused
from continental_server.club.invitations import Invitations
from continental_server.club.standings import Tallies, Tally, ranking
from continental_server.store.club import Invitation
from continental_server.store.profiles import hash_of
from continental_server.store.results import Result


def result(at, players, totals, **more):
    return Result("table", at, players, [""] * len(players), totals, [totals.index(min(totals))], **more)


def test_a_game_counts_in_the_season_in_which_it_ended_if_two_members_played_it_out():
    tallies = Tallies(0, [0, 100], [{}, {}])
    tallies.add(result(99, ["a", None, "b"], [10, 0, 30]))
    tallies.add(result(100, ["a", "b", None], [0, 20, 30], away=[0]))
    tallies.add(result(101, ["a", None, None], [0, 20, 30]))
    tallies.add(result(102, ["a", "b"], [0, 20], ended_early=True))
    assert tallies.seasons == [
        {"a": Tally(1, 0, 2, 10), "b": Tally(1, 0, 3, 30)},
        {"a": Tally(1, 0, 3, 0), "b": Tally(1, 0, 2, 20)},
    ]


def test_wins_rank_before_average_place_and_level_members_share_a_rank():
    tallies = {"a": Tally(3, 1, 7, 100), "b": Tally(2, 0, 4, 9), "c": Tally(2, 0, 4, 5), "d": Tally(3, 1, 5, 0)}
    rows = ranking(tallies | {"erased": Tally(9, 9, 9, 0)}, {player: player.upper() for player in tallies})
    assert [(row.rank, row.name) for row in rows] == [(1, "D"), (2, "A"), (3, "B"), (3, "C")]
    assert (rows[1].average_place, rows[1].average_points) == (2.33, 33.3)


async def test_an_invitation_expires():
    async def get(invitation_id):
        return Invitation(hash_of("0" * 16), 1000, None, False)

    def at(now):
        club = SimpleNamespace(invitations=SimpleNamespace(get=get))
        return Invitations(SimpleNamespace(club=club, redis=SimpleNamespace(now=lambda: now)))

    assert await at(999).find("0" * 16)
    with pytest.raises(Refused, match="expired"):
        await at(1000).find("0" * 16)
