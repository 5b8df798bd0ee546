"""The terminal table, by its keys and by what its screen shows."""

import re

import pytest

from continental_bots import moves
from continental_cli.narration import card_name
from continental_client import connect
from continental_rules.presets import PRESETS
from tests.cli.screens import seated, showing
from tests.client.relay import relayed
from tests.client.tables import QUICK, until

JUNK = ["2C 4D 6S 8H", "3C 5D 7S 9H", "4C 6D 8S TH", "5C 7D 9S JH"]


async def test_a_whole_game_by_keys_and_a_rematch(server):
    async with seated(server.url, ["KC KD KS 2D", JUNK[1]], "KH 7D") as screen:
        await screen.shows("Your turn", "T take K♥", "you hold the contract")
        await screen.press("t")
        await screen.shows("L lay down")
        await screen.press("l")
        await screen.shows("Lay down?")
        await screen.press("enter")
        await screen.shows("Me lays down", "fits")
        await screen.press("end", "enter")
        await screen.shows("Your 1 card")
        await screen.press("enter")
        await screen.shows("Your last card has to be discarded")
        await screen.press("d", "enter")
        await screen.shows("You win with 0 points", "went out", "Ana +24 3♣ 5♦ 7♠ 9♥", "Total ★ 0 24")
        await screen.press("n", "n")
        await screen.shows("Waiting for 1 more player", "kept for Ana")
        await screen.press("b")
        await screen.shows("Deal 1", "Bruno")


async def test_nothing_but_d_and_then_enter_discards(server):
    async with seated(server.url, ["JK 4D 6S 8H", JUNK[1]], "KH QD", may_i="off") as screen:
        await screen.press("d")
        await screen.shows("Draw first")
        await screen.press("s")
        await screen.shows("Your 5 cards", "new")
        await screen.pilot.click("#hand", offset=(8, 1), times=2)
        await screen.shows("[ 6♠ ]", "pick")
        await screen.press("escape", "enter", "enter", "end", "d", "d", "space", "d")
        await screen.shows("Discard JK* ?", "It is wild")
        await screen.press("escape", "enter", "left", "d", "enter")
        await screen.shows("Me discards Q♦", "Your 4 cards")


async def test_melds_are_built_with_a_choice_for_the_wild_and_a_refusal_keeps_the_picks(server):
    hands = ["5C 6C 7C JK 9D 9S 9H KD", f"{JUNK[1]} {JUNK[2]}"]
    async with seated(server.url, hands, "2S", contracts=[{"trios": 1, "straights": 1}]) as screen:
        await screen.press("t")
        await screen.shows("Your 9 cards")
        await screen.pick("5C 6C 7C")
        await screen.press("enter")
        await screen.shows("A straight has at least 4 cards: 5♣ 6♣ 7♣.")
        await screen.pick("JK")
        await screen.press("enter")
        await screen.shows("▶ JK* 5♣ 6♣ 7♣ from 4♣ to 7♣", "5♣ 6♣ 7♣ JK* from 5♣ to 8♣")
        await screen.press("enter")
        await screen.pick("9D 9S 9H")
        await screen.press("enter")
        await screen.shows("Lay down? JK* 5♣ 6♣ 7♣ │ 9♦ 9♠ 9♥")
        await screen.press("enter")
        await screen.shows("[JK* 5♣ 6♣ 7♣] [9♦ 9♠ 9♥]")
        assert screen.app.table.view.melds[0].rank == "4"


async def test_the_servers_refusal_says_why_and_the_melds_stay_set_aside(server):
    async with seated(server.url, ["KC KD KS", "2C 4D 6S"], "KH") as screen:
        await screen.press("t")
        await screen.shows("Your 4 cards")
        await screen.pick("KC KD KS KH")
        await screen.press("enter", "enter")
        await screen.shows("keep a card to discard", "Set aside: K♣ K♦ K♠ K♥")
        await screen.press("escape")
        await screen.shows("[ K♣ ] K♦ K♠ K♥")


async def test_a_wild_is_swapped_out_and_laid_off_at_the_chosen_end(server):
    hands = ["5C 6C 7C 8C TH 2D 2S", "9H JK JH QH 2C 4D 6S"]
    async with seated(server.url, hands, "KD", 1, contracts=[{"straights": 1}], swap_wilds="any") as screen:
        await screen.others[0].turn("9H JK JH QH")
        await screen.shows("Your turn")
        await screen.press("t")
        await screen.shows("L lay down")
        await screen.press("l", "enter")
        await screen.shows("swap", "Me lays down")
        await screen.point_at("TH")
        await screen.press("enter")
        await screen.shows("swap for Joker in Ana's 9♥ 10♥ J♥ Q♥", "»9♥ JK* J♥ Q♥«")
        await screen.press("enter")
        await screen.shows("Me swaps")
        await screen.point_at("JK")
        await screen.press("enter", "up", "up")
        await screen.shows("3 of 4", "▶ low end of your JK* 5♣ 6♣ 7♣ 8♣")
        await screen.press("enter")
        await screen.shows("[JK* 5♣ 6♣ 7♣ 8♣]")


@pytest.mark.parametrize(
    ("rule", "source", "outcome"),
    [
        ("arrival", "stock", "K♥ went to Chen, who asked first."),
        ("arrival", "discard", "K♥ went to Björn: the player in turn has first right."),
        ("seat_order", "stock", "K♥ went to Chen, who comes before you in seat order."),
    ],
)
async def test_a_lost_claim_shows_the_order_and_says_why(server, rule, source, outcome):
    async with seated(server.url, JUNK, "KH", 2, may_i=rule) as screen:
        _, active, rival = screen.others
        await rival.do("may_i", moves.may_i)
        await screen.shows("1st Chen")
        await screen.press("m")
        await screen.shows("1st Chen, 2nd you")
        await active.do("draw", moves.draw, source)
        await screen.shows(outcome)


async def test_the_countdown_runs_and_a_won_claim_spells_out_its_penalty(server):
    async with seated(server.url, JUNK[:2], "KH 2D 3D", 1, penalty_cards=2, claims_per_deal=1) as screen:

        def seconds():
            return float(re.search(r"(\d+\.\d) s", screen.text)[1])

        await screen.shows("May I? K♥", "M claim it, with 2 penalty cards (1 claim left)")
        first = seconds()
        await until(lambda: seconds() < first)
        await screen.press("m")
        await screen.others[0].do("draw", moves.draw, "stock")
        await screen.shows("K♥ is yours. Penalty: 2♦. Penalty: 3♦.", "Your 7 cards")


async def test_house_rules_that_forbid_a_move_are_named(server):
    rules = {"must_lay_down": True, "lay_off": "later", "may_i": "off"}
    async with seated(server.url, ["KC KD KS 2D", JUNK[1]], "KH", **rules) as screen:
        await screen.press("m")
        await screen.shows("This table plays without May I.")
        await screen.press("t")
        await screen.shows("L lay down")
        await screen.press("d")
        await screen.shows("you must lay it down")
        await screen.press("l", "enter")
        await screen.shows("Me lays down")
        await screen.press("end", "enter")
        await screen.shows("from your next turn on")


async def test_a_last_deal_goes_down_all_at_once(server):
    async with seated(server.url, ["KC KD KS", "2C 4D 6S"], "KH", last_deal_all_at_once=True) as screen:
        await screen.press("t")
        await screen.shows("L lay down")
        await screen.press("l", "enter")
        await screen.shows("You win")


async def test_the_players_own_order_stays(server):
    async with seated(server.url, ["9C 2H 5D KS", JUNK[1]], "3S") as screen:
        await screen.press("o")
        await screen.shows("by suit", "9♣ 5♦ K♠ [ 2♥ ]")
        await screen.press("less_than_sign", "less_than_sign", "t")
        await screen.shows("in your order", "9♣ [ 2♥ ] 5♦ K♠ 3♠")


async def test_names_are_plain_text_everywhere(server):
    names = ["Me", "[b]x[/b]$a", "[/]漢字" * 6]
    async with seated(server.url, ["KC KD KS 2D", *JUNK[1:3]], "KH", 1, names) as screen:
        await screen.shows("▶ [b]x[/b]$a 4 0", "[b]x[/b]$a is in turn", "[/]漢字[/… 4 0")
        await screen.press("c")
        await screen.shows("Contract Me [b]x[/b]$a")
        await screen.press("g")
        await screen.shows("[b]x[/b]$a takes seat 1")


async def test_twelve_melds_and_25_cards_are_all_on_the_screen(server):
    def straights(suit, other):
        return [
            " ".join(rank + s for rank in ranks) for ranks, s in [("23456", suit), ("789TJQ", suit), ("9TJQK", other)]
        ]

    melds = [straights(*suits) for suits in ("CD", "DH", "HS", "SC")]
    hands = [f"{' '.join(three)} 3{suit} 4{suit} 5{suit} 6{suit}" for three, suit in zip(melds, "CDHS", strict=True)]
    async with seated(server.url, hands, "AS", 1, contracts=[{"straights": 3}], penalty_cards=3) as screen:
        table, (left, middle, right) = screen.app.table, screen.others

        async def claim_from(other):
            await screen.shows("M claim it")
            await screen.press("m")
            await other.do("draw", moves.draw, "stock")
            await other.prompt("play")
            await other.do("play", moves.discard, other.table.view.hand[-1])
            await until(lambda: table.view.turn != other.table.seat)

        async def take_turn():
            await screen.shows("S draw from")
            await screen.press("t")
            await screen.shows("D discard")

        await claim_from(left)
        await claim_from(middle)
        await claim_from(right)
        await take_turn()
        await screen.press("end", "d", "enter")
        await left.turn(*melds[1])
        await until(lambda: table.view.turn == 2)
        await claim_from(middle)
        await right.turn(*melds[3])
        await take_turn()
        await screen.press("end", "d", "enter")
        await left.turn()
        await middle.turn(*melds[2])
        await right.turn()
        await take_turn()
        await screen.press("l", "enter")
        await screen.shows("Your 25 cards")

        assert len(table.view.melds) == 12
        seats, hand = screen.text.replace("*", "").replace("JK", "Joker").split("Your 25 cards")
        shown = sorted(re.findall(r"[\[»](.*?)[\]«]", seats))
        assert shown == sorted(" ".join(map(card_name, meld.cards)) for meld in table.view.melds)
        assert sorted(re.findall(r"\w+[♣♦♥♠]|Joker", hand)) == sorted(map(card_name, table.view.hand))
        await screen.shows("Me lays down", "Your turn", "Q quit")


async def test_a_lost_connection_shows_and_a_move_made_meanwhile_is_sent(server):
    async with relayed(server) as relay, seated(relay.url, JUNK[:2], "KH") as screen:
        await screen.shows("online")
        relay.passable = False
        relay.cut()
        await screen.shows("reconnecting")
        await screen.press("t", "t")
        await screen.shows("will be sent when the connection is back")
        relay.passable = True
        await screen.shows("online", "Your 5 cards")
        assert len(relay.sent("draw")) == 1


async def test_a_player_who_is_away_takes_the_seat_back(server):
    async with seated(server.url, JUNK[:2], "KH", 1) as screen:
        async with connect(server.url, token=screen.app._client.token) as elsewhere:
            await (await elsewhere.join(screen.app.table.id)).give_up()
        await screen.shows("A house bot plays your seat")
        await screen.press("enter")
        await screen.shows("Me is back")


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_watcher_sees_eight_seats_no_hand_and_each_presets_rules(server, preset):
    async with connect(server.url) as host, connect(server.url) as watcher:
        table = await host.join(await host.create_table(rules={"preset": preset, "players": 8}, timing=QUICK, dealer=7))
        async with showing(watcher, await watcher.watch(table.id)) as screen:
            await screen.shows("Waiting for 7 more players", table.link)
            await table.fill_with_bots()
            await screen.shows("watching", "Hugo", "is on offer")
            assert not screen.has("Your")
            await screen.press("r", "pagedown")
            await screen.shows(f"Based on {preset}")


async def test_quitting_a_game_asks_first(server):
    async with seated(server.url, JUNK[:2]) as screen:
        await screen.press("q")
        await screen.shows("Quit?", "A house bot plays your seat")
        await screen.press("escape")
        assert screen.app.is_running
        await screen.press("q", "enter")
        await until(lambda: not screen.app.is_running)
