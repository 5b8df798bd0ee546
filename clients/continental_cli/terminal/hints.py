"""The key that asks `expert` what it would do."""

from rich.text import Text

from continental_bots import BotView
from continental_cli.describing import describe_move, describe_reason
from continental_cli.terminal import paint
from continental_cli.terminal.controls import Controls
from continental_client import Table


def has_hints(table: Table) -> bool:
    """Whether the key is worth showing."""
    seats = table.view.seats
    is_alone = all(place and place.bot for seat, place in enumerate(seats) if seat != table.seat)
    own = None if table.seat is None else seats[table.seat]
    return table.view.contest is None and own is not None and (is_alone or own.hints)


async def show_hint(controls: Controls) -> None:
    table = controls.table
    advice = await table.advice()
    if controls.prompt and controls.prompt.id == advice.move.prompt and table.seat is not None:
        view = BotView.of(table.seat, table.view)
        controls.notice = Text(f"Hint: {describe_move(advice.move, view, brief=True)}.", f"bold {paint.ACCENT}")
        if reason := advice.why and describe_reason(advice.why, view):
            controls.notice.append(f"\nWhy: {reason}.", "not bold")
