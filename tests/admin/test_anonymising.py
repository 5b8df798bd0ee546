"""Names are taken out of hosted games, in which players are renamed, removed and replaced."""

import random
from itertools import islice

import pytest

from continental_server.store.rows import stamped
from continental_server.store.segments import LogSegment
from continental_server.tables import anonymising
from continental_server.tables.anonymising import NotTheSameGame, anonymised, players_in
from continental_server.tables.replica import refold
from continental_table.formats.log import encode_entry
from tests.support.hosted_games import HOST, hosted_entries, hosted_table


def rows_of(seed):
    game = hosted_table(seed)
    for entry in islice(hosted_entries(game, random.Random(seed)), 400):
        game.offer(entry)
    return [[b"%d-%d" % (at, n), list(encode_entry(entry))] for n, (at, entry) in enumerate(game.log)]


def names_in(rows):
    named = (getattr(entry, "reserved_names", [getattr(entry, "name", None)]) for _, entry in stamped(rows))
    return {name for names in named for name in names if name and not name.startswith("Bot")}


@pytest.mark.parametrize("seed", range(2))
def test_each_player_takes_only_their_own_names_along(seed):
    rows = rows_of(seed)
    before, _ = refold("Table1", LogSegment(None, rows))
    without_host = anonymised("Table1", rows, HOST)
    assert names_in(without_host) >= {"Pest", "Gus", "Lu", "Al"} and "Hanna" not in names_in(without_host)
    assert anonymised("Table1", without_host, HOST) is None is anonymised("Table1", rows, "id-of-nobody")

    for player in sorted(players_in(rows)):
        rows = anonymised("Table1", rows, player) or rows
    after, _ = refold("Table1", LogSegment(None, rows))
    assert all(map(anonymising.is_placeholder, names_in(rows)))
    assert (after.seq, after.game.deal) == (before.seq, before.game.deal)


def test_a_copy_that_would_be_another_game_is_refused(monkeypatch):
    monkeypatch.setattr(anonymising, "placeholders", lambda _: iter(["Former player"] * 99))
    rows = rows_of(0)
    with pytest.raises(NotTheSameGame):
        for player in players_in(rows):
            anonymised("Table1", rows, player)
