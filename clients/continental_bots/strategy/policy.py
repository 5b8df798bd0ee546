"""From a view and a prompt to a move."""

from continental_bots import moves
from continental_bots.strategy.appraisal import Appraisal
from continental_bots.strategy.bits import BIT
from continental_bots.strategy.laying_down import best_lay_down, shapes_of
from continental_bots.strategy.plans import near_ends
from continental_bots.strategy.shedding import Shedding
from continental_bots.strategy.weights import NEVER, Weights
from continental_bots.view import BotView
from continental_protocol.commands import Discard, LayDown, Move, Swap
from continental_protocol.frames import Prompt
from continental_rules.cards import Card

DANGER_CARDS = 3
ROOMY = 4
# Every card taken from the pile must gain this much, so bots cannot pass cards round for ever.
LEAST_GAIN = 0.05
# Bots that all wait would run the stock out, so nobody waits once it is down to this many rounds.
LAST_ROUNDS = 4


def choose(view: BotView, prompt: Prompt, weights: Weights) -> Move:
    down = view.down
    if prompt.kind == "may_i":
        return moves.may_i(prompt) if not down and _claims(view, weights) else moves.pass_(prompt)
    if prompt.kind == "draw":
        takes = _takes_when_down(view) if down else _takes(view, weights)
        return moves.draw(prompt, "discard" if takes else "stock")
    return _play_when_down(view, prompt, weights) if down else _play(view, prompt, weights)


def _fewest_cards(view: BotView) -> float:
    """Of the opponents who are down."""
    return min((seat.cards for seat in view.opponents if seat.down), default=NEVER)


def _has_time(view: BotView, cards: float) -> bool:
    return _fewest_cards(view) > cards and not view.stock_turned and view.stock > LAST_ROUNDS * view.rules.players


def _claims(view: BotView, weights: Weights) -> bool:
    card = view.offered
    if weights.claim == NEVER:
        return False
    now = Appraisal(view.hand, view, weights)
    if not view.is_wild(card) and not now.lacks(card):
        return False
    fewest = _fewest_cards(view)
    price = (
        weights.claim
        + weights.claim_roomy * (now.room >= ROOMY)
        + weights.claim_no_room * (now.room <= 0)
        + weights.claim_far * now.far
        + weights.claim_size * (len(now.hand) - view.rules.cards_dealt(view.deal))
        + weights.claim_points * view.points(card)
        + weights.claim_down * (fewest < NEVER)
        + weights.claim_danger * (fewest <= DANGER_CARDS)
    )
    return now.cost() - Appraisal(view.hand_with(card), view, weights).cost() > price


def _takes(view: BotView, weights: Weights) -> bool:
    now = Appraisal(view.hand, view, weights)
    costs = Appraisal(view.hand_with(view.offered), view, weights).costs_without()
    return now.cost() - min(costs.values(), default=NEVER) > max(LEAST_GAIN, weights.take + weights.take_far * now.far)


def _takes_when_down(view: BotView) -> bool:
    """Only a card that leaves fewer in hand after the discard."""
    hand, melds, rules = view.hand, view.melds, view.rules
    return len(Shedding([*hand, view.offered], melds, rules).left) <= len(Shedding(hand, melds, rules).left)


def _play(view: BotView, prompt: Prompt, weights: Weights) -> Move:
    discards, now = moves.listed(prompt, Discard), Appraisal(view.hand, view, weights)
    costs = now.costs_without()
    if moves.listed(prompt, LayDown) and (laying := best_lay_down(view.hand, view.melds, view.deal, view.rules)):
        may_wait = discards and costs and not now.lacking and len(laying.left) > 1
        if not (may_wait and now.room > weights.wait_room and _has_time(view, weights.wait_cards)):
            return moves.lay_down(prompt, laying.melds)
    per_point = weights.points + weights.points_danger * (_fewest_cards(view) <= DANGER_CARDS)
    feed = weights.feed * view.opponents[0].down

    def loss(move: Discard) -> float:
        card = move.card
        if card not in costs:
            return NEVER + view.is_wild(card)
        return costs[card] + now.promise(card) - per_point * view.points(card) + (feed and feed * bool(view.fits(card)))

    return min(discards, key=loss)


def _play_when_down(view: BotView, prompt: Prompt, weights: Weights) -> Move:
    if swaps := moves.listed(prompt, Swap):
        return swaps[0]
    shedding = Shedding(view.hand, view.melds, view.rules)
    holds_wilds = len(shedding.left) > 1 and _has_time(view, weights.hold_wilds)
    additions = shedding.additions[: shedding.useful] if holds_wilds else shedding.additions
    if additions and (move := moves.lay_off(prompt, *additions[0])) in prompt.moves:
        return move
    near = near_ends(shapes_of(shedding.melds, view.rules))

    def loss(card: Card) -> float:
        return weights.near_down * bool(near & BIT.get(card, 0)) - weights.points * view.points(card)

    return moves.discard(prompt, min(shedding.left or view.hand, key=loss))
