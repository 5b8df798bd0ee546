"""Works out a game's result, which views, lists, ratings and standings all take from here."""

from collections.abc import Sequence

from continental_protocol.result import Forfeit, ForfeitReason, GameOutcome, places_of
from continental_rules.game import Game
from continental_table.contests import ladder_of, tournament_of
from continental_table.entries import Created
from continental_table.seats import Seat

# A player forfeits a contest's game if more than this share of their seat's moves were made for them.
COVERED_SHARE = 0.25


def result_of(setup: Created, seats: Sequence[Seat], game: Game) -> GameOutcome | None:
    """Until the game is over it has only the seats that do not count as usual, and is None if there are none."""
    if not setup.contest:
        return final_result(game.totals, game.winners, [], [], void=False) if game.winners else None
    forfeits, rated = _forfeits(setup, seats, game), ladder_of(setup.contest) and not game.ended_early
    unrated = [number for number, seat in enumerate(seats) if rated and _is_unrated(seat, bool(game.winners))]
    if not game.winners:
        return GameOutcome(None, forfeits, unrated) if forfeits or unrated else None
    return final_result(game.totals, game.winners, forfeits, unrated, void=game.ended_early)


def final_result(
    totals: Sequence[int], winners: Sequence[int], forfeits: list[Forfeit], unrated: list[int], *, void: bool
) -> GameOutcome:
    """A contest's game that is `void`, because an operator has ended it, is a tie of all who sat down."""
    if void:
        totals, winners = [0] * len(totals), []
    return GameOutcome(places_of(totals, winners, {forfeit.seat for forfeit in forfeits}), forfeits, unrated)


def _forfeits(setup: Created, seats: Sequence[Seat], game: Game) -> list[Forfeit]:
    expected = setup.reserved if tournament_of(setup.contest) else ()
    forfeits = []
    for number, seat in enumerate(seats):
        if seat.player is None:
            if number < len(expected) and expected[number]:
                forfeits.append(Forfeit(number, "absent"))
        elif (reason := _forfeit_reason(seat)) and not game.ended_early:
            forfeits.append(Forfeit(number, reason))
    return forfeits


def _forfeit_reason(seat: Seat) -> ForfeitReason | None:
    if seat.left:
        return "left"
    moves = seat.answered + seat.covered + seat.excused * seat.lost_to_outage  # they might have made all the rest
    return "timed_out" if seat.covered > COVERED_SHARE * moves else None


def _is_unrated(seat: Seat, is_over: bool) -> bool:
    """Through no fault of the player's, the seat's place says little about them."""
    mostly_missed = is_over and seat.covered + seat.excused > seat.answered
    return (seat.lost_to_outage or mostly_missed) and not _forfeit_reason(seat)
