"""A tournament's standings, worked out from its state. It does no I/O."""

from collections.abc import Iterable

from continental_protocol.league_pages import RoundGame, Standings, StandingsRow
from continental_server.league.tournament import Tournament, TournamentGame

CSV_COLUMNS = ("rank", "handle", "bot", "points", "games", "wins", "forfeits", "total", "withdrawn")


def ranking(tournament: Tournament) -> dict[str, StandingsRow]:
    """By player, best first. Those who are level share a rank, and stay in the order of their entering."""
    rows = {
        player: StandingsRow(
            0, entrant.handle, entrant.bot, 0, 0, 0, 0, 0, entrant.withdrawn, player in tournament.removed
        )
        for player, entrant in tournament.entrants.items()
    }
    for game in tournament.games.values():
        if outcome := game.outcome:
            winners = outcome.result.winners
            for seat, player in enumerate(game.players):
                if player:
                    row = rows[player]
                    row.games += 1
                    row.points += outcome.points[seat]
                    if outcome.result.forfeit_of(seat):
                        row.forfeits += 1
                    elif outcome.totals:
                        row.wins += seat in winners
                        row.total += outcome.totals[seat]
    merit = _merit_in_format_1 if _finished_in_format_1(tournament) else _merit
    ranked, ranks = dict(sorted(rows.items(), key=lambda item: merit(item[1]))), dict[object, int]()
    for number, row in enumerate(ranked.values(), 1):
        row.rank = ranks.setdefault(merit(row), number)
    return ranked


def standings_of(tournament: Tournament, rows: list[StandingsRow], shown_rounds: Iterable[int]) -> Standings:
    opened, rules, shown = tournament.opened, tournament.rules, [number for number in shown_rounds if number]
    leaders = [row.handle for row in rows if row.rank == 1 and row.games > row.forfeits and not row.removed]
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
        shown_round=max(shown, default=0),
        tables=[_shown(tournament, game, number) for number in shown for game in tournament.rounds[number - 1]],
        winners=leaders if tournament.status == "finished" else [],
    )


def _merit(row: StandingsRow) -> tuple[float, ...]:
    """Totals compare only between those who have played as many games."""
    return row.removed, -row.points, row.forfeits - row.games, row.total


def _merit_in_format_1(row: StandingsRow) -> tuple[float, ...]:
    return row.withdrawn, -row.points, row.forfeits, row.total


def _finished_in_format_1(tournament: Tournament) -> bool:
    """Such a tournament keeps the standings with which it ended."""
    scores = (game.scored for game in tournament.games.values() if game.scored)
    return tournament.status == "finished" and all(scored.winners is None for scored in scores)


def _shown(tournament: Tournament, game: TournamentGame, round_number: int) -> RoundGame:
    handles = [tournament.entrants[player].handle if player else None for player in game.players]
    if not (outcome := game.outcome):
        return RoundGame(game.table, handles, None, None, [], False, round_number, None)
    result, forfeits = outcome.result, [forfeit.seat for forfeit in outcome.result.forfeits]
    return RoundGame(
        game.table, handles, result.places, outcome.totals, forfeits, bool(outcome.totals), round_number, result
    )
