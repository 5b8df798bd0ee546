"""Rate limiting."""

import time

from continental_protocol.errors import Code, Refused


class Bucket:
    """A token bucket, which may also draw on a wider one. It can be charged after the work is done, and then owes."""

    __slots__ = ("_at", "_burst", "_rate", "_what", "_wider", "tokens")

    def __init__(self, rate: float, burst: float, what: str, wider: "Bucket | None" = None) -> None:
        """`what` is what it counts, for a refusal's message."""
        self._rate, self._burst, self._what, self._wider = rate, burst, what, wider
        self.tokens, self._at = burst, time.monotonic()

    @property
    def full(self) -> bool:
        self._refill()
        return self.tokens >= self._burst

    def require(self) -> None:
        """Raises `Refused` if the bucket is empty."""
        if self.tokens < 1:
            self._refill()
            if self.tokens < 1:
                raise self._refusal()
        if self._wider:
            self._wider.require()

    def charge(self, tokens: float) -> None:
        self._refill()
        self.tokens -= tokens
        if self._wider:
            self._wider.charge(tokens)

    def _refusal(self) -> Refused:
        return Refused(Code.RATE_LIMITED, f"too many {self._what}: at most {self._rate:g} a second; slow down")

    def _refill(self) -> None:
        now = time.monotonic()
        self.tokens, self._at = min(self._burst, self.tokens + (now - self._at) * self._rate), now


class StorageQuota(Bucket):
    """A bucket of bytes. It fills so slowly that a client had better stop than try again."""

    __slots__ = ()

    def _refusal(self) -> Refused:
        message = f"too much stored in {self._what}: at most {self._rate * 86400 / 2**20:.0f} MiB a day; try later"
        return Refused(Code.RATE_LIMITED, message, limit="daily_storage")
