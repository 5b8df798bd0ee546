"""Both SDKs, the terminal's commands and bots, as members of a club."""

import asyncio
import json
import subprocess

import pytest
from typer.testing import CliRunner

from continental_cli.main import app
from continental_client import LeaguePages, Refused, connect
from tests.docs.node import ROOT, need_node
from tests.server.peer import eventually
from tests.support.servers import CONTINENTAL, PATIENCE

SCRIPT = """
import { connect, LeaguePages } from "./clients/js/src/index.js";
const [server, link] = process.argv.slice(1);
const cause = (error) => error.cause;
const client = await connect(link, { name: "From Node" });
console.log(JSON.stringify([
  await connect(server).catch(cause), await new LeaguePages(server).clubStandings().catch(cause), client.club,
  (await client.showClub()).name, (await new LeaguePages(server, client.token).clubStandings()).season.number,
]));
client.close();
"""


async def test_the_python_sdk_is_a_member(club):
    with pytest.raises(Refused) as stranger:
        await LeaguePages(club.server.url).live_games()
    assert stranger.value.cause == "members_only"
    async with connect(await club.link(), name="From Python") as client:
        assert client.club == "The Millers" and "From Python" in (await client.show_club()).online
        assert (await client.pages.club_standings()).season.number == 1


async def test_the_javascript_sdk_is_a_member(club):
    need_node("ws")
    command = ["node", "--input-type=module", "--eval", SCRIPT, club.server.url, await club.link()]
    told = await asyncio.to_thread(subprocess.check_output, command, cwd=ROOT, timeout=PATIENCE)
    assert json.loads(told) == ["members_only", "members_only", "The Millers", "The Millers", 1]


async def test_the_terminal_joins_and_then_reads_as_that_member(club, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr("signal.signal", lambda *_: None)  # the commands run in a thread

    async def run(*words):
        result = await asyncio.to_thread(CliRunner().invoke, app, words)
        return str(result.exception or result.stdout)

    create = ("tournament", "create", "Cup", "--rounds", "1", "--server", club.server.url)
    assert "continental player join" in await run(*create)
    for _ in range(2):
        assert 'You are "Shell" at The Millers' in await run("player", "join", await club.link(), "--name", "Shell")
    assert json.loads(await run("tournament", "standings", (await run(*create)).strip(), "--json"))["name"] == "Cup"


@pytest.mark.slow
async def test_a_bot_needs_an_invitation_only_once(club, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    admin, link = await club.admin(), await club.link()
    await admin.call("change_club", rules={"players": 2, "contracts": [{"trios": 1}]})
    for options in (["--invitation", link], ["--server", club.server.url]):
        command = [CONTINENTAL, "bot", "easy", "--name", "Guest bot", *options]
        assert "Guest bot takes seat" in await asyncio.to_thread(subprocess.check_output, command, text=True)
    command = [CONTINENTAL, "bot", "easy", "--as", "ClubBot", "--invitation", link]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as bot:
        try:
            await eventually(lambda: club.http("/v1/bots", admin)[1]["bots"])
            assert (await admin.call("challenge", table=await admin.create(), handle="ClubBot"))["type"] == "ok"
        finally:
            bot.kill()
