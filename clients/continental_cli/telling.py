"""Prints a game on a server as it is played."""

import typer
from rich.console import Console

from continental_cli.narration import Narrator, score_sheet
from continental_protocol import events as ev
from continental_protocol.frames import Snapshot, Update
from continental_protocol.view import View

_HEADLINES = (ev.DealEnded, ev.GameEnded, ev.TimedOut, ev.PlayerAway, ev.PlayerBack, ev.PlayerJoined, ev.PlayerLeft)


class Teller:
    """Call it with each frame. If `brief`, it tells only of comings, goings and results."""

    def __init__(self, brief: bool = False) -> None:
        self._brief = brief
        self._narrator = Narrator()

    def __call__(self, frame: Snapshot | Update) -> None:
        if isinstance(frame, Snapshot):
            self._narrator = Narrator(frame.view)
            return
        lines, forfeits = [], self._narrator.note_result(frame.result)
        for event in frame.events:
            told = self._narrator.lines([event], frame.at)
            if not self._brief:
                lines += ["", *told] if isinstance(event, ev.DealStarted) else told
            elif isinstance(event, _HEADLINES):
                lines += told[:1]
        if lines := lines + forfeits:
            typer.echo("\n".join(lines))


def print_scores(view: View) -> None:
    names = [place.name for place in view.seats if place]
    Console().print("", score_sheet(names, view.rules, view.scores, Narrator(view).earned(view.winners or ())))
