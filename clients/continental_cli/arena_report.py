"""What `continental arena` prints: the standings and what follows from them, as a table or as JSON."""

import json
import math
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import typer

from continental_bots.arena.contest import Contest
from continental_bots.arena.pool import GameFailure
from continental_bots.arena.results import Fault, Outcome, Standing
from continental_bots.arena.sequential import ERROR_RATE, SequentialTest
from continental_cli.columns import in_columns
from continental_cli.system import command_line
from continental_protocol.view import BOTS_LADDER_TIMING


class Report:
    """The report of one match. `command` is one that would deal the same games again."""

    HOW_TO_DECIDE = "More --games narrow the intervals, and --until-decided plays as many as it takes."

    def __init__(self, contest: Contest, command: Sequence[object], as_json: bool) -> None:
        self.contest = contest
        self._match, self._results = contest.match, contest.results
        self._command, self._as_json = command, as_json
        self._worst_loss: tuple[int, int, int] | None = None  # the first bot's points behind the winner, game and seat

    def consider(self, outcome: Outcome) -> None:
        """Call it with each game that this run plays."""
        for seat, bot in enumerate(self._match.seating(outcome.game)):
            if bot == 0 and (behind := outcome.totals[seat] - min(outcome.totals)) and not outcome.faults:
                self._worst_loss = max(self._worst_loss or (0, 0, 0), (behind, outcome.game, seat))

    def print_finished(self) -> None:
        self._print(self._results.faults)

    def print_failure(self, failure: GameFailure) -> None:
        """The table is left out, so that the failure is all there is to read."""
        if self._as_json:
            self._print([*self._results.faults, (failure.game, failure.fault)])

    def print_interrupted(self, kept_in: Path | None) -> None:
        match, test, total = self._match, self.contest.test, len(self.contest.games)
        command = [*self._command, "--games", total, *["--keep-going"] * match.keep_going]
        command += ["--until-decided", "--margin", f"{test.margin:g}"] if test else []
        command += ["--save", match.save] * bool(match.save) + ["--json"] * self._as_json + ["--resume", kept_in]
        with suppress(OSError):  # after a hang-up there is no terminal
            self._print(self._results.faults, interrupted=True)
            go_on = f" To go on:\n  {command_line(command)}" if kept_in else ""
            typer.echo(f"Interrupted after {self._results.games:,} of {total:,} games.{go_on}", err=True)

    def explain(self, game: int, fault: Fault) -> str:
        saved = f"\nThe game is saved in {self._match.save}." if self._match.save else ""
        return f"{GameFailure(self._match, game, fault)}{saved}\nTo repeat this game:\n  {self._repeat(game, fault)}"

    def _repeat(self, game: int, fault: Fault) -> str:
        """A failure that came after another in its game is reached only by going on."""
        first = next((other for number, other in self._results.faults if number == game), fault)
        return command_line([*self._command, "--only", game + 1, *["--keep-going"] * (first != fault)])

    def _print(self, faults: list[tuple[int, Fault]], interrupted: bool = False) -> None:
        faults = sorted(faults, key=lambda failure: failure[0])
        if self._as_json:
            typer.echo(json.dumps(self._json(faults) | ({"interrupted": True} if interrupted else {})))
        elif self._results.games:
            standings = self._results.standings()
            titled = [replace(one, name=title) for one, title in zip(standings, self._match.titles, strict=True)]
            ranked = titled if self._match.is_duel else sorted(titled, key=lambda one: one.rank_key)
            lines = [*self._table(ranked), "", *self._conclusions(ranked), *self._lateness(ranked)]
            typer.echo("\n".join(lines + self._forfeits(standings, faults)))

    def _json(self, faults: list[tuple[int, Fault]]) -> dict[str, Any]:
        match, test = self._match, self.contest.test
        fields = ["name", "win_rate", "interval", "mean_score"]
        fields += ["games"] * self._takes_turns + ["forfeits"] * bool(match.keep_going or self._results.faults)
        fields += ["late"] * match.ladder_clocks
        bots = [{field: getattr(standing, field) for field in fields} for standing in self._results.standings()]
        report: dict[str, Any] = {"games": self._results.games, "bots": bots}
        if test:
            interval = [end if math.isfinite(end) else None for end in test.interval]
            report["decision"] = {
                "verdict": test.verdict,
                "gain": test.gain if test.sets else None,
                "interval": interval,
                "margin": test.margin,
            }
        if faults or match.keep_going:
            report["failures"] = [
                {"game": game + 1, "deal": fault.deal, "seat": fault.seat, "bot": match.specs[fault.bot]}
                | {"problem": fault.problem, "details": fault.details}
                for game, fault in faults
            ]
            report["seed"] = match.seed
        return report

    @property
    def _takes_turns(self) -> bool:
        return len(self._match.specs) > self._match.rules.players

    def _table(self, standings: list[Standing]) -> list[str]:
        hidden = {"seats" if self._takes_turns else "games", "" if self._results.faults else "forfeits"}
        cells = [{title: cell for title, cell in _row(one).items() if title not in hidden} for one in standings]
        return in_columns([list(cells[0]), *(list(row.values()) for row in cells)])

    def _conclusions(self, standings: list[Standing]) -> list[str]:
        match, results = self._match, self._results
        played = f"{results.games:,} game{'s' * (results.games > 1)}"
        lines = [f"{played} with seed {match.seed}. Somebody went out in {results.gone_out:.0%} of the deals."]
        par, (low, high) = 1 / match.rules.players, standings[0].interval
        if self.contest.test:
            lines += self._decision(self.contest.test)
        elif match.is_duel:
            verdict = "above par" if low > par else "below par" if high < par else "not clearly above or below par"
            lines.append(f"{standings[0].name} is {verdict}, which is {par:.1%} a seat. A lower score is better.")
            lines += [self.HOW_TO_DECIDE] * (low <= par <= high)
        else:
            lines.append(f"The bots are ranked by win rate, and par is {par:.1%} a seat. A lower score is better.")
            if results.games % match.set_size:
                lines.append(f"With a multiple of {match.set_size} games, every bot plays the same cards.")
        return lines + (self._saved(match.save) if match.save else [])

    def _saved(self, folder: Path) -> list[str]:
        lines = [f"The records are in {folder}."]
        if self._worst_loss:
            behind, game, seat = self._worst_loss
            # The folder may also hold a game of that number from an earlier match.
            if file := max(folder.glob(f"game-{game + 1:04}-*.json"), key=os.path.getmtime, default=None):
                shown = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
                lines.append(f"The worst loss of {self._match.specs[0]} was by {behind} points. To see it:")
                lines.append(f"  {command_line(['continental', 'replay', shown, '--seat', seat])}")
        return lines

    def _decision(self, test: SequentialTest) -> list[str]:
        first, second = self._match.titles
        if test.is_over and test.verdict == "undecided":
            return [
                f"Undecided: {test.forfeits:.0%} of the games were forfeited, so the scores say little of the bots."
            ]
        verdict = {
            "better": f"{first} is better than {second}",
            "worse": f"{first} is worse than {second}",
            "within_margin": f"{first} is within {test.margin:g} points a game of {second}",
            "undecided": "Undecided, so more --games are needed",
        }[test.verdict]
        caveat = (
            f"A verdict is wrong in at most {ERROR_RATE:.0%} of matches. The table's intervals ignore the early stop."
        )
        return [f"{verdict}: {describe_gain(test)}.", *[caveat] * self.contest.is_decided]

    def _lateness(self, standings: list[Standing]) -> list[str]:
        claim, turn = BOTS_LADDER_TIMING.window_ms / 1000, BOTS_LADDER_TIMING.turn_ms / 1000
        clocks = f"the ladder's {claim:g} s for a claim or {turn:g} s for a turn"
        fate = "They were dropped." if self._match.ladder_clocks else "They counted here; --ladder-clocks drops them."
        return [f"{one.late:,} of {one.name}'s answers missed {clocks}. {fate}" for one in standings if one.late]

    def _forfeits(self, standings: list[Standing], faults: list[tuple[int, Fault]]) -> list[str]:
        lines = []
        for bot, standing in enumerate(standings):
            own = [(game, fault) for game, fault in faults if fault.bot == bot]
            if first := min(own, key=lambda one: one[1].deal is None, default=None):  # one in play says most
                count = f"{standing.name} forfeited {standing.forfeits:,} of its {standing.games:,} games."
                lines += ["", f"{count} The first was {self.explain(*first)}"]
        return lines


def describe_gain(test: SequentialTest) -> str:
    if not test.sets:
        return "no set of games is complete yet"
    low, high = test.interval
    interval = f" ({low:+.1f} to {high:+.1f})" if math.isfinite(low) else ""
    return f"a gain of {test.gain:+.1f} points a game{interval}"


def _row(standing: Standing) -> dict[str, str]:
    margin = "" if standing.score_margin is None else f" ± {standing.score_margin:.1f}"
    return {
        "bot": standing.name,
        "seats": f"{standing.seats:.1f}".removesuffix(".0"),
        "games": str(standing.games),
        "forfeits": str(standing.forfeits),
        "wins": f"{standing.wins:.1f}".removesuffix(".0"),
        "win rate": "-" if standing.win_rate is None else f"{standing.win_rate:.1%}",
        "95% interval": "{:.1%} to {:.1%}".format(*standing.interval),
        "mean score": "-" if standing.mean_score is None else f"{standing.mean_score:.1f}{margin}",
        "ms: median": f"{standing.median_time * 1000:.2f}" if standing.median_time else "-",
        "p99": f"{standing.p99_time * 1000:.2f}" if standing.p99_time else "-",
    }
