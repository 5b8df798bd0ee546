"""Notes on moves, from the bot that writes them to the commands that show them."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from continental_bots import Bot, house, note
from continental_bots.simulator import play_game
from continental_cli.failure import Failure
from continental_cli.main import app
from continental_client import connect, play
from continental_rules.options import make_rules
from continental_table.verify import verify
from tests.bots.commands import run
from tests.client.tables import ONE_DEAL, against_bots

BOTS = """
from continental_bots import house, moves, note

def chatty(view, prompt):
    note("python", prompt.kind, "[/b]\\x1b]0;x\\x07\\ud800")
    note("second line")
    return house.normal(view, prompt)

def fails(view, prompt):
    if view.deal == 2:
        raise RuntimeError("boom")
    note("before the crash")
    return house.normal(view, prompt)

def cheats(view, prompt):
    return moves.lay_off(prompt, 99, "2C")
"""
CHILD = """
import json, sys
for line in sys.stdin:
    if moves := json.loads(line).get("prompt", {}).get("moves"):
        print(json.dumps(moves[-1] | {"note": "child " + "x" * 2000}), flush=True)
"""


def tell(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A game between a bot in the arena's process, one in its own that crashes, and a child. Gives its seats too."""
    folder = tmp_path_factory.mktemp("notes")
    (folder / "bots.py").write_text(BOTS)
    (folder / "apart.py").write_text(f"import threading\n{BOTS}")
    (folder / "child.py").write_text(CHILD)
    (folder / "rules.toml").write_text("players = 3\ncontracts = [{trios = 1}, {trios = 1}]")
    specs = f"{folder}/bots.py:chatty {folder}/apart.py:fails 'exec:python {folder}/child.py'"
    done = run(f"arena {specs} --games 1 --seed 1 --keep-going --save {folder} --rules {folder}/rules.toml")
    assert done.returncode == 0, done.stderr
    (file,) = folder.glob("*.json")
    names = [player.name for player in verify(file.read_bytes()).players]
    return file, {word: next(n for n, name in enumerate(names) if word in name) for word in ("chatty", "child")}


def test_a_saved_game_shows_every_kind_of_bots_notes_as_text_and_still_verifies(saved):
    file, _ = saved
    told = tell("replay", file).stdout
    assert "note: python play [/b]" in told and "note: second line" in told and "note: before the crash" in told
    assert f"note: child {'x' * 993}…\n" in told
    assert told.replace("\n", "").isprintable()
    assert "Verified" in tell("verify", file).stdout and "second line" not in file.read_text()


def test_a_seats_replay_has_its_own_notes_alone_each_at_its_step(saved):
    file, seats = saved
    lines = tell("replay", file, "--seat", seats["chatty"]).stdout.splitlines()
    assert not any("note: child" in line or "the crash" in line for line in lines)
    steps = verify(file.read_bytes()).steps
    own = [step.seq for step in steps if hasattr(step.input, "move") and step.input.seat == seats["chatty"]]
    noted, number = [], None
    for line in lines:
        number = int(line[:3]) if line[:3].strip().isdigit() else number
        noted += [number] * ("note: second line" in line)
    assert noted == own


def test_ask_shows_a_childs_move_and_lists_where_bots_differ(saved):
    file, seats = saved
    child, seat = f"exec:python {file.parent}/child.py", seats["child"]
    assert " differ at 0 of " in tell("ask", file, child, "--seat", seat).stdout
    told = tell("ask", file, child, "normal", "--seat", seat, "--deal", 1).stdout
    step = told.partition(",")[0].removeprefix("Step ")
    assert f"differ at {told.count('Step ')} of" in told and "deal 2" not in told
    assert tell("ask", file, child, "--step", step).stdout.count("note: child") == 2


def test_ask_explains_a_bot_that_fails(saved):
    file, _ = saved
    assert "illegal: " in tell("ask", file, f"{file.parent}/bots.py:cheats", "--step", 5, "--timeout", 0).stdout
    for words, cause in (
        ([f"{file.parent}/bots.py:fails", "--timeout", 0], r"(?s)by step \d+, .* crashed.*boom"),
        (["nromal"], "did you mean normal"),
        (["easy", "--step", 1], "nobody's move"),
    ):
        with pytest.raises(Failure, match=cause):
            tell("ask", file, *words)


def test_the_coach_goes_over_each_player(saved):
    told = tell("replay", saved[0], "--coach").stdout
    assert told.count(" choices, and expert ") == 3 and "  Expert: " in told


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n", ""),
        (lambda text: text[:-20], "not a file of notes"),
        (lambda text: text.replace('"record":"', '"record":"0'), "another game"),
        (lambda text: text.replace('"version":1', '"version":2'), "upgrade"),
    ],
)
def test_a_file_of_notes_as_an_editor_saves_it_or_damaged(saved, tmp_path, change, cause):
    file = shutil.copy(saved[0], tmp_path / "game.json")
    notes = saved[0].with_suffix(".notes.jsonl").read_text(encoding="utf-8")
    (tmp_path / "game.notes.jsonl").write_bytes(change(notes).encode())
    done = tell("replay", file)
    assert cause in done.stderr and "Score sheet" in done.stdout and ("note: " in done.stdout) == (not cause)


def secretive(view, prompt):
    note("my secret")
    return house.normal(view, prompt)


def test_no_rival_sees_a_note_in_the_simulator():
    seen = []

    class Rival(Bot):
        def see(self, event):
            seen.append(event)

        def choose(self, view, prompt):
            seen.append((view.table_view(), prompt))
            return house.normal(view, prompt)

    result = play_game([secretive, Rival], 1, make_rules(ONE_DEAL | {"players": 2}))
    assert list(result.notes.values()) == ["my secret"] * len(result.seconds[0])
    assert "my secret" not in repr(seen)


async def test_at_a_live_table_a_note_goes_nowhere(server, tmp_path):
    (tmp_path / "child.py").write_text(CHILD)
    async with connect(server.url) as client:
        for bot in (secretive, f"exec:python {tmp_path}/child.py"):
            table = await against_bots(client, rules={"contracts": [{"trios": 1}]})
            view = await play(table, bot)
            record = json.dumps(json.loads(server.get(f"/v1/tables/{table.id}/record")[1]))
            assert not view.seats[0].away and "my secret" not in record and "child x" not in record
