"""The search for a lay-down of the whole hand, for a deal that is laid all at once.

It chooses the trios' ranks, and then straights of any size that cover the *homeless* cards: those that are not wild
and have no place yet. The trios grow to take the rest.
"""

from continental_rules.search.bags import (
    ACES,
    CLUBS,
    JOKER,
    PLAIN,
    RANKS,
    Bag,
    commonest,
    copy,
    count,
    lowest,
    remove,
    size,
    spread,
)
from continental_rules.search.contract import find_lay_down
from continental_rules.search.filling import even_out, fill_trio, surplus, take_naturals
from continental_rules.search.records import compilable
from continental_rules.search.state import MAX_MELD, Cover, MeldRules, Search


@compilable
def cover_hand(search: Search, rules: MeldRules, hand: Bag) -> bool:
    """Whether the contract can use every card. If so, the parts have their shapes for `lay_out`."""
    cards, covers, trios = size(hand), search.covers, search.part_count - search.straights
    if cards <= search.size:
        return cards == search.size and find_lay_down(search, rules, hand, 0)
    start = covers[0]
    copy(start.pool, hand, PLAIN)
    start.cards, start.unplaced = cards, (1 << search.straights) - 1
    depth, entering = 0, True
    while depth >= 0:
        cover, after = covers[depth], covers[min(depth + 1, search.part_count)]
        if depth == search.part_count:
            if _grow_trios(search, rules, hand, cover):
                return True
            entering = False
        elif depth < trios:
            if entering:
                _list_ranks(search, rules, cover, search.straights + depth)
            entering = _next_trio(search, cover, after, search.straights + depth)
        else:
            if entering:
                _list_sizes(search, rules, cover)
            entering = _next_straight(search, rules, cover, after)
        depth += 1 if entering else -1
    return False


@compilable
def _list_ranks(search: Search, rules: MeldRules, cover: Cover, index: int) -> None:
    part, before, homeless = search.parts[index], search.parts[max(0, index - 1)], _homeless(cover, rules)
    ranks = (homeless | homeless >> RANKS | homeless >> 2 * RANKS | homeless >> 3 * RANKS) & CLUBS
    spare_trios = search.part_count - index - (0 if search.straights else ranks.bit_count())
    cover.untried = 0
    for rank in range(before.shape if index > search.straights and before.least == part.least else 0, RANKS):
        enough = count(cover.pool, ACES << rank) + rules.most_wilds[part.least] >= part.least
        if enough and spare_trios + (ranks >> rank & 1) > 0:
            cover.untried |= 1 << rank


@compilable
def _next_trio(search: Search, cover: Cover, after: Cover, index: int) -> bool:
    if not cover.untried:
        return False
    part = search.parts[index]
    part.shape = lowest(cover.untried)
    cover.untried &= cover.untried - 1
    copy(after.pool, cover.pool, PLAIN)
    after.in_trios = cover.in_trios | ACES << part.shape
    after.surplus, after.cards, after.unplaced = 0, cover.cards, cover.unplaced
    return True


@compilable
def _list_sizes(search: Search, rules: MeldRules, cover: Cover) -> None:
    """Bounds the next straight's size. No size is left if the straights to come plainly cannot finish the hand."""
    pool, straights, trios = cover.pool, cover.unplaced.bit_count(), search.part_count - search.straights
    cover.untried = cover.size = cover.longest = 0
    # A straight draws on one copy of one suit: each that has homeless cards, and then at best the fullest.
    needed = naturals = fullest = 0
    for copies in (pool.one, pool.two, pool.three, pool.four):
        cards = copies & ~cover.in_trios
        for first in range(0, JOKER if cards else 0, RANKS):
            suit = cards & CLUBS << first
            if suit & ~rules.wilds:
                needed, naturals = needed + 1, naturals + suit.bit_count()
            else:
                fullest = max(fullest, suit.bit_count())
    in_trios = count(pool, cover.in_trios)
    naturals += (straights - needed) * fullest + in_trios + cover.surplus
    if needed > straights or _most_cards(rules, naturals, straights + trios) < cover.cards:
        return
    cover.longest = cover.cards
    for index in range(search.part_count):
        if index >= search.straights or (cover.unplaced >> index & 1 and index != lowest(cover.unplaced)):
            cover.longest -= search.parts[index].least
    cover.longest = min(cover.longest, RANKS)
    most_in_trios = _most_cards(rules, count(search.covers[0].pool, cover.in_trios), trios)
    shortest = cover.cards - most_in_trios - RANKS * (straights - 1)
    cover.size = max(shortest, search.parts[cover.unplaced.bit_length() - 1].least) - 1


@compilable
def _next_straight(search: Search, rules: MeldRules, cover: Cover, after: Cover) -> bool:
    pool, trios = cover.pool, search.part_count - search.straights
    while True:
        while not cover.untried:
            cover.size += 1
            if cover.size > cover.longest:
                return False
            cover.untried = _shapes_that_cover(rules, cover)
        shape = lowest(cover.untried)
        cover.untried &= cover.untried - 1
        places = spread(shape, (1 << cover.size) - 1)
        own = (places & pool.one).bit_count() - cover.size + rules.most_wilds[cover.size]
        after.surplus, after.cards = cover.surplus + own, cover.cards - cover.size
        # Of the parts that it is long enough for, it stands for the longest.
        index = 0
        while not cover.unplaced >> index & 1 or search.parts[index].least > cover.size:
            index += 1
        after.in_trios, after.unplaced = cover.in_trios, cover.unplaced ^ 1 << index
        if (places & search.covers[0].pool.one).bit_count() + rules.most_wilds[cover.size] < cover.size:
            continue
        copy(after.pool, pool, PLAIN)
        remove(after.pool, places)
        if count(after.pool, ~rules.wilds) > after.cards:
            continue
        for_trios = after.surplus + count(after.pool, after.in_trios)
        if after.unplaced or _most_cards(rules, for_trios, trios) >= after.cards:
            search.parts[index].shape, search.parts[index].size = shape, cover.size
            return True


@compilable
def _shapes_that_cover(rules: MeldRules, cover: Cover) -> int:
    """The last straight must hold all the homeless cards, and any other may as well hold the commonest."""
    shapes, cards = rules.firsts[cover.size], _homeless(cover, rules)
    if cards and cover.unplaced & cover.unplaced - 1:
        cards = 1 << commonest(cover.pool, cards)
    at_or_below = (1 << RANKS) - (1 << RANKS + 1 - cover.size) + 1  # counted upwards, round the corner
    while cards and shapes:
        shapes &= spread(lowest(cards), at_or_below)
        cards &= cards - 1
    return shapes


@compilable
def _grow_trios(search: Search, rules: MeldRules, hand: Bag, cover: Cover) -> bool:
    """Whether the trios can take just the cards that the straights leave, with every part's naturals."""
    parts, left, cards = search.parts, search.left, cover.cards
    if _homeless(cover, rules):
        return False
    for index in range(search.straights, search.part_count):
        parts[index].size = parts[index].least
        cards -= parts[index].least
    if cards < 0:
        return False
    take_naturals(search, rules, hand, search.part_count)
    for index in range(search.straights, search.part_count):
        more = count(left, parts[index].places & ~rules.wilds)
        parts[index].size += more
        cards -= more
        fill_trio(search, rules, parts[index])
    if cards < 0 or even_out(search, rules, search.part_count):
        return False
    # A natural carries as many cards in one trio as in another, so each may take all that it can.
    for index in range(search.straights, search.part_count):
        part = parts[index]
        while cards and part.size < MAX_MELD:
            part.size += 1
            fill_trio(search, rules, part)
            if surplus(part, rules) < 0 and even_out(search, rules, search.part_count):
                part.size -= 1
                break
            cards -= 1
    return not cards


@compilable
def _homeless(cover: Cover, rules: MeldRules) -> int:
    return cover.pool.one & ~rules.wilds & ~cover.in_trios


@compilable
def _most_cards(rules: MeldRules, naturals: int, melds: int) -> int:
    """The most that so many melds can hold, however they share the naturals."""
    if naturals < melds:
        return -1
    return rules.per_natural * naturals + rules.per_meld * melds if melds else 0
