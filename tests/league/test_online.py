"""Bots that stay online, from Python and from the command line."""

import asyncio
import json
import signal
import stat
import sys

import pytest

from continental_cli.tokens import TokenStore
from continental_client import Challenges, OnlineBot, Refused, connect, play
from tests.cli.commands import finish, start, succeed
from tests.docs.pages import EXAMPLES
from tests.league.members import SHORT_RULES, fetch, fresh_handle, matched, profile_with
from tests.server.peer import SLOW, eventually, soon

WAITS = """
import os, pathlib, time
def play(view, prompt):
    pathlib.Path("asked").touch()
    while not os.path.exists("go"):
        time.sleep(0.02)
    return prompt.moves[-1 if prompt.kind == "may_i" else 0]
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


async def test_a_person_seats_an_online_bot_of_another_node_within_its_limits(site):
    (here, there), handle = site[1], fresh_handle()

    def room():
        return [bot["tables"] for bot in fetch(here, "/v1/bots")["bots"] if bot["handle"] == handle]

    async with connect(there.url) as client, connect(here.url) as host, connect(here.url) as stranger:
        await client.register(handle, bot=True)
        bot = OnlineBot(client, "easy", tables=1, challenges=Challenges(min_turn_ms=20_000))
        running = asyncio.create_task(bot.run())
        await eventually(room)
        hasty, fit, third = [
            await host.create_table(rules=SHORT_RULES | {"players": 2}, timing=SLOW | {"turn_ms": turn_ms})
            for turn_ms in (1_000, 600_000, 600_000)
        ]
        for who, table, why in ((host, hasty, "at least 20 seconds"), (stranger, fit, "only the table's creator")):
            with pytest.raises(Refused, match=why):
                await who.challenge(table, handle)
        seated = await host.join(fit)
        await host.challenge(fit, handle)
        await eventually(lambda: room() == [0])
        with pytest.raises(Refused, match="as many tables"):
            await host.challenge(third, handle)
        await play(seated, "easy")
        await eventually(lambda: room() == [1])
        await host.challenge(third, handle)
        bot.stop()
        await soon(running)
        assert (await host.watch(third)).view.seats == [None, None]
    await eventually(lambda: not room())
    assert fetch(here, f"/v1/players/{handle}")["games"] == []


async def test_a_person_finds_a_rated_game_and_reads_the_pages(node):
    async with connect(node.url) as client:
        await client.register(handle := fresh_handle("Åke"))
        await play(table := await client.join(await client.find_rated_game("people")), "normal")
        assert [game.table for game in (await client.pages.profile(handle)).games] == [table.id]
        assert handle in [row.handle for row in (await client.pages.ladder("people")).rows]
        with pytest.raises(Refused, match="nobody has"):
            await client.pages.profile("no-such-handle")


async def test_the_command_takes_its_seat_back_after_a_kill_and_finishes_on_ctrl_c(node, tmp_path):
    (tmp_path / "waits.py").write_text(WAITS)
    handle, asked = fresh_handle(), tmp_path / "asked"
    command = ("bot", "waits.py:play", "--as", handle, "--ladder", "--tables", 1, "--server", node.url)
    with start(*command, cwd=tmp_path) as first:
        await eventually(asked.exists)
        assert "running already" in (await asyncio.to_thread(finish, start(*command, cwd=tmp_path)))[2]
        first.kill()
    asked.unlink()
    second = start(*command, cwd=tmp_path)
    await eventually(asked.exists)
    second.send_signal(signal.SIGINT)
    assert "Finishing the games in play (1)" in await asyncio.to_thread(second.stderr.readline)
    (tmp_path / "go").touch()
    status, output, _ = await asyncio.to_thread(finish, second)
    (game,) = (await profile_with(node, handle, 1))["games"]
    assert (status, game["forfeit"]) == (0, False)
    assert f"as version {game['version']}," in output
    assert f"Game 1: place {game['place']} of 4" in output
    (secret,) = TokenStore(node.url).secrets("handle")
    assert stat.S_IMODE(TokenStore(node.url).path.stat().st_mode) == 0o600
    assert secret not in output


async def test_a_tournament_from_the_command_line(site, tmp_path):
    (here, there), handles = site[1], [fresh_handle(), fresh_handle()]
    (rules := tmp_path / "short.toml").write_text("hand_size = 4\ncontracts = [{trios = 1}]\n")
    env = {"CONTINENTAL_SERVER": there.url}
    (link,) = succeed("tournament", "create", "Cup", "--rounds", 2, "--rules", rules, "--server", here.url).splitlines()
    bots = [start("bot", "easy", "--as", handle, "--tournament", link, env=env) for handle in handles]
    await eventually(lambda: len(fetch(here, f"/v1/tournaments/{link.rpartition('=')[2]}")["rows"]) == 2)
    succeed("tournament", "start", link, env=env)
    for status, output, errors in [await asyncio.to_thread(finish, bot) for bot in bots]:
        assert (status, errors, "Game 2:" in output, "Cup: finished" in output) == (0, "", True, True)
    assert "Saved 2 games" in succeed("export", tmp_path / "games", "--tournament", link)
    standings = json.loads(succeed("tournament", "standings", link, "--json"))
    assert [table["round"] for table in standings["tables"]] == [1, 2]
    assert (standings["status"], {(row["handle"], row["games"]) for row in standings["rows"]}) == (
        "finished",
        {(h, 2) for h in handles},
    )


def test_the_example_of_an_online_bot_gets_a_rating(node):
    example = EXAMPLES / "online_bot.py"
    assert "Rating: 1" in succeed(node.url, fresh_handle(), program=[sys.executable, example])


async def test_rated_games_are_exported_once_and_open_by_their_links(node, tmp_path):
    handle, folder, env = fresh_handle(), tmp_path / "games", {"CONTINENTAL_SERVER": node.url}
    output = await asyncio.to_thread(succeed, "bot", "easy", "--as", handle, "--ladder", "--games", 2, env=env)
    link = output.split()[-1]
    assert "Score sheet" in succeed("replay", link)
    assert "Saved 1 game in" in succeed("export", folder, "--handle", handle, "--games", 1, env=env)
    assert "which had 1 already" in succeed("export", folder, "--ladder", "bots", "--rate", 100, env=env)
    assert {game["table"] for game in fetch(node, f"/v1/players/{handle}")["games"]} <= {
        file.stem for file in folder.iterdir()
    }
    assert "Verified" in succeed("verify", folder, link.replace("#table=", "#replay="))


async def test_the_commands_give_a_forfeit_the_place_that_the_ladder_does(members, node):
    (leaver,) = await members.seeking(1)
    await leaver.call("join", table=(table := (await matched(leaver))["table"]))
    await leaver.event("deal_started")
    await leaver.call("leave", table=table)
    await profile_with(node, leaver.handle, 1)
    told = await asyncio.to_thread(succeed, "replay", f"{node.url}/#replay={table}")
    assert f"{leaver.handle} forfeits by leaving." in told
    assert f"{leaver.handle}'s seat wins" not in told
