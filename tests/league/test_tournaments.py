import asyncio
import csv
from unittest.mock import AsyncMock, MagicMock, Mock

from continental_rules.options import make_rules
from continental_server.league.tournament import MOST_ENTRANTS
from continental_server.league.tournament_runner import TournamentRunner
from continental_server.league.tournament_service import TournamentService
from continental_server.runtime.metering import Meter, metered
from continental_server.runtime.pool import ProcessPool
from continental_server.runtime.settings import Limits
from tests.league.members import SHORT_RULES, fetch, fresh_handle, matched, play_match
from tests.league.test_decisions import tournament as started_tournament
from tests.server.peer import eventually, soon


async def open_tournament(members, entrants, rounds, **rules):
    organiser = await members.guest()
    made = await organiser.call("create_tournament", name="Spring cup", rounds=rounds, rules=SHORT_RULES | rules)
    for entrant in entrants:
        assert (await entrant.call("enter_tournament", tournament=made["tournament"]))["type"] == "ok"
    return organiser, made["tournament"]


async def finished(node, tournament):
    return await eventually(lambda: (s := fetch(node, f"/v1/tournaments/{tournament}"))["status"] == "finished" and s)


async def play_rounds(peer, rounds):
    return [(await play_match(peer, number + 1))[0] for number in range(rounds)]


async def test_five_from_one_address_play_two_rounds(members, node):
    handles = [fresh_handle(stem) for stem in ("Åke", "7up", "c", "d", "e")]
    players = [await members.new(handle=handle, address="192.0.2.9") for handle in handles]
    organiser, tournament = await open_tournament(members, players, 2)
    before = fetch(node, f"/v1/tournaments/{tournament}")
    assert (before["status"], [(r["handle"], r["games"]) for r in before["rows"]]) == (
        "open",
        [(h, 0) for h in handles],
    )
    for _ in range(2):
        assert (await organiser.call("start_tournament", tournament=tournament))["type"] == "ok"
    assert "started" in (await (await members.new()).call("enter_tournament", tournament=tournament))["message"]
    tables = await asyncio.gather(*(play_rounds(player, 2) for player in players))

    rows = (await finished(node, tournament))["rows"]
    assert {(row["handle"], row["games"], row["forfeits"]) for row in rows} == {(handle, 2, 0) for handle in handles}
    assert [row["points"] for row in rows] == sorted((row["points"] for row in rows), reverse=True)
    first_round = fetch(node, f"/v1/tournaments/{tournament}?round=1")["tables"]
    assert {game["table"] for game in first_round} == {played[0] for played in tables}
    assert sorted(game["handles"].count(None) for game in first_round) == [1, 2]
    sheet = csv.DictReader(node.get(f"/v1/tournaments/{tournament}/standings.csv")[1].decode("utf-8-sig").splitlines())
    assert {row["handle"] for row in sheet} == {handles[0], f"'{handles[1]}", *handles[2:]}
    assert fetch(node, f"/v1/players/{handles[0]}")["games"] == []


async def test_only_the_organiser_starts_removes_and_ends(members, node):
    stays, goes, is_removed = players = [await members.new() for _ in range(3)]
    organiser, tournament = await open_tournament(members, players, 3)
    for command, fields in (
        ("start_tournament", {}),
        ("end_tournament", {}),
        ("remove_entrant", {"handle": goes.handle}),
    ):
        assert (await stays.call(command, tournament=tournament, **fields))["code"] == "not_allowed"
    for _ in range(2):
        reply = await organiser.call("remove_entrant", tournament=tournament, handle=is_removed.handle.upper())
        assert reply["type"] == "ok"
    assert "removed" in (await is_removed.call("enter_tournament", tournament=tournament))["message"]
    await goes.call("leave_tournament", tournament=tournament)
    assert "needs 2 entrants" in (await organiser.call("start_tournament", tournament=tournament))["message"]
    listed = [(await peer.call("list_tournaments"))["tournaments"] for peer in (organiser, stays, goes)]
    assert [[(row["organiser"], row["entered"]) for row in rows] for rows in listed] == [
        [(True, False)],
        [(False, True)],
        [],
    ]
    await organiser.call("end_tournament", tournament=tournament)
    assert [row["handle"] for row in (await finished(node, tournament))["rows"]] == [stays.handle]
    assert (await stays.call("enter_tournament", tournament="{results}"))["code"] == "not_found"


async def test_absentees_forfeit_and_a_table_that_nobody_comes_to_is_called_off(members, node):
    present, *absent = [await members.new(bot=number == 0) for number in range(4)]
    organiser, tournament = await open_tournament(members, [present, *absent], 1, players=2)
    await organiser.call("start_tournament", tournament=tournament)
    await organiser.socket.close()
    table, _ = await play_match(present)
    standings = await finished(node, tournament)
    assert [(row["points"], row["forfeits"], row["games"]) for row in standings["rows"]] == [
        (1, 0, 1),
        *[(0, 1, 1)] * 3,
    ]
    (empty,) = {(await matched(peer))["table"] for peer in absent} - {table}
    await eventually(lambda: node.get(f"/v1/tables/{empty}/record")[0] == 404)


async def test_the_largest_tournament_takes_less_than_half_of_its_organisers_quota():
    rules, charged = make_rules({}), []
    tournament = Mock(status="open", entrants=range(MOST_ENTRANTS), rules=rules, **{"opened.rounds": 20})
    service = TournamentService(AsyncMock())
    service.append = AsyncMock()
    with metered(Meter(store=charged.append)):
        await service.start(tournament)
    assert 125 * 20 * 13_000 < sum(charged) < Limits().stored_bytes_burst / 4


async def test_a_draw_does_not_queue_behind_reviews():
    pool = ProcessPool()
    try:
        async with pool._long_jobs.take("a review"):
            drawn = await soon(TournamentRunner(MagicMock(pool=pool), None)._draw(started_tournament()))
    finally:
        pool.close()
    assert len(drawn.tables) == 4
