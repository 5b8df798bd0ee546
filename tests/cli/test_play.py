"""`continental play` as a process on a terminal, and the tokens that it keeps."""

import asyncio
import os
import pty
import re
import select
import shlex
import stat
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from continental_bots import BotView, house
from continental_cli.failure import Failure
from continental_cli.terminal.players import Players, remembered
from continental_client import Address, connect
from continental_protocol.events import PlayerAway, PlayerBack
from tests.cli.commands import start, succeed
from tests.client.relay import relayed
from tests.client.tables import QUICK
from tests.support.processes import all_end
from tests.support.servers import PATIENCE, Server


@pytest.fixture(autouse=True)
def config(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))


@contextmanager
def playing(*arguments, until):
    """Waits for the words on the screen, and afterwards quits with Ctrl-C, whose output is `process.parting`."""
    ours, theirs = pty.openpty()
    env = {"TERM": "xterm-256color", "COLUMNS": 80, "LINES": 24}
    deadline = time.monotonic() + PATIENCE

    def read(so_far):
        left = deadline - time.monotonic()
        assert left > 0 and select.select([ours], [], [], left)[0], so_far.decode(errors="replace")
        return os.read(ours, 4096)

    with start("play", *arguments, env=env, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        try:
            os.close(theirs)
            screen = b""
            while until.encode() not in screen:
                screen += read(screen)
            yield process
            os.write(ours, b"\x03")
            process.parting = b""
            with suppress(OSError):  # how Linux says that the program has let go of its terminal
                while written := read(process.parting):
                    process.parting += written
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()
            os.close(ours)


def test_alone_it_runs_its_own_server_and_leaves_nothing(tmp_path):
    with playing("--rules", "carioca", "--level", "EASY", until="Deal 1/8") as process:
        children = psutil.Process(process.pid).children(recursive=True)
    assert children
    assert all_end(children)
    assert not list(tmp_path.iterdir())


async def test_a_link_leads_back_to_the_same_seat(server):
    def visit(*arguments):
        with playing(table.link, *arguments, until="Your 12 cards"):
            pass

    async with connect(server.url) as host:
        table = await host.join(await host.create_table(rules={"players": 2}, timing=QUICK, dealer=1))
        await asyncio.to_thread(visit, "--name", " Åsa ")
        await asyncio.to_thread(visit)
        comings = (event async for event in table.events() if type(event).__name__.startswith("Player"))
        seen = [await anext(comings) for _ in range(4)]
    assert seen[1:] == [PlayerAway(1), PlayerBack(1), PlayerAway(1)]
    assert table.view.seats[1].name == "Åsa"


async def test_a_player_is_given_the_commands_that_check_the_shuffle_and_only_once(server, tmp_path):
    def visit():
        # Of any number: the deal is a real one, and a house bot may lay down between the visits.
        with playing(table.link, until=" cards, by ") as process:
            pass
        return re.findall(r"  (?:curl|continental) (-o .*|verify .*)\r", process.parting.decode())

    async with connect(server.url) as host:
        rules = {"players": 2, "contracts": [{"trios": 1}]}
        table = await host.join(await host.create_table(rules=rules, timing=QUICK))
        download, verify = map(shlex.split, await asyncio.to_thread(visit))
        assert await asyncio.to_thread(visit) == []
        async for _ in table:
            if not table.backlog and table.prompt and table.prompt.kind != "wait":
                await table.move(house.normal(BotView(0, lambda: table.view), table.prompt))
    _, file, url = download
    (tmp_path / file).write_bytes(server.get(url.removeprefix(server.url))[1])
    assert verify[-2:] == ["--contribution", table.view.seats[1].entropy]
    assert "as you saw" in succeed(*verify, cwd=tmp_path)


async def test_each_name_is_a_player_of_its_own_in_a_private_file(server):
    address, players = Address(server.url), []
    for name in ("Ana", "Bo", "Ana", None):
        async with remembered(address, name) as client:
            players.append(client.player)
    assert players[0] == players[2] == players[3] != players[1]
    path = Players(server.url).path
    assert [stat.S_IMODE(place.stat().st_mode) for place in (path, path.parent)] == [0o600, 0o700]
    assert Players("http://elsewhere").find("player", "Ana") == []


async def test_a_token_that_the_server_forgot_is_kept_behind_a_new_one_and_a_damaged_file_is_named(server):
    players = Players(server.url)
    players.keep("player", "Ana", "forgotten")
    async with remembered(Address(server.url), None) as client:
        assert (players.latest_name(), players.secrets("player")) == ("Ana", [client.token, "forgotten"])
    players.path.write_text("{")
    with pytest.raises(Failure, match=f"{players.path} is damaged"):
        async with remembered(Address(server.url), None):
            pass


async def test_a_token_that_one_server_refuses_is_kept_for_the_server_that_gave_it(server, launch):
    other, seen = launch(Server), []
    async with relayed(server) as relay:
        for relay.server, name in [(server, "Ana"), (other, None), (other, "Bo"), (server, None)] * 2:
            async with remembered(Address.parse(relay.url), name) as client:
                seen.append(client.player)
    assert seen[0] == seen[3] == seen[4] == seen[7] and len(set(seen)) == 3
