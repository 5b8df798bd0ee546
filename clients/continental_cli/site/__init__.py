"""A competition's report: static pages that need no server. The templates escape all that they are given."""

import re
import shutil
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from continental_bots.arena.comparisons import head_to_head, is_ahead
from continental_bots.arena.results import Fault, Results
from continental_bots.competition.contest import Competition
from continental_bots.notes_file import BadNotes, read_notes
from continental_bots.positions.recorded import read_record
from continental_cli.failure import Failure
from continental_cli.narration import plain
from continental_cli.site.replays import frames_of
from continental_rules.shuffle import secret_of_seed
from continental_table.verify import BadRecord

FIRST_PAGE, GAMES = "index.html", "games"
MOST_KINDS_OF_FAILURE = 8
LARGEST_GRID = 40
_MARK = b'<meta name="generator" content="continental compete">'
_TEMPLATES = Path(__file__).with_name("templates")


class _Game(NamedTuple):
    """A saved game, with its bots and their totals by seat."""

    number: int
    page: str
    bots: list[int]
    totals: list[int]


def would_overwrite(folder: Path) -> bool:
    """Whether the folder has a first page that somebody else wrote."""
    return (folder / FIRST_PAGE).exists() and _MARK not in (folder / FIRST_PAGE).read_bytes()


def write(folder: Path, title: str, competition: Competition | None, rejected: dict[str, str]) -> None:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES), autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    pages.filters |= {"plain": _plain_lines, "percent": _percent}

    def render(template: str, name: str, **values: Any) -> None:
        text = pages.get_template(template).render(title=title, root="../" * name.count("/"), **values)
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", errors="replace")

    try:
        for asset in ("report.css", "replay.js"):
            shutil.copyfile(_TEMPLATES / asset, folder / asset)
        if not competition:
            render(FIRST_PAGE, FIRST_PAGE, rows=[], rejected=rejected)
            return
        results, games = competition.results, []
        for number, file in _saved_games(folder, competition).items():
            record, bots = read_record(file), results.match.seating(number)
            if record.shuffle.secret != secret_of_seed(results.match.cards(number)):
                continue  # an earlier competition left it
            try:
                notes = read_notes(file, record)
            except BadNotes:
                notes = {}
            games.append(game := _Game(number + 1, f"{GAMES}/{number + 1}.html", bots, record.totals))
            frames = frames_of(record, notes)
            render("game.html", game.page, game=game, record=record, file=file.name, frames=frames)
        rows = _rows(results)
        shared = {"rows": rows, "match": results.match, "games": games, "played": results.games}
        for row in rows:
            render("entry.html", row["page"], row=row, failures=_failures(results, row["bot"], games), **shared)
        render(FIRST_PAGE, FIRST_PAGE, rejected=rejected, largest_grid=LARGEST_GRID, **shared)
    except (OSError, BadRecord) as error:
        raise Failure(f"cannot write the report in {folder}: {error}; the games are kept, so run it again") from None


def _saved_games(folder: Path, competition: Competition) -> dict[int, Path]:
    """By number. A game that was played again after an interruption has its later record."""
    files = sorted((folder / GAMES).glob("game-*.json"), key=lambda file: file.stat().st_mtime)
    numbered = {int(found[1]) - 1: file for file in files if (found := re.match(r"game-(\d+)-", file.name))}
    return {number: numbered[number] for number in sorted(numbered) if number in competition.games}


def _rows(results: Results) -> list[dict[str, Any]]:
    standings = results.standings()
    order = sorted(range(len(standings)), key=lambda bot: standings[bot].rank_key)
    keys = [standings[bot].rank_key for bot in order]
    return [
        {
            "bot": bot,
            "rank": keys.index(keys[place]) + 1,
            "page": f"entries/{bot + 1}.html",
            "standing": standings[bot],
            "is_ahead": is_ahead(results, bot, order[place + 1]) if order[place + 1 :] else None,
            "against": [None if other == bot else head_to_head(results, bot, other) for other in order],
        }
        for place, bot in enumerate(order)
    ]


def _failures(results: Results, bot: int, games: list[_Game]) -> list[dict[str, Any]]:
    """The commonest kinds, each with an example that can be replayed if there is one."""
    pages, kinds = {game.number - 1: game.page for game in games}, defaultdict[str, list[tuple[int, Fault]]](list)
    for game, fault in results.faults:
        if fault.bot == bot:
            kinds[re.split(r"[:(]", fault.problem)[0]].append((game, fault))
    found = []
    for faults in sorted(kinds.values(), key=len, reverse=True)[:MOST_KINDS_OF_FAILURE]:
        game, fault = min(faults, key=lambda one: (one[0] not in pages, one[0]))
        found.append({"count": len(faults), "game": game + 1, "fault": fault, "page": pages.get(game)})
    return found


def _percent(share: float, digits: int = 1) -> str:
    return f"{share:.{digits}%}"


def _plain_lines(text: str) -> str:
    return "\n".join(map(plain, text.splitlines()))
