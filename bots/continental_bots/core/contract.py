"""The exact search for a lay-down (rules 5.2).

A *pattern* has a bit for each place of a straight that holds a natural, and a last bit just above its highest
place. Every legal straight contains one of the rule set's patterns.
"""

from continental_bots.core.layout import begin_meld, fill_gaps, take_for_trio
from continental_bots.core.plans import fewest_gaps, sort_shapes
from continental_bots.core.state import MAX_PATTERNS, TRIOS, Game, Step
from continental_rules.ruleset import STRAIGHT_SIZE, TRIO_SIZE, RuleSet
from continental_rules.search.bags import ACES, EVERY_CARD, PLAIN, RANKS, copy, count, remove, size, spread
from continental_rules.search.records import compilable

# Under the cap `fewer` these are legal, and no shorter part of them is.
_LONG_PATTERNS = (0b1_10011, 0b1_10101, 0b1_11001, 0b1_1100011)


def patterns_of(rules: RuleSet) -> list[int]:
    """Those with the most naturals come first."""
    smallest = sorted(range(0b1_0000, 0b10_0000), key=int.bit_count, reverse=True)
    legal = [bits for bits in smallest if bits.bit_count() > STRAIGHT_SIZE - rules.most_wilds(STRAIGHT_SIZE)]
    return [*legal, *_LONG_PATTERNS] if rules.wild_cap == "fewer" else legal


@compilable
def find_contract(game: Game) -> bool:
    """Whether the active player can lay down and keep a card. If so, `Game.layout` is a way to do it."""
    rules, steps, hand = game.rules, game.scratch.steps, game.seats[game.turn].hand
    melds, wilds, start = game.trios + game.straights, count(hand, rules.wilds), steps[0]
    copy(start.before.spare, hand, PLAIN & ~rules.wilds)
    first_trio = sort_shapes(game, start.before.spare)
    # From here on a wild may stand for itself, and `gaps` counts every wild that is used in either way.
    copy(start.before.spare, hand, PLAIN)
    start.before.gaps = start.next = 0
    start.extra = size(hand) - 1 - STRAIGHT_SIZE * game.straights - TRIO_SIZE * game.trios
    depth = 0 if start.extra >= 0 else -1
    while 0 <= depth < melds:
        step, after, straight = steps[depth], steps[depth + 1], depth < game.straights
        index, choice = step.next // MAX_PATTERNS, step.next % MAX_PATTERNS
        step.next += 1
        if (
            index == (first_trio if straight else first_trio + RANKS)
            or step.before.gaps + fewest_gaps(game, depth, index, first_trio) > wilds
        ):
            depth -= 1
        elif choice == (rules.pattern_count if straight else rules.most_wilds[TRIO_SIZE] + 1):
            step.next = (index + 1) * MAX_PATTERNS
        elif _try_meld(game, step, after, game.scratch.order[index], choice) and after.before.gaps <= wilds:
            depth += 1
            after.next = (first_trio if depth == game.straights else index) * MAX_PATTERNS
    if depth < 0:
        return False
    copy(game.scratch.left, hand, EVERY_CARD)
    for depth in range(melds):
        begin_meld(game, depth, steps[depth].shape, steps[depth].size, steps[depth].naturals)
    for depth in range(melds):
        fill_gaps(game, game.layout[depth])
    return True


@compilable
def _try_meld(game: Game, step: Step, after: Step, shape: int, choice: int) -> bool:
    """Takes a meld's naturals if they are there. `choice` is a straight's pattern, or a trio's number of gaps."""
    rules, spare = game.rules, after.before.spare
    copy(spare, step.before.spare, PLAIN)
    step.shape, after.extra = shape, step.extra
    if shape < TRIOS:
        step.size = rules.patterns[choice].bit_length() - 1
        step.naturals = spread(shape, rules.patterns[choice] ^ 1 << step.size)
        after.extra -= step.size - STRAIGHT_SIZE
        turns_corner = shape % RANKS + step.size > RANKS + 1
        if step.naturals & ~spare.one or after.extra < 0 or (turns_corner and not rules.turn_corner):
            return False
        remove(spare, step.naturals)
        wilds = step.size - (step.naturals & ~rules.wilds).bit_count()
    else:
        step.size, step.naturals, wilds = TRIO_SIZE, TRIO_SIZE - choice, choice
        if count(spare, ACES << shape - TRIOS) < step.naturals:
            return False
        for _ in range(step.naturals):
            wilds += rules.wilds >> take_for_trio(spare, shape - TRIOS, rules.wilds) & 1
    after.before.gaps = step.before.gaps + wilds
    return True
