import sys

import pytest

from continental_bots import house
from continental_bots.specs import BadSpec, load

FILES = {
    "old/bot.py": "def play(view, prompt): return 'old'",
    "new/bot.py": "from spec_sibling import WORD\ndef play(view, prompt): return WORD",
    "new/spec_sibling.py": "WORD = 'new'",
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


def test_two_files_of_one_name_stay_apart_and_can_import_their_neighbours():
    assert [load(f"{age}/bot.py:play").bot(None, None) for age in ("old", "new")] == ["old", "new"]


def test_a_module_in_the_current_folder_and_a_class_that_inherits_nothing():
    assert load("spec_module:Duck").bot.__name__ == "Duck"


def test_a_command_is_split_as_a_shell_would_and_python_is_always_found(monkeypatch):
    monkeypatch.setenv("PATH", "")
    spec = load("exec:python 'my bots/eager.py' --fast")
    assert (spec.name, spec.command) == ("eager", (sys.executable, "my bots/eager.py", "--fast"))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("stong", "did you mean strong"),
        ("", "use easy, normal, strong, random, file.py:Name"),
        ("old/bot.py", "as in old/bot.py:MyBot"),
        ("absent.py:Bot", "no Python file absent.py"),
        ("absent:Bot", "No module named 'absent'"),
        ("old/bot.py:Play", "has no Play; it defines play"),
        ("odd.py:Empty", "is no bot"),
        ("odd.py:NUMBER", "is no bot"),
        ("odd.py:slow", "is async"),
        ("broken.py:play", r"no_such_module.*broken.py, line 2"),
        ("typo.py:play", r"SyntaxError.*typo.py, line 1\)$"),
        ("exec:", "needs a command"),
        ("exec:no-such-program x", "'no-such-program' is neither"),
        ("exec:node 'bot.js", "No closing quotation"),
    ],
)
def test_a_wrong_spec_says_why(spec, message):
    with pytest.raises(BadSpec, match=message):
        load(spec)
