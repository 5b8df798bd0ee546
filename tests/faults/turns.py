"""Audits that a partition or a step of Redis's clock timed nobody out who was answering."""

from collections import Counter

from tests.faults.timeline import Effect
from tests.support.stubborn import Broken

# For how long after its end a fault can still keep a player from answering.
AFTERMATH_SECONDS = 1


def audit_timeouts(game, moves, timeline):
    """Each timeout is put down to the player or to a fault that may cost a turn. Any other in a partition is wrong."""
    counts, clients = Counter(), {client.seat: client for client in game.clients}
    history = game.watcher.history
    for seat, move, seq in moves:
        if history[seq - 1]["events"][0]["type"] != "timed_out":
            continue
        # A prompt's id is a thousand times the time of its step, or a little more.
        asked = next(step for step in history if step["at"] >= move["prompt"] // 1000)
        start, end = _first_heard(game, asked), _first_heard(game, history[seq - 1])
        if move["prompt"] in clients[seat].slept or _was_kept_away(clients[seat], start, end, timeline):
            continue
        if blamed := timeline.between(start, end, Effect.SPARES_TURNS):
            raise Broken(f"timed out: seat {seat} was answering, and lost its turn at step {seq} during {blamed}")
        counts["timeouts_with_no_known_cause"] += 1
    return counts


def _first_heard(game, step):
    return min(client.heard[step["seq"], step["at"]] for client in game.clients)


def _was_kept_away(client, start, end, timeline):
    def delayed(start, end):
        return timeline.between(start - AFTERMATH_SECONDS, end, Effect.DELAYS)

    absences = [absence for absence in client.absences if absence.start <= end and start <= absence.end]
    return delayed(start, end) or any(not each.forced or delayed(each.start, each.start) for each in absences)
