"""The house bots' choices, by each seat's `weights`."""

from math import log

from continental_bots.core.actions import (
    CLAIM,
    FIRST_DISCARD,
    HOUSE,
    LAY_DOWN,
    PASS,
    STOCK,
    TAKE,
    addition,
)
from continental_bots.core.legal import addable, is_legal, offered
from continental_bots.core.melds import table_takes
from continental_bots.core.state import DRAW, MAY_I, NO_SWAPS, PLAY, SWAP, Game, Outlook, Seat
from continental_bots.strategy.appraisal import appraise, is_stale
from continental_bots.strategy.buying import cards_short, is_saving_claims, would_overbuy
from continental_bots.strategy.shedding import improve_layout, shed_hand
from continental_bots.strategy.weights import NEVER
from continental_rules.search.bags import EVERY_CARD, Bag, above, add, below, copy, count, held, lowest, size
from continental_rules.search.filling import dearest
from continental_rules.search.records import compilable

INCOMPLETE = 4.5  # the cost of lacking any card at all
WILD = 1.0
WILD_OUTS, USUAL_OUTS = 4, 14
FAR = 3  # lacking more cards than this changes no weight
DANGER_CARDS = 3
ROOMY = 4
FEW_CLAIMS = 4
# Every card taken from the pile must gain this much, so bots cannot pass cards round for ever.
LEAST_GAIN = 0.05
# Bots that all wait or gamble would run the stock out, so they stop when it is down to this many rounds.
LAST_ROUNDS = 4
# Waiting for a bonus costs about this many times as much once an opponent is down.
RISK_ONCE_DOWN = 3
NOBODY_DOWN = 1000


@compilable
def routine(game: Game) -> int:
    """The move, where every level makes the same one and has nothing to weigh. Otherwise `HOUSE`."""
    seat, scratch = game.seats[game.to_move], game.scratch
    if game.phase == DRAW:
        return HOUSE if game.may_take else STOCK
    if game.phase == MAY_I:
        return PASS if seat.down or would_overbuy(game, seat) or is_saving_claims(game, seat) else HOUSE
    if not seat.down:
        return LAY_DOWN if game.may_lay_down and (game.all_at_once or not game.may_discard) else HOUSE
    for meld in range(0 if game.rules.swaps == NO_SWAPS else game.open_melds):
        cards = addable(game, meld, SWAP)
        if cards:
            return addition(game.rules, meld, SWAP, lowest(cards))
    if size(seat.hand) == 1 and game.may_discard:
        return FIRST_DISCARD + lowest(game.may_discard)
    return scratch.additions[0] if shed_hand(game, seat.hand) and is_legal(game, scratch.additions[0]) else HOUSE


@compilable
def choose(game: Game) -> int:
    """The move of the seat to move, just after `routine` has found none."""
    seat, scratch = game.seats[game.to_move], game.scratch
    if seat.down:
        if game.phase == DRAW:
            return TAKE if cards_shed_by_taking(game, seat) > 0 else STOCK
        return FIRST_DISCARD + dearest(held(scratch.left) & game.may_discard or game.may_discard, game.rules)
    if game.phase == MAY_I and seat.weights.claim == NEVER:
        return CLAIM if cards_short(game, seat) else PASS
    if game.phase != PLAY:
        if is_stale(game, seat):
            appraise(game, seat.hand, seat.outlook, False)
        if game.phase == MAY_I and must_claim(game, seat):
            return CLAIM
        if game.phase == MAY_I and not may_claim(game, seat):
            return PASS
    appraise(game, with_offer(game, seat), scratch.whole, game.phase != MAY_I)
    if game.phase == MAY_I:
        return CLAIM if claim_gain(game, seat) > 0 else PASS
    if game.phase == DRAW:
        return TAKE if take_gain(game, seat) > 0 else STOCK
    if game.may_lay_down:
        improve_layout(game)
        if not waits(game, seat):
            game.layout_fixed = True
            return LAY_DOWN
    cards, best, least = scratch.sparable & game.may_discard or game.may_discard, 0, 2 * NEVER
    while cards:
        loss = discard_loss(game, seat, lowest(cards))
        if loss < least:
            best, least = lowest(cards), loss
        cards &= cards - 1
    return FIRST_DISCARD + best


# The gains and losses read `seat.outlook`, and the appraisal of `with_offer` that lies in the scratch.


@compilable
def with_offer(game: Game, seat: Seat) -> Bag:
    """The seat's hand, and the card on offer if there is one."""
    copy(game.scratch.hand, seat.hand, EVERY_CARD)
    if game.phase != PLAY:
        add(game.scratch.hand, 1 << offered(game))
    return game.scratch.hand


@compilable
def cost(game: Game, seat: Seat, outlook: Outlook) -> float:
    weights, claims = seat.weights, game.rules.may_i
    dead = outlook.dead * (1.0 if claims else weights.no_claims_dead)
    total = dead * (weights.dead + weights.dead_far * min(outlook.lacking, FAR)) - outlook.wilds * WILD
    if not outlook.lacking:
        return total + dead * (weights.dead_ready + weights.bonus_dead * (game.rules.going_out_bonus > 0))
    if weights.outs:
        outs = count(game.in_play, outlook.wanted & ~game.rules.wilds)
        outs -= count(seat.hand, outlook.wanted & ~game.rules.wilds)
        total -= weights.outs * (1.0 if claims else weights.no_claims_outs) * log((outs + WILD_OUTS) / USUAL_OUTS)
    return total + outlook.lacking + INCOMPLETE


@compilable
def lacks_offer(game: Game, seat: Seat) -> bool:
    return seat.outlook.lacking > 0 and (seat.outlook.wanted | game.rules.wilds) >> offered(game) & 1 == 1


@compilable
def must_claim(game: Game, seat: Seat) -> bool:
    """A hand that is too small waits for useful cards only while it has others to collect, and time to."""
    short = cards_short(game, seat)
    return short > 0 and (seat.outlook.lacking <= short + 1 or game.meld_count > 0 or is_late(game))


@compilable
def may_claim(game: Game, seat: Seat) -> bool:
    """A gamble needs cards to spare in the stock, and a way to be rid of those that it brings."""
    return lacks_offer(game, seat) or not (seat.weights.gamble == NEVER or game.all_at_once or is_late(game))


@compilable
def claim_gain(game: Game, seat: Seat) -> float:
    weights, now, fewest = seat.weights, seat.outlook, fewest_cards(game)
    roomy, no_room, far, any_down = room(game) >= ROOMY, room(game) <= 0, min(now.lacking, FAR), fewest < NOBODY_DOWN
    price = (
        weights.claim
        + weights.claim_roomy * roomy
        + weights.claim_no_room * no_room
        + weights.claim_trios * game.trios
        + weights.claim_far * far
        + weights.claim_ready * (not now.lacking)
        + weights.claim_wilds * now.wilds
        + weights.claim_size * (size(seat.hand) - game.hand_size)
        + weights.claim_points * game.rules.points[offered(game)]
        + weights.claim_down * any_down
        + weights.claim_danger * (fewest <= DANGER_CARDS)
        + weights.claim_short * (cards_short(game, seat) > 0)
        + weights.dead * (game.rules.penalty_cards - 1)
    )
    if not lacks_offer(game, seat):
        price += weights.gamble + weights.gamble_roomy * roomy + weights.gamble_no_room * no_room
        price += weights.gamble_far * far + weights.gamble_down * any_down
        price += weights.gamble_limited * (min(game.claims_per_deal - seat.claims_won, seat.claims_left) <= FEW_CLAIMS)
    return cost(game, seat, now) - cost(game, seat, game.scratch.whole) - price


@compilable
def take_gain(game: Game, seat: Seat) -> float:
    after = cost(game, seat, best_after_discard(game, seat))
    if not (game.scratch.sparable or has_spare_wild(game)):  # a spare wild is no loss
        after += NEVER
    least = seat.weights.take + seat.weights.no_claims_take * (not game.rules.may_i)
    return cost(game, seat, seat.outlook) - after - max(LEAST_GAIN, least)


@compilable
def has_spare_wild(game: Game) -> bool:
    """Whether the hand has no natural to spare, and more wilds than the contract can hold."""
    room = 0
    for index in range(game.search.part_count):
        room += game.rules.most_wilds[game.search.parts[index].least]
    return not game.scratch.sparable and game.scratch.whole.wilds > room


@compilable
def best_after_discard(game: Game, seat: Seat) -> Outlook:
    cards, best, least = game.scratch.sparable, game.scratch.whole, NEVER
    while cards:
        outlook = game.scratch.without[lowest(cards)]
        after = cost(game, seat, outlook)
        if after < least:
            best, least = outlook, after
        cards &= cards - 1
    return best


@compilable
def cards_shed_by_taking(game: Game, seat: Seat) -> int:
    """How many more cards a seat that is down lays off with the offer. `Scratch.left` has what would stay."""
    without = shed_hand(game, seat.hand)
    return shed_hand(game, with_offer(game, seat)) - without


@compilable
def discard_loss(game: Game, seat: Seat, card: int) -> float:
    if not game.scratch.sparable >> card & 1:
        return NEVER + (game.rules.wilds >> card & 1) * (-1 if has_spare_wild(game) else 1)
    weights, after = seat.weights, game.scratch.without[card]
    loss = cost(game, seat, after)
    if game.straights:
        loss += weights.company * (after.spare & within_reach(card)).bit_count()
    if weights.feed and game.seats[(game.to_move + 1) % game.rules.players].down:
        loss += weights.feed * (table_takes(game) >> card & 1)
    danger = weights.points_danger if weights.points_danger and fewest_cards(game) <= DANGER_CARDS else 0.0
    return (
        loss - (weights.points + weights.no_claims_points * (not game.rules.may_i) + danger) * game.rules.points[card]
    )


@compilable
def waits(game: Game, seat: Seat) -> bool:
    """Whether to keep the contract in hand, just after `improve_layout`."""
    weights, fewest, melds = seat.weights, fewest_cards(game), game.trios + game.straights
    if not game.scratch.sparable or game.scratch.whole.lacking or is_late(game):
        return False
    # An opponent who is not down may be waiting too, and would catch a full hand by going out first.
    close = 1 if game.meld_count == (game.rules.players - 1) * melds else 2
    may_improve = game.rules.may_i and room(game) > weights.wait_room
    if may_improve and size(game.scratch.left) > close and fewest > weights.wait_cards:
        return True
    in_the_way = cards_kept(game, seat) - 1
    if in_the_way <= 0 or weights.bonus_wait == NEVER or fewest <= DANGER_CARDS:
        return False
    risk = RISK_ONCE_DOWN if fewest < NOBODY_DOWN else 1
    return game.rules.going_out_bonus >= weights.bonus_wait * in_the_way * in_the_way * risk


@compilable
def cards_kept(game: Game, seat: Seat) -> int:
    """How many cards the lay-down would leave in hand before this turn's discard, just after `improve_layout`."""
    if not game.rules.lay_off_later:
        return size(game.scratch.left)
    kept = size(seat.hand)
    for index in range(game.trios + game.straights):
        kept -= game.layout[index].size
    return kept


# What the table shows.


@compilable
def cards_held(seat: Seat) -> int:
    return size(seat.hand) + seat.unknown


@compilable
def fewest_cards(game: Game) -> int:
    """Of the opponents who are down."""
    fewest = NOBODY_DOWN
    for number in range(game.rules.players):
        if game.seats[number].down and number != game.to_move:
            fewest = min(fewest, cards_held(game.seats[number]))
    return fewest


@compilable
def within_reach(card: int) -> int:
    """The set of the cards of its suit that lie at most two places from it."""
    higher, lower = above(1 << card, True), below(1 << card, True)
    return higher | lower | above(higher, True) | below(lower, True)


@compilable
def room(game: Game) -> int:
    return game.hand_size - game.search.size


@compilable
def is_late(game: Game) -> bool:
    return game.restocks > 0 or game.stock_size <= LAST_ROUNDS * game.rules.players
