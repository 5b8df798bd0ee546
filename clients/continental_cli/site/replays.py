"""A game as the frames that a report's replay steps through."""

from collections.abc import Mapping
from typing import Any

from continental_bots.positions.recorded import Replay
from continental_cli.describing import note_lines, sorted_names
from continental_cli.narration import Narrator, card_names
from continental_table.record import Record


def frames_of(record: Record, notes: Mapping[int, str]) -> list[dict[str, Any]]:
    """One for each step that has something to tell, with the table after it. Unchanged fields are left out."""
    narrator, replay = Narrator(), Replay(record)
    frames: list[dict[str, Any]] = []
    shown: dict[str, Any] = {}
    for step in record.steps:
        replay.make(step)
        lines = narrator.lines(step.events) + note_lines(notes.get(step.seq))
        if not (lines and (game := replay.table.game)):
            continue
        deal = game.deal
        table = {
            "deal": deal.number,
            "contract": str(deal.contract),
            "seat": getattr(step.input, "seat", None),
            "melds": [card_names(meld.cards) for meld in deal.melds],
            "pile": card_names(deal.discards[-1:]),
            "stock": len(deal.stock),
            "totals": list(game.totals),
            "down": sorted(deal.down),
        } | {f"hand{seat}": sorted_names(hand) for seat, hand in enumerate(deal.hands)}
        changed = {key: value for key, value in table.items() if key not in shown or shown[key] != value}
        frames.append({"step": step.seq, "lines": lines, **changed})
        shown = table
    return frames
