"""The terminal table under rules other than the default."""

from continental_cli.terminal.hand import Hand
from continental_cli.terminal.table_menu import _house_options
from continental_cli.wording import own_words
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from tests.cli.screens import seated

JUNK = "3S 5D 9C JD KC 4D 6S 8C TD QS 3D"


def test_a_game_has_its_own_words():
    sentence = 'Ask "May I?" for 2 trios and 1 straight: 3 claims, a claimer'
    assert own_words(sentence, make_rules({"preset": "liverpool"})) == "Ask to buy 2 sets and 1 run: 3 buys, a claimer"
    assert own_words(sentence, make_rules()) == sentence


async def test_a_shanghai_table_builds_melds_of_the_contracts_sizes(server):
    hand, deal = "3H 4H 5H 6H 7H 8H 9S TS JS KD KD", {"melds": "a run of 3 and a run of 6", "claims_per_deal": 4}
    async with seated(server.url, [hand, JUNK], "4C", preset="shanghai", contracts=[deal]) as screen:
        await screen.shows("1 run of 6 and 1 run of 3")
        await screen.press("r")
        await screen.shows("A set is 3 or more", "Buying")
        await screen.press("escape", "t")
        await screen.shows("Your 12 cards")
        await screen.pick("9S TS JS")
        await screen.press("enter")
        await screen.pick("3H 4H 5H 6H 7H")
        await screen.press("enter")
        await screen.shows("That is a run of 5, and 1 run of 6 and 1 run of 3 leaves no room")
        await screen.pick("8H")
        await screen.press("enter", "enter")
        await screen.shows("Your 3 cards")


def test_a_new_deal_follows_a_hand_that_grew_by_buying():
    hand = Hand(make_rules())
    hand.deal(["3S", "5D", "9C"], "rank")
    hand.step(2)
    hand.deal(["4D"], "rank")
    assert hand.current.card == "4D"


def test_another_number_of_seats_keeps_the_deals_own_limits():
    options = {"preset": "shanghai_ten", "claims_per_deal": 2, "contracts": PRESETS["shanghai_ten"]["contracts"]}
    assert make_rules(_house_options(make_rules(options)) | {"players": 6}) == make_rules(options | {"players": 6})
