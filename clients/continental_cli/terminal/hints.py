"""The key that asks `expert` what it would do."""

from rich.text import Text

from continental_bots import BotView
from continental_cli.describing import describe_move
from continental_cli.terminal import paint
from continental_cli.terminal.controls import Controls
from continental_client import Table


def has_hints(table: Table) -> bool:
    """Whether the key is worth showing. The server also refuses a hint in a contest."""
    return all(place and place.bot for seat, place in enumerate(table.view.seats) if seat != table.seat)


async def show_hint(controls: Controls) -> None:
    table = controls.table
    move = await table.hint()
    if controls.prompt and controls.prompt.id == move.prompt and table.seat is not None:
        advice = describe_move(move, BotView.of(table.seat, table.view), brief=True)
        controls.notice = Text(f"Hint: {advice}.", f"bold {paint.ACCENT}")
