import asyncio
import sys

import pytest

from continental_client import connect
from tests.cli.commands import finish, one_deal_file, start, succeed
from tests.client.tables import ONE_DEAL, QUICK
from tests.support.servers import free_port


async def test_bots_play_at_a_link_or_an_id_while_watch_tells_the_game_into_a_pipe(server):
    async with connect(server.url) as host:
        table = await host.watch(await host.create_table(rules=ONE_DEAL | {"players": 2}, timing=QUICK))
        commands = [
            start("watch", table.link),
            start("bot", "easy", table.link, "--name", "[red]Åsa"),
            start("bot", "strong", table.id, "--server", f"127.0.0.1:{server.port}", "--narrate"),
        ]
        results = [await asyncio.to_thread(finish, command) for command in commands]
    for status, output, errors in results:
        assert (status, errors) == (0, "")
        assert "Score sheet" in output
        assert "[red]Åsa" in output
    assert "Your hand" in results[2][1]
    assert "Your hand" not in results[0][1] + results[1][1]


@pytest.mark.parametrize("running", [True, False])
def test_with_no_server_named_it_uses_the_default_one_or_else_its_own(server, tmp_path, running):
    default = server.url if running else f"http://127.0.0.1:{free_port()}"
    code = f"import continental_client as c, continental_cli.main as m; c.DEFAULT_SERVER = {default!r}; m.main()"
    output = succeed("bot", "normal", "--rules", one_deal_file(tmp_path), program=[sys.executable, "-c", code])
    assert "Score sheet" in output
    assert (f"{default}/#table=" in output, "temporary" in output) == (running, not running)


def test_a_crash_is_reported_with_the_authors_traceback(server, tmp_path):
    (tmp_path / "mine.py").write_text("def broken(view, prompt):\n    return 1 / 0\n")
    status, _, errors = finish(start("bot", "mine.py:broken", "--server", server.url, cwd=tmp_path))
    assert status == 1
    assert errors.startswith("continental: mine.py:broken in seat 0 crashed")
    assert errors.count('File "') == 1
    assert "ZeroDivisionError" in errors


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bot", "strnog"], "did you mean strong"),
        (["bot", "easy", "nosuchtable"], "no such table"),
        (["bot", "easy", "sometable", "--rules", "spanish"], "--rules is for a new table"),
        (["bot", "easy", "--server", "127.0.0.1:{closed}"], "continental serve"),
        (["watch", "http://127.0.0.1:{closed}/"], "names no table"),
        (["play", "--name", "a\x1b[2J"], "--name holds the control character"),
        (["play"], "needs a terminal"),
    ],
)
def test_bad_input_ends_a_client_with_one_line(server, arguments, cause):
    words = [word.format(closed=free_port()) for word in arguments]
    status, _, errors = finish(start(*words, env={"CONTINENTAL_SERVER": server.url}))
    assert (status, errors.count("\n")) == (1, 1)
    assert cause in errors
