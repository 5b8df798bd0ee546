"""Rules 3: trios, straights and their wilds."""

import pytest

from continental_rules.options import make_rules
from continental_rules.reading import read_meld
from continental_rules.refusals import IllegalMove
from tests.rules.stacked import down

THIRTEEN = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"


def read(listed):
    [meld] = read_meld(listed.split(), make_rules())
    return meld.kind, meld.rank, " ".join(meld.cards)


@pytest.mark.parametrize("listed", ["7C 7D 7H", "7C 7C 7D", "7C 7C 7D 7D 7H 7S", "JK 7C 7D", "7C JK AH 7D"])
def test_3_1_trios(listed):
    assert read(listed) == ("trio", "7", listed)


@pytest.mark.parametrize(
    ("listed", "rank", "laid"),
    [
        ("4C 5C 6C 7C", "4", "4C 5C 6C 7C"),
        ("7C 4C 6C 5C", "4", "4C 5C 6C 7C"),
        ("JK 5C 6C 7C", "4", "JK 5C 6C 7C"),
        ("5C 6C 7C JK", "5", "5C 6C 7C JK"),
        ("JK 7C 6C 5C", "5", "5C 6C 7C JK"),
        ("9D QD JK JK", "9", "9D JK JK QD"),
        ("AS 2S 3S 4S", "A", "AS 2S 3S 4S"),
        ("AS KS QS JS", "J", "JS QS KS AS"),
        ("QS KS AS JK", "J", "JK QS KS AS"),
        (THIRTEEN, "A", THIRTEEN),
    ],
)
def test_3_2_and_3_3_straights_lie_low_to_high(listed, rank, laid):
    assert read(listed) == ("straight", rank, laid)


@pytest.mark.parametrize(
    ("listed", "reason"),
    [
        ("7C 7D", "meld_too_short"),
        ("4C 5C 6C", "meld_too_short"),
        ("7C 7D 8H", "not_a_meld"),
        ("4C 5C 6D 7C", "not_a_meld"),
        ("4C 5C 6C 8C", "not_a_meld"),
        ("4C 5C 5C 6C", "not_a_meld"),
        ("5C 6C JK 7C", "ambiguous_straight"),
        ("QS KS AS 2S", "turns_corner"),
        ("KS JK 2S 3S", "turns_corner"),
        (THIRTEEN + " AS", "straight_too_long"),
        ("7C JK JK", "too_many_wilds"),
        ("JK JK JK", "too_many_wilds"),
        ("4C JK JK AH 8C", "too_many_wilds"),
    ],
)
def test_3_1_to_3_4_what_is_no_meld(listed, reason):
    with pytest.raises(IllegalMove, match=listed[:5]) as refusal:
        read(listed)
    assert refusal.value.reason == reason


def test_3_4_the_cap_on_wilds_holds_after_a_lay_off():
    game = down("7C 7D JK", "JK AH 7S")
    game.lay_off(0, "JK")
    with game.refuses("too_many_wilds"):
        game.lay_off(0, "AH")
    game.lay_off(0, "7S")
    game.lay_off(0, "AH")
    assert game.meld(0) == "7C 7D JK JK 7S AH"


def test_3_5_a_wild_stays_where_it_is():
    game = down("4C JK 6C 7C", "5C")
    with game.refuses("swap_not_allowed"):
        game.swap(0, "5C")
    with game.refuses("does_not_fit"):
        game.lay_off(0, "5C")
