"""What is stored and shown of a game that a forfeited seat would have won on its cards."""

from unittest.mock import Mock

import pytest

from continental_bots.anchors import ANCHORS
from continental_cli.online_bot import _Reporter
from continental_protocol.frames import MatchRow
from continental_server.net.handlers.lists import _row
from continental_server.store.results import Result
from continental_table.hiding import view_for
from tests.table.test_result import contest


@pytest.fixture
def table():
    """Seat 0 has the lowest total, and has left. Seat 3 is a house bot's."""
    table = contest("ladder:bots", absent=[3]).table
    table.game.scores, table.game.winners, table.players[0].left = [[0, 10, 20, 30]], [0], True
    return table


def test_a_players_list_names_the_winner_by_forfeit(table):
    row = _row(Result.of(table), 0)
    assert (row.winners, row.result.places) == ([1], [4, 1, 2, 3])


async def test_a_bot_prints_the_place_that_counts(table, capsys):
    await _Reporter(Mock(), "bot").tell(Mock(seat=1, view=view_for(table, 1)), MatchRow(table.id))
    assert "place 1 of 4 with 10 points, 1 of its rivals forfeited" in capsys.readouterr().out


def test_a_house_bot_counts_as_weaker_than_its_anchor_since_it_loses_every_race_for_a_discard(table):
    assert Result.of(table).contest.strengths["normal"] < ANCHORS["normal"]
