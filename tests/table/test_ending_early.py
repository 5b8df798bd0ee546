"""An operator ends a game, whatever it is doing."""

import random
from itertools import islice

import pytest

from continental_protocol.errors import Refused
from continental_protocol.events import GameEnded
from continental_protocol.mirror import Mirror
from continental_table import entries as log
from continental_table.formats.log import decode_entry, encode_entry
from continental_table.hiding import snapshot_for, update_for
from continental_table.record import build_record, encode_record
from continental_table.verify import BadRecord, verify
from tests.support.games import LoggedTable, random_entries

RULES = {"players": 3, "hand_size": 4, "contracts": [{"trios": 1}] * 3}
MOMENTS = {
    "first_window": lambda game: game.deal.window,
    "play": lambda game: not game.deal.window,
    "pause": lambda game: game.ended,
    "second_deal": lambda game: game.deal.number == 2 and game.deal.window and game.deal.window.declined,
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_the_game_is_over_with_the_totals_so_far_and_its_record_says_so(moment):
    game = LoggedTable(rules=RULES)
    table = game.table
    for entry in islice(random_entries(game, random.Random(1)), 5_000):
        if game.offer(entry) and table.game and MOMENTS[moment](table.game):
            break
    totals, mirror = table.game.totals, Mirror(snapshot_for(table, 0))
    assert not table.ended_early
    step = game.apply(log.EndedEarly())
    leaders = [seat for seat, total in enumerate(totals) if total == min(totals)]
    assert step.events[-1] == GameEnded(totals, leaders, table.setup.secret, early=True)
    assert (table.status, table.ended_early, table.tick_due(), table.timeout_due()) == ("finished", True, None, None)
    assert {game.prompt(seat).kind for seat in range(3)} == {"wait"}
    mirror.apply(update_for(table, step, 0))
    assert (mirror.view, mirror.view.ended_early) == (snapshot_for(table, 0).view, True)
    assert [game.offer(entry) for entry in (log.EndedEarly(), log.Tick(), log.Restart())] == [None] * 3

    saved = encode_record(build_record(table.id, game.log))
    record = verify(saved)
    assert (record.version, record.ended_early, len(record.decks)) == (2, True, table.game.deal.number)
    with pytest.raises(BadRecord, match="ended_early"):
        verify(saved.replace(b'"ended_early":true', b'"ended_early":false'))


def test_a_game_that_has_not_started_cannot_be_ended():
    with pytest.raises(Refused, match="has not started"):
        LoggedTable().apply(log.EndedEarly())


@pytest.mark.parametrize("entry", [log.EndedEarly(), log.BotAdded("expert")])
def test_it_and_the_level_expert_are_stored_in_version_2(entry):
    version, data = encode_entry(entry)
    assert (version, decode_entry(version, data)) == (b"2", entry)
