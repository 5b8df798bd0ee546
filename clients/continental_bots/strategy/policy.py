"""From a view and a prompt to a move."""

from continental_bots import moves
from continental_bots.strategy.appraisal import Appraiser
from continental_bots.strategy.laying_down import best_lay_down
from continental_bots.strategy.shedding import Shedding
from continental_bots.strategy.weights import Weights
from continental_bots.view import BotView
from continental_protocol.commands import Discard, LayDown, Move, Swap
from continental_protocol.frames import Prompt
from continental_rules.cards import Card


def choose(view: BotView, prompt: Prompt, weights: Weights) -> Move:
    if prompt.kind == "may_i":
        return moves.may_i(prompt) if not view.down and _claims(view, weights) else moves.pass_(prompt)
    if prompt.kind == "draw":
        takes = bool(view.fits(view.offered)) if view.down else _takes(view, weights)
        return moves.draw(prompt, "discard" if takes else "stock")
    return _play_down(view, prompt, weights) if view.down else _play(view, prompt, weights)


def _fewest_cards(view: BotView) -> int:
    return min((seat.cards for seat in view.opponents if seat.down), default=99)


def _room(view: BotView) -> int:
    return view.rules.cards_dealt(view.deal) - view.contract.size


def _claims(view: BotView, weights: Weights) -> bool:
    appraiser, card = Appraiser(view, weights), view.offered
    before, lacking = appraiser.cost(view.hand)
    after, _ = appraiser.cost(view.hand_with(card))
    price = weights.claim + weights.claim_room * _room(view) + weights.claim_ready * (not lacking)
    return before - after - weights.points * view.points(card) > price


def _takes(view: BotView, weights: Weights) -> bool:
    appraiser = Appraiser(view, weights)
    before, _ = appraiser.cost(view.hand)
    return before - min(appraiser.costs_without(view.hand_with(view.offered)).values(), default=before) > weights.take


def _play(view: BotView, prompt: Prompt, weights: Weights) -> Move:
    discards = moves.listed(prompt, Discard)
    if moves.listed(prompt, LayDown) and (laying := best_lay_down(view.hand, view.melds, view.deal, view.rules)):
        waits = len(laying.left) > 1 and _room(view) > weights.wait_room and _fewest_cards(view) > weights.wait_cards
        if not waits or not discards:
            return moves.lay_down(prompt, laying.melds)
    costs = Appraiser(view, weights).costs_without(view.hand)
    return min(discards, key=lambda move: costs.get(move.card, 99) - weights.points * view.points(move.card))


def _play_down(view: BotView, prompt: Prompt, weights: Weights) -> Move:
    if swaps := moves.listed(prompt, Swap):
        return swaps[0]
    shedding = Shedding(view.hand, view.melds, view.rules)
    if shedding.additions and (move := moves.lay_off(prompt, *shedding.additions[0])) in prompt.moves:
        return move
    cards: list[Card] = shedding.left or view.hand
    return moves.discard(prompt, max(cards, key=view.points))
