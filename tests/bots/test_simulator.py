import re
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest

from continental_bots import Bot, BotView, Draw, house, moves
from continental_bots.drivers import PythonDriver
from continental_bots.local_table import LocalTable
from continental_bots.simulator import SeatFailure, Simulation, play_game
from continental_protocol import events as ev
from continental_protocol.view import BOTS_LADDER_TIMING
from continental_rules.options import make_rules
from continental_table.record import encode_record
from continental_table.verify import verify

SHORT = make_rules({"contracts": [{"trios": 2}, {"trios": 1, "straights": 1}]})


class Listener(Bot):
    """Plays as `normal` does, but is fed frames as on a server."""

    def __init__(self):
        self.events = []

    def see(self, event):
        self.events.append(event)

    def choose(self, view, prompt):
        return house.normal(view, prompt)


def test_a_seed_repeats_a_game_whose_record_verifies():
    first, again, other = (play_game([house.normal] * 4, seed, SHORT) for seed in (1, 1, 2))
    assert first == again != other
    assert verify(encode_record(first.record())).totals == first.totals


def test_a_bot_plays_the_same_from_frames_as_from_the_table():
    assert play_game([Listener] * 4, 1, SHORT).record() == play_game([house.normal] * 4, 1, SHORT).record()


def test_each_game_gets_a_new_instance_that_sees_only_its_own_cards():
    instances = []

    class Spy(Listener):
        def __init__(self):
            super().__init__()
            instances.append(self)

    driver = PythonDriver(Spy)
    for seed in (1, 2):
        play_game([driver, *[house.normal] * 3], seed, SHORT)
    assert len(instances) == 2
    events = instances[1].events
    assert [(len(e.hand), e.hands) for e in events if type(e) is ev.DealStarted] == [(12, None)] * 2
    hidden_draws = {(e.seat, e.card is None) for e in events if type(e) is ev.Drew and e.source != "discard"}
    assert hidden_draws == {(0, False), (1, True), (2, True), (3, True)}
    assert type(events[-1]) is ev.GameEnded


def wreck(value):
    """Empties every list and map that can be reached from the value, and zeroes every field."""
    if isinstance(value, list | dict):
        for item in list(value):
            wreck(item)
        value.clear()
    for name in getattr(value, "__struct_fields__", ()):
        wreck(getattr(value, name))
        with suppress(AttributeError):
            setattr(value, name, 0)


def vandal(view, prompt):
    move = deepcopy(house.normal(view, prompt))
    for name in dir(view):
        if isinstance(getattr(BotView, name), property) and (name != "offered" or prompt.kind != "play"):
            wreck(getattr(view, name))
    wreck(view.rules.card_points)
    wreck(prompt)
    return move


class ListeningVandal(Bot):
    see = staticmethod(wreck)
    choose = staticmethod(vandal)


def test_a_bot_cannot_change_the_game_through_what_it_is_given():
    vandalised = play_game([vandal, ListeningVandal] * 2, 1, SHORT).record()
    assert vandalised == play_game([house.normal] * 4, 1, SHORT).record()


def test_claims_arrive_in_an_order_that_favours_no_seat():
    def greedy(view, prompt):
        return prompt.moves[0]

    claims = [claim for seed in range(3) for claim in play_game([greedy] * 4, seed).record().claims]
    pairs = [[arrival.seat for arrival in claim.arrivals] for claim in claims if len(claim.arrivals) == 2]
    nearer_first = Counter((second - first) % 4 == 1 for first, second in pairs)
    assert 0.4 < nearer_first[True] / len(pairs) < 0.6


@pytest.mark.parametrize(
    ("bot", "report"),
    [
        (lambda view, prompt: 1 / 0, "(?s)crashed.*test_simulator.py.*ZeroDivisionError"),
        (lambda view, prompt: "pass", "returned 'pass'"),
        (lambda view, prompt: moves.discard(prompt, "JK"), "Rule: wrong_move"),
        (lambda view, prompt: Draw("local", prompt.id, "pile"), "(?s)malformed.*must be one of stock, discard"),
        (lambda view, prompt: Draw("local", 0, "stock"), "Rule: too_late"),
        (lambda view, prompt: Draw("other", prompt.id, "stock"), "another table"),
    ],
)
def test_a_failure_names_the_seat_and_the_cause(bot, report):
    with pytest.raises(SeatFailure, match=report) as failure:
        play_game([house.easy, house.easy, bot], 1)
    assert (failure.value.seat, failure.value.deal) == (2, 1)


def test_the_rules_must_be_for_as_many_players_as_there_are_bots():
    with pytest.raises(ValueError, match="for 4 players, and there are 2 bots"):
        play_game([house.easy] * 2, rules=SHORT)


def test_the_manuals_example_runs(capsys):
    page = (Path(__file__).parents[2] / "docs/bots/arena.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert "went_out" in capsys.readouterr().out


@pytest.mark.parametrize("enforced", [False, True])
def test_answers_that_miss_the_clocks_are_counted_and_can_be_dropped(enforced, monkeypatch):
    now = [0]

    def slow_to_claim(view, prompt):
        now[0] += 1.2 * (prompt.kind == "may_i")
        return prompt.moves[0]

    monkeypatch.setattr("continental_bots.simulator.perf_counter", lambda: now[0])
    drivers = [PythonDriver(bot) for bot in (slow_to_claim, *[house.easy] * 3)]
    result = Simulation(LocalTable(SHORT, 1, "ABCD"), drivers, BOTS_LADDER_TIMING, enforced).play()
    assert result.late[0] > 0 and result.late[1:] == [0, 0, 0]
    assert len(result.record().claims) == (0 if enforced else result.late[0])
