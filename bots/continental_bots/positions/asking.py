"""What a bot would have done in a seat of a finished game."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from continental_bots.drivers import Driver
from continental_bots.positions.recorded import Replay
from continental_bots.view import BotView
from continental_protocol.commands import Discard, Draw, LayDown, LayOff, Move, Swap
from continental_protocol.errors import Refused
from continental_protocol.events import DealStarted, PlayerRemoved
from continental_protocol.frames import Snapshot, Update
from continental_rules.melds import end_for
from continental_rules.reading import read_contract
from continental_rules.refusals import IllegalMove
from continental_table.hiding import snapshot_for, update_for
from continental_table.record import Record
from continental_table.table import Duplicate, Table


class Answer(NamedTuple):
    """A bot's move for the prompt with that id, its note, and the rule that the move breaks, if any."""

    prompt: int
    move: Move
    note: str | None
    refusal: str | None


def answers(record: Record, seat: int, driver: Driver) -> Iterator[Answer]:
    """Shows the bot the game as the seat saw it, and gives its answer to each prompt. Raises `BotFailure`.

    The game goes on as it was played, whatever the bot answers.
    """
    replay = Replay(record)
    table = replay.table
    driver.seed(seat)
    for recorded in record.steps:
        if not table.game and DealStarted in map(type, recorded.events):
            driver.feed(snapshot_for(table, seat))
        step = replay.make(recorded)
        if not table.game:
            continue
        frame: Snapshot | Update = update_for(table, step, seat)
        if PlayerRemoved(seat) in step.events:  # the bot stays in the seat, whoever else loses it
            driver.feed(replace(frame, prompt=None))
            frame = replace(snapshot_for(table, seat), prompt=frame.prompt)
        if move := driver.feed(frame):
            yield Answer(table.players[seat].prompt_id, move, driver.note, _refusal(table, seat, move))


def effect(move: Move, view: BotView) -> Hashable:
    """Equal for two ways of writing one move, such as the same melds in another order."""
    with suppress(IllegalMove, IndexError):
        match move:
            case LayDown():
                melds = read_contract(move.melds, view.contract, view.rules)
                return tuple(sorted((meld.rank, meld.suit or "", *sorted(meld.cards)) for meld in melds))
            case LayOff():
                return LayOff, move.meld, move.card, end_for(view.melds[move.meld], move.card, move.end, view.rules)
            case Swap():
                return Swap, move.meld, move.card
            case Discard():
                return Discard, move.card
            case Draw():
                return Draw, move.source
    return type(move)


def _refusal(table: Table, seat: int, move: Move) -> str | None:
    try:
        table.check(seat, move)
    except Refused as refusal:
        return None if refusal.cause == "paused" else str(refusal)
    except Duplicate:
        return "that was its last move; answer each prompt once"
    return None
