"""Asks the house bots for their moves, in other processes."""

import logging

from continental_bots import house
from continental_protocol.commands import Level, Move
from continental_protocol.frames import Prompt
from continental_protocol.view import View
from continental_rules.options import shared
from continental_server.runtime import faults, metrics
from continental_server.runtime.fair_semaphore import FairSemaphore
from continental_server.runtime.pool import PROCESSES, ProcessPool
from continental_server.runtime.throttle import Throttle
from continental_table.hiding import view_for
from continental_table.prompts import prompt_for
from continental_table.table import Table

THINK_SECONDS = 5

logger = logging.getLogger(__name__)


class HouseBots:
    """A bot gets its seat's view and prompt, and nothing else. One that fails or is late makes a timeout's move."""

    def __init__(self, pool: ProcessPool) -> None:
        self._pool = pool
        self._turns = FairSemaphore(2 * PROCESSES)
        self._warnings = Throttle()

    async def think(self, table: Table, seat: int, origin: str) -> Move | None:
        """None if the prompt went while the bot waited for its turn.

        Addresses take turns. Within one, tables where a person waits take turns with the others, and so do creators.
        """
        person_waits = not all(player.automatic for player in table.players)
        async with self._turns.take((origin, person_waits), table.setup.creator):
            view, prompt = view_for(table, seat), prompt_for(table, seat)
            if not prompt.moves:
                return None
            level = table.players[seat].level or "normal"
            try:
                return await self._pool.run(THINK_SECONDS, _decide, level, view, seat, prompt)
            except TimeoutError:
                if self._warnings.allows("late"):
                    logger.warning("a house bot gave no move in %s s, and makes a timeout's instead", THINK_SECONDS)
            except Exception as error:
                faults.report("house_bot", error)
            metrics.bot_fallbacks.inc()
            return house.timeout_move(view, seat, prompt)


def _decide(level: Level, view: View, seat: int, prompt: Prompt) -> Move:
    view.rules = shared(view.rules)
    return house.decide(level, view, seat, prompt)
