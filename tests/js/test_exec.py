"""A JavaScript bot as a child process of `continental`."""

from tests.docs.node import ROOT
from tests.js.node import PACKAGE, run
from tests.support.servers import CONTINENTAL


def test_a_note_on_a_move_reaches_the_command(tmp_path):
    bot = tmp_path / "bot.mjs"
    bot.write_text("export default (view, {moves}) => ({...moves.at(-1), note: `I hold ${view.hand.length}`});")
    assert "I hold " in run(
        CONTINENTAL, "ask", ROOT / "tests/vectors/record.json", f"exec:node {PACKAGE}/exec.js {bot}"
    )
