"""The most promising ways to build the contract from a hand, found as `strategy.plans` finds them."""

from continental_bots.core.state import TRIOS, Game, Plan
from continental_bots.strategy.plans import MAX_PLANS, MAX_STEPS
from continental_rules.ruleset import STRAIGHT_SIZE, TRIO_SIZE
from continental_rules.search.bags import ACES, PLAIN, RANKS, Bag, commonest, copy, count, lowest, remove
from continental_rules.search.records import compilable


@compilable
def sort_shapes(game: Game, naturals: Bag) -> int:
    """Leaves the shapes in `Scratch.order`, and the cards that each lacks in `missing`. Gives where the trios start.

    The straights come first, and within each kind the fullest.
    """
    scratch, shapes, groups = game.scratch, game.rules.shapes, game.scratch.by_missing
    listed = 0
    if game.straights:
        for shape in range(TRIOS):
            if shapes[shape]:
                groups[(shapes[shape] & ~naturals.one).bit_count()] |= 1 << shape
        listed = _list_groups(game, 0, 0)
    scratch.missing[listed] = 0
    if game.trios:
        for rank in range(RANKS):
            groups[max(0, TRIO_SIZE - count(naturals, ACES << rank))] |= 1 << rank
        _list_groups(game, listed, TRIOS)
    return listed


@compilable
def _list_groups(game: Game, listed: int, first_shape: int) -> int:
    scratch = game.scratch
    for missing in range(STRAIGHT_SIZE + 1):
        group, scratch.by_missing[missing] = scratch.by_missing[missing], 0
        while group:
            scratch.order[listed], scratch.missing[listed] = first_shape + lowest(group), missing
            listed += 1
            group &= group - 1
    return listed


@compilable
def fewest_gaps(game: Game, depth: int, index: int, first_trio: int) -> int:
    """A bound on the gaps in the melds from `depth` on, if the next is the shape at `index` or a later one."""
    missing = game.scratch.missing
    if depth < game.straights:
        return (game.straights - depth) * missing[index] + game.trios * missing[first_trio]
    return (game.straights + game.trios - depth) * missing[index]


@compilable
def find_plans(game: Game, hand: Bag) -> int:
    """How many cards the hand lacks. Leaves the plans that lack no more than that in `Scratch.plans`."""
    scratch, steps, wilds = game.scratch, game.scratch.steps, count(hand, game.rules.wilds)
    start = steps[0].before
    copy(start.spare, hand, PLAIN & ~game.rules.wilds)
    start.gaps = steps[0].next = 0
    first_trio = sort_shapes(game, start.spare)
    lacking = STRAIGHT_SIZE * game.straights + TRIO_SIZE * game.trios
    depth = tried = found = 0
    while depth >= 0:
        step = steps[depth]
        index = step.next
        step.next += 1
        tried += 1
        if (
            index == (first_trio if depth < game.straights else first_trio + RANKS)
            or step.before.gaps + fewest_gaps(game, depth, index, first_trio) - wilds > lacking
            or (tried > MAX_STEPS and found > 0)
        ):
            depth -= 1
            continue
        plan = steps[depth + 1].before
        _copy_plan(plan, step.before)
        _add_shape(game, plan, depth, scratch.order[index])
        lacks = max(plan.gaps - wilds, plan.over)
        if lacks > lacking:
            continue
        if depth + 1 < game.straights + game.trios:
            depth += 1
            steps[depth].next = first_trio if depth == game.straights else index
            continue
        if lacks < lacking:
            lacking, found = lacks, 0
        if found < MAX_PLANS:
            _copy_plan(scratch.plans[found], plan)
            found += 1
    scratch.plan_count = found
    return lacking


@compilable
def _add_shape(game: Game, plan: Plan, depth: int, shape: int) -> None:
    cards, spare = game.rules.shapes[shape], plan.spare
    if shape < TRIOS:
        gaps, most_wilds = (cards & ~spare.one).bit_count(), game.rules.most_wilds[STRAIGHT_SIZE]
        plan.wanted |= cards & ~spare.one
        plan.firsts |= 1 << shape
        remove(spare, cards)
    else:
        gaps, most_wilds = TRIO_SIZE, game.rules.most_wilds[TRIO_SIZE]
        while gaps and spare.one & cards:
            remove(spare, 1 << commonest(spare, cards))
            gaps -= 1
        plan.wanted |= cards if gaps else 0
        plan.trios |= cards
    plan.shapes |= shape << 8 * depth
    plan.gaps += gaps
    plan.over += max(0, gaps - most_wilds)


@compilable
def _copy_plan(target: Plan, source: Plan) -> None:
    target.shapes, target.firsts, target.trios = source.shapes, source.firsts, source.trios
    target.gaps, target.over, target.wanted = source.gaps, source.over, source.wanted
    copy(target.spare, source.spare, PLAIN)
