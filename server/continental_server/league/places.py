"""From a game's totals to its places."""

from collections.abc import Collection, Sequence


def places_of(totals: Sequence[int], forfeits: Collection[int]) -> list[int]:
    """By seat, from 1. Equal totals share the better place, and every seat that forfeits has the last."""
    kept = [total for seat, total in enumerate(totals) if seat not in forfeits]
    return [
        len(totals) if seat in forfeits else 1 + sum(other < total for other in kept)
        for seat, total in enumerate(totals)
    ]
