from keen_bot import keen

from continental_bots import MayI, Pass, positions

HAND = "4H 6H 7D 7H 8D 8H 8S 9H TD TS JS JK"


def test_it_claims_the_card_that_completes_its_contract() -> None:
    view, prompt = positions.from_hand(HAND, "may_i", offered="9S", deal=7)
    assert isinstance(keen(view, prompt), MayI)


def test_it_passes_on_a_card_of_no_use() -> None:
    view, prompt = positions.from_hand(HAND, "may_i", offered="2C", deal=7)
    assert isinstance(keen(view, prompt), Pass)
