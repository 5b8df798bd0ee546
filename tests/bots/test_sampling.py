"""`view.sample`, and the positions that it gives."""

import pickle
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from continental_bots import BotView, Discard, Draw, MayI, Pass, house
from continental_bots.positions import Position
from continental_bots.positions.position import copy_table
from continental_protocol.errors import Refused
from continental_rules.shuffle import Shuffler
from continental_table.hiding import view_for
from tests.support.games import LoggedTable, cards_in_play, random_entries, random_options


def moments(seed, **options):
    """The table at each step of a random deal."""
    rng = Random(seed)
    game = LoggedTable(f"{seed:064x}", rules=options or random_options(rng, deals=1))
    for entry in random_entries(game, rng):
        if game.offer(entry) and game.table.status == "playing":
            yield game


def seen_by(seat, table):
    return BotView.of(seat, view_for(table, seat))


def bare(move):
    return type(move), [getattr(move, name) for name in move.__struct_fields__ if name not in ("table", "prompt")]


def play_out(position, rng):
    made = []
    while not position.deal_over:
        made.append((position.to_move, bare(move := rng.choice(position.moves))))
        position.apply(move)
    return made, position.hands, position.points


def first_view(wanted, **options):
    games = moments(1, contracts=[{"trios": 1, "straights": 2}], **options)
    return next(seen_by(0, game.table) for game in games if wanted(game.table.game.deal))


def test_a_sample_agrees_with_all_that_its_seat_has_seen_under_any_rules():
    met, rng = set(), Random(0)
    for seed in range(24):
        for game in moments(seed):
            if rng.random() > 0.1:
                continue
            seat = rng.randrange(game.rules.players)
            view, prompt = seen_by(seat, game.table), game.prompt(seat)
            position = view.sample(rng)
            assert position.view(seat) == view
            assert cards_in_play(position._game.deal) == Counter(game.rules.deck)
            assert all(view.known(other) <= Counter(hand) for other, hand in enumerate(position.hands))
            assert not view.stock_order or position.stock == view.stock_order
            assert not view.reshuffled or Counter(position.stock) <= view.reshuffled
            assert list(map(bare, position.prompt(seat).moves)) == list(map(bare, prompt.moves))
            assert (position.to_move == seat) == bool(prompt.moves)
            position.apply(rng.choice(prompt.moves or position.moves))
            if not position.deal_over:  # a rival that searches in its turn
                rival = position.view(position.to_move)
                assert rival.sample(rng).view(rival.seat) == rival
            met.add((prompt.kind, view.restocks and game.rules.stock))
    assert len(met) == 4 * 3


def test_nothing_that_the_seat_cannot_know_gets_in_not_even_a_later_reshuffle():
    game = next(moments(3, stock="reshuffled", contracts=[{"straights": 3}]))
    other = deepcopy(game.table, {id(game.rules): game.rules})
    deal = other.game.deal
    deal.hands[1], deal.stock[:12] = deal.stock[:12], deal.hands[1]
    other.game.shuffler = Shuffler(b"another secret")
    one, two, three = (seen_by(0, t).sample(Random(n)) for t, n in ((game.table, 1), (other, 1), (other, 2)))
    assert one._game.shuffler != three._game.shuffler
    assert play_out(one, Random(5)) == play_out(two, Random(5))
    assert one.view(0).restocks


def test_unseen_cards_fall_everywhere_alike():
    view = first_view(lambda deal: len(deal.stock) < 40)
    rng, count, unseen = Random(1), 600, view.unseen()
    tops, held = Counter(), Counter()
    for position in (view.sample(rng) for _ in range(count)):
        tops[position.stock[0]] += 1
        held += Counter(position.hands[1]) - view.known(1)
    for found in (tops, held):
        expected = {card: found.total() * copies / unseen.total() for card, copies in unseen.items()}
        chi_square = sum((found[card] - mean) ** 2 / mean for card, mean in expected.items())
        assert set(found) <= set(unseen) and chi_square < 1.7 * len(unseen)


def test_a_rival_holds_no_more_reshuffled_cards_than_it_has_drawn():
    view = first_view(lambda deal: any(seat for seat, _ in deal.reshuffled_draws), stock="reshuffled", may_i="off")
    draws = [seat.reshuffled_draws for seat in view.table_view().memory.seats]
    older, rng, drawn = view.unseen() - view.reshuffled, Random(1), set()
    for position in (view.sample(rng) for _ in range(100)):
        for seat in (1, 2, 3):
            fresh = Counter(position.hands[seat]) - view.known(seat) - older
            assert fresh.total() <= draws[seat]
            drawn |= set(fresh)
    assert len(drawn) > 10


@pytest.mark.parametrize("seed", range(4))
def test_a_copy_is_independent_and_has_the_same_future(seed):
    position = seen_by(0, next(moments(seed)).table).sample(Random(seed))
    before, kept = pickle.dumps(position), position.view(0)
    outcome = play_out(position.copy(), Random(1))
    assert position._table == pickle.loads(before)._table
    assert play_out(position, Random(1)) == outcome == play_out(pickle.loads(before), Random(1))
    assert kept == pickle.loads(before).view(0)


def test_a_position_scores_as_the_real_table_does():
    for game in moments(2, contracts=[{"trios": 1}], hand_size=3, going_out_bonus=10):
        last = copy_table(game.table)
    position, entry = Position(last, 0, 0), game.log[-1][1]
    position.apply(entry.move, entry.seat)
    assert (position.deal_over, position.to_move, position.moves) == (True, None, [])
    assert position.points == game.table.game.scores[0]
    with pytest.raises(ValueError, match="nothing to sample"):
        position.view(0).sample(Random(1))


def test_house_bots_play_a_sample_to_the_end():
    position = first_view(lambda deal: True).sample(Random(1))
    while not position.deal_over:
        seat = position.to_move
        position.apply(house.normal(position.view(seat), position.prompt(seat)))
    assert sorted(position.points)[0] == 0 < sorted(position.points)[1]


@pytest.mark.parametrize(("rule", "winners"), [("arrival", 3), ("seat_order", 1)])
def test_rival_claims_are_settled_by_the_house_rule(rule, winners):
    table, won = next(moments(1, may_i=rule)).table, set()
    for seed in range(20):
        position = seen_by(table.game.deal.turn, table).sample(Random(seed))
        position.apply(Draw("any", 0, "stock"))
        while MayI in map(type, position.moves):
            position.apply(position.moves[0])
        won |= {seat for seat, hand in enumerate(position.hands) if len(hand) == 14}
    assert len(won) == winners


def test_an_illegal_move_is_refused_and_changes_nothing():
    position = first_view(lambda deal: deal.turn == 0 and not deal.window).sample(Random(1))
    before = copy_table(position._table)
    missing = next(card for card in position.stock if card not in position.hands[0])
    for move, seat, cause in ((Discard("", 0, missing), None, "do not hold"), (Pass("", 0), 1, "seat 1 has no move")):
        with pytest.raises(Refused, match=cause):
            position.apply(move, seat)
    assert position._table == before
