"""The house bots' ratings, which anchor the ladders. `python -m benchmarks.anchors` measures them.

A stored result holds the values that it was played against, so a change here leaves earlier games as they were.
"""

from continental_protocol.commands import Level

# What each level earns when it plays under a handle.
ANCHORS: dict[Level, int] = {"easy": 1325, "normal": 1500, "strong": 1605, "expert": 1710}
# A house bot lets every player claim a discard first, and so plays this much below its anchor.
CLAIM_HANDICAPS: dict[Level, int] = {"easy": 0, "normal": 15, "strong": 40, "expert": 30}


def strength_as_house_bot(level: Level) -> int:
    return ANCHORS[level] - CLAIM_HANDICAPS[level]


def nearest_level(rating: float) -> Level:
    return min(ANCHORS, key=lambda level: abs(ANCHORS[level] - rating))
