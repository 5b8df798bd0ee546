"""Lay-offs and lay-downs that get rid of many cards."""

from continental_bots.core.actions import addition, read_addition
from continental_bots.core.layout import fill_layout, find_layout, may_leave
from continental_bots.core.melds import copy_outline, extend, extend_outline, fitting
from continental_bots.core.scoring import bag_points
from continental_bots.core.state import HIGH, LAY_OFF_LAST, LOW, Game, Meld
from continental_rules.search.bags import (
    EVERY_CARD,
    JOKER,
    PLAIN,
    Bag,
    copy,
    count,
    held,
    lowest,
    remove,
    size,
    subtract,
)
from continental_rules.search.filling import adopt, dearest
from continental_rules.search.records import compilable
from continental_rules.search.state import Plan

PLANS_TRIED = 5
_TRIED = 1 << 30  # more dead cards than any plan has
_CARD_WORTH = 1 << 20  # more points than any hand has


@compilable
def shed(game: Game, own: int, others: int) -> None:
    """Takes from `Scratch.left` what can be laid off on the first so many melds of the layout and of the table.

    The actions are left in `Scratch.additions`, with the melds numbered in that order. It keeps no discard.
    """
    scratch, wilds, melds = game.scratch, game.rules.wilds, own + others
    scratch.addition_count = 0
    for index in range(melds):
        copy_outline(scratch.melds[index], game.layout[index] if index < own else game.melds[index - own])
    # Straights come first, because a card on a straight may open a place for another.
    _add_all(game, melds, ~wilds, True)
    while held(scratch.left) & wilds and _bridge(game, melds):
        _add_all(game, melds, ~wilds, True)
    _add_all(game, melds, ~wilds, False)
    _add_all(game, melds, wilds, False)
    _add_all(game, melds, wilds, True)


@compilable
def improve_layout(game: Game) -> None:
    """Makes the layout the best of the plans, and leaves in `Scratch.left` what its lay-offs would not shed.

    The hand must have just been appraised into `Scratch.whole`. The plans miss a few rare lay-downs, and then the
    layout is the listed one.
    """
    scratch, search, own, others = game.scratch, game.search, game.search.part_count, game.meld_count
    # Where others' melds are closed this turn, only a lay-down that needs none of them earns the bonus.
    alone = game.rules.going_out_bonus > 0 and game.rules.lay_off_later and others > 0
    best, least = -1, _TRIED * _CARD_WORTH
    for _ in range(0 if scratch.whole.lacking else min(PLANS_TRIED, search.plan_count)):
        index = 0
        for other in range(search.plan_count):
            if search.plans[other].dead < search.plans[index].dead:
                index = other
        search.plans[index].dead = _TRIED
        _lay_out(game, search.plans[index])
        if not may_leave(game, scratch.left):
            continue
        if alone:
            shed(game, own, 0)
            if size(scratch.left) <= 1:
                best, others = index, 0
                break
            copy(scratch.left, search.left, EVERY_CARD)
        shed(game, own, others)
        cost = size(scratch.left) * _CARD_WORTH + bag_points(scratch.left, game.rules)
        if cost < least:
            best, least = index, cost
    if best >= 0:
        _lay_out(game, search.plans[best])
    else:
        find_layout(game)
        copy(scratch.left, search.left, EVERY_CARD)
    spare = size(scratch.left)
    shed(game, own, others)
    if game.rules.lay_off_later and game.rules.extra_cards:
        _lengthen_layout(game, spare - (2 if game.rules.last_card == LAY_OFF_LAST else game.cards_kept))


@compilable
def _lengthen_layout(game: Game, room: int) -> None:
    """What is not laid now must wait a turn, so the melds take up to `room` of the additions that `shed` found."""
    rules, closed = game.rules, 0
    for index in range(game.scratch.addition_count):
        number, end, card = read_addition(rules, game.scratch.additions[index])
        if number < game.search.part_count and room > 0 and not closed >> number & 1:
            meld = game.layout[number]
            natural = (meld.low if end == LOW else meld.high) >> card & 1
            if natural or meld.wilds < rules.most_wilds[meld.size + 1]:
                extend(meld, card, end, rules)
                room -= 1
            else:
                closed |= 1 << number


@compilable
def shed_hand(game: Game, hand: Bag) -> int:
    """`shed` for a seat that is down. Gives the number of lay-offs."""
    copy(game.scratch.left, hand, EVERY_CARD)
    shed(game, 0, game.meld_count)
    return game.scratch.addition_count


@compilable
def _lay_out(game: Game, plan: Plan) -> None:
    adopt(game.search, plan)
    copy(game.scratch.left, game.seats[game.to_move].hand, PLAIN & ~game.rules.wilds)
    subtract(game.scratch.left, plan.spare)
    fill_layout(game, game.scratch.left)
    copy(game.scratch.left, game.search.left, EVERY_CARD)


@compilable
def _add(game: Game, index: int, end: int, cards: int) -> None:
    """Lays off the dearest card of the set."""
    scratch, card = game.scratch, dearest(cards, game.rules)
    remove(scratch.left, 1 << card)
    extend_outline(scratch.melds[index], card, end, game.rules)
    scratch.additions[scratch.addition_count] = addition(game.rules, index, end, card)
    scratch.addition_count += 1


@compilable
def _add_all(game: Game, melds: int, cards: int, straights: bool) -> None:
    for index in range(melds):
        meld = game.scratch.melds[index]
        while meld.straight == straights:
            mine = held(game.scratch.left) & cards
            end = HIGH if mine & fitting(meld, HIGH, game.rules) else LOW
            if not mine & fitting(meld, end, game.rules):
                break
            _add(game, index, end, mine & fitting(meld, end, game.rules))


@compilable
def _bridge(game: Game, melds: int) -> bool:
    """Lays the wild that leads to the most naturals, if any leads to one."""
    trios = most = best = best_end = 0
    for index in range(melds):
        trios |= 0 if game.scratch.melds[index].straight else game.scratch.melds[index].high
    for index in range(melds):
        for end in range(2 * game.scratch.melds[index].straight):
            gain = (_beyond_gap(game, game.scratch.melds[index], end) & ~trios).bit_count()
            if gain > most:
                most, best, best_end = gain, index, end
    if most:
        _add(game, best, best_end, held(game.scratch.left) & game.rules.wilds)
    return most > 0


@compilable
def _beyond_gap(game: Game, meld: Meld, end: int) -> int:
    """The set of naturals that could follow one wild at this end; or two wilds, if there are two."""
    probe, left, rules = game.scratch.probe, game.scratch.left, game.rules
    copy_outline(probe, meld)
    reached, wilds = 0, min(2, count(left, rules.wilds))
    while True:
        place = probe.low if end == LOW else probe.high
        if place & left.one & ~rules.wilds:
            reached |= place
        elif reached or not (place and wilds and probe.takes_wild):
            return reached
        wilds -= 1
        extend_outline(probe, lowest(place) if reached else JOKER, end, rules)
