"""What holds at every step of seeded random play, under the default rules, the presets and random rule sets."""

import random
from collections import Counter
from itertools import islice

import pytest

from continental_protocol import commands as cmd
from continental_protocol.codecs import JSON, MSGPACK
from continental_protocol.errors import Refused
from continental_protocol.events import DealStarted
from continental_protocol.mirror import Mirror
from continental_rules.cards import ALL_CARDS
from continental_rules.presets import PRESETS
from continental_table import entries as log
from continental_table.formats.checkpoint import restore, save
from continental_table.formats.log import decode_entry, encode_entry
from continental_table.hiding import missed_update, snapshot_for, update_for, view_for
from continental_table.table import Duplicate, Table
from tests.support.games import START, LoggedTable, cards_in_play, random_entries, random_newer_options, random_options

SHORT = {"contracts": [{"trios": 1, "straights": 1}, {"trios": 2}]}
SMALL_STOCK = {"players": 3, "packs": 1, "hand_size": 13, "contracts": [{"straights": 3}] * 2}
RULE_SETS = {
    "default": {},
    **{stock: SMALL_STOCK | {"stock": stock} for stock in ("turned", "reshuffled")},
    **{preset: {"preset": preset} | SHORT for preset in list(PRESETS)[:6]},  # the rest differ only in their deals
    **{f"random-{seed}": random_options(random.Random(seed)) for seed in range(16)},
    **{f"newer-{seed}": random_newer_options(random.Random(seed)) for seed in range(6)},
}


@pytest.fixture
def rng(request):
    return random.Random(request.node.name)


@pytest.fixture(params=RULE_SETS)
def game(request, rng):
    return LoggedTable(f"{rng.getrandbits(256):064x}", rules=RULE_SETS[request.param])


def steps(game, rng, limit=400):
    """Each step as it is made. A game under the default rules is played to its end."""
    made = filter(None, map(game.offer, random_entries(game, rng)))
    return islice(made, None if len(game.rules.contracts) == 7 else limit)


def test_every_card_is_always_somewhere_and_every_game_ends(game, rng):
    deck = Counter(game.rules.deck)
    for _ in steps(game, rng, limit=20_000):
        assert not game.table.game or cards_in_play(game.table.game.deal) == deck
    assert game.table.status == "finished"


def test_every_listed_move_is_accepted(game, rng):
    for step in steps(game, rng):
        saved = save(game.table)
        for seat in step.prompted:
            prompt = game.prompt(seat)
            assert bool(prompt.moves) == (prompt.kind != "wait")
            for move in prompt.moves:
                assert restore(saved).apply(log.Moved(seat, move), step.at)


def guess(rng, table, seat):
    """A move that is nearly right, and usually illegal."""
    deal, place = table.game.deal, table.players[seat]
    head = table.id, place.prompt_id - (rng.random() < 0.1)
    hand = deal.hands[seat] or ALL_CARDS
    card, meld = rng.choice(hand if rng.random() < 0.9 else ALL_CARDS), rng.randint(-1, len(deal.melds))
    melds = [rng.choices(hand, k=rng.randint(2, 5)) for _ in range(deal.contract.trios + deal.contract.straights)]
    moves = [cmd.Draw(*head, "stock"), cmd.MayI(*head), cmd.Discard(*head, card), cmd.LayDown(*head, melds)]
    moves += [cmd.Swap(*head, meld, card), cmd.LayOff(*head, meld, card, rng.choice(["low", "high"]))]
    return rng.choice(moves)


def test_a_refused_move_changes_nothing_and_an_accepted_one_was_listed(game, rng):
    refused = 0
    for step in steps(game, rng):
        if not game.table.game:
            continue
        saved = save(game.table)
        for seat in [game.table.game.deal.turn] * 4 + [rng.randrange(game.rules.players)]:
            table, move = restore(saved), guess(rng, game.table, seat)
            try:
                table.apply(log.Moved(seat, move), step.at)
            except (Refused, Duplicate) as refusal:
                refused += 1
                assert save(table) == saved
                with pytest.raises(type(refusal)):
                    table.check(seat, move)
            else:
                listed = game.prompt(seat).moves
                if isinstance(move, cmd.LayDown):
                    assert isinstance(listed[0], cmd.LayDown)
                elif isinstance(move, cmd.LayOff) and table.game.deal.melds[move.meld].kind == "trio":
                    assert cmd.LayOff(move.table, move.prompt, move.meld, move.card) in listed
                else:
                    assert move in listed
    assert refused


def test_a_fold_of_the_log_equals_the_live_table_also_from_a_checkpoint(game, rng):
    def fold(table, stored, at):
        try:
            return table.apply(decode_entry(*stored), at)
        except (Refused, Duplicate):
            return None

    folded = Table.create(game.table.id, decode_entry(*encode_entry(game.log[0][1])), START)
    for entry in islice(random_entries(game, rng), 400):
        resumed, stored = restore(save(game.table)), encode_entry(entry)
        assert game.offer(entry) == fold(folded, stored, game.now) == fold(resumed, stored, game.now)
        assert game.table == folded == resumed


def test_the_mirror_equals_the_servers_view(game, rng):
    table, mirrors = game.table, {}
    for step in steps(game, rng):
        for seat, codec in [(None, JSON), (0, MSGPACK), (game.rules.players - 1, JSON)]:
            snapshot = snapshot_for(table, seat) if seat is None or table.seats[seat] else None
            if seat in mirrors and rng.random() < 0.99:
                mirror = mirrors[seat]
                mirror.apply(codec.decode_frame(codec.encode(update_for(table, step, seat))))
                assert mirror.view == snapshot.view
                assert mirror.prompt == snapshot.prompt
            elif snapshot and (seat is None or all(table.seats)):
                mirrors[seat] = Mirror(codec.decode_frame(codec.encode(snapshot)))


def test_a_watchers_clocks_are_those_that_the_table_enforces(game, rng):
    table = game.table
    for step in steps(game, rng):
        update = update_for(table, step, None)
        prompts = [game.prompt(seat) for seat in range(game.rules.players)] if table.game else []
        assert update.deadline == next((prompt.deadline for prompt in prompts if prompt.kind in ("draw", "play")), None)
        assert update.next_deal_at == (table.tick_due() if table.status == "between_deals" else None)
        assert missed_update(table.id, step, None) == update


def with_other_hidden_cards(table, viewer, rng):
    """A copy in which the stock and the other hands have exchanged cards at random."""
    other = restore(save(table))
    deal = other.game.deal
    hidden = [deal.stock, *(hand for seat, hand in enumerate(deal.hands) if seat != viewer)]
    cards = [card for place in hidden for card in place]
    rng.shuffle(cards)
    for place in hidden:
        place[:] = [cards.pop() for _ in place]
    if deal.reshuffled_draws:
        draws = deal.reshuffled_draws
        draws[:] = [(seat, card if seat == viewer else rng.choice(ALL_CARDS)) for seat, card in draws]
    return other


def test_changing_only_hidden_cards_changes_nothing_that_a_viewer_gets(game, rng):
    table, compared = game.table, 0
    for entry in islice(random_entries(game, rng), 400):
        if table.status != "playing":
            game.offer(entry)
            continue
        viewer = rng.choice([None, *range(game.rules.players)])
        other = with_other_hidden_cards(table, viewer, rng)
        assert JSON.encode(snapshot_for(other, viewer)) == JSON.encode(snapshot_for(table, viewer))
        step = game.offer(entry)
        # A draw by the viewer, a card from a hidden hand and the end of a deal all show cards, and rightly.
        if step and isinstance(getattr(entry, "move", None), cmd.Draw | cmd.MayI | cmd.Pass | None):
            same_hand = view_for(other, viewer).hand == view_for(table, viewer).hand
            if same_hand and table.status == "playing":
                twin = other.apply(entry, game.now)
                assert JSON.encode(update_for(other, twin, viewer)) == JSON.encode(update_for(table, step, viewer))
                compared += 1
    assert compared


def test_a_new_deal_shows_a_viewer_their_own_hand_alone_and_the_secret_comes_last(game, rng):
    table = game.table
    for step in steps(game, rng):
        for seat in (None, 0) if table.game else (None,):
            update = update_for(table, step, seat)
            for event in update.events:
                if isinstance(event, DealStarted):
                    assert (event.hands, event.hand) == (None, None if seat is None else table.game.deal.hands[0])
            sent = JSON.encode([update, snapshot_for(table, seat)])
            assert b"id-of-" not in sent
            assert sent.count(table.setup.secret.encode()) == (2 if table.status == "finished" else 0)
