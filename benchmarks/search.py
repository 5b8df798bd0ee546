"""How long the search for the contract takes, in real play and at worst: python -m benchmarks.search"""

import argparse
import random
import statistics
from collections.abc import Callable, Iterator
from time import thread_time
from typing import TypeAlias

from continental_bots.house import decide
from continental_bots.local_table import LocalTable
from continental_rules.cards import Card
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.ruleset import Contract, RuleSet
from continental_rules.search import distance, find_contract, find_whole_hand
from continental_table.hiding import view_for
from continental_table.prompts import prompt_for

LARGEST_HAND = 70
STEPS_WITHOUT_GAIN = 250
CAPS = ("half", "fewer", "one", "any")
HARDEST = {"packs": 4, "jokers_per_pack": 4, "wilds": ["jokers", "red_aces", "twos"], "turn_corner": True}
# The contracts with the most ways to choose their shapes.
USUAL = "4 runs", "1 set, 4 runs", "2 sets, 3 runs", "4 sets, 2 runs"
SIZED = (
    "2 sets, 3 runs of 5",
    "a set of 3, a set of 4, a run of 3, a run of 4, a run of 5",
    "a set of 3, a set of 4, a run of 5, a run of 6, a run of 7",
    "a run of 7, a run of 8, a run of 9",
    "a set of 3, a set of 4, a set of 5, a run of 3, a run of 5",
    "a set of 3, a set of 4, a set of 5, a set of 6, a run of 7",
)
AT_ONCE = (
    "3 runs",
    "a set, 2 runs",
    "6 sets",
    "a run of 3, a run of 4, a run of 5",
    "a set of 4, 2 runs of 3",
    "a set of 3, a set of 4, a run of 3",
    "2 sets of 3, a set of 4, a set of 5, a set of 6",
)

Search: TypeAlias = Callable[[list[Card], Contract, RuleSet], object]
Case: TypeAlias = tuple[Search, Contract, RuleSet]


def contracts(*phrases: str) -> list[Contract]:
    """Raises `BadRules` for one that no table may have."""
    return [make_rules(HARDEST | {"contracts": [phrase]}).contract(1) for phrase in phrases]


def hardest_cases(function: Search, *phrases: str) -> list[Case]:
    rule_sets = [make_rules(HARDEST | {"wild_cap": cap}) for cap in CAPS]
    return [(function, contract, rules) for rules in rule_sets for contract in contracts(*phrases)]


def preset_cases() -> Iterator[Case]:
    """The later deals of each preset, with the packs of a full table."""
    for preset in PRESETS:
        rules = make_rules({"preset": preset, "players": 8})
        for deal in range(6, len(rules.contracts) + 1):
            yield find_whole_hand if rules.all_at_once(deal) else find_contract, rules.contract(deal), rules


def climbs() -> dict[str, list[Case]]:
    """For each line of the report, the searches, contracts and rule sets to try."""
    return {
        "lay-down, presets": [*preset_cases()],
        "lay-down, usual sizes": hardest_cases(find_contract, *USUAL),
        "lay-down, stated sizes": hardest_cases(find_contract, *SIZED),
        "distance, usual sizes": hardest_cases(distance, *USUAL),
        "distance, stated sizes": hardest_cases(distance, *SIZED),
        "whole hand": hardest_cases(find_whole_hand, *AT_ONCE),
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
    parser.add_argument("--seconds", type=float, default=60, help="climbing for each line of the report")
    options = parser.parse_args()

    print("| real play (target: p99 under 1 ms) | hands | median, ms | p99, ms |\n|---|---|---|---|")
    for preset in PRESETS:
        print("| `{}` | {} | {:.3f} | {:.3f} |".format(preset, *real_play(preset, options.games)), flush=True)

    print("\n| worst hand found (target: under 100 ms) | ms | contract | cap | hand |\n|---|---|---|---|---|")
    rng = random.Random(1)
    for name, cases in climbs().items():
        found = [(worst_hand(*case, options.seconds / len(cases), rng), case) for case in cases]
        (cost, hand), (_, contract, rules) = max(found, key=lambda result: result[0])
        cards = " ".join(sorted(hand, key=lambda card: card[::-1]))
        print(f"| {name} | {cost:.1f} | {contract} | {rules.wild_cap} | {cards} |", flush=True)


if __name__ == "__main__":
    main()
