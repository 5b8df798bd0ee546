"""The search for the contract in a hand: how far off it is, a lay-down, or all the best plans.

It chooses only each part's shape. A choice lacks the larger of two numbers: the gaps that the hand has no wilds for,
and the parts' shortfall. It goes depth first, with the fullest shapes first, and turns back when the parts to come
would lack too much even if each had the hand to itself.
"""

from continental_rules.ruleset import MIN_MELD
from continental_rules.search.bags import (
    ACES,
    CLUBS,
    JOKER,
    PLAIN,
    RANKS,
    Bag,
    above,
    below,
    copy,
    count,
    size,
    spread,
    take_rank,
)
from continental_rules.search.filling import adopt, share_naturals
from continental_rules.search.records import compilable
from continental_rules.search.state import MAX_PLANS, MeldRules, Part, Plan, Search, Step

# What to search for. The first ignores the cap on wilds, which is quicker and gives a bound for the next two.
UNCAPPED, DISTANCE, LAY_DOWN, PLANS = range(4)
MAX_STEPS = 1000  # in the search for plans
_QUICK_STEPS = 100  # a longer search is worth a better bound
_ANY = 1000


@compilable
def measure_distance(search: Search, rules: MeldRules, hand: Bag) -> int:
    """The fewest cards that the hand lacks."""
    _begin(search, search.size)
    _choose_shapes(search, rules, hand, UNCAPPED)
    search.least_lacking = search.most_lacking + 1
    if count(hand, rules.wilds) > rules.most_wilds[MIN_MELD]:
        adopt(search, search.plans[0])
        search.most_lacking = max(search.most_lacking, share_naturals(search, rules, hand, search.part_count) - 1)
    while search.most_lacking >= search.least_lacking:
        _choose_shapes(search, rules, hand, DISTANCE)
        if not _lengthen(search, rules, hand, size(hand) + search.most_lacking - search.size):
            break
    return search.most_lacking + 1


@compilable
def find_lay_down(search: Search, rules: MeldRules, hand: Bag, keep: int) -> bool:
    """Whether the hand holds the contract and `keep` cards more. If so, the parts have their shapes for `lay_out`.

    The melds have their least sizes if they can, and as few wilds as possible.
    """
    room = size(hand) - keep - search.size
    if room < 0:
        return False
    if hand.one & rules.wilds:  # wilds that can stand for themselves loosen the other search's bounds
        _begin(search, 0)
        _choose_shapes(search, rules, hand, UNCAPPED)
        if not search.plan_count:
            return False
    _begin(search, 0)
    _choose_shapes(search, rules, hand, LAY_DOWN)
    if not search.plan_count:
        while _lengthen(search, rules, hand, room):
            _choose_shapes(search, rules, hand, LAY_DOWN)
    if search.plan_count:
        adopt(search, search.plans[0])
    return search.plan_count > 0


@compilable
def find_plans(search: Search, rules: MeldRules, hand: Bag) -> int:
    """How many cards the hand lacks. Leaves the plans that lack no more than that in `Search.plans`.

    This trades a little exactness for speed: a wild never stands for itself, each part has its least size and takes
    every card that it can, and on a huge hand the search stops early.
    """
    _begin(search, search.size)
    _choose_shapes(search, rules, hand, PLANS)
    return search.most_lacking


@compilable
def _begin(search: Search, most_lacking: int) -> None:
    search.most_lacking, search.least_lacking, search.most_gaps, search.plan_count = most_lacking, 0, _ANY, 0
    for index in range(search.part_count):
        search.parts[index].size = search.parts[index].least


@compilable
def _choose_shapes(search: Search, rules: MeldRules, hand: Bag, goal: int) -> None:
    steps, parts, wilds = search.steps, search.parts, count(hand, rules.wilds)
    pool, capped = steps[0].before.spare, goal in (DISTANCE, LAY_DOWN)
    copy(pool, hand, PLAIN if capped else PLAIN & ~rules.wilds)
    _rank_shapes(search, rules, pool, goal != PLANS)
    steps[0].tried_gaps, steps[0].untried = -1, 0
    depth = tried = 0
    while depth >= 0 and search.most_lacking >= search.least_lacking:
        step, part = steps[depth], parts[depth]
        while not step.untried and step.tried_gaps < part.size:
            step.tried_gaps += 1
            step.untried = steps[step.ranked_at].by_gaps[step.tried_gaps]
        tried += 1
        cap = part.size if goal == UNCAPPED else rules.most_wilds[part.size]
        alone = step.tried_gaps - cap if step.tried_gaps > cap else 0
        gaps = step.before.gaps + step.alike * step.tried_gaps + step.later_gaps
        if (
            not step.untried
            or gaps + step.own_wilds - wilds > search.most_lacking
            or gaps > search.most_gaps
            or (capped and step.shortfall + step.alike * alone + step.later_shortfall > search.most_lacking)
            or (goal == PLANS and tried > MAX_STEPS and search.plan_count > 0)
        ):
            depth -= 1
            continue
        after = steps[depth + 1]
        # Equal parts take their shapes in order, so that no choice is tried twice.
        after.tried_gaps, after.untried = (step.tried_gaps, step.untried) if step.alike > 1 else (-1, 0)
        part.shape = (step.untried & -step.untried).bit_length() - 1
        step.untried &= step.untried - 1
        gaps = _add_part(part, depth, step, after, rules.wilds)
        lacking = after.before.gaps + after.own_wilds - wilds
        if lacking > search.most_lacking:
            continue
        step.surplus = cap - gaps
        after.shortfall = step.shortfall + (gaps - cap if gaps > cap else 0)
        if capped and after.shortfall > step.shortfall + alone:
            # Earlier parts have taken naturals from this one, and may be able to do without them.
            if _joint_shortfall(search, depth) + step.later_shortfall > search.most_lacking:
                continue
            after.shortfall = share_naturals(search, rules, pool, depth + 1)
        if after.shortfall > lacking:
            lacking = after.shortfall
        if lacking > search.most_lacking or after.before.gaps > search.most_gaps:
            continue
        if depth + 1 == search.part_count:
            _keep(search, after, lacking, goal)
        elif goal == PLANS or tried < _QUICK_STEPS or not _is_hopeless(search, rules, depth + 1, wilds):
            depth += 1


@compilable
def _add_part(part: Part, depth: int, step: Step, after: Step, wilds: int) -> int:
    """Lets the part take every natural that it can, and gives its gaps."""
    before, plan = step.before, after.before
    have, spare = before.spare, plan.spare
    if part.straight:
        places = spread(part.shape, (1 << part.size) - 1)
        wanted, others = places & ~have.one, ~places
        gaps, own_wilds = wanted.bit_count(), (places & have.one & wilds).bit_count()
        spare.one = have.one & others | have.two & places
        spare.two = have.two & others | have.three & places
        spare.three = have.three & others | have.four & places
        spare.four = have.four & others
    else:
        places = ACES << part.shape
        gaps, own_wilds = part.size - count(have, places), 0
        copy(spare, have, PLAIN if gaps < 0 else PLAIN ^ places)
        if gaps < 0:
            gaps = 0
            for _ in range(part.size):
                own_wilds += wilds >> take_rank(spare, part.shape, wilds) & 1
        elif have.one & places & wilds:
            own_wilds = count(have, places & wilds)
        wanted = places if gaps else 0
    plan.shapes, plan.sizes = before.shapes | part.shape << 8 * depth, before.sizes | part.size << 8 * depth
    plan.gaps, plan.wanted = before.gaps + gaps, before.wanted | wanted
    after.own_wilds = step.own_wilds + own_wilds
    return gaps


@compilable
def _joint_shortfall(search: Search, depth: int) -> int:
    """A bound on the shortfall up to this part. Straights can get naturals only from straights of their suit."""
    parts, shortfall = search.parts, 0
    for first in range(0, JOKER, RANKS):
        surplus = 0
        for index in range(depth + 1):
            if depth >= search.straights or first <= parts[index].shape < first + RANKS:
                surplus += search.steps[index].surplus
        if depth >= search.straights:
            return -surplus
        shortfall -= min(0, surplus)
    return shortfall


@compilable
def _is_hopeless(search: Search, rules: MeldRules, depth: int, wilds: int) -> bool:
    """Whether the parts from `depth` on need too many wilds, each with what the earlier ones have left."""
    if depth > search.straights:
        return False  # trios of other ranks leave each other alone
    step, scratch, tame = search.steps[depth], search.steps[search.part_count], search.left
    copy(tame, step.before.spare, ~rules.wilds)
    gaps = places = fewest = 0
    for index in range(depth, search.part_count):
        part = search.parts[index]
        if index == depth or search.steps[index].ranked_at == index:
            fewest = _rank(scratch, part, rules.firsts[part.size], tame)
        gaps, places = gaps + fewest, places + part.size
    gaps = step.before.gaps + max(gaps, places - size(tame))
    own_wilds = count(step.before.spare, rules.wilds)
    return gaps + step.own_wilds - wilds > search.most_lacking or gaps - own_wilds > search.most_gaps


@compilable
def _keep(search: Search, step: Step, lacking: int, goal: int) -> None:
    """Notes a whole plan. Only the search for plans goes on to those that tie with it."""
    if goal in (UNCAPPED, DISTANCE):
        search.most_lacking, search.plan_count = lacking - 1, 0
    elif goal == LAY_DOWN:
        search.most_gaps, search.plan_count = step.before.gaps - 1, 0
    elif lacking < search.most_lacking:
        search.most_lacking, search.plan_count = lacking, 0
    if search.plan_count < MAX_PLANS:
        _copy_plan(search.plans[search.plan_count], step.before)
        search.plan_count += 1


@compilable
def _copy_plan(target: Plan, source: Plan) -> None:
    target.shapes, target.sizes, target.gaps, target.wanted = source.shapes, source.sizes, source.gaps, source.wanted
    copy(target.spare, source.spare, PLAIN)


@compilable
def _rank_shapes(search: Search, rules: MeldRules, pool: Bag, best_only: bool) -> None:
    """Fills in each step's `by_gaps`, and its bounds on the parts after it."""
    parts, later_gaps, later_shortfall, end = search.parts, 0, 0, search.part_count
    while end:
        part, start = parts[end - 1], end - 1
        while start and _are_equal(parts[start - 1], part):
            start -= 1
        shapes = rules.firsts[part.size]
        if best_only and part.straight:
            shapes = _best_straights(shapes, part.size, pool.one)
        fewest = _rank(search.steps[start], part, shapes, pool)
        for depth in range(start, end):
            step = search.steps[depth]
            step.ranked_at, step.alike = start, end - depth
            step.later_gaps, step.later_shortfall = later_gaps, later_shortfall
        later_gaps += (end - start) * fewest
        later_shortfall += (end - start) * max(0, fewest - rules.most_wilds[part.size])
        end = start


@compilable
def _best_straights(shapes: int, length: int, cards: int) -> int:
    """Leaves out each shape whose cards all lie in another one too."""
    # One that starts with a gap can move up. The first always stays, for a hand that has no cards.
    best = shapes & (cards | ~below(shapes, True) | 1)
    # One that ends in gaps can move down, and is the worse if it gains a card by that.
    at_end, lower, ends_in_gaps = cards, cards & shapes, best
    for _ in range(length - 1):
        at_end = below(at_end, True)
    while ends_in_gaps & ~at_end and length > 1:
        ends_in_gaps, lower = ends_in_gaps & ~at_end, above(lower, True)
        best &= ~(ends_in_gaps & lower)
        at_end, length = above(at_end, True), length - 1
    return best


@compilable
def _are_equal(part: Part, other: Part) -> bool:
    return part.straight == other.straight and part.size == other.size and part.least == other.least


@compilable
def _rank(step: Step, part: Part, straights: int, pool: Bag) -> int:
    """Sorts a part's shapes into `by_gaps`, and gives the fewest gaps. A straight may have only those in the set."""
    if part.straight:
        _rank_straights(step, part, straights, pool.one)
    else:
        _rank_trios(step, part, pool)
    fewest = 0
    while fewest < part.size and not step.by_gaps[fewest]:
        fewest += 1
    return fewest


@compilable
def _rank_trios(step: Step, part: Part, pool: Bag) -> None:
    """Counts for all the ranks at once, in binary, with a set of ranks for each digit."""
    ones = twos = fours = many = 0
    for cards in (pool.one, pool.two, pool.three, pool.four):
        while cards:
            carry, ones, cards = ones & cards, ones ^ cards & CLUBS, cards >> RANKS
            if carry:
                carry, twos = twos & carry, twos ^ carry
                many, fours = many | fours & carry, fours ^ carry
    full = CLUBS
    for held in range(part.size):
        ranks = (ones if held & 1 else ~ones) & (twos if held & 2 else ~twos) & (fours if held & 4 else ~fours)
        step.by_gaps[part.size - held] = ranks & full & ~many
        full &= ~ranks | many
    step.by_gaps[0] = full


@compilable
def _rank_straights(step: Step, part: Part, shapes: int, cards: int) -> None:
    """Counts for all the shapes at once, one place at a time."""
    by_gaps, at_place = step.by_gaps, cards
    by_gaps[0] = shapes
    # A lengthened straight has so many naturals at each end, or a shorter one would do as well.
    ends = min(2, part.size - part.least) if part.size < RANKS else 0
    for place in range(part.size):
        if place < ends or place >= part.size - ends:
            for gaps in range(place + 1):
                by_gaps[gaps] &= at_place
        moved = 0
        for gaps in range(place + 1):
            by_gaps[gaps], moved = by_gaps[gaps] & at_place | moved, by_gaps[gaps] & ~at_place
        by_gaps[place + 1] = moved
        at_place = below(at_place, True)


@compilable
def _lengthen(search: Search, rules: MeldRules, hand: Bag, room: int) -> bool:
    """Moves on to the next sizes of the straights that are worth a search, with at most `room` cards more in all.

    Under the caps `half` and `fewer` a straight can be legal where no shorter piece of it is, as 5C JK JK 8C 9C is
    under `fewer`. It then holds all the wilds that it may, and is under twice its least size.
    """
    parts, wilds = search.parts, count(hand, rules.wilds)
    index = search.straights - 1 if rules.extra_cards and rules.per_natural == 2 else -1
    while index >= 0:
        part = parts[index]
        part.size += 1 if rules.most_wilds[part.size + 1] > rules.most_wilds[part.size] else 2
        added = needed = 0
        for other in range(search.straights):
            if other > index:
                parts[other].size = part.size if parts[other].least == part.least else parts[other].least
            if parts[other].size > parts[other].least:
                added += parts[other].size - parts[other].least
                needed += rules.most_wilds[parts[other].size]
        if part.size < min(2 * part.least, RANKS + 1) and added <= room and needed <= wilds:
            return True
        index -= 1
    return False
