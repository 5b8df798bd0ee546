from contextlib import closing
from dataclasses import replace

import pytest

from continental_bots.arena.match import BadMatch, Match
from continental_bots.arena.progress import ProgressFile
from continental_bots.arena.results import Fault, Outcome
from continental_rules.options import make_rules

MATCH = Match(["bot.py:play", "easy"], make_rules({"players": 2}), seed=7)
GAMES = [
    Outcome(1, [10, 90], [0], 7, [{-180: 3}, {}], []),
    Outcome(0, [50, 20], [1], 6, [{}, {}], [Fault(0, 1, "crashed", "Traceback", 2)]),
]
VERSION_1 = """\
{"format":"continental-match","version":1,"seed":7,"specs":["normal","easy"],\
"code":["e3b0c44298fc1c14","e3b0c44298fc1c14"],"rules":{"players":2}}
{"game":1,"totals":[10,90],"winners":[0],"gone_out":7,"times":[{"-180":3},{}]}
{"game":0,"totals":[50,20],"winners":[1],"gone_out":6,"times":[{},{}],\
"faults":[{"bot":0,"seat":1,"problem":"crashed","details":"Traceback","deal":2}]}
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text("def play(view, prompt):\n    import brain")
    (tmp_path / "brain.py").write_text("DEPTH = 1")
    reopen(tmp_path / "match.jsonl", add=GAMES)
    return tmp_path / "match.jsonl"


def reopen(path, match=MATCH, add=()):
    with closing(ProgressFile(path, match)) as progress:
        found = list(progress.outcomes())
        for outcome in add:
            progress.add(outcome)
    return found


@pytest.mark.parametrize("text", [VERSION_1, "\ufeff" + VERSION_1.replace("\n", "\r\n").rstrip()])
def test_a_file_of_version_1_opens_and_can_be_added_to(path, text):
    match, more = replace(MATCH, specs=["normal", "easy"]), replace(GAMES[0], game=2)
    path.write_bytes(text.encode())
    assert reopen(path, match, add=[more]) == GAMES
    assert reopen(path, match) == [*GAMES, more]


def test_a_line_that_was_cut_short_is_played_again_and_one_that_came_twice_counts_once(path):
    path.write_bytes(path.read_bytes()[:-20])
    assert reopen(path, add=GAMES) == GAMES[:1]
    assert reopen(path) == GAMES


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 8}, "its seed is 7"),
        ({"specs": ["easy", "bot.py:play"]}, "its bots are bot.py:play easy"),
        ({"rules": make_rules({"players": 3})}, "its rules differ in .*players"),
        ({}, "the code of bot.py:play has changed"),
    ],
)
def test_another_match_is_refused_and_the_file_is_left_alone(path, change, cause):
    before = path.read_bytes()
    path.with_name("brain.py").write_text("DEPTH = 2")
    with pytest.raises(BadMatch, match=cause):
        reopen(path, replace(MATCH, **change))
    assert path.read_bytes() == before


def test_an_option_that_an_earlier_release_lacked_had_its_default_there(path):
    path.write_text(VERSION_1)
    with pytest.raises(BadMatch, match="its rules differ in extra_cards;"):
        reopen(path, Match(["normal", "easy"], make_rules({"players": 2, "extra_cards": False}), seed=7))


def test_a_second_run_is_refused_while_the_first_has_the_file(path):
    with closing(ProgressFile(path, MATCH)), pytest.raises(BadMatch, match="is in use by another run"):
        reopen(path)
    assert reopen(path) == GAMES


def test_a_damaged_line_is_named(path):
    path.write_bytes(path.read_bytes().replace(b"[10,90]", b"[10]"))
    with pytest.raises(BadMatch, match="line 2 is damaged"):
        reopen(path)


@pytest.mark.parametrize(
    ("spec", "code", "data"),
    [
        ("bot.py:play", "open('weights.json')", "weights.json"),
        ("bot.py:play", "Path(__file__).parent / 'nets' / name", "nets/a.npz"),
        ("bot.py:play", "load(f'level{level}.txt')", "level2.txt"),
        ("bot.py:play", "Path(__file__).with_suffix('.toml')", "bot.toml"),
        ("bot.py:play", "folder.glob('*.npz')", "net.npz"),
        ("bot.py:play,book=books/first.bin", "", "books/first.bin"),
        ("exec:python bot.py --net=net.bin", "", "net.bin"),
        ("exec:python bot.js", "require('./lib/brain')", "lib/brain.js"),
    ],
)
def test_a_changed_data_file_is_noticed_and_a_log_or_a_neighbour_is_not(path, spec, code, data):
    match, folder, path = replace(MATCH, specs=[spec, "easy"]), path.parent, path.with_name("data.jsonl")
    for script in ("bot.py", "bot.js"):
        (folder / script).write_text(f"{code}\nopen('moves.txt', 'a'); f'{{n}}s', f'{{n}}.json'")
    (folder / data).parent.mkdir(exist_ok=True)
    (folder / data).write_text("1")
    reopen(path, match)
    for other in ("moves.txt", "results.json", "rival.py", "notes"):
        (folder / other).write_text("new")
    reopen(path, match)
    (folder / data).write_text("2")
    with pytest.raises(BadMatch, match="has changed"):
        reopen(path, match)
