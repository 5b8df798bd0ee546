"""A tournament's standings, worked out from its state. It does no I/O."""

import csv
import io

from continental_protocol.league_pages import RoundGame, Standings, StandingsRow
from continental_server.league.tournament import Tournament, TournamentGame

_COLUMNS = StandingsRow.__struct_fields__


def ranking(tournament: Tournament) -> dict[str, StandingsRow]:
    """By player, best first. Those who are level share a rank, and stay in the order of their entering."""
    rows = {
        entrant.player: StandingsRow(0, entrant.handle, entrant.bot, 0, 0, 0, 0, 0, entrant.withdrawn)
        for entrant in tournament.entrants.values()
    }
    for game in tournament.games.values():
        if outcome := game.outcome:
            for seat, player in enumerate(game.players):
                if player:
                    row = rows[player]
                    row.games += 1
                    row.points += outcome.points[seat]
                    if seat in outcome.forfeits:
                        row.forfeits += 1
                    elif outcome.totals:
                        row.wins += outcome.places[seat] == 1
                        row.total += outcome.totals[seat]
    ranked, ranks = dict(sorted(rows.items(), key=lambda item: _merit(item[1]))), dict[object, int]()
    for number, row in enumerate(ranked.values(), 1):
        row.rank = ranks.setdefault(_merit(row), number)
    return ranked


def standings_of(tournament: Tournament, rows: list[StandingsRow], shown_round: int) -> Standings:
    opened, rules = tournament.opened, tournament.rules
    return Standings(
        tournament=tournament.id,
        name=opened.name,
        status=tournament.status,
        round=len(tournament.rounds),
        rounds=opened.rounds,
        ended=tournament.ended,
        preset=rules.preset,
        players=rules.players,
        rules=rules,
        level=opened.level,
        rows=rows,
        shown_round=shown_round,
        tables=[_shown(tournament, game) for game in tournament.rounds[shown_round - 1]] if shown_round else [],
    )


def as_csv(rows: list[StandingsRow]) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    writer.writerows([_cell(getattr(row, column)) for column in _COLUMNS] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _merit(row: StandingsRow) -> tuple[bool, float, int, int]:
    return row.withdrawn, -row.points, row.forfeits, row.total


def _shown(tournament: Tournament, game: TournamentGame) -> RoundGame:
    handles = [tournament.entrants[player].handle if player else None for player in game.players]
    if not (outcome := game.outcome):
        return RoundGame(game.table, handles, None, None, [], False)
    return RoundGame(game.table, handles, outcome.places, outcome.totals, outcome.forfeits, bool(outcome.totals))


def _cell(value: str | float) -> str:
    """A spreadsheet could take text that starts with anything but a letter for a formula, a number or a date."""
    if isinstance(value, str):
        return value if value[0].isalpha() else f"'{value}"
    return str(value).lower() if isinstance(value, bool) else f"{value:.10g}"
