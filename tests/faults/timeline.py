"""When each fault was done, so that the audit can tell what it may have cost."""

import math
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Flag, auto

# A replica on loopback lags by far less than this.
LAG_SECONDS = 1


class Effect(Flag):
    """What a fault is allowed to cost, or must not."""

    NONE = 0
    DELAYS = auto()  # a player can miss a deadline, as when their own node is frozen
    LOSES = auto()  # what was told meanwhile can be lost
    SPARES_TURNS = auto()  # nobody who answers may be timed out


@dataclass
class Span:
    kind: str
    effect: Effect
    start: float
    end: float = math.inf


class Timeline:
    """Times are those of `time.monotonic`."""

    def __init__(self):
        self.spans = []

    @contextmanager
    def during(self, kind, effect=Effect.NONE):
        self.spans.append(span := Span(kind, effect, time.monotonic() - LAG_SECONDS * (Effect.LOSES in effect)))
        try:
            yield
        finally:
            span.end = time.monotonic()

    def between(self, start, end, effect):
        """The kinds of fault with that effect that went on at some moment in that time."""
        return [span.kind for span in self.spans if effect in span.effect and span.start <= end and start <= span.end]

    def may_be_lost(self, heard_at):
        return bool(self.between(heard_at, heard_at, Effect.LOSES))

    def counts(self):
        return Counter(span.kind for span in self.spans)
