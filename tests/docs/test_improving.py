"""The walk through one improvement, run as it is written."""

import re
import runpy
import shlex
import shutil

from tests.cli.commands import succeed
from tests.docs.pages import EXAMPLES, blocks

PAGE = "docs/bots/improving.md"
FILES = ("thrifty_bot.py", "keen_bot.py", "test_keen.py")


def test_the_programs_on_the_page_are_the_examples():
    assert blocks(PAGE, "python") == [(EXAMPLES / name).read_text(encoding="utf-8") for name in FILES]


def test_each_command_prints_what_the_page_shows(tmp_path):
    for name in FILES:
        shutil.copy(EXAMPLES / name, tmp_path)
    for block in blocks(PAGE, "console"):
        command, *shown = block.splitlines(keepends=True)
        words = shlex.split(command)[2:]
        output = succeed(*words, *["--jobs", "1", "--timeout", "0"] * (words[0] == "arena"), cwd=tmp_path)
        pattern = "".join(r"(.*\n)*?" if line == "...\n" else re.escape(line) for line in shown)
        assert re.fullmatch(pattern, output), output
    assert "is better than" in output


def test_the_pages_own_tests_pass(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    tests = [test for name, test in runpy.run_path(EXAMPLES / "test_keen.py").items() if name.startswith("test_")]
    assert [test() for test in tests] == [None, None]
