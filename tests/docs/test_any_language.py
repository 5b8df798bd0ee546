import re
import sys

from tests.cli.commands import finish, start
from tests.docs.pages import EXAMPLES, blocks
from tests.league.members import QUICK, profile_with
from tests.support.servers import PatchedServer

BOT = EXAMPLES / "ladder_bot.py"


async def test_the_pages_program_finishes_a_rated_game_through_a_crash(launch, tmp_path):
    assert blocks("docs/clients/any-language.md", "python") == [BOT.read_text(encoding="utf-8")]
    server = launch(PatchedServer, QUICK)
    bot = start("deep-meld", server.ws_url, program=[sys.executable, BOT], cwd=tmp_path)
    assert bot.stdout.readline().startswith("I have seat")
    server.kill()
    server.start()
    status, output, errors = finish(bot)
    assert (status, "Trying again" in errors) == (0, True)
    assert re.search(r"Places by seat: \[\d, \d, \d, \d\]", output)
    await profile_with(server, "deep-meld", 1)
