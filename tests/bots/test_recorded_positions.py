"""Positions from records and from hands, and the coach that reads them."""

from random import Random

import pytest

from continental_bots import Bot, Discard, LayDown, LayOff, Swap, house, moves, positions, specs
from continental_bots.coach import LEAST_DISAGREEMENT, object_to, review
from continental_bots.drivers import PythonDriver
from continental_bots.expert import disagreement
from continental_bots.positions.asking import answers, effect
from continental_bots.reasons import why_better
from continental_bots.simulator import play_game
from continental_cli.retelling import print_game
from continental_rules.options import make_rules
from continental_table.inputs import OwnMove
from continental_table.record import build_record, encode_record
from tests.docs.pages import blocks
from tests.support.games import random_game, random_options
from tests.support.hosted_games import hosted_game


class Spy(Bot):
    met = []

    def __init__(self):
        self.events = 0

    def see(self, event):
        self.events += 1

    def choose(self, view, prompt):
        self.met.append((view, prompt, self.events))
        return house.easy(view, prompt)


@pytest.fixture(scope="module")
def game():
    """A record, and what the bot in seat 2 met in it."""
    rules = make_rules({"contracts": [{"trios": 2}, {"straights": 2}]})
    record = play_game([house.normal, house.normal, Spy, house.normal], 3, rules).record()
    return record, Spy.met[:]


def test_a_step_gives_just_what_the_bot_met_in_the_game(game, tmp_path):
    record, met = game
    made = list(positions.decisions(record, 2))
    assert [(one.view, one.prompt) for one in made] == [(view, prompt) for view, prompt, _ in met]
    (tmp_path / "game.json").write_bytes(encode_record(record))
    for one in made[::15]:
        assert positions.from_record(tmp_path / "game.json", one.step) == (one.view, one.prompt)
        assert record.steps[one.step - 1].input == OwnMove(2, one.move)
    discard = next(one for one in made if isinstance(one.move, Discard))
    view, prompt = positions.from_record(record, discard.step, seat=0)
    assert (view.seat, view.turn, prompt.kind) == (0, 2, "wait")


def test_a_bot_with_a_memory_comes_to_each_step_as_it_did_in_the_game(game):
    record, met = game
    Spy.met.clear()
    given = list(answers(record, 2, PythonDriver(Spy)))
    assert Spy.met == met
    assert [answer.move for answer in given] == [one.move for one in positions.decisions(record, 2)]


@pytest.mark.parametrize(
    ("step", "seat", "cause"),
    [(0, 0, "no step 0"), (9999, 0, "no step 9999"), (5, None, "nobody's move"), (5, 0, "no cards"), (9, 4, "no seat")],
)
def test_a_step_or_seat_that_the_game_lacks(game, step, seat, cause):
    with pytest.raises(ValueError, match=cause):
        positions.from_record(game[0], step, seat)


@pytest.mark.parametrize("seed", range(3))
def test_a_game_with_timeouts_absences_and_odd_rules_is_asked_and_coached(seed):
    played = random_game(seed, rules=random_options(Random(seed), deals=1))
    record = build_record(played.table.id, played.log)
    made = {one.step: one for one in positions.decisions(record, 0)}
    given = {answer.prompt: answer for answer in answers(record, 0, PythonDriver(house.easy))}
    assert made and all(given[one.prompt.id].move == house.easy(one.view, one.prompt) for one in made.values())
    found = review(record, 0)
    assert found.moves == sum(one.is_own and len(one.prompt.moves) > 1 for one in made.values())
    assert found.advice and all(made[lesson.step].is_own for lesson in found.advice)


def test_the_coach_shows_the_few_worst_moves_as_expert_judges_the_seats_view(game):
    record, _ = game
    made = {one.step: one for one in positions.decisions(record, 2)}
    advice = review(record, 2).advice
    gaps = [lesson.disagreement for lesson in advice]
    assert 1 < len(advice) <= 5 and gaps == sorted(gaps, reverse=True) and gaps[-1] >= LEAST_DISAGREEMENT
    mistakes = [one for one in made.values() if object_to(one.view, one.prompt, one.move)]
    doubted = [one for one in made.values() if disagreement(one.view, one.prompt, one.move) >= LEAST_DISAGREEMENT]
    explained = [one for one in doubted if why_better(one.view, house.expert(one.view, one.prompt), one.move)]
    assert mistakes == explained != doubted
    assert gaps[0] == round(max(disagreement(one.view, one.prompt, one.move) for one in mistakes), 2)
    for lesson in advice:
        _, view, prompt, played, _ = made[lesson.step]
        assert (lesson.hand, lesson.played, lesson.choice) == (view.hand, played, house.expert(view, prompt))


def test_the_coach_finds_no_fault_with_expert():
    record = play_game([house.expert, house.easy], 1, make_rules({"players": 2, "contracts": [{"trios": 2}]})).record()
    assert review(record, 0).moves and not review(record, 0).advice


def test_a_hand_in_a_line_as_people_write_it():
    view, prompt = positions.from_hand("7H 7C 7S KD KC JK TH")
    assert positions.from_hand("7♥, 7c 7♠\ufe0f\tkd K♣ Joker 10h\n") == (view, prompt)
    assert (prompt.kind, type(prompt.moves[0]), view.hand[-1]) == ("play", LayDown, "TH")
    one, other = ["7H", "7C", "7S"], ["KD", "KC", "JK"]
    assert effect(moves.lay_down(prompt, [one, other]), view) == effect(
        moves.lay_down(prompt, [other, one[::-1]]), view
    )


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("kind", ["draw", "may_i"])
def test_a_hand_with_a_card_on_offer_can_be_played_on(kind, players):
    view, prompt = positions.from_hand(
        "4S 9C 9D", kind, offered="9h", discards="2C", deal=3, rules={"players": players}
    )
    assert (prompt.kind, view.offered, view.discards, view.contract.straights) == (kind, "9H", ["2C", "9H"], 2)
    position = view.sample(Random(1))
    position.apply(house.expert(view, prompt))
    assert position.view(0) != view


def test_a_hand_that_is_down_adds_to_the_melds():
    melds = "7H 7C 7S | 4D 5D JK 7D | KD KC KS | 2S 3S 4S 5S"
    view, prompt = positions.from_hand("KH 6D 9C", down=True, melds=melds, deal=2, rules={"swap_wilds": "any"})
    assert [(meld.seat, meld.kind[0]) for meld in view.melds] == [(0, "t"), (0, "s"), (1, "t"), (1, "s")]
    assert [(type(move), move.meld) for move in prompt.moves[:2]] == [(LayOff, 2), (Swap, 1)]


@pytest.mark.parametrize(
    ("hand", "options", "cause"),
    [
        ("7H 7X", {}, "not a card"),
        ("", {}, "no cards"),
        ("7H 7H", {"offered": "7H"}, "7H is used 3 times"),
        ("7H", {"kind": "may_i"}, "one `offered` card"),
        ("7H", {"deal": 8}, "from 1 to 7"),
        ("7H", {"melds": "2C 3D 9S"}, "neither a trio"),
        ("7H", {"down": True}, "has `melds`"),
        ("7H", {"rules": "spansh"}, "did you mean"),
    ],
)
def test_a_position_that_cannot_be(hand, options, cause):
    with pytest.raises(ValueError, match=cause):
        positions.from_hand(hand, **options)


def test_the_code_on_the_page_runs(game, tmp_path, monkeypatch):
    record, names = game[0], {"house": house}
    (tmp_path / "game.json").write_bytes(encode_record(record))
    monkeypatch.chdir(tmp_path)
    for block in blocks("docs/bots/positions.md", "python"):
        exec(block.replace("step=664", "step=6"), names)
    assert names["mean_points"](names["view"], names["prompt"].moves[0], Random(1), count=2) >= 0


@pytest.mark.parametrize("seed", range(2))
def test_a_seat_that_changed_hands_or_was_paused_is_asked_to_the_end(seed, capsys):
    record = build_record("Table1", hosted_game(seed).log)
    for seat in range(len(record.players)):
        given = {answer.prompt: answer for answer in answers(record, seat, PythonDriver(specs.random_move))}
        assert {one.prompt.id for one in positions.decisions(record, seat)} <= set(given)
        assert not any(answer.refusal for answer in given.values())
    print_game(record, {}, None, None, hands=True)
    assert "Score sheet" in capsys.readouterr().out
