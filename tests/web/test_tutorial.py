"""docs/clients/tutorial.md, followed as a newcomer would."""

import re
import shlex
import subprocess
import sys
import urllib.request
from contextlib import suppress

from playwright.sync_api import expect

from tests.docs.pages import EXAMPLES, blocks, read
from tests.support.servers import Process, free_port
from tests.web.visitor import ROOT

GUIDE = "docs/clients/tutorial.md"


class FileServer(Process):
    def __init__(self, folder, command):
        port = free_port()
        words = shlex.split(command.replace("8000", str(port)).replace("my-table", f"{folder}/my-table"))
        super().__init__(folder, port, [sys.executable, *words[1:]])
        self.url = f"http://127.0.0.1:{port}/"

    def ready(self):
        with suppress(OSError), urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.url):
            return True


def test_the_guides_page_plays_a_deal_through_a_reload(server, visit, launch, tmp_path):
    copying, serving = blocks(GUIDE, "sh")
    (tmp_path / "clients").symlink_to(ROOT / "clients")
    subprocess.run(["sh", "-ec", copying], cwd=tmp_path, check=True)
    files = dict(re.findall(r"Save this as `my-table/(.+?)`.*?^```\w+\n(.*?)^```$", read(GUIDE), re.M | re.S))
    assert files == {path.name: path.read_text() for path in (EXAMPLES / "browser").iterdir()}
    # Seat 0 starts with two trios and a card to throw, and draws a seventh that fits.
    deck = ["7C", "2C", "7D", "3D", "7S", "4H", "9C", "5S", "9D", "6C", "9S", "8D", "KS", "TH", "7H"]
    stacked = f"decks: [{deck}], dealer: 1, timing: {{ bot_ms: 0 }}, rules: {{ hand_size: 7,"
    for name, text in files.items():
        (tmp_path / "my-table" / name).write_text(text.replace("rules: {", stacked))

    ada = visit()
    ada.page.goto(f"{launch(FileServer, serving).url}?server=127.0.0.1:{server.port}")
    ada.press("draw discard")
    ada.sees("Your hand: 7C 7D 7H 7S 9C 9D 9S KS")
    ada.page.reload()
    ada.press("lay down")
    ada.press("lay off")
    ada.press("discard KS")
    ada.sees("Won by Ada")
    expect(ada.find("button")).to_have_count(0)
