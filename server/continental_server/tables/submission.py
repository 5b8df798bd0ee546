"""An entry on its way to a table's log, and what can come of it."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from continental_protocol.commands import CommandId
from continental_protocol.errors import Refused
from continental_server.store.redis import Unavailable
from continental_server.tables.viewer import Viewer
from continental_table.entries import AnyEntry
from continental_table.table import Duplicate, Step

# The step that the entry made, None if it had nothing to do, or why it did not count.
Outcome: TypeAlias = Step | Refused | Duplicate | Unavailable | None


class Submission(Struct, frozen=True):
    """The cause of a step. `on_outcome` runs straight after the entry is folded, before any later entry is.

    A player's move has a `sender`, whose copy of the step is the reply and carries `re`. An entry that is
    `only_next` is appended straight after the last one that the room has folded, or else not at all.
    """

    entry: AnyEntry
    on_outcome: Callable[[Outcome], None]
    sender: Viewer | None = None
    re: CommandId | None = None
    only_next: bool = False


class Overtaken(Unavailable):
    """An entry that was to be the next was not appended, since another got there first."""
