"""The labels of ladder and tournament tables."""

from typing import cast

from continental_protocol.commands import Ladder

LADDER, TOURNAMENT = "ladder:", "tournament:"  # what a label starts with


def ladder_of(label: str | None) -> Ladder | None:
    return cast("Ladder", label.removeprefix(LADDER)) if label and label.startswith(LADDER) else None


def tournament_of(label: str | None) -> str | None:
    return label.removeprefix(TOURNAMENT) if label and label.startswith(TOURNAMENT) else None
