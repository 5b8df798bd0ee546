"""What a match or a round needs next, as functions of its state and the time. It does no I/O."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from continental_server.league.standings import ranking
from continental_server.league.terms import ABSENTEE_PATIENCE_MS, TERMS
from continental_server.league.tournament import Tournament, TournamentGame
from continental_server.store.heartbeat import SILENT_SECONDS
from continental_server.store.league.check_ins import CheckIn
from continental_server.store.league.matches import Match, MatchSeat
from continental_server.tables.outages import LADDER_WAIT_MS
from continental_table.contests import TOURNAMENT

# If nobody has looked for a match's players for this long, the server was down, and their time starts afresh.
UNSEEN_MS = 6_000
# A node may have served for this long after its last beat.
LAST_BEAT_MS = SILENT_SECONDS * 1000


class Draw(NamedTuple):
    """The arguments of `draw_round`."""

    ranked: list[str]
    earlier: list[list[str | None]]
    seats: int
    seed: int


class Expected(NamedTuple):
    """What is known of a player whose match has not begun."""

    check_in: CheckIn
    seated: bool = False
    connected: bool = False  # to the match's table
    banned: bool = False


@dataclass
class Seating:
    """What to do about a match that has not begun. All numbers but the times are seats."""

    match: Match
    join_by: dict[int, int] = field(default_factory=dict)  # those to call, each with its deadline
    without_limit: bool = False  # whether the deadlines move on for as long as somebody is awaited
    stranded: list[int] = field(default_factory=list)  # those who sat down, and were then cut off
    stand_ins: list[int] = field(default_factory=list)  # those that go to house bots now
    call_off: bool = False


def next_draw(tournament: Tournament, seed: int) -> Draw:
    """The first round is seated by lot, and later ones by standing."""
    ranked = [player for player, row in ranking(tournament).items() if not row.withdrawn]
    if not tournament.rounds:
        random.Random(seed).shuffle(ranked)
    return Draw(ranked, [game.players for game in tournament.games.values()], tournament.rules.players, seed)


def match_for(tournament: Tournament, game: TournamentGame) -> Match:
    def seat_for(player: str | None) -> MatchSeat:
        if not player:
            return MatchSeat(opened.level)
        entrant, before = tournament.entrants[player], tournament.game_before(player)
        patience = TERMS["bots" if entrant.bot else "people"].tournament_patience_ms
        was_absent = before and before.players.index(player) in before.absentees
        return MatchSeat(opened.level, player, entrant.handle, ABSENTEE_PATIENCE_MS if was_absent else patience)

    opened = tournament.opened
    return Match(game.table, TOURNAMENT + tournament.id, opened.origin, list(map(seat_for, game.players)))


def decide_seating(
    match: Match, expected: Mapping[int, Expected], tournament: Tournament | None, now: int, surge: bool = False
) -> Seating:
    """`expected` has, by seat, each player whose seat no house bot has taken. A ladder's match has no `tournament`."""
    afresh = surge or abs(now - match.seen_at) > UNSEEN_MS
    match = replace(match, stage="open", seen_at=now, seats=[replace(seat) for seat in match.seats])
    cut_off = []
    for number, player in expected.items():
        seat = match.seats[number]
        if not (player.connected or player.banned):
            if not _is_awaited(seat, tournament) and _was_cut_off(seat, player, tournament):
                seat.cut_off_at, afresh = _just_now(tournament, now), True
            if _is_awaited(seat, tournament):
                cut_off.append(number)
    match.awaited = cut_off
    seating = Seating(match, without_limit=bool(tournament and cut_off))
    seating.stranded = [number for number in cut_off if expected[number].seated]
    if afresh or seating.without_limit:
        match.called_at = now
    for number, player in expected.items():
        if not player.seated:
            seat, node = match.seats[number], player.check_in.node
            deadline = match.called_at + (LADDER_WAIT_MS if seat.cut_off_at and not tournament else seat.patience_ms)
            # A node that has not been heard from since the deadline may have died just before it.
            was_served = not node or node.silent or node.at >= deadline
            if player.banned or (now >= deadline and was_served):
                seating.stand_ins.append(number)
            else:
                seating.join_by[number] = deadline
    seating.call_off = len(seating.stand_ins) == len(expected)
    return seating


def decide_waiting(match: Match, cut_off: list[int], tournament: Tournament | None, now: int) -> tuple[Match, bool]:
    """For a tournament's game in play, which stands still for these seats. Also gives whether it is to go on.

    There is no `tournament` if it has been deleted.
    """
    seats = [replace(seat, cut_off_at=0) for seat in match.seats]
    for number in cut_off:
        seats[number].cut_off_at = match.seats[number].cut_off_at or _just_now(tournament, now)
    awaited = [number for number in cut_off if tournament and _is_awaited(seats[number], tournament)]
    return replace(match, seats=seats, awaited=awaited), bool(cut_off) and not awaited


def _just_now(tournament: Tournament | None, now: int) -> int:
    """After the organiser's last word, even if the clock has been set back since."""
    return max(now, tournament.waits_from + 1) if tournament else now


def _is_awaited(seat: MatchSeat, tournament: Tournament | None) -> bool:
    if not tournament:
        return bool(seat.cut_off_at)
    return tournament.has(seat.player or "") and seat.cut_off_at > tournament.waits_from


def _was_cut_off(seat: MatchSeat, player: Expected, tournament: Tournament | None) -> bool:
    """Whether the node at which they last checked in has failed. One who had already dropped out is not."""
    checked_in_at, node = player.check_in
    if not (node and node.silent):
        return False
    if not tournament:
        return True
    before = tournament.game_before(seat.player or "")
    forfeited = before and before.outcome and before.outcome.result.forfeit_of(before.players.index(seat.player))
    dropped_out = before and forfeited and checked_in_at < before.drawn_at
    return tournament.has(seat.player or "") and not dropped_out and node.at + LAST_BEAT_MS > tournament.waits_from
