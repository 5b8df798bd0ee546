"""A tournament's standings, as text."""

from continental_cli.narration import plain
from continental_protocol.handles import same_handle
from continental_protocol.league_pages import Standings


def standings_lines(standings: Standings, only: str | None = None) -> list[str]:
    """With `only`, just that handle's row."""
    progress = {"running": f"round {standings.round} of {standings.rounds}"}.get(standings.status, standings.status)
    rows = [
        f"{row.rank:4}  {row.points:6g}  {row.games:5}  {row.wins:4}  {row.forfeits:8}  {row.total:6}  {row.handle}"
        + (" (removed)" if row.removed else " (withdrawn)" * row.withdrawn)
        for row in standings.rows
        if only is None or same_handle(row.handle, only)
    ]
    heading = f"{standings.name}: {progress}; entrants: {len(standings.rows)}"
    if standings.winners:
        heading += f"; won by {', '.join(standings.winners)}"
    if standings.waiting_for:
        heading += f"; after an outage it waits for {', '.join(standings.waiting_for)}, or for `tournament resume`"
    return list(map(plain, [heading, "RANK  POINTS  GAMES  WINS  FORFEITS   TOTAL  HANDLE", *rows]))
