"""examples/react, built from the packed SDK as its page says, and played under StrictMode."""

import shutil

from playwright.sync_api import expect

from tests.docs.node import ROOT, need_node
from tests.docs.pages import EXAMPLES, blocks
from tests.js.node import PACKAGE, run
from tests.support.servers import Server
from tests.web.test_tutorial import FileServer

# Seat 0 has two trios and a card to throw in both deals, and the upcard fits.
OWN, OTHER = ["7C", "7D", "7S", "9C", "9D", "9S", "KS"], ["2C", "3D", "4H", "5S", "6C", "8D", "TH"]
DECKS = [
    [card for pair in zip(*hands, strict=True) for card in pair] + ["7H"] for hands in [(OWN, OTHER), (OTHER, OWN)]
]
SHORT = f"""decks: {DECKS}, dealer: 1, timing: {{ bot_ms: 0, pause_ms: 0 }},
    rules: {{ hand_size: 7, contracts: [{{ trios: 2 }}, {{ trios: 2 }}],"""


def build(folder):
    """The libraries come from this repository's node_modules, so that no network is needed."""
    need_node("react", "esbuild", "typescript")
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    project = shutil.copytree(EXAMPLES / "react", folder / "my-table", ignore=shutil.ignore_patterns("node_modules"))
    (installed := project / "node_modules/continental-client").mkdir(parents=True)
    run(
        "tar",
        "xzf",
        run("npm", "pack", "--silent", PACKAGE, cwd=project).strip(),
        "--strip-components=1",
        "-C",
        installed,
        cwd=project,
    )
    (project / "main.tsx").write_text((project / "main.tsx").read_text().replace("rules: {", SHORT))
    run("npm", "run", "build", cwd=project)
    assert "react-dom-client.development" in (project / "dist/main.js").read_text()  # or StrictMode would do nothing


def test_the_page_shows_the_starters_hooks():
    assert blocks("docs/clients/frameworks.md", "ts")[0] == (EXAMPLES / "react/use-table.ts").read_text()


def test_the_starter_plays_a_whole_game_through_a_reload_and_a_restart(visit, launch, tmp_path):
    build(tmp_path)
    server, files = launch(Server), launch(FileServer, "python3 -m http.server 8000 --bind 127.0.0.1 -d my-table")
    ada, sent = visit(server=server), []
    ada.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    ada.page.goto(f"{files.url}?server=127.0.0.1:{server.port}")
    ada.press("Play against bots")
    ada.sees("Your hand: 7C 7D 7S 9C 9D 9S KS")
    ada.press("Draw from the discard")
    ada.sees("Your hand: 7C 7D 7H 7S 9C 9D 9S KS")

    ada.page.reload()
    ada.press("Lay down")
    ada.sees("You are down.")
    server.kill()
    ada.sees("Reconnecting…")
    server.start()

    winner = ada.page.get_by_role("heading", name="Won by Ada")
    while not winner.count():
        buttons = ada.page.locator("button:enabled")
        expect(buttons.or_(winner).first).to_be_visible()
        buttons.evaluate_all("all => (all.find((one) => /^Lay/.test(one.textContent)) ?? all.at(-1))?.click()")
    assert [text for text in sent if '"leave"' in text or '"give_up"' in text] == []
