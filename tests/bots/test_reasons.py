"""Each of the coach's reasons, in a position where it is true and in one where it is not."""

from typing import get_args

import pytest

from continental_bots import BotView, positions
from continental_bots.reasons import why_better, why_chosen
from continental_cli.describing import describe_reason
from continental_protocol.commands import Discard, Draw, LayDown, LayOff, MayI, Pass, Swap
from continental_protocol.frames import CoachReason, Explanation

TAKE, STOCK, CLAIM, PASS = Draw("T", 1, "discard"), Draw("T", 1, "stock"), MayI("T", 1), Pass("T", 1)
LAY_DOWN = LayDown("T", 1, [["7H", "7C", "7S"], ["KD", "KC", "KS"]])
PAIRS = "7H 7C KD KC 2S 4D 9H QS"  # two cards short of two trios
READY = "7H 7C 7S KD KC KS 4D 9H"
RIVALS = {"melds": "5H 5C 5S | JD JC JS"}
DOWN = {"melds": "8H 8C 8S | 3D 3C 3S | 5H 5C 5S | JD JC JS", "down": True}
ALONE_DOWN = {"melds": "8H 8C 8S | 3D 3C 3S", "down": True}
RUN = {"melds": "8H 8C 8S | 4D 5D JK 7D", "down": True, "deal": 2, "rules": {"swap_wilds": "any"}}
STRAIGHTS = {"melds": "4H 5H 6H 7H | 4D 5D 6D 7D", "down": True, "deal": 3}
BIG = {"rules": {"hand_size": 6, "contracts": [{"trios": 3}]}, "kind": "may_i"}


def throw(card):
    return Discard("T", 1, card)


def at(hand, choice, played=None, *, took="", taker=2, **position):
    """The reason for a hint, or with `played` that of a review. The seat `taker` was seen to take `took`."""
    view, prompt = positions.from_hand(hand, **position)
    if took:
        seen = view.table_view()
        for card in took.split():
            seen.memory.took(taker, card)
        view = BotView.of(0, seen)
    return view, why_better(view, choice, played) if played else why_chosen(view, prompt, choice)


def case(hand, choice, played=None, **position):
    return {"hand": hand, "choice": choice, "played": played} | position


# The reason, a position where it holds, and the change to that position which makes it false.
CASES = [
    (Explanation("nearer", "7S", 1), case(PAIRS, TAKE, STOCK, offered="7S"), {"offered": "5S"}),
    (Explanation("more_ways", "9S", 4), case(PAIRS, TAKE, STOCK, offered="9S"), {"offered": "5S"}),
    (Explanation("more_ways", "9H", 4), case(f"{PAIRS} 9S", throw("2S"), throw("9H")), {"played": throw("4D")}),
    (Explanation("wild", "JK"), case(PAIRS, TAKE, STOCK, offered="JK"), {"offered": "AS"}),
    (Explanation("wild", "AH"), case(f"{PAIRS} AH", throw("2S"), throw("AH")), {"rules": {"wilds": ["jokers"]}}),
    (Explanation("fits", "5D", seat=1), case("2S 9H", TAKE, STOCK, offered="5D", **DOWN), {"offered": "6D"}),
    (
        Explanation("too_few_cards", count=3),
        case("7H 7C KD KC 2S 2D", CLAIM, PASS, offered="5S", **BIG),
        {"hand": "7H 7C KD KC 2S 2D 9H QS 4D"},
    ),
    (Explanation("no_nearer", "5S"), case(PAIRS, STOCK, TAKE, offered="5S"), {"offered": "7S"}),
    (Explanation("dead_weight", "5S", 2), case(PAIRS, PASS, CLAIM, offered="5S", kind="may_i"), {"offered": "7S"}),
    (
        Explanation("fits_nowhere", "6D", points=6),
        case("2S 9H", STOCK, TAKE, offered="6D", **DOWN),
        {"offered": "5D"},
    ),
    (Explanation("penalty", "7S", 1), case(PAIRS, PASS, offered="7S", kind="may_i"), {"rules": {"penalty_cards": 0}}),
    (Explanation("needed", "7H"), case(PAIRS, throw("2S"), throw("7H")), {"hand": f"{PAIRS} 9S"}),
    (Explanation("feeds", "5D", seat=1), case(f"{PAIRS} 5D", throw("2S"), throw("5D"), **RIVALS), {"melds": ""}),
    (Explanation("collected", "9H", seat=2), case(PAIRS, throw("2S"), throw("9H"), took="9C"), {"took": "8C"}),
    (Explanation("costly", "QS", points=10), case(PAIRS, throw("QS"), throw("2S"), **RIVALS), {"melds": ""}),
    (Explanation("spare", "QS", points=10), case(PAIRS, throw("QS")), {"choice": throw("7H")}),
    (Explanation("goes_out", "2S"), case("2S", throw("2S"), **DOWN), {"hand": "2S 9H"}),
    (Explanation("holds_back"), case(READY, throw("9H")), {"hand": PAIRS}),
    (Explanation("unloads", points=51), case(READY, LAY_DOWN, throw("9H")), {"choice": throw("4D")}),
    (
        Explanation("unloads", points=5),
        case("5D 2S 9H", LayOff("T", 1, 2, "5D"), throw("9H"), **DOWN),
        {"choice": throw("2S")},
    ),
    (
        Explanation("frees_wild", "6D"),
        case("6D 8D 2S", Swap("T", 1, 1, "6D"), **RUN),
        {"choice": LayOff("T", 1, 0, "8D")},
    ),
    (
        Explanation("sheds_more", count=1),
        case("8D 9D 2S", LayOff("T", 1, 1, "8D", "high"), LayOff("T", 1, 0, "8D"), **RUN),
        {"hand": "8D 9S 2S"},
    ),
    (Explanation("no_nearer", "5S"), case(PAIRS, STOCK, offered="5S"), {"hand": READY}),
    (Explanation("fits_nowhere", "5S", points=5), case(READY, STOCK, TAKE, offered="5S"), {"offered": "7D"}),
    (Explanation("has_contract", "9S"), case(READY, STOCK, offered="9S"), {"hand": f"{PAIRS} 9C"}),
    (Explanation("goes_with", "7D", 3), case(READY, TAKE, offered="7D"), {"offered": "5D"}),
    (Explanation("goes_with", "AS", 2), case("QS 3S 4S AD JK", TAKE, offered="AS", **STRAIGHTS), {"offered": "8S"}),
    (Explanation("from_stock", count=8), case(PAIRS, STOCK, offered="7S"), {"choice": TAKE}),
    (
        Explanation("from_stock", count=8),
        case(PAIRS, CLAIM, offered="5S", kind="may_i"),
        {"rules": {"penalty_cards": 0}},
    ),
    (Explanation("close"), case(READY, TAKE, offered="5D"), {"offered": "4S"}),
    (Explanation("nearer", "7S", 1), case(PAIRS, TAKE, offered="7S"), {"hand": READY}),
    (Explanation("fits", "5D", seat=1), case(READY, TAKE, STOCK, offered="5D", **RIVALS), {"hand": PAIRS}),
    (Explanation("fits_nowhere", "9S", points=9), case("2S 9H", STOCK, offered="9S", **DOWN), {"offered": "JK"}),
    (Explanation("dead_weight", "5S", 2), case(READY, PASS, offered="5S", kind="may_i"), {"offered": "JK"}),
    (
        Explanation("costly", "QS", points=10),
        case("2S QS", throw("QS"), throw("2S"), **ALONE_DOWN),
        {"hand": "2S QS KS", "played": throw("KS")},
    ),
    (Explanation("close"), case("2S 9H", STOCK, offered="5D", **DOWN), {"offered": "6D"}),
]
# Positions that have all but one of a reason's conditions.
NEAR_MISSES = [
    ("too_few_cards", case("7H 7C KD KC 2S 2D", TAKE, STOCK, offered="5S", **BIG | {"kind": "draw"})),
    ("too_few_cards", case("2S 9H", CLAIM, PASS, offered="6D", kind="may_i", **DOWN)),
    ("dead_weight", case("7H 7C KD KC 2S 2D", PASS, CLAIM, offered="5S", **BIG)),
    ("more_ways", case(PAIRS, TAKE, STOCK, offered="9S", **DOWN)),
    ("more_ways", case(f"{PAIRS} 9S", throw("2S"), throw("9H"), **DOWN)),
    ("wild", case(f"{PAIRS} JK AH", throw("AH"), throw("JK"))),
    ("needed", case("2S 2D 9H 9S 4C", throw("4C"), throw("9H"), **DOWN)),
    ("spare", case("2S 2D 9H 9S 4C", throw("4C"), **DOWN)),
    ("has_contract", case(READY, STOCK, offered="5D", **DOWN)),
    ("feeds", case("8D 2S", throw("2S"), throw("8D"), **ALONE_DOWN)),
    ("feeds", case(f"{PAIRS} 5D JH", throw("JH"), throw("5D"), **RIVALS)),
    ("collected", case(PAIRS, throw("2S"), throw("9H"), took="9C 2C")),
    ("collected", case(PAIRS, throw("2S"), throw("9H"), took="9C", taker=0)),
    ("collected", case(PAIRS, throw("2S"), throw("9H"), took="9C", taker=1, **RIVALS)),
    ("collected", case(f"{PAIRS} 7D 7S", throw("2S"), throw("7S"), took="7C", deal=3)),
    ("collected", case(f"{PAIRS} AS", throw("2S"), throw("AS"), took="AH")),
    ("collected", case(f"{PAIRS} JK AH", throw("AH"), throw("JK"), took="JC")),
    ("goes_with", case("QS 3S", TAKE, offered="AC", **STRAIGHTS)),
    ("from_stock", case(PAIRS, TAKE, offered="5S")),
]


@pytest.mark.parametrize(("reason", "position", "change"), CASES, ids=[reason.reason for reason, *_ in CASES])
def test_a_reason_is_given_only_where_it_is_true(reason, position, change):
    view, why = at(**position)
    assert why == reason
    assert describe_reason(why, view) and "None" not in describe_reason(why, view)
    _, other = at(**position | change)
    assert other is None or other.reason != reason.reason


@pytest.mark.parametrize(("reason", "position"), NEAR_MISSES, ids=[reason for reason, _ in NEAR_MISSES])
def test_a_reason_needs_each_of_its_conditions(reason, position):
    _, why = at(**position)
    assert why is None or why.reason != reason


def test_every_reason_has_a_case():
    assert {reason.reason for reason, *_ in CASES} == set(get_args(CoachReason))


def test_laying_down_is_no_mistake_by_itself():
    assert at(READY, throw("9H"), LAY_DOWN)[1] is None


def test_a_fact_that_is_enough_for_a_hint_need_not_make_a_mistake():
    assert at(READY, TAKE, STOCK, offered="7D")[1] is at(READY, STOCK, TAKE, offered="9S")[1] is None
