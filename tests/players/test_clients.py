"""Names and devices in the Python SDK and in the terminal."""

import asyncio

import pytest
from typer.testing import CliRunner

from continental_cli import connecting
from continental_cli.main import app
from continental_cli.terminal.players import Players, remembered
from continental_client import Address, Code, Refused, connect
from continental_protocol.frames import Renamed


@pytest.fixture
def player(server, tmp_path, monkeypatch):
    """Runs `continental player`, and gives its output, or its failure."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(connecting, "_until_told_to_stop", lambda work: work)  # only the main thread can take signals

    async def run(*words, at=server.url, input=None):
        result = await asyncio.to_thread(CliRunner().invoke, app, ["player", *words], input, {"CONTINENTAL_SERVER": at})
        return f"failed: {result.exception}" if result.exit_code else result.stdout

    return run


async def test_the_sdk_gets_in_though_the_reply_to_its_code_is_lost(server, relay):
    def lose_first_welcome(frame):
        if len(relay.sent("hello")) > 1:
            return frame
        relay.cut()
        return None

    relay.edit = lose_first_welcome
    async with connect(server.url, name="Ada") as laptop:
        link = laptop.link_for_code((await laptop.link_device()).code)
        async with connect(relay.url, code=link, device="Phone") as phone:
            assert phone.player == laptop.player and len(relay.sent("hello")) == 2
            assert [row.label for row in (await laptop.list_devices()).devices] == ["Phone", None]
            with phone.pushed(Renamed) as news:
                await laptop.rename("Ada L")
                await anext(aiter(news))
            assert phone.name == laptop.name == "Ada L"
        with pytest.raises(Refused) as refusal:
            async with connect(server.url, code=link):
                pass
        assert refusal.value.code == Code.BAD_TOKEN


async def test_a_terminal_that_takes_a_browsers_player_keeps_its_own_of_the_same_name(server, player):
    address = Address(server.url)
    assert "you have no player" in await player("show")
    async with remembered(address, "Ada") as own, connect(server.url, name="Ada") as browser:
        for _ in range(2):
            link = browser.link_for_code((await browser.link_device()).code)
            assert "--name 'Ada (2)'" in await player("sign-in", link, at=None)
        assert len((await browser.list_devices()).devices) == 2
    assert "Ada B" in await player("rename", "Ada B")
    for name, expected in ((None, browser), ("Ada", own), ("Ada (2)", browser), ("Ada B", browser)):
        async with remembered(address, name) as client:
            assert client.player == expected.player
    async with connect(server.url, code=await player("link", "--name", "Ada")) as phone:
        assert phone.player == own.player


async def test_the_last_device_is_signed_out_only_with_a_key_to_come_back_by(server, player):
    async with remembered(Address(server.url), "Ada") as client:
        pass
    row = (await player("show")).splitlines()[-1]
    assert "Terminal on" in row and row.endswith("(this one)")
    assert "only way" in await player("sign-out", row.split()[0])
    key = await player("recovery-key")
    assert "--replace" in await player("recovery-key")
    assert "Signed out" in await player("sign-out", row.split()[0])
    assert Players(server.url).secrets("player") == []
    assert "has 23" in await player("sign-in", input=key[1:])
    await player("sign-in", input=key.lower())
    assert client.player in await player("show")
