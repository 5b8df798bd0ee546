"""The clocks that a host can choose among, and how a table's are described."""

from msgspec.structs import asdict

from continental_protocol.view import Timing

NO_CLOCK_MS = 3_600_000
# The same as the web page's. People need longer for the scores than the protocol's default pause gives.
PACES = {
    "quick": Timing(3_000, 30_000, 6_000, 400),
    "normal": Timing(5_000, 60_000, 12_000, 800),
    "relaxed": Timing(10_000, 180_000, 20_000, 1_200),
    "no clock": Timing(15_000, NO_CLOCK_MS, 30_000, 1_200),
}


def clocks_of(pace: str) -> dict[str, int]:
    return asdict(PACES[pace])


def describe(timing: Timing) -> str:
    turn = "no turn clock" if timing.turn_ms >= NO_CLOCK_MS else f"{timing.turn_ms / 1000:g} s a turn"
    return f"{turn}, {timing.window_ms / 1000:g} s for May I"
