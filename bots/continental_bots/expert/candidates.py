"""The moves that `expert` weighs, each with a *prior*: a first score, from what `strong` thinks of it."""

from collections.abc import MutableSequence

from continental_bots.core.actions import CLAIM, FIRST_DISCARD, LAY_DOWN, PASS, STOCK, TAKE
from continental_bots.core.legal import offered
from continental_bots.core.state import DRAW, MAY_I, PLAY, Game, Outlook, Seat
from continental_bots.strategy import policy
from continental_bots.strategy.appraisal import appraise, is_stale
from continental_bots.strategy.shedding import improve_layout, shed_hand
from continental_rules.search.bags import CARDS, count, held, lowest, remove, size
from continental_rules.search.filling import dearest
from continental_rules.search.records import compilable

MOST_CANDIDATES = CARDS + 1
# Priors are log odds. They are mild enough for training to try the other moves too.
LIKELY, SURE, RULED_OUT = 4.0, 7.0, 16.0
DESPERATE_CARDS = 2


@compilable
def list_candidates(game: Game, actions: MutableSequence[int], priors: MutableSequence[float]) -> int:
    """Gives their number, and leaves what `outlook_now` and `outlook_after` need. The weights must be `strong`'s."""
    seat, scratch = game.seats[game.to_move], game.scratch
    if seat.down:
        shed_hand(game, seat.hand)
        _sum_up_shedding(game, 0, scratch.shed_now)
    else:
        if game.phase != PLAY and is_stale(game, seat):
            appraise(game, seat.hand, seat.outlook, False)
        appraise(game, policy.with_offer(game, seat), scratch.whole, game.phase != MAY_I)
    if game.phase == PLAY:
        return _list_plays(game, seat, actions, priors)
    actions[0], actions[1] = (STOCK, TAKE) if game.phase == DRAW else (PASS, CLAIM)
    priors[0], priors[1] = 0.0, _offer_prior(game, seat)
    return 2


@compilable
def outlook_now(game: Game) -> Outlook:
    seat = game.seats[game.to_move]
    return game.scratch.shed_now if seat.down else game.scratch.whole if game.phase == PLAY else seat.outlook


@compilable
def outlook_after(game: Game, action: int) -> Outlook:
    """For a discard that the plans cannot spare, this is the outlook before it."""
    seat, scratch = game.seats[game.to_move], game.scratch
    if action == LAY_DOWN and not scratch.whole.lacking:
        return scratch.shed_after
    if action in (TAKE, CLAIM):
        if seat.down:
            return scratch.shed_after
        return policy.best_after_discard(game, seat) if action == TAKE else scratch.whole
    if action >= FIRST_DISCARD and not seat.down and scratch.sparable >> action - FIRST_DISCARD & 1:
        return scratch.without[action - FIRST_DISCARD]
    return outlook_now(game)


@compilable
def _offer_prior(game: Game, seat: Seat) -> float:
    if seat.down:
        helps = policy.cards_shed_by_taking(game, seat) > 0
        if held(game.scratch.left):
            remove(game.scratch.left, 1 << dearest(held(game.scratch.left), game.rules))
        _sum_up_shedding(game, 0, game.scratch.shed_after)
        prior = LIKELY if helps else -LIKELY
    elif game.phase == MAY_I:
        if policy.must_claim(game, seat):
            return RULED_OUT
        return max(-LIKELY, min(LIKELY, 2 * policy.claim_gain(game, seat))) if policy.may_claim(game, seat) else -LIKELY
    else:
        prior = max(-LIKELY, min(LIKELY, 3 * policy.take_gain(game, seat)))
        helps = prior > 0 or policy.lacks_offer(game, seat)
    # Players who took back their own discards for nothing could pass cards round until the deal stalled.
    return prior if helps or not seat.thrown >> offered(game) & 1 else -RULED_OUT


@compilable
def _list_plays(game: Game, seat: Seat, actions: MutableSequence[int], priors: MutableSequence[float]) -> int:
    scratch, cards, listed, best = game.scratch, game.may_discard, 0, -1e9
    # It pays to break up a plan only when a rival may go out before the contract is made.
    if seat.down or game.may_lay_down or policy.fewest_cards(game) > DESPERATE_CARDS:
        cards = (held(scratch.left) if seat.down else scratch.sparable) & cards or cards
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        prior = 0.15 * game.rules.points[card] if seat.down else -4 * policy.discard_loss(game, seat, card)
        actions[listed], priors[listed], best = FIRST_DISCARD + card, prior, max(best, prior)
        listed += 1
    for index in range(listed):
        priors[index] = max(priors[index] - best, -LIKELY - 1)
    if not game.may_lay_down:
        return listed
    actions[listed], priors[listed] = LAY_DOWN, SURE
    if not scratch.whole.lacking:
        improve_layout(game)
        _sum_up_shedding(game, game.trios + game.straights, scratch.shed_after)
        priors[listed] = RULED_OUT if policy.cards_kept(game, seat) <= 1 else -0.5 if policy.waits(game, seat) else 2.0
    return listed + 1


@compilable
def _sum_up_shedding(game: Game, own: int, outlook: Outlook) -> None:
    """The outlook of a seat that is down, just after `shed`: all that it has left is dead."""
    left = game.scratch.left
    outlook.lacking = outlook.wanted = outlook.takes = 0
    outlook.plans, outlook.wilds, outlook.dead = 1, count(left, game.rules.wilds), size(left)
    outlook.spare = outlook.dead_cards = held(left)
    for index in range(own + game.meld_count):
        outlook.takes |= game.scratch.melds[index].low | game.scratch.melds[index].high
