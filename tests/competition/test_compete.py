import json
import shutil
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

from continental_bots.arena.comparisons import head_to_head, is_ahead
from continental_bots.arena.match import BadMatch, Match
from continental_bots.arena.progress import ProgressFile
from continental_bots.arena.results import Fault, Outcome, Results
from continental_bots.competition.contest import Competition, Conditions, EntrantsMatch
from continental_bots.competition.entries import house_entry
from continental_cli.competing import Output, _handed_in, _Results
from continental_cli.failure import Failure
from continental_rules.options import make_rules
from tests.cli.commands import finish, one_deal_file, start
from tests.competition.entries import write_entry

MARKUP = "</script><b>x"
KNOWS_ONE_GAME = """
from continental_bots import house, note
tables = set()
def play(view, prompt):
    tables.add(prompt.moves[0].table)
    assert len(tables) == 1 and [seat.name for seat in view.seats] == ["Seat 0", "Seat 1", "Seat 2"]
    note("</script><b>x")
    return house.normal(view, prompt)
"""


def competition(size, games, digest="a"):
    entries = [house_entry(level) for level in ["easy"] * (size - 1) + ["normal" if digest == "a" else "strong"]]
    match = EntrantsMatch(["x"] * size, make_rules(), 1, entries=entries, conditions=Conditions(None, None, None))
    return Competition(match, games, 0)


@pytest.mark.parametrize("size", [2, 3, 5, 20])
def test_no_process_is_dealt_the_same_cards_twice(size):
    contest = competition(size, 203)
    match, stages = contest.match, list(contest._stages())
    assert sorted(game for games in stages for game in games) == list(range(203)) and len(stages) <= 10
    for games in stages:
        assert (
            max(Counter((bot, match.cards(game)) for game in games for bot in set(match.seating(game))).values()) == 1
        )


def test_the_cards_do_not_follow_from_the_seed_alone():
    assert competition(4, 1).match.cards(0) == competition(4, 1).match.cards(0) != competition(4, 1, "b").match.cards(0)


@pytest.mark.parametrize(("every", "is_withdrawn"), [(1, True), (10, True), (30, False)])
def test_an_entry_that_keeps_breaking_limits_is_withdrawn(every, is_withdrawn):
    contest = competition(4, 300)
    for game in contest.games:
        faults = [Fault(0, 0, "hung", is_limit=True)] * (game % every == every - 1) + [Fault(1, 1, "crashed")]
        contest._note_faults(Outcome(game, [0] * 4, [0], 1, [{}] * 4, faults))
    assert list(contest.out) == [0] * is_withdrawn


def test_an_entry_that_was_withdrawn_stays_so_when_the_competition_resumes(tmp_path):
    contest = competition(4, 5)
    with closing(ProgressFile(tmp_path / "match.jsonl", contest.match)) as progress:
        for game in contest.games:
            faults = [Fault(0, 0, "hung", is_limit=True), Fault(1, 1, "crashed")]
            progress.add(Outcome(game, [0] * 4, [0], 1, [{}] * 4, faults))
        contest.play(progress, 1, print)
    assert list(contest.out) == [0]


def test_a_competition_is_resumed_only_under_the_limits_that_its_report_will_state(tmp_path):
    match = replace(competition(4, 1).match, conditions=Conditions(None, 0.5, None))
    ProgressFile(tmp_path / "match.jsonl", match).close()
    with pytest.raises(BadMatch, match=r"it is played with --timeout 0\.5 --game-time 0 --trust;"):
        ProgressFile(tmp_path / "match.jsonl", replace(match, conditions=Conditions(None, 5, None)))


def test_reports_among_the_entries_are_not_entries_and_hide_none(tmp_path):
    entry = write_entry(tmp_path / "ada")
    for folder in ("earlier/games", "reports/first"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "earlier/match.jsonl").touch()
    assert _handed_in(tmp_path, tmp_path / "reports/second") == [entry]
    for out in (tmp_path, entry, entry / "report"):
        with pytest.raises(Failure, match="a folder of its own"):
            _handed_in(tmp_path, out)


def test_neighbours_are_apart_only_when_the_sets_agree_and_a_forfeit_loses_head_to_head():
    match = Match(list("abcd"), make_rules(), 1)
    results = Results(match)
    for game in range(80):
        seating, winner = match.seating(game), 0 if game % 4 else 1 + (game % 12 == 0)
        totals = [(0 if bot == winner else 50) for bot in seating]
        results.add(Outcome(game, totals, [seating.index(winner)], 1, [{}] * 4, [Fault(3, seating.index(3), "hung")]))
    assert [is_ahead(results, bot, bot + 1) for bot in range(3)] == [True, False, True]
    assert (head_to_head(results, 2, 3), head_to_head(results, 0, 1)) == ((80, 80), (80, 63.5))


def test_a_competition_outlasts_its_broken_entries_resumes_and_keeps_their_text_as_text(tmp_path, bubblewrap):
    entries, out = tmp_path / "in", tmp_path / "in/report"
    shutil.make_archive(entries / "good", "zip", write_entry(tmp_path / "good", KNOWS_ONE_GAME, name=MARKUP))
    write_entry(entries / "crash", f"def play(view, prompt): raise ValueError('\\x1b[2J{MARKUP}')")
    write_entry(entries / "typo", "def play(")
    (entries / "<b>empty").mkdir()
    words = "compete", entries, "--out", out, "--rules", one_deal_file(tmp_path), "--players", 3, "--json", "--games"
    first, second = (finish(start(*words, games)) for games in (1, 2))
    assert (first[0], second[0]) == (0, 0), second[2]
    assert "\x1b" not in second[2] and len((out / "match.jsonl").read_text().splitlines()) == 3
    report = json.loads(second[1])
    assert [(bot["name"], bot["forfeits"], bot["win_rate"]) for bot in report["bots"]] == [
        ("crash", 2, 0),
        (MARKUP, 0, 1),
        ("typo", 2, 0),
    ]
    assert [row["entry"] for row in report["rejected"]] == ["<b>empty"]
    pages = {page.relative_to(out).as_posix(): page.read_text() for page in out.rglob("*.html")}
    assert not any("<b>x" in text or "<b>empty" in text or "\x1b" in text for text in pages.values())
    assert "ValueError" in pages["entries/1.html"] and "games/2.html" in pages["index.html"]

    (entries / "crash/weights.txt").touch()
    status, _, errors = finish(start(*words, 3))
    assert status == 1 and "the code of crash has changed" in errors


def test_the_results_of_two_entries_advise_no_option_that_only_the_arena_has(tmp_path, capsys):
    contest = competition(2, 4)
    contest.results.add(Outcome(0, [0, 9, 9, 9], [0], 1, [{}] * 4, []))
    _Results(contest, {}, Output(tmp_path, "Cup", as_json=False)).print_finished()
    assert "More --games" in (printed := capsys.readouterr().out) and "--until-decided" not in printed


def test_with_no_sandbox_nothing_is_run_unless_it_is_trusted(tmp_path):
    entry = write_entry(tmp_path / "entry", f"open({str(tmp_path / 'ran')!r}, 'w')\ndef play(view, prompt): 1 / 0")
    status, _, errors = finish(start("compete", entry, "--check", env={"PATH": tmp_path}))
    assert (status, "apt install bubblewrap" in errors, (tmp_path / "ran").exists()) == (1, True, False)
    status, output, _ = finish(start("compete", entry, "--check", "--trust", env={"PATH": tmp_path}))
    assert (status, "ZeroDivisionError" in output, (tmp_path / "ran").exists()) == (1, True, True)
