"""What release 0.2.0 itself stored, in the folder of that name. Never make it again: add a folder for a new release.

The backup was taken just before the server was killed. Both hold archived games, one of them unfinished, an invitation,
a rated game in its last deal, and a tournament's second round, with one table in play and one still to be seated.
"""

import asyncio
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from continental_cli.main import app
from continental_client import connect, play
from tests.bots.commands import run
from tests.keeping.games import record_of
from tests.league.members import fetch, profile_with
from tests.server.conftest import peers
from tests.server.peer import eventually
from tests.support.servers import Server

__all__ = ["peers"]

SAMPLES = Path(__file__).with_name("0.2.0")
CONTENTS = json.loads((SAMPLES / "contents.json").read_text())
TOKENS = {name: player["token"] for name, player in CONTENTS["players"].items()}


def unpack(data_dir):
    data_dir.mkdir()
    subprocess.run(["tar", "-xzf", SAMPLES / "data.tar.gz", "-C", data_dir], check=True)


def restore(data_dir):
    done = run(f"restore {SAMPLES / 'continental.backup'} --data-dir {data_dir}")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("put_back", [unpack, restore])
async def test_players_games_ratings_and_standings_are_all_there(launch, peers, tmp_path, put_back):
    put_back(tmp_path / "data")
    server = launch(Server)
    for table, digest in CONTENTS["digests"].items():
        assert (await record_of(server, table)).digest == digest
    rows = fetch(server, f"/v1/tournaments/{CONTENTS['tournament']['id']}")["rows"]
    assert all(then.items() <= now.items() for then, now in zip(CONTENTS["tournament"]["rows"], rows, strict=True))
    assert [game["table"] for game in (await profile_with(server, "Robo", 1))["games"]] == [CONTENTS["rated"]]

    ada = await peers.open(server)
    assert (await ada.call("hello", code=CONTENTS["recovery_key"]))["player"] == CONTENTS["players"]["Ada"]["id"]
    assert "Adas phone" in json.dumps(await ada.call("list_devices"))
    games = {game["table"]: game for game in (await ada.call("list_games"))["games"]}
    assert games[CONTENTS["finished"]]["names"] == ["Ada", "Bodil"]
    assert (await ada.call("join", table=CONTENTS["invitation"]))["seat"] == 1
    assert (await ada.call("join", table=CONTENTS["idle"]["table"]))["view"]["hand"] == CONTENTS["idle"]["hand"]
    assert (await (await peers.open(server)).call("hello", token=TOKENS["Mallory"]))["code"] == "not_allowed"


@pytest.mark.slow
async def test_the_rated_game_and_the_tournament_are_played_to_their_ends(launch, tmp_path):
    unpack(tmp_path / "data")
    server, rated, tournament = launch(Server), CONTENTS["rated_in_play"], CONTENTS["tournament"]

    async def finish(name, table):
        async with connect(server.url, token=TOKENS[name]) as client:
            assert table in [match.table for match in (await client.check_in()).matches]
            return await play(await client.join(table), "normal")

    seats = dict.fromkeys(rated["players"], rated["table"]) | tournament["tables"]
    view, *_ = await asyncio.gather(*(finish(name, table) for name, table in seats.items()))
    assert view.scores[:6] == rated["scores"]
    assert (await record_of(server, rated["table"])).scores == view.scores
    await profile_with(server, "Ada", 1)
    path = f"/v1/tournaments/{tournament['id']}"
    standings = await eventually(lambda: (page := fetch(server, path))["status"] == "finished" and page)
    assert {(row["games"], row["forfeits"]) for row in standings["rows"]} == {(2, 0)}


def test_an_arenas_match_goes_on_from_its_file(tmp_path):
    match = Path(shutil.copy(SAMPLES / "match.jsonl", tmp_path))
    done = run(f"arena normal easy --games 4 --rules {SAMPLES / 'short.toml'} --resume {match} --json")
    assert [bot["mean_score"] for bot in json.loads(done.stdout)["bots"]] == [0.5, 5.75], done.stderr
    assert match.read_text().splitlines()[1:] == (SAMPLES / "match.jsonl").read_text().splitlines()[1:]


def test_a_replay_shows_the_notes_beside_its_record():
    told = CliRunner().invoke(app, ["replay", str(SAMPLES / "game.json")], catch_exceptions=False).stdout
    assert told.count("asked to") == len((SAMPLES / "game.notes.jsonl").read_text().splitlines()) - 1
