"""Positions made to order."""

from msgspec.structs import replace

from continental_bots import BotView
from continental_bots.local_table import LocalTable
from continental_protocol.commands import Draw
from continental_rules.options import make_rules
from continental_rules.reading import read_meld
from continental_table.hiding import view_for
from continental_table.prompts import prompt_for


class Position:
    """A seat with this `hand` and kind of prompt. `melds` are its own if it is `down`, else its neighbour's."""

    def __init__(self, hand, kind="play", offered="KS", melds=(), down=False, contract=(2, 0), **options):
        deal = {"trios": contract[0], "straights": contract[1]} if isinstance(contract, tuple) else contract
        rules = make_rules({"contracts": [deal]} | options)
        self.local = LocalTable(rules, 1, [f"Seat {seat}" for seat in range(rules.players)])
        self.local.deal()
        self.table, self.deal = self.local.table, self.local.table.game.deal
        self.seat = (self.deal.turn + (kind == "may_i")) % rules.players
        self.neighbour = (self.seat + 1) % rules.players
        if kind == "play":
            self.local.move(self.seat, Draw("local", self.prompt.id, "discard"))
        else:
            self.deal.discards[-1] = self.deal.window.card = offered
        self.deal.hands[self.seat] = hand.split()
        owner = self.seat if down else self.neighbour
        for number, cards in enumerate(melds):
            self.deal.melds.append(replace(read_meld(cards.split(), rules)[0], id=number, seat=owner))
            self.deal.down = [owner]

    @property
    def prompt(self):
        return prompt_for(self.table, self.seat)

    @property
    def view(self):
        return view_for(self.table, self.seat)

    @property
    def bot_view(self):
        return BotView(self.seat, lambda: self.view)

    def answer(self, bot):
        """The bot's move, which the table must accept."""
        move = bot(self.bot_view, self.prompt)
        self.local.move(self.seat, move)
        return move

    def finish_turn(self, bot):
        """Gives what is left in hand."""
        while self.prompt.kind == "play":
            self.answer(bot)
        return self.deal.hands[self.seat]
