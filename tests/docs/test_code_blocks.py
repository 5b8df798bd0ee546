"""Every command in the manual parses, and every program in it is an example or has a test."""

import re
import shlex
from typing import Literal, get_args

import pytest
import typer

from continental_bots.competition.entries import read_entry
from continental_cli.main import app
from continental_rules.options import make_rules
from continental_rules.rules_file import read_rules_file
from continental_table.formats import v2
from continental_table.formats.v1 import entries, values
from tests.docs.pages import EXAMPLES, PAGES, ROOT, blocks, read

MANUAL = [page.relative_to(ROOT).as_posix() for page in PAGES if page.parent.name != "reference"]
MAIN = typer.main.get_command(app)

# By page: the test that runs its blocks which are no file in examples, and how many it runs.
TESTED = {
    "clients/js/README.md": ("tests/js/test_package.py", 1),
    "docs/bots/arena.md": ("tests/bots/test_simulator.py", 1),
    "docs/bots/competitions.md": (__file__, 1),
    "docs/bots/learning.md": ("tests/bots/test_learning.py", 1),
    "docs/bots/positions.md": ("tests/bots/test_recorded_positions.py", 3),
    "docs/clients/records.md": (__file__, 1),
    "docs/contribute/formats.md": (__file__, 1),
    "docs/play/house-rules.md": (__file__, 1),
}


def commands_in(text):
    """The words after `continental` in each shell command, up to a pipe, a redirection or a comment."""
    for line in re.findall(r"^[ $]*(?:\w+=\S+ )*(?:\S*/)?continental (.*)", text, re.MULTILINE):
        yield [word.strip("[]") for word in shlex.split(re.split(r" (?:[|<>#]|&&) ", line)[0])]


def parse(words, is_whole):
    """Values are not converted, since the manual's stand for real ones. A mention in prose need not be whole."""
    command = MAIN
    while True:
        given, words, _ = command.make_parser(typer.Context(command)).parse_args(list(words))
        if not (words and hasattr(command, "commands")):
            break
        name, *words = words
        if not (command := command.commands.get(name)):
            raise ValueError(f"no command {name}")
    if words:
        raise ValueError(f"too many words: {words}")
    if is_whole and (missing := [one.name for one in command.params if one.required and not given.get(one.name)]):
        raise ValueError(f"missing: {missing}")


@pytest.mark.parametrize("line", ["arena --gamse 4 easy easy", "admin bann ada", "backup", "demo now", "serve --port"])
def test_a_wrong_command_is_noticed(line):
    [words] = commands_in(f"$ continental {line}  # a comment")
    with pytest.raises((ValueError, typer.TyperException)):
        parse(words, is_whole=True)


def test_every_command_parses():
    found, wrong = 0, []
    for page in MANUAL:
        whole = "".join(block for language in ("sh", "console", "text") for block in blocks(page, language))
        mentions = "" if page == "CHANGELOG.md" else "\n".join(re.findall(r"`(continental [^`\n]+)`", read(page)))
        for text, is_whole in ((whole, True), (mentions, False)):
            for words in commands_in(text):
                found += 1
                try:
                    parse(words, is_whole)
                except (ValueError, typer.TyperException) as error:
                    wrong.append(f"{page}: continental {shlex.join(words)}: {error}")
    assert found > 50
    assert not wrong, "\n".join(wrong)


def test_every_program_is_an_example_or_has_a_test():
    examples = {path.read_bytes() for path in [*EXAMPLES.glob("*.*"), *EXAMPLES.glob("*/*.*")]}
    others = {
        page: sum(block.encode() not in examples for block in blocks(page, "(?:python|js|ts|toml)")) for page in MANUAL
    }
    assert {page: count for page, count in others.items() if count} == {page: n for page, (_, n) in TESTED.items()}
    assert [page for page, (test, _) in TESTED.items() if page not in read(test)] == []


def test_the_rules_file_can_be_played():
    [text] = blocks("docs/play/house-rules.md", "toml")
    rules = make_rules(read_rules_file(text.encode()))
    assert (rules.players, len(rules.contracts)) == (5, 4)


def test_the_manifest_makes_an_entry(tmp_path):
    [text] = blocks("docs/bots/competitions.md", "toml")
    (entry := tmp_path / "entry").mkdir()
    (entry / "bot.toml").write_text(text)
    (entry / "bot.py").write_text("def play(view, prompt): return prompt.moves[0]")
    assert read_entry(entry, tmp_path / "copy").name == "Deep Meld"


def test_the_program_that_reads_a_record_runs(tmp_path, monkeypatch):
    (tmp_path / "game.json").write_bytes((ROOT / "tests/vectors/record.json").read_bytes())
    monkeypatch.chdir(tmp_path)
    [code], names = blocks("docs/clients/records.md", "python"), {}
    exec(code, names)
    assert names["record"].winners


def test_the_changes_to_a_format_can_be_made():
    class Waved(entries.Entry, tag=99):
        seat: int

    [code] = blocks("docs/contribute/formats.md", "python")
    names = {"entries": entries, "values": values, "v2": v2, "Literal": Literal, "Waved": Waved}
    exec(code, names)
    assert {"expert", "novice"} <= set(get_args(names["CHANGES"][values.Level]))
    assert Waved in get_args(names["CHANGES"][entries.AnyEntry])
