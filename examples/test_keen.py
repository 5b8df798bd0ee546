from keen_bot import keen

from continental_bots import MayI, Pass, positions

HAND = "4H 4S 6H 7D 7H 8S 9C 9H TC TS JS JK"


def test_it_claims_a_card_that_brings_its_contract_nearer() -> None:
    view, prompt = positions.from_hand(HAND, "may_i", offered="7C", deal=7)
    assert isinstance(keen(view, prompt), MayI)


def test_it_passes_on_a_card_of_no_use() -> None:
    view, prompt = positions.from_hand(HAND, "may_i", offered="2D", deal=7)
    assert isinstance(keen(view, prompt), Pass)
