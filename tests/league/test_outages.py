"""An outage costs nobody a game or a point. Each test has a server of its own to stop."""

import asyncio
import subprocess

from tests.league.members import QUICK, Members, fetch, matched, play_match, profile_with, pushed
from tests.league.test_tournaments import finished, open_tournament
from tests.server.peer import eventually
from tests.support.servers import CONTINENTAL, PatchedServer

HASTY = f"""{QUICK}
from continental_server.store import heartbeat
heartbeat.BEAT_SECONDS, heartbeat.SILENT_SECONDS = 0.1, 1
from continental_server.tables import outages
outages.LADDER_WAIT_MS = 1_000
from continental_server.league import match_runner
match_runner.WAITING_MS = 200
"""


async def back(members, player):
    peer = await members.guest(player.token)
    peer.matches = [row["table"] for row in (await peer.call("check_in"))["matches"]]
    return peer


async def waiting_for(server, tournament, *players):
    handles = sorted(player.handle for player in players)
    return await eventually(
        lambda: (page := fetch(server, f"/v1/tournaments/{tournament}"))["waiting_for"] == handles and page
    )


async def sit(*players):
    for player in players:
        player.table = (await matched(player))["table"]
        player.seat = (await player.call("join", table=player.table))["seat"]


async def test_a_tournament_waits_for_its_sleepers_until_they_are_back_or_the_organiser_goes_on(launch, peers):
    server = launch(PatchedServer, HASTY)
    members = Members([server], peers)
    players = [await members.new() for _ in range(4)]
    organiser, tournament = await open_tournament(members, players, 1, players=2)
    await organiser.call("start_tournament", tournament=tournament)
    tables = [(await matched(player))["table"] for player in players]
    early, asleep = (player for player, table in zip(players, tables, strict=True) if table == tables[0])
    unseated = [player for player in players if player not in (early, asleep)]
    await sit(early, asleep)
    await early.event("deal_started")
    server.kill()
    server.start()

    owl = await back(members, early)
    await owl.call("join", table=early.table)
    await owl.until(lambda: [frame for frame in pushed(owl, "waiting") if frame["seats"] == [asleep.seat]])
    assert (await owl.call(**owl.prompt["moves"][0]))["cause"] == "waiting"
    page = await waiting_for(server, tournament, asleep, *unseated)
    assert page["status"] == "running" and not any(row["games"] for row in page["rows"])

    risers = [await back(members, player) for player in unseated]
    await asyncio.gather(*map(play_match, risers))
    assert (await matched(risers[0]))["waiting"]
    await waiting_for(server, tournament, asleep)
    assert (await owl.call("resume_tournament", tournament=tournament))["code"] == "not_allowed"
    await (await members.guest(organiser.token)).call("resume_tournament", tournament=tournament)
    await owl.event("player_away", seat=asleep.seat)
    await owl.play_out()
    rows = (await finished(server, tournament))["rows"]
    assert [row["handle"] for row in rows if row["forfeits"]] == [asleep.handle]


async def test_after_a_restart_a_ladder_rates_only_those_who_come_back(launch, peers):
    server = launch(PatchedServer, f"{HASTY}outages.LADDER_WAIT_MS = 2_000")
    members = Members([server], peers)
    returns, stays_away, had_left = players = await members.seeking(3, bot=False)
    await sit(*players)
    await had_left.event("deal_started")
    await had_left.call("leave", table=had_left.table)
    await asyncio.to_thread(server.stop)
    server.start()

    peer = await back(members, returns)
    await peer.call("join", table=returns.table)
    await peer.event("player_away", seat=stays_away.seat)
    await peer.play_out()
    (game,) = (await profile_with(server, returns.handle, 1))["games"]
    assert game["result"]["unrated"] == [stays_away.seat]
    assert game["result"]["forfeits"] == [{"seat": had_left.seat, "reason": "left"}]
    assert fetch(server, f"/v1/players/{stays_away.handle}")["played"] == 0


async def test_after_a_restore_no_contest_plays_on_under_its_old_secret(launch, peers, tmp_path):
    server = launch(PatchedServer, HASTY)
    members = Members([server], peers)
    (rated,), entrants = await members.seeking(1), [await members.new() for _ in range(2)]
    organiser, tournament = await open_tournament(members, [*entrants, await members.new(bot=False)], 1, players=3)
    await organiser.call("start_tournament", tournament=tournament)
    await sit(rated, *entrants)
    await asyncio.gather(*(player.event("deal_started") for player in (rated, *entrants)))
    backup, restored = tmp_path / "backup", tmp_path / "restored"
    subprocess.run([CONTINENTAL, "backup", backup, "--data-dir", server.data_dir], check=True)
    secret = (await asyncio.gather(*(entrant.play_out() for entrant in entrants)))[0]["secret"]
    server.kill()
    subprocess.run([CONTINENTAL, "restore", backup, "--data-dir", restored], check=True)
    server.command[server.command.index("--data-dir") + 1] = str(restored)
    server.start()

    assert (await (await back(members, rated)).call("join", table=rated.table))["view"]["ended_early"]
    await waiting_for(server, tournament, *entrants)  # and not for the third, who had forfeited by not sitting down
    (table, ended), _ = await asyncio.gather(*[play_match(await back(members, entrant)) for entrant in entrants])
    assert table != entrants[0].table and ended["secret"] != secret
    rows = (await finished(server, tournament))["rows"]
    assert [(row["games"], row["forfeits"]) for row in rows] == [(1, 0), (1, 0), (1, 1)]
    assert fetch(server, f"/v1/players/{rated.handle}")["played"] == 0


async def test_a_game_is_called_off_for_good_while_the_archive_is_away(launch, peers):
    server = launch(PatchedServer, HASTY)
    members = Members([server], peers)
    (server.data_dir / "archive").rename(server.data_dir / "unmounted")
    entrants = [await members.new(bot=False) for _ in range(2)]
    organiser, tournament = await open_tournament(members, entrants, 1, players=2)
    await organiser.call("start_tournament", tournament=tournament)
    forfeit = await entrants[0].pushed("forfeited")
    assert forfeit["reason"] == "absent" and not (await finished(server, tournament))["winners"]
    assert (await entrants[0].call("join", table=forfeit["table"]))["code"] == "no_such_table"
