"""`continental demo`: a whole game between bots, over real websockets."""

import random
import time
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from continental_cli.connecting import RulesOption, SeedOption, own_server, run
from continental_cli.rules_option import load_rules

if TYPE_CHECKING:
    from continental_bots import BotView, Move, Prompt

NAMES = ("Ana", "Björn", "Chen", "Dara", "Eli", "Farah", "Gus", "Hanna")
# The player in turn is slower than any claim, so that races show.
THINKING_SECONDS = {"may_i": (0.05, 0.25), "draw": (0.3, 0.4), "play": (0.15, 0.25)}
FAST_DRAW_SECONDS = 0.005
PAUSE_MS = 3_000


def demo(
    seed: SeedOption = None,
    fast: Annotated[bool, typer.Option("--fast", help="Drop the pauses.")] = False,
    rules: RulesOption = None,
) -> None:
    """Watch bots play a whole game on a temporary server."""
    options = load_rules(rules)
    with own_server("run the demo in WSL, or follow a table on a server with `continental watch LINK`") as url:
        run(_show(url, options, random.randrange(1_000_000) if seed is None else seed, fast))


async def _show(url: str, rules: dict[str, Any], seed: int, fast: bool) -> None:
    import asyncio

    from continental_cli.telling import Teller, print_scores
    from continental_client import connect, play

    async def take_seat(table_id: str, seat: int, seated: asyncio.Event) -> None:
        async with connect(url, name=NAMES[seat], patience=0) as client:
            table = await client.join(table_id, seat=seat)
            seated.set()
            await play(table, partial(_think, fast))

    async with connect(url, name="Narrator", patience=0) as narrator, asyncio.TaskGroup() as bots:
        timing = {"window_ms": 60_000, "pause_ms": 0 if fast else PAUSE_MS}
        table = await narrator.watch(await narrator.create_table(rules=rules, timing=timing, seed=seed))
        seats = len(table.view.seats)
        typer.echo(f"{seats} bots, each on its own websocket to {narrator.address.socket_url}.")
        typer.echo(f"--seed {seed} deals these cards again.\n")
        for seat in range(seats):
            seated = asyncio.Event()
            bots.create_task(take_seat(table.id, seat, seated))
            await seated.wait()
        tell = Teller()
        async for frame in table:
            tell(frame)
    print_scores(table.view)


def _think(fast: bool, view: "BotView", prompt: "Prompt") -> "Move":
    from continental_bots.house import strong

    if not fast:
        time.sleep(random.uniform(*THINKING_SECONDS[prompt.kind]))
    elif prompt.kind == "draw":
        time.sleep(FAST_DRAW_SECONDS)
    return strong(view, prompt)
