"""Rate limiting."""

import time

from continental_protocol.errors import Code, Refused

# One connection gets this part of its address's work and history, so a greedy one is refused before its neighbours.
CONNECTION_SHARE = 0.25


class Bucket:
    """A token bucket, which may also draw on a wider one. It can be charged after the work is done, and then owes."""

    __slots__ = ("_at", "_burst", "_rate", "_what", "_wider", "tokens")

    def __init__(self, rate: float, burst: float, what: str, wider: "Bucket | None" = None) -> None:
        self._rate, self._burst, self._what, self._wider = rate, burst, what, wider
        self.tokens, self._at = burst, time.monotonic()

    def share(self) -> "Bucket":
        """One connection's."""
        return Bucket(self._rate * CONNECTION_SHARE, self._burst * CONNECTION_SHARE, self._what, self)

    @property
    def full(self) -> bool:
        self._refill()
        return self.tokens >= self._burst

    def require(self) -> None:
        self._refill()
        if self.tokens < 1:
            raise Refused(Code.RATE_LIMITED, f"too many {self._what}: at most {self._rate:g} a second; slow down")
        if self._wider:
            self._wider.require()

    def charge(self, tokens: float) -> None:
        self.tokens -= tokens
        if self._wider:
            self._wider.charge(tokens)

    def take(self, tokens: float = 1) -> None:
        self.require()
        self.charge(tokens)

    def _refill(self) -> None:
        now = time.monotonic()
        self.tokens, self._at = min(self._burst, self.tokens + (now - self._at) * self._rate), now
