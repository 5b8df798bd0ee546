"""Rules 2 and 4: the cut, the deal and the ladder of contracts."""

from continental_rules.cut import cut_for_dealer
from continental_rules.options import make_rules
from continental_table import entries as log
from tests.rules.stacked import Stacked, types
from tests.support.games import LoggedTable, joining


class Cuts:
    def __init__(self, *rounds):
        self.rounds = rounds

    def cut(self, cards, round_number):
        return self.rounds[round_number - 1].split()


def test_2_1_aces_are_high_and_a_joker_beats_an_ace():
    assert cut_for_dealer(make_rules(), Cuts("KS AC JD 2H")).dealer == 1
    assert cut_for_dealer(make_rules(), Cuts("AS AH KD JK")).dealer == 3


def test_2_1_only_those_tied_for_highest_draw_again():
    cut = cut_for_dealer(make_rules(), Cuts("QS 3C QH QD", "5C 9D 9S AS", "2C 3C AS AS"))
    assert [draw.seat for draw in cut.draws] == [0, 1, 2, 3, 0, 2, 3, 2, 3]
    assert cut.dealer == 3


def test_2_3_and_2_4_cards_and_play_start_left_of_the_dealer():
    deck = list(make_rules().deck)
    game = LoggedTable(decks=[deck], dealer=1)
    for seat in range(4):
        game.apply(joining(seat))
    step = game.apply(log.Tick())
    deal = game.table.game.deal
    assert deal.hands == [deck[2:48:4], deck[3:48:4], deck[0:48:4], deck[1:48:4]]
    assert (deal.discards, deal.stock[::-1], len(deal.stock), deal.turn) == ([deck[48]], deck[49:], 59, 2)
    assert types(step.events) == ["dealer_chosen", "deal_started", "turn_started", "window_opened"]


def test_2_2_and_4_the_deal_passes_left_up_the_ladder():
    game, seen = Stacked(contracts=None), []
    while True:
        seen.append((game.deal.dealer, game.deal.contract.trios, game.deal.contract.straights))
        game.idle(40)
        if game.table.status == "finished":
            break
        game.tick()
    assert seen == [(3, 2, 0), (0, 1, 1), (1, 0, 2), (2, 3, 0), (3, 2, 1), (0, 1, 2), (1, 0, 3)]
