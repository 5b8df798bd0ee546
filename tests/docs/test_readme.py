import re
import sys

from tests.cli.commands import succeed
from tests.docs.pages import blocks, read


def test_the_readmes_bot_plays_a_whole_game(server):
    [code] = blocks("README.md", "python")
    assert code == read("examples/plain_bot.py")
    output = succeed(server.ws_url, program=[sys.executable, "-c", code])
    assert re.search(r"Totals: \[\d+, \d+, \d+, \d+\] Winners: \[\d", output)
