"""What the network is told: about the table, once for a decision, and about each candidate move.

Nothing here reads a rival's hand or an unknown stock. Most features lie between 0 and 1, and all are clipped, so
that odd house rules cannot give the network wild inputs. Any change needs new weights.
"""

from collections.abc import MutableSequence, Sequence
from math import log, sqrt, tanh

from continental_bots.core.actions import CLAIM, FIRST_DISCARD, LAY_DOWN, TAKE
from continental_bots.core.legal import offered
from continental_bots.core.melds import table_takes
from continental_bots.core.scoring import bag_points, set_points
from continental_bots.core.state import (
    DISCARD_LAST,
    DRAW,
    LAY_OFF_LAST,
    MAY_I,
    NO_SWAPS,
    PLAY,
    UNLIMITED,
    Game,
    Outlook,
    Seat,
)
from continental_bots.expert.candidates import list_candidates, outlook_after, outlook_now
from continental_bots.strategy import policy
from continental_bots.strategy.buying import cards_short
from continental_rules.ruleset import STRAIGHT_SIZE, TRIO_SIZE
from continental_rules.search.bags import (
    ACES,
    EVERY_CARD,
    JOKER,
    RANKS,
    above,
    below,
    copy,
    count,
    lowest,
    size,
    spread,
    subtract,
)
from continental_rules.search.records import compilable

TABLE_FEATURES = 103
MOVE_FEATURES = 48
LIMIT = 4.0

Row = MutableSequence[float]
Values = tuple[float, ...]


@compilable
def describe(
    game: Game, table: Row, moves: Sequence[Row], actions: MutableSequence[int], priors: MutableSequence[float]
) -> int:
    """Fills in the table's features, and the features, action and prior of each candidate. Gives their number."""
    seat, players, unseen = game.seats[game.to_move], game.rules.players, game.scratch.unseen
    candidates = list_candidates(game, actions, priors)
    copy(unseen, game.in_play, EVERY_CARD)
    subtract(unseen, seat.hand)
    for distance in range(1, players):
        subtract(unseen, rival(game, distance).known)

    takes = table_takes(game)
    now = _outlook(game, outlook_now(game), takes)
    at = write(table, 0, _rules(game))
    at = write(table, at, _situation(game, seat, takes))
    at = write(table, at, now)
    for distance in (1, nearest_to_out(game), players - 1):
        at = write(table, at, _rival(game, seat, rival(game, distance), takes))
    write(table, at, _variant(game, seat))

    for index in range(candidates):
        action, row = actions[index], moves[index]
        outlook = outlook_after(game, action)
        after = _outlook(game, outlook, takes)
        for at in range(len(after)):
            row[at] = max(-LIMIT, min(LIMIT, 2 * (after[at] - now[at])))
        at = write(row, len(after), _kind(game, action, priors[index], outlook))
        if action >= FIRST_DISCARD or action in (TAKE, CLAIM):
            card = action - FIRST_DISCARD if action >= FIRST_DISCARD else offered(game)
            at = write(row, at, _card(game, seat, card, outlook, takes))
            at = write(row, at, _danger(game, card))
        for rest in range(at, MOVE_FEATURES):
            row[rest] = 0.0
    return candidates


@compilable
def write(row: Row, at: int, values: Values) -> int:
    for value in values:
        row[at] = max(-LIMIT, min(LIMIT, value))
        at += 1
    return at


@compilable
def flag(condition: bool) -> float:
    return 1.0 if condition else 0.0


@compilable
def rival(game: Game, distance: int) -> Seat:
    """The seat so many places to the left of the one to move."""
    return game.seats[(game.to_move + distance) % game.rules.players]


@compilable
def nearest_to_out(game: Game) -> int:
    """The distance to the rival who seems nearest to going out, leaving aside the neighbours if there are others."""
    best, least = 1, 1 << 30
    for distance in range(2, game.rules.players - 1):
        seat = rival(game, distance)
        if policy.cards_held(seat) - 100 * seat.down < least:
            best, least = distance, policy.cards_held(seat) - 100 * seat.down
    return best


@compilable
def _rules(game: Game) -> Values:
    rules = game.rules
    return (
        game.trios / 2,
        game.straights / 2,
        flag(game.trios == 0),
        flag(game.straights == 0),
        policy.room(game) / 4,
        flag(policy.room(game) <= 0),
        flag(game.all_at_once),
        (rules.players - 4) / 2,
        rules.penalty_cards - 1.0,
        flag(rules.lay_off_later),
        flag(rules.swaps != NO_SWAPS),
        flag(rules.turn_corner),
        rules.most_wilds[TRIO_SIZE] - 1.0,
        rules.most_wilds[STRAIGHT_SIZE] - 2.0,
        flag(not rules.may_i),
        flag(rules.seat_order),
        flag(rules.reshuffled),
        rules.points[JOKER] / 50 - 1,
        13.5 * count(rules.deck, rules.wilds) / size(rules.deck) - 1,
        sqrt(rules.going_out_bonus / 25),
    )


@compilable
def _variant(game: Game, seat: Seat) -> Values:
    """These are all 0 under the most common rules."""
    rules, parts, short = game.rules, game.search.parts, cards_short(game, seat)
    return (
        short / 2,
        flag(short > 0),
        (parts[0].least - STRAIGHT_SIZE) / 4 if game.straights else 0.0,
        (parts[game.straights].least - TRIO_SIZE) / 2 if game.trios else 0.0,
        flag(not rules.cap_lay_offs),
        flag(not rules.extra_cards),
        flag(not rules.take_when_down),
        flag(rules.last_card != DISCARD_LAST),
        flag(rules.last_card == LAY_OFF_LAST),
        (rules.deals - game.deal + 1) / (seat.claims_left + 1) / 2 if seat.claims_left < UNLIMITED else 0.0,
    )


@compilable
def _situation(game: Game, seat: Seat, takes: int) -> Values:
    rules, unseen, fewest, cards = game.rules, game.scratch.unseen, policy.fewest_cards(game), size(seat.hand)
    leader, totals = 1 << 30, 0
    for distance in range(1, rules.players):
        leader, totals = min(leader, rival(game, distance).total), totals + rival(game, distance).total
    helpful = outlook_now(game).wanted | rules.wilds | (takes if seat.down else 0)
    coming = 1 << game.stock[game.stock_size - 1] if game.stock_known and game.stock_size else 0
    return (
        flag(game.phase == DRAW),
        flag(game.phase == MAY_I),
        flag(game.phase == PLAY),
        flag(game.to_move == (game.turn + 1) % rules.players),
        flag(seat.down),
        flag(game.may_lay_down),
        (cards - game.hand_size) / 5,
        bag_points(seat.hand, rules) / 100,
        seat.turns / 6,
        (seat.claims_won + 1) / game.claims_per_deal if 0 < game.claims_per_deal < UNLIMITED else 0.0,
        game.stock_size / rules.players / 10,
        flag(game.restocks > 0),
        4 / (4 + game.stock_size) if game.restocks == rules.restocks else 0.0,
        flag(coming > 0),
        flag(coming & helpful > 0),
        count(unseen, rules.wilds) * 13 / (size(unseen) + 1),
        count(unseen, takes) * 3 / (size(unseen) + 1),
        (game.meld_count / (game.trios + game.straights) - seat.down) / (rules.players - 1),
        flag(fewest < policy.NOBODY_DOWN),
        flag(fewest == 1),
        flag(fewest == 2),
        3 / (2 + fewest),
        (rules.deals - game.deal) / 6,
        flag(rules.deals == game.deal),
        _lead(game, leader - seat.total),
        _lead(game, totals // (rules.players - 1) - seat.total),
    )


@compilable
def _lead(game: Game, points: int) -> float:
    """A lead counts for more as the game nears its end."""
    return tanh(points / (60 * sqrt(game.rules.deals - game.deal + 1)))


@compilable
def _rival(game: Game, seat: Seat, other: Seat, takes: int) -> Values:
    cards = policy.cards_held(other)
    return (
        flag(other.down),
        flag(other.down and cards == 1),
        flag(other.down and cards == 2),
        3 / (2 + cards) if other.down else 0.0,
        0.0 if other.down else (cards - game.hand_size) / 5,
        size(other.known) / 4,
        (size(other.known) - other.claims_won) / 3,
        count(other.known, takes | game.rules.wilds) / 2,
        other.claims_won / 3,
        _lead(game, other.total - seat.total),
        (other.thrown & takes).bit_count() / 3,
    )


@compilable
def _outlook(game: Game, outlook: Outlook, takes: int) -> Values:
    unseen, wanted = game.scratch.unseen, outlook.wanted & ~game.rules.wilds
    outs, opened, fed = count(unseen, wanted), outlook.takes & ~takes, 0
    for distance in range(1, game.rules.players):
        fed += count(rival(game, distance).known, opened)
    return (
        outlook.lacking / 2,
        flag(outlook.lacking == 0),
        flag(outlook.lacking == 1),
        outlook.wilds / 2,
        outlook.dead / 3,
        2 / (1 + outlook.dead),
        set_points(outlook.dead_cards, game.rules) / 30,
        log(1 + outs / 2) / 1.5,
        outs * 5 / (size(unseen) + 1),
        (wanted & ~unseen.one).bit_count() / 3,
        log(outlook.plans) / 2,
        count(unseen, outlook.takes) / 12,
        count(unseen, opened) / 12,
        fed / 3,
    )


@compilable
def _kind(game: Game, action: int, prior: float, after: Outlook) -> Values:
    discard = action >= FIRST_DISCARD
    return (
        flag(action == TAKE),
        flag(action == CLAIM),
        flag(action == LAY_DOWN),
        flag(discard),
        flag(discard and not after.spare >> action - FIRST_DISCARD & 1),
        prior / 4,
        flag(action == LAY_DOWN and after.dead == 2),
        flag(action == LAY_DOWN and after.dead == 3),
    )


@compilable
def _card(game: Game, seat: Seat, card: int, after: Outlook, takes: int) -> Values:
    """What the card is to this seat."""
    rules, unseen, now, bit = game.rules, game.scratch.unseen, outlook_now(game), 1 << card
    natural = bit & ~rules.wilds
    rank = ACES << card % RANKS & ~rules.wilds if natural else 0
    beside = above(natural, True) | below(natural, True)
    own = flag(game.phase == PLAY and natural > 0)  # a card that is to be discarded is no company for itself
    mates = count(seat.hand, rank) - own
    return (
        rules.points[card] / 10,
        flag(not natural),
        flag(bit & now.dead_cards > 0),
        flag(bit & now.wanted > 0),
        flag(bit & now.takes > 0),
        flag(bit & takes > 0),
        count(unseen, beside & after.takes) / 2,
        count(seat.hand, natural) - own,
        mates / 2,
        flag(mates == 1) * count(unseen, rank) / 4,
        (after.spare & rank & ~bit).bit_count() / 1,
        count(unseen, rank) / 6,
        count(unseen, beside) / 4,
        (after.spare & policy.within_reach(card)).bit_count() / 2,
        _promise(game, natural, seat.hand.one, unseen.one, unseen.two),
        _promise(game, natural, after.spare, unseen.one, unseen.two),
        flag(bit & seat.thrown > 0),
    )


@compilable
def _danger(game: Game, card: int) -> Values:
    """What the card may be to the next player, and to the others, judged by what they took and what they refused."""
    unseen, natural = game.scratch.unseen, 1 << card & ~game.rules.wilds
    rank = ACES << card % RANKS if natural else 0
    took = refused = run = next_took = next_refused = next_run = refusals = next_refusal = 0.0
    for distance in range(1, game.rules.players):
        seat = rival(game, distance)
        # Whether the others' answers to an offer are in yet depends on the table, so all count as passes.
        unwanted = seat.thrown | seat.passed | (0 if game.phase == PLAY else natural)
        if not seat.down:
            took += count(seat.known, rank)
            refused += min(1, unwanted & rank)
            refusals += min(1, unwanted & natural)
            run += _promise(game, natural, seat.known.one, unseen.one, unseen.one & ~unwanted)
        if distance == 1:
            next_took, next_refused, next_run, next_refusal = took, refused, run, refusals
    others = max(1, game.rules.players - 2)
    return (
        next_took,
        next_refused,
        next_refusal,
        2 * next_run,
        took - next_took,
        (refused - next_refused) / others,
        (refusals - next_refusal) / others,
        2 * (run - next_run),
        flag(natural & ACES > 0),
    )


@compilable
def _promise(game: Game, natural: int, sure: int, possible: int, likely: int) -> float:
    """How well the straights through a natural could be filled. All four are sets, and the first may be empty."""
    total, first = 0.0, natural
    for _ in range(STRAIGHT_SIZE if game.straights and natural else 0):
        places = spread(lowest(first), (1 << STRAIGHT_SIZE) - 1) if first & game.rules.firsts[STRAIGHT_SIZE] else 0
        gaps, chance = places & ~natural & ~sure, flag(places > 0)
        while gaps:
            chance *= 0.4 if gaps & -gaps & likely else 0.25 if gaps & -gaps & possible else 0.1
            gaps &= gaps - 1
        total += chance
        first = below(first, True)
    return total
