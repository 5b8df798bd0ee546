"""The examples, and every command in the bot author's guide."""

import asyncio
import re
import shlex
import sys

import pytest

from continental_client import connect, play
from tests.cli.commands import finish, one_deal_file, start, succeed
from tests.client.tables import against_bots
from tests.docs.node import need_node
from tests.docs.pages import EXAMPLES, blocks

COMMANDS = [line for block in blocks("docs/bots/guide.md", "sh") for line in block.splitlines()]


@pytest.mark.parametrize("page", ["docs/bots/guide.md", "docs/clients/python.md"])
def test_each_program_on_the_page_is_one_of_the_examples(page):
    programs = blocks(page, "python") + blocks(page, "js")
    assert programs
    assert set(programs) <= {path.read_text(encoding="utf-8") for path in EXAMPLES.glob("*.*")}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_in_the_guide_works_on_a_shorter_game(command, server, tmp_path):
    if "node" in command:
        need_node()
    _, *words = shlex.split(re.sub(r"--games \d+", "--games 4 --jobs 1 --seed 1 --timeout 0", command))
    rules = [] if "--rules" in words else ["--rules", one_deal_file(tmp_path)]
    output = succeed(*words, *rules, cwd=EXAMPLES, env={"CONTINENTAL_SERVER": server.url})
    assert ("Score sheet" if words[0] == "bot" else "%") in output


def test_the_javascript_bot_plays_over_a_plain_websocket(server):
    need_node()
    output = succeed(server.ws_url, program=["node", "--experimental-websocket", EXAMPLES / "websocket_bot.mjs"])
    assert re.search(r"Totals: \[ \d+, \d+, \d+, \d+ \] Winners: \[ \d", output)


def test_one_connection_plays_three_tables(server):
    output = succeed(server.url, program=[sys.executable, EXAMPLES / "many_tables.py"])
    assert len(set(re.findall(r"#table=(\w+) Totals: .* Winners: \[\d", output))) == 3


async def test_the_commentator_follows_a_link(server):
    async with connect(server.url) as client:
        table = await against_bots(client)
        commentator = start(table.link, program=[sys.executable, EXAMPLES / "commentator.py"])
        assert table.link in await asyncio.to_thread(commentator.stdout.readline)
        view = await play(table, "normal")
    status, output, _ = finish(commentator)
    assert status == 0
    assert f"Totals after deal 1: {view.scores[0]}" in output
