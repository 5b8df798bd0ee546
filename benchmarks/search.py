"""How long the search for a lay-down takes, in real play and at worst: python -m benchmarks.search"""

import argparse
import random
import statistics
from collections.abc import Callable, Iterable, Iterator
from time import thread_time
from typing import TypeAlias

from continental_bots.house import decide
from continental_bots.local_table import LocalTable
from continental_rules.cards import Card
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.ruleset import LADDER, Contract, RuleSet
from continental_rules.search import find_contract, find_whole_hand
from continental_table.hiding import view_for
from continental_table.prompts import prompt_for

LARGEST_HAND = 70
STEPS_WITHOUT_GAIN = 250
CAPS = ("half", "fewer", "one", "any")
HARDEST = {"packs": 4, "jokers_per_pack": 4, "wilds": ["jokers", "red_aces", "twos"], "turn_corner": True}

Search: TypeAlias = Callable[[list[Card], Contract, RuleSet], object]
Case: TypeAlias = tuple[Search, Contract, RuleSet]


def contracts(*melds: tuple[int, int]) -> list[Contract]:
    return [Contract(*counts) for counts in melds]


def preset_cases(function: Search, pick: Callable[[RuleSet], Iterable[int]]) -> Iterator[Case]:
    """Each preset with the packs of a full table, for the deals that `pick` chooses."""
    for preset in PRESETS:
        rules = make_rules({"preset": preset, "players": 8})
        yield from ((function, rules.contract(deal), rules) for deal in pick(rules))


def hardest_cases(function: Search, melds: list[tuple[int, int]]) -> list[Case]:
    return [(function, each, make_rules(HARDEST | {"wild_cap": cap})) for cap in CAPS for each in contracts(*melds)]


def climbs() -> dict[str, list[Case]]:
    """For each line of the report, the searches, contracts and rule sets to try."""
    ladder = [(plan.trios, plan.straights) for plan in LADDER[3:]]
    return {
        "contract, default rules": [(find_contract, each, make_rules()) for each in contracts(*ladder)],
        "contract, presets": [*preset_cases(find_contract, lambda rules: range(6, len(rules.contracts) + 1))],
        "contract, hardest rules, up to 4 melds": hardest_cases(find_contract, [(0, 4), (1, 3), (2, 2), (3, 1)]),
        "contract, hardest rules, 5 or 6 melds": hardest_cases(find_contract, [(1, 4), (2, 3), (4, 2)]),
        "whole hand, presets": [*preset_cases(find_whole_hand, lambda rules: [7] * rules.last_deal_all_at_once)],
        "whole hand, hardest rules": hardest_cases(find_whole_hand, [(0, 3), (1, 2), (2, 1), (6, 0)]),
    }


def milliseconds(function: Search, hand: list[Card], contract: Contract, rules: RuleSet) -> float:
    started = thread_time()
    function(hand, contract, rules)
    return (thread_time() - started) * 1000


def real_hands(rules: RuleSet, seed: int) -> Iterator[tuple[Search, list[Card], Contract]]:
    """What the server searches while house bots play a game: each hand that has drawn and is not down."""
    local = LocalTable(rules, seed, ["bot"] * rules.players)
    table = local.table
    while local.deal():
        assert table.game
        while asked := [number for number, seat in enumerate(table.players) if seat.prompt_kind != "wait"]:
            seat, deal = asked[0], table.game.deal
            if not deal.window and seat not in deal.down:
                yield find_whole_hand if rules.all_at_once(deal.number) else find_contract, deal.hand[:], deal.contract
            local.move(seat, decide("normal", view_for(table, seat), seat, prompt_for(table, seat)))


def real_play(preset: str, games: int) -> tuple[int, float, float]:
    rules = make_rules({"preset": preset})
    hands = [case for seed in range(games) for case in real_hands(rules, seed)]
    times = [milliseconds(*case, rules) for case in hands]
    return len(times), statistics.median(times), statistics.quantiles(times, n=100)[98]


def nudged(hand: list[Card], rules: RuleSet, rng: random.Random) -> list[Card]:
    """The hand with a card or two taken out, put in or exchanged."""
    hand = hand[:]
    for _ in range(rng.randint(1, 2)):
        luck, card = rng.random(), rng.choice(rules.deck)
        if luck < 2 / 3 and len(hand) > 1:
            hand.pop(rng.randrange(len(hand)))
        if luck > 1 / 3 and len(hand) < LARGEST_HAND and hand.count(card) < rules.deck.count(card):
            hand.append(card)
    return hand


def worst_hand(
    function: Search, contract: Contract, rules: RuleSet, seconds: float, rng: random.Random
) -> tuple[float, list[Card]]:
    """Climbs from random hands, mostly of few suits, to the slowest one that it can reach in the time."""
    worst, end = (0.0, list[Card]()), thread_time() + seconds
    while thread_time() < end:
        suits = rng.sample("CDHS", rng.randint(1, 4))
        pool = [card for card in rules.deck if card[1] in suits or card in rules.wild_cards]
        hand = rng.sample(pool, min(len(pool), int(rng.triangular(contract.size, LARGEST_HAND, contract.size))))
        height, stale = 0.0, 0
        while stale < STEPS_WITHOUT_GAIN and thread_time() < end:
            nearby = nudged(hand, rules, rng)
            cost = milliseconds(function, nearby, contract, rules)
            if cost > height:  # timed twice, so that the climb does not follow noise
                cost = min(cost, milliseconds(function, nearby, contract, rules))
            stale = 0 if cost > height * 1.03 else stale + 1
            if cost > height * 0.97:
                height, hand = max(height, cost), nearby
            worst = max(worst, (cost, nearby))
    return worst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="games of real play for each preset")
    parser.add_argument("--seconds", type=float, default=40, help="climbing for each line of the report")
    options = parser.parse_args()

    print("| real play (target: p99 under 0.3 ms) | hands | median, ms | p99, ms |\n|---|---|---|---|")
    for preset in PRESETS:
        print("| `{}` | {} | {:.3f} | {:.3f} |".format(preset, *real_play(preset, options.games)), flush=True)

    print("\n| worst hand found (target: under 20 ms) | ms | contract | cap | hand |\n|---|---|---|---|---|")
    rng = random.Random(1)
    for name, cases in climbs().items():
        found = [(worst_hand(*case, options.seconds / len(cases), rng), case) for case in cases]
        (cost, hand), (_, contract, rules) = max(found, key=lambda result: result[0])
        cards = " ".join(sorted(hand, key=lambda card: card[::-1]))
        print(f"| {name} | {cost:.1f} | {contract} | {rules.wild_cap} | {cards} |", flush=True)


if __name__ == "__main__":
    main()
