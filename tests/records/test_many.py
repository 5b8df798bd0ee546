"""The commands that take many records."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from continental_bots import house, moves
from continental_bots.analysis import Analysis
from continental_bots.arena.results import Fault, Outcome
from continental_bots.drivers import PythonDriver
from continental_bots.local_table import LocalTable
from continental_bots.simulator import Simulation, play_game
from continental_cli import connecting
from continental_cli.main import app
from continental_protocol import events as ev
from continental_protocol.errors import Code, Refused
from continental_rules.options import make_rules
from continental_table.record import encode_record
from tests.records.test_commands import RECORD

RULES = make_rules({"players": 3, "hand_size": 7, "contracts": [{"trios": 1}, {"trios": 1}]})


def never_down_in_deal_two(view, prompt):
    if view.deal == 2 and prompt.kind == "play":
        return moves.listed(prompt, moves.Discard)[0]
    return house.normal(view, prompt)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    for game in range(24):
        bots, names = [house.normal] * 3, [f"rival-{seat}" for seat in range(3)]
        bots[game % 3], names[game % 3] = never_down_in_deal_two, "flawed"
        record = play_game(bots, game // 3, RULES, names=names, table_id=f"game-{game}").record()
        (folder / f"{game:02}.json").write_bytes(encode_record(record))
    return folder


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)))


def test_a_report_finds_the_deal_in_which_a_bot_loses_and_counts_each_game_once(folder, tmp_path):
    (tmp_path / "saved again.json").write_text("\ufeff" + (folder / "00.json").read_text().replace("\n", "\r\n"))
    (tmp_path / "other.json").write_text("{}")
    report = json.loads(run("report", folder, tmp_path, "--json").stdout)
    assert (report["games"], report["skipped"], [bot["name"] for bot in report["bots"]]) == (24, 1, ["rival", "flawed"])
    sound, spoilt = report["bots"][1]["deals"]
    assert sound["own"] == pytest.approx(sound["rivals"]) and not sound["clear_gaps"]
    assert spoilt["own"]["never_down"] == 1 and spoilt["clear_gaps"]["points"] > 0
    assert "In deal 2 (1 trio), it is caught with" in run("report", folder).stdout


def test_a_reports_figures_are_those_of_the_record():
    def eager(view, prompt):
        return prompt.moves[0] if prompt.kind == "may_i" and len(view.hand) < 16 else house.normal(view, prompt)

    record = play_game([eager] * 4, 3, make_rules({"contracts": [{"straights": 2}]})).record()
    analysis, events = Analysis(), [event for step in record.steps for event in step.events]
    analysis.add(encode_record(record))
    for seat, profile in enumerate(analysis.profiles.values()):
        own = [type(event) for event in events if getattr(event, "seat", None) == seat]
        claims = [claim.granted == seat for claim in record.claims if seat in [one.seat for one in claim.arrivals]]
        turns = own[: own.index(ev.LaidDown)].count(ev.TurnStarted) if ev.LaidDown in own else None
        found = profile.overall.own
        assert (found.points, found.turns_to_lay_down) == (record.totals[seat], turns)
        assert (found.claims_won, found.claims_lost) == (claims.count(True), claims.count(False))
    assert any(profile.overall.own.claims_lost for profile in analysis.profiles.values())


def test_what_a_house_bot_played_for_a_seat_is_not_the_seats():
    table, analysis = LocalTable(RULES, 1, "ABC"), Analysis()
    result = Simulation(table, [PythonDriver(house.normal) for _ in "ABC"]).play(forfeited=[0, 1, 2])
    analysis.add(encode_record(result.record()))
    assert {(one.wins, one.overall.deals, one.deals_left_out) for one in analysis.profiles.values()} == {(0, 0, 2)}


@pytest.mark.parametrize("forfeited", range(3))
def test_a_game_that_a_seat_forfeited_is_won_by_the_best_of_the_others_as_in_the_arena(forfeited):
    table, analysis = LocalTable(RULES, 1, "ABC"), Analysis()
    result = Simulation(table, [PythonDriver(house.normal) for _ in "ABC"]).play(forfeited=[forfeited])
    analysis.add(encode_record(result.record()))
    _, winners = Outcome.of(0, result, [Fault(forfeited, forfeited, "crashed")]).counted(range(3))
    assert [one.wins for one in analysis.profiles.values()] == [(seat in winners) / len(winners) for seat in range(3)]


def test_a_report_is_of_a_bot_that_played_and_says_when_it_has_too_few_deals_to_judge(tmp_path):
    table = LocalTable(RULES, 1, "ABC")
    result = Simulation(table, [PythonDriver(house.normal) for _ in "ABC"]).play(forfeited=[0, 1])
    (tmp_path / "game.json").write_bytes(encode_record(result.record()))
    report = run("report", tmp_path).stdout
    assert "C, beside its rivals" in report and "at least 20 deals" in report and "chance" not in report


def test_verify_goes_on_after_a_bad_record_and_then_fails(tmp_path):
    for name in ("record-swapped-card.json", "record.json"):
        shutil.copy(RECORD.with_name(name), tmp_path)
    done = run("verify", tmp_path, RECORD)
    assert done.stdout.count(": verified") == 2 and "record-swapped-card.json: " in done.stderr
    assert str(done.exception) == "1 of 3 records did not verify"


def test_ask_follows_a_name_through_several_games(folder, monkeypatch):
    monkeypatch.setattr("continental_cli.ask.exit_on_signals", lambda: None)
    games = folder / "00.json", folder / "01.json"
    assert "In 2 games, they differ at 0 of" in run("ask", *games, "normal", "--name", "rival").stdout
    differences = run("ask", *games, "normal", "--name", "flawed").stdout
    assert "deal 2: flawed in seat 1" in differences and "deal 1:" not in differences


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--tournament", "", "say which games"),
        ("--handle", "", "say which games"),
        ("--handle", "https://cards.example/#player=ada", "--handle: a handle has"),
    ],
)
def test_export_names_a_mistaken_choice_before_it_asks_a_server(tmp_path, monkeypatch, option, value, cause):
    monkeypatch.setattr(connecting, "run", lambda fetching: fetching.close())
    assert cause in str(run("export", tmp_path, option, value).exception)


async def test_a_request_is_repeated_only_while_waiting_can_help(monkeypatch):
    refusals = [Refused(Code.NOT_FOUND, "gone"), Refused(Code.UNAVAILABLE, "busy"), Refused(Code.RATE_LIMITED, "wait")]

    async def ask():
        raise refusals.pop()

    monkeypatch.setattr(connecting, "RETRY_SECONDS", [0] * 5)
    with pytest.raises(Refused, match="gone"):
        await connecting.patiently(ask)
