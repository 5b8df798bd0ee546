"""A game in a chosen position, played through the table as a client would play it."""

from contextlib import contextmanager

import msgspec
import pytest

from continental_protocol import commands as cmd
from continental_protocol.errors import Refused
from continental_table import entries as log
from continental_table.formats.checkpoint import save
from tests.support.games import LoggedTable, joining

FILLER = "3S 5D 9H JD"


class Stacked(LoggedTable):
    """Seat 0 has the first turn. With `hands`, every seat holds what is given there, or else `FILLER`.

    `top` replaces the stock, top card first.
    """

    def __init__(self, *hands, contract=(1, 0), upcard="8S", top=None, **rules):
        rules = {"contracts": [dict(zip(("trios", "straights"), contract, strict=True))]} | rules
        players = rules.get("players", 4)
        super().__init__(rules=rules, seed=1, dealer=players - 1)
        for seat in range(players):
            self.apply(joining(seat))
        self.opening = self.tick()
        if hands:
            self.deal.hands[:] = [hand.split() for hand in (*hands, *[FILLER] * players)[:players]]
            self.deal.discards[0] = self.deal.window.card = upcard
        if top is not None:
            self.deal.stock[:] = top.split()[::-1]

    @property
    def deal(self):
        return self.table.game.deal

    def hand(self, seat):
        return " ".join(self.deal.hands[seat])

    def meld(self, number):
        return " ".join(self.deal.melds[number].cards)

    def listed(self, kind):
        """The active player's listed moves of one kind."""
        return [move for move in self.prompt(self.deal.turn).moves if type(move) is kind]

    def tick(self):
        self.now = self.table.tick_due()
        return self.apply(log.Tick()).events

    def move(self, seat, kind, *fields):
        move = kind(self.table.id, self.table.players[seat].prompt_id, *fields)
        return self.apply(log.Moved(seat, move)).events

    def claim(self, seat):
        return self.move(seat, cmd.MayI)

    def pass_(self, seat):
        return self.move(seat, cmd.Pass)

    def decline(self):
        return self.move(self.deal.turn, cmd.Draw, "stock")

    def take(self):
        return self.move(self.deal.turn, cmd.Draw, "discard")

    def draw(self):
        """From the stock, once everyone else has passed."""
        for seat in self.deal.window.undecided:
            self.pass_(seat)
        return self.decline()

    def lay_down(self, *melds):
        return self.move(self.deal.turn, cmd.LayDown, [meld.split() for meld in melds])

    def lay_off(self, meld, card, end=None):
        return self.move(self.deal.turn, cmd.LayOff, meld, card, end)

    def swap(self, meld, card):
        return self.move(self.deal.turn, cmd.Swap, meld, card)

    def discard(self, card=None):
        """The newest card, unless one is named."""
        return self.move(self.deal.turn, cmd.Discard, card or self.deal.hand[-1])

    def idle(self, turns=1):
        """Each player takes the discard and throws it back."""
        for _ in range(turns):
            self.take()
            events = self.discard()
        return events

    @contextmanager
    def refuses(self, why, message=None):
        """The move is refused with this reason or code, and changes nothing."""
        before = save(self.table)
        with pytest.raises(Refused, match=message) as refusal:
            yield
        assert (refusal.value.reason or refusal.value.code) == why
        assert save(self.table) == before


def drawn(*hands, **options):
    """Seat 0 has taken the upcard, 8S unless another is named."""
    game = Stacked(*hands, **options)
    game.take()
    return game


def down(meld, rest="", *others, **options):
    """Seat 0 has just laid down one meld, and holds `rest` and the upcard."""
    is_trio = len(meld.split()) == 3 or meld[0] == meld[3]
    game = drawn(f"{meld} {rest}", *others, contract=(1, 0) if is_trio else (0, 1), **options)
    game.lay_down(meld)
    return game


def types(events):
    return [event["type"] for event in msgspec.to_builtins(events)]
