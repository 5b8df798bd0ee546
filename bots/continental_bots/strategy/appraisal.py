"""What a hand's plans leave dead, and what they still want."""

from continental_bots.core.state import Game, Outlook, Seat
from continental_rules.search.bags import (
    ACES,
    EVERY_CARD,
    PLAIN,
    RANKS,
    Bag,
    above,
    below,
    copy,
    count,
    lowest,
    remove,
    same,
    size,
    spread,
)
from continental_rules.search.contract import find_plans
from continental_rules.search.records import compilable
from continental_rules.search.state import Plan


@compilable
def appraise(game: Game, hand: Bag, whole: Outlook, each_discard: bool) -> None:
    """Fills in `whole`, and leaves the plans in `Search.plans`.

    With `each_discard`, `Scratch.sparable` is the set of naturals that the hand can spare, and `Scratch.without`
    has for each the outlook of what would be left.
    """
    scratch, stranded = game.scratch, game.scratch.stranded
    lacking, wilds = find_plans(game.search, game.rules, hand), count(hand, game.rules.wilds)
    lows = highs = trios = sparable = 0
    for index in range(game.meld_count):
        meld = game.melds[index]
        lows |= meld.low
        highs |= meld.high if meld.straight else 0
        trios |= 0 if meld.straight else meld.high
    _begin(whole, lacking, wilds)
    for index in range(game.search.plan_count):
        plan = game.search.plans[index]
        takes = _strand(game, plan, lows, highs, trios, wilds - plan.gaps)
        plan.dead = size(stranded)
        _include(whole, plan, plan.dead, stranded.one, takes)
        cards = plan.spare.one if each_discard else 0
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if not sparable >> card & 1:
                sparable |= 1 << card
                _begin(scratch.without[card], lacking, wilds)
            dead_cards = stranded.one & ~(1 << card) | stranded.two
            _include(scratch.without[card], plan, plan.dead - (stranded.one >> card & 1), dead_cards, takes)
    if each_discard:
        scratch.sparable = sparable


@compilable
def is_stale(game: Game, seat: Seat) -> bool:
    """Whether `seat.outlook` is out of date, in which case the caller must appraise the hand into it."""
    if seat.appraised_at == game.changes and same(seat.appraised, seat.hand):
        return False
    seat.appraised_at = game.changes
    copy(seat.appraised, seat.hand, EVERY_CARD)
    return True


@compilable
def _begin(outlook: Outlook, lacking: int, wilds: int) -> None:
    outlook.lacking, outlook.wilds, outlook.plans, outlook.wanted = lacking, wilds, 0, 0


@compilable
def _include(outlook: Outlook, plan: Plan, dead: int, dead_cards: int, takes: int) -> None:
    if not outlook.plans or dead < outlook.dead:
        outlook.dead, outlook.dead_cards, outlook.spare, outlook.takes = dead, dead_cards, plan.spare.one, takes
    outlook.plans += 1
    outlook.wanted |= plan.wanted


@compilable
def _strand(game: Game, plan: Plan, lows: int, highs: int, trios: int, wilds: int) -> int:
    """Leaves the plan's dead cards in `Scratch.stranded`, and gives the set that the melds would take next.

    `lows`, `highs` and `trios` are the sets that the table takes now. All the straights grow at once, so two
    that wait for the same card count as one.
    """
    stranded, corner = game.scratch.stranded, game.rules.turn_corner
    copy(stranded, plan.spare, PLAIN)
    firsts = lasts = 0
    for index in range(game.search.part_count):
        part, shape = game.search.parts[index], plan.shapes >> 8 * index & 0xFF
        if not part.straight:
            trios |= ACES << shape
        elif part.least < RANKS:
            firsts, lasts = firsts | 1 << shape, lasts | spread(shape, 1 << part.least - 1)
    if firsts:
        lows |= below(firsts, corner)
        highs |= above(lasts, corner)
    while True:
        down, up = lows & stranded.one, highs & stranded.one
        if down:
            lows = lows ^ down | below(down, corner)
            remove(stranded, down)
        elif up:
            highs = highs ^ up | above(up, corner)
            remove(stranded, up)
        else:
            # A wild can bridge a gap of one card.
            down, up = below(lows, corner) & stranded.one & ~trios, above(highs, corner) & stranded.one & ~trios
            if wilds <= 0 or not down | up:
                copy(stranded, stranded, ~trios)
                return lows | highs | trios
            wilds -= 1
            if down:
                lows = lows & ~above(down & -down, True) | down & -down
            else:
                highs = highs & ~below(up & -up, True) | up & -up
