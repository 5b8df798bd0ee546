import sys

import pytest

from continental_bots import BotFailure, house
from continental_bots.specs import BadSpec, load
from continental_table.hiding import snapshot_for
from tests.bots.positions import Position

FILES = {
    "old/bot.py": "def play(view, prompt): return 'old'",
    "tuned.py": """
from pathlib import Path
def play(view, prompt, depth: int = 1, greed=0.5, bold=False, tag="", ranks=(), book: Path | None = None):
    raise LookupError(depth, greed, bold, tag, ranks, book and book.is_absolute())
class Tuned:
    def __init__(self, depth): self.depth = depth
    def choose(self, view, prompt): raise LookupError(self.depth)
""",
    "spec_module.py": "\ufeffclass Duck:\r\n    def choose(self, view, prompt): pass\r\n",
    "odd.py": "class Empty: pass\nasync def slow(view, prompt): pass\nNUMBER = 1",
    "broken.py": "x = 1\nimport no_such_module",
    "typo.py": "def play(",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])


def test_a_built_in_name_in_any_case():
    assert load(" Strong ").bot is house.strong


def first_move(spec):
    position = Position("TH 7C")
    with load(spec).driver() as driver:
        return driver.feed(snapshot_for(position.table, position.seat))


def test_a_module_in_the_current_folder_and_a_class_that_inherits_nothing():
    with pytest.raises(BotFailure, match="returned None"):
        first_move("spec_module:Duck")


@pytest.mark.parametrize(
    ("spec", "values"),
    [
        ("play", (1, 0.5, False, "", (), None)),
        ("play,depth=3,greed=2,bold=False,tag=007", (3, 2.0, False, "007", (), None)),
        ("play, ranks=[1, 2], bold=YES, tag=a:b, book=C:/x.bin,", (1, 0.5, True, "a:b", [1, 2], True)),
        ("play(depth=03, tag='x', book=none)", (3, 0.5, False, "x", (), None)),
        ("Tuned,depth=-2", (-2,)),
    ],
)
def test_parameters_reach_the_bot_as_the_types_that_it_asks_for(spec, values):
    with pytest.raises(BotFailure) as failure:
        first_move(f"tuned.py:{spec}")
    assert failure.value.details.splitlines()[-1] == f"LookupError: {LookupError(*values)}"


@pytest.mark.parametrize(
    "first_line", [f"#!{sys.executable}", "#!/usr/bin/env python", "\ufeff#!/usr/bin/env -S python -S"]
)
def test_a_script_saved_on_windows_runs(tmp_path, first_line):
    script = tmp_path / "crlf"
    script.write_bytes(f"""{first_line}\r\ninput()\r\nprint('{{"type": "discard", "card": "7C"}}')\r\n""".encode())
    script.chmod(0o755)
    assert first_move("exec:./crlf").card == "7C"


def test_a_script_whose_interpreter_is_missing_says_so(tmp_path):
    (tmp_path / "script").write_text("#!/no/such/ruby\n")
    (tmp_path / "script").chmod(0o755)
    with pytest.raises(BadSpec, match="asks for '/no/such/ruby'"):
        load("exec:./script")


def test_a_command_is_split_as_a_shell_would_and_python_is_always_found(monkeypatch):
    monkeypatch.setenv("PATH", "")
    spec = load("exec:python 'my bots/eager.py' --fast")
    assert (spec.name, spec.command) == ("eager", (sys.executable, "my bots/eager.py", "--fast"))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("stong", "did you mean strong"),
        ("", "use easy, normal, strong, .*random, file.py:Name"),
        ("old/bot.py", "as in old/bot.py:MyBot"),
        ("absent.py:Bot", "no Python file absent.py"),
        ("absent:Bot", "No module named 'absent'"),
        ("old/bot.py:Play", "has no Play; it defines play"),
        ("odd.py:Empty", "is no bot"),
        ("odd.py:NUMBER", "is no bot"),
        ("odd.py:slow", "is async"),
        ("broken.py:play", r"no_such_module.*broken.py, line 2"),
        ("typo.py:play", r"SyntaxError.*typo.py, line 1\)$"),
        ("tuned.py:play,dept=3", "no parameter dept; did you mean depth"),
        ("tuned.py:play,view=3", "it takes depth, greed"),
        ("tuned.py:play,depth=deep", "cannot take depth=deep: Expected `int`"),
        ("tuned.py:play,depth=2.5", "cannot take depth=2.5"),
        ("tuned.py:play,bold=perhaps", "cannot take bold=perhaps"),
        ("tuned.py:play,greed=0,5", "cannot take greed=0,5"),
        ("tuned.py:play,depth=1,depth=2", "given twice"),
        ("tuned.py:play,depth", "write NAME=VALUE"),
        ("tuned.py:play depth=3", "a comma goes before each parameter"),
        ("strong,depth=3", "takes no parameters"),
        ("exec:", "needs a command"),
        ("exec:no-such-program x", "'no-such-program' is neither"),
        ("exec:node 'bot.js", "No closing quotation"),
    ],
)
def test_a_wrong_spec_says_why(spec, message):
    with pytest.raises(BadSpec, match=message):
        load(spec)
