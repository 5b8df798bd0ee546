"""From a view and a prompt to a move."""

from continental_bots import moves
from continental_bots.strategy.appraisal import Appraisal
from continental_bots.strategy.laying_down import Laying, best_lay_down
from continental_bots.strategy.shedding import Shedding
from continental_bots.strategy.weights import NEVER, Weights
from continental_bots.view import BotView
from continental_protocol.commands import Discard, LayDown, Move, Swap
from continental_protocol.frames import Prompt

DANGER_CARDS = 3
ROOMY = 4
# Every card taken from the pile must gain this much, so bots cannot pass cards round for ever.
LEAST_GAIN = 0.05
# Bots that all wait or gamble would run the stock out, so they stop when it is down to this many rounds.
LAST_ROUNDS = 4
# Waiting for a bonus costs about this many times as much once an opponent is down.
RISK_ONCE_DOWN = 3


def choose(view: BotView, prompt: Prompt, weights: Weights) -> Move:
    down = view.down
    if prompt.kind == "may_i":
        return moves.may_i(prompt) if not down and _claims(view, weights) else moves.pass_(prompt)
    if prompt.kind == "draw":
        takes = _takes_when_down(view) if down else _takes(view, weights)
        return moves.draw(prompt, "discard" if takes else "stock")
    return _play_when_down(view, prompt) if down else _play(view, prompt, weights)


def _fewest_cards(view: BotView) -> float:
    """Of the opponents who are down."""
    return min((seat.cards for seat in view.opponents if seat.down), default=NEVER)


def _is_late(view: BotView) -> bool:
    return view.stock_turned or view.stock <= LAST_ROUNDS * view.rules.players


def _claims(view: BotView, weights: Weights) -> bool:
    if weights.claim == NEVER:
        return False
    card, rules, now = view.offered, view.rules, Appraisal(view.hand, view, weights)
    is_gamble = not now.lacks(card)
    # A gamble needs cards to spare in the stock, and a way to be rid of those that it brings.
    if is_gamble and (weights.gamble == NEVER or rules.all_at_once(view.deal) or _is_late(view)):
        return False
    fewest, roomy, no_room = _fewest_cards(view), now.room >= ROOMY, now.room <= 0
    price = (
        weights.claim
        + weights.claim_roomy * roomy
        + weights.claim_no_room * no_room
        + weights.claim_trios * now.contract.trios
        + weights.claim_far * now.far
        + weights.claim_ready * (not now.lacking)
        + weights.claim_wilds * now.wilds
        + weights.claim_size * (len(now.hand) - rules.cards_dealt(view.deal))
        + weights.claim_points * view.points(card)
        + weights.claim_down * (fewest < NEVER)
        + weights.claim_danger * (fewest <= DANGER_CARDS)
        + weights.dead * (rules.penalty_cards - 1)
    )
    if is_gamble:
        price += weights.gamble + weights.gamble_roomy * roomy + weights.gamble_no_room * no_room
        price += weights.gamble_far * now.far + weights.gamble_down * (fewest < NEVER)
    return now.cost() - Appraisal(view.hand_with(card), view, weights).cost() > price


def _takes(view: BotView, weights: Weights) -> bool:
    costs = Appraisal(view.hand_with(view.offered), view, weights).costs_without()
    gain = Appraisal(view.hand, view, weights).cost() - min(costs.values(), default=NEVER)
    return gain > max(LEAST_GAIN, weights.take)


def _takes_when_down(view: BotView) -> bool:
    """Only a card that leaves fewer in hand after the discard."""
    hand, melds, rules = view.hand, view.melds, view.rules
    return len(Shedding([*hand, view.offered], melds, rules).left) <= len(Shedding(hand, melds, rules).left)


def _play(view: BotView, prompt: Prompt, weights: Weights) -> Move:
    discards, now = moves.listed(prompt, Discard), Appraisal(view.hand, view, weights)
    costs, fewest = now.costs_without(), _fewest_cards(view)
    if moves.listed(prompt, LayDown) and (laying := best_lay_down(view.hand, view.melds, view.deal, view.rules)):
        # An opponent who is not down may be waiting too, and would catch a full hand by going out first.
        close = 1 if all(seat.down for seat in view.opponents) else 2
        may_wait = discards and costs and not now.lacking and not _is_late(view)
        to_improve = len(laying.left) > close and now.room > weights.wait_room and fewest > weights.wait_cards
        if not (may_wait and (to_improve or _waits_for_bonus(view, laying, weights))):
            return moves.lay_down(prompt, laying.melds)
    per_point = weights.points + weights.points_danger * (fewest <= DANGER_CARDS)
    feed = weights.feed * view.opponents[0].down

    def loss(move: Discard) -> float:
        card = move.card
        if card not in costs:
            return NEVER + view.is_wild(card)
        keep = costs[card] + weights.company * now.company(card) + (feed if feed and view.fits(card) else 0)
        return keep - per_point * view.points(card)

    return min(discards, key=loss)


def _waits_for_bonus(view: BotView, laying: Laying, weights: Weights) -> bool:
    """Whether the `going_out_bonus` is worth the risk of being caught with the whole hand."""
    rules = view.rules
    kept = len(view.hand) - sum(map(len, laying.melds)) if rules.lay_off == "later" else len(laying.left)
    in_the_way, fewest = kept - 1, _fewest_cards(view)
    if in_the_way <= 0 or weights.bonus_wait == NEVER or fewest <= DANGER_CARDS:
        return False
    return rules.going_out_bonus >= weights.bonus_wait * in_the_way**2 * (RISK_ONCE_DOWN if fewest < NEVER else 1)


def _play_when_down(view: BotView, prompt: Prompt) -> Move:
    if swaps := moves.listed(prompt, Swap):
        return swaps[0]
    shedding = Shedding(view.hand, view.melds, view.rules)
    if shedding.additions and (move := moves.lay_off(prompt, *shedding.additions[0])) in prompt.moves:
        return move
    return moves.discard(prompt, max(shedding.left or view.hand, key=view.points))
