"""A deal with every card in its place, which can be copied and played on."""

from random import Random

from msgspec.structs import replace

from continental_bots.view import BotView
from continental_protocol.commands import Move, MoveCommand
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Prompt
from continental_rules.cards import Card
from continental_rules.game import Game
from continental_rules.scoring import hand_points
from continental_table.entries import Moved
from continental_table.hiding import view_for
from continental_table.lost_claims import LostClaims
from continental_table.prompts import prompt_for
from continental_table.table import Table


class Position:
    """One deal on the server's own engine, with no clock, for search. Get one from `view.sample`.

    Seats move one at a time. On each discard the active seat draws first, and if it declines the card, the others are
    asked "May I?" in an order drawn by chance. Under the rule `seat_order` the nearest claim wins all the same.
    """

    def __init__(self, table: Table, first: int, seed: int, commitment: str | None = None) -> None:
        """Takes over a practice table that has a game. The seat `first` moves first, if it has a move.

        With a `commitment`, views show that and no practice table.
        """
        self._table, self._seed, self._commitment = table, seed, commitment
        self._order = [first, *self._draw_order()]

    @property
    def deal_over(self) -> bool:
        return not self._game.in_play

    @property
    def to_move(self) -> int | None:
        """The seat whose move `apply` makes. None once the deal is over."""
        seats = self._table.players
        return next((seat for seat in self._order if seats[seat].prompt_kind != "wait"), None)

    @property
    def moves(self) -> list[Move]:
        """The listed moves of the seat to move."""
        seat = self.to_move
        return [] if seat is None else self.prompt(seat).moves

    @property
    def points(self) -> list[int]:
        """By seat, the deal's score. Until the deal is over, it is what each hand would cost now."""
        game = self._game
        return game.ended.points[:] if game.ended else [hand_points(hand, game.rules) for hand in game.deal.hands]

    @property
    def hands(self) -> list[list[Card]]:
        """By seat."""
        return [hand[:] for hand in self._game.deal.hands]

    @property
    def stock(self) -> list[Card]:
        """The stock's cards, with the next one first."""
        return self._game.deal.stock[::-1]

    def view(self, seat: int) -> BotView:
        """What that seat sees, which is no more than it would at a table."""
        view = view_for(self._table, self._checked(seat))
        view.practice, view.commitment = self._commitment is None, self._commitment
        return BotView(seat, lambda: view)

    def prompt(self, seat: int) -> Prompt:
        return prompt_for(self._table, self._checked(seat))

    def apply(self, move: Move, seat: int | None = None) -> None:
        """Makes a move for the seat to move, or for another that has an open prompt.

        The move's `table` and `prompt` are ignored, so it may come from the real prompt. An illegal one raises
        `Refused`, and changes nothing.
        """
        if not isinstance(move, MoveCommand):
            raise TypeError(f"apply takes a move, as in position.moves, not {move!r:.80}")
        table, seat = self._table, self.to_move if seat is None else self._checked(seat)
        if seat is None or table.players[seat].prompt_kind == "wait":
            raise Refused(Code.TOO_LATE, "the deal is over" if self.deal_over else f"seat {seat} has no move to make")
        turn = self._game.deal.turn
        table.apply(Moved(seat, replace(move, prompt=table.players[seat].prompt_id)), table.at)
        if self._game.deal.turn != turn:
            self._order = self._draw_order()

    def copy(self) -> "Position":
        """An independent position, in which the same moves lead to the same cards."""
        twin = object.__new__(Position)
        vars(twin).update(vars(self), _table=copy_table(self._table))
        return twin

    __copy__ = copy

    @property
    def _game(self) -> Game:
        assert self._table.game
        return self._table.game

    def _checked(self, seat: int) -> int:
        if seat not in range(len(self._table.seats)):
            raise ValueError(f"a seat is a number from 0 to {len(self._table.seats) - 1}, not {seat!r}")
        return seat

    def _draw_order(self) -> list[int]:
        chance, turn = Random(self._seed), self._game.deal.turn
        others = [seat for seat in range(len(self._table.seats)) if seat != turn]
        chance.shuffle(others)
        self._seed = chance.getrandbits(63)
        return [turn, *others]


def copy_table(table: Table) -> Table:
    """Copies what a move can change, many times faster than `deepcopy`."""
    game = table.game
    assert game
    deal = game.deal
    deal = replace(
        deal,
        hands=[hand[:] for hand in deal.hands],
        stock=deal.stock[:],
        discards=deal.discards[:],
        claims_won=deal.claims_won[:],
        memory=deal.memory.copy(),
        melds=deal.melds[:],
        down=deal.down[:],
        window=deal.window and deal.window.copy(),
        reshuffled_draws=deal.reshuffled_draws[:],
    )
    return replace(
        table,
        seats=[replace(seat) for seat in table.players],
        game=replace(game, deal=deal, scores=game.scores[:]),
        lost_claims=LostClaims(table.lost_claims.prompt, table.lost_claims.unanswered[:]),
    )
