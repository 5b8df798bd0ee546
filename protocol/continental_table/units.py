"""Names for the kinds of number that a table counts in. A seat is a `commands.SeatNumber`."""

from typing import TypeAlias

Timestamp: TypeAlias = int  # milliseconds since 1970, on the clock that stamps the log
StepNumber: TypeAlias = int  # the protocol's `seq`: 0 at an empty table, and one more for each step
PromptId: TypeAlias = int  # rises with each new prompt at a table; 0 before the first
