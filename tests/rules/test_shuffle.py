"""The method of docs/clients/shuffle.md, and the vectors that the web table shares."""

import hashlib
import hmac
import json
from collections import Counter
from pathlib import Path

import msgspec
import pytest

from continental_rules.cut import cut_for_dealer
from continental_rules.ruleset import DealPlan, RuleSet
from continental_rules.shuffle import Shuffler, commitment, secret_of_seed, shuffle_key, shuffled

VECTORS = json.loads((Path(__file__).parents[1] / "vectors" / "shuffle.json").read_bytes())


@pytest.mark.parametrize("game", VECTORS["games"], ids=lambda game: game["name"])
def test_vectors(game):
    deck = {option: game[option] for option in ("players", "packs", "jokers_per_pack")}
    rules = RuleSet(**deck, hand_size=6, contracts=(DealPlan(1, 0),))
    secret = secret_of_seed(game["seed"]) if "seed" in game else game["secret"]
    shuffler = Shuffler(shuffle_key(secret, game["contributions"]), game["stacked"])
    assert (commitment(secret), shuffler.key.hex()) == (game["commitment"], game["key"])
    assert msgspec.to_builtins(cut_for_dealer(rules, shuffler)) == {"type": "dealer_chosen", **game["cut"]}
    assert [shuffler.deck(rules.deck, deal) for deal in (1, 2)] == game["decks"]
    for restock in game["restocks"]:
        assert shuffler.restock(restock["pile"], restock["deal"], restock["number"]) == restock["stock"]


def test_a_word_that_would_bias_the_shuffle_is_passed_over():
    vector = VECTORS["rejection"]
    key, cards = bytes.fromhex(vector["key"]), vector["cards"]
    block = hmac.digest(key, f"{vector['label']}:0".encode(), hashlib.sha256)
    words = [int.from_bytes(block[start : start + 4]) for start in range(0, 32, 4)]
    assert any(word >= 2**32 - 2**32 % (len(cards) - index) for index, word in enumerate(words))
    assert shuffled(cards, key, vector["label"]) == vector["shuffled"]


def test_every_order_is_as_likely_as_another():
    orders = Counter(tuple(shuffled("abcd", b"key", f"deal/{deal}")) for deal in range(12_000))
    assert len(orders) == 24
    assert sum((count - 500) ** 2 / 500 for count in orders.values()) < 49.7  # chi-squared, 23 degrees, p = 0.001


def test_each_contribution_and_its_seat_changes_the_key():
    contributions = [["", ""], ["ab", ""], ["", "ab"], ["a", "b"], ["b", "a"]]
    assert len({shuffle_key("secret", each) for each in contributions}) == len(contributions)
