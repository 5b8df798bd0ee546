"""Each release's Python packages, taken from git's history, against this server."""

import asyncio
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from continental_client import connect
from continental_client import play as play_seat
from tests.client.tables import QUICK

RELEASES = {"0.1.0": ("91561bd", "protocol clients"), "0.2.0": ("3a749c0", "rules protocol bots clients")}
HERE = Path(__file__).parent
VERIFY = """
import sys
sys.path[:0] = [sys.argv[1] + "/protocol", sys.argv[1] + "/rules"]
from continental_table.verify import verify
print(verify(sys.stdin.buffer.read()).digest)
"""


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    commit, folders = RELEASES[request.param]
    command = ["git", "-C", HERE.parents[1], "archive", commit, *folders.split()]
    archive = shutil.which("git") and subprocess.run(command, capture_output=True).stdout
    if not archive:
        pytest.skip(f"the released client is not tested: it needs git and a clone that has commit {commit}")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def play(release, server, rules):
    """What the released client saw at the end, and the server's record."""
    command = [sys.executable, HERE / "released_player.py", release, server.url, json.dumps(rules)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    status, record = server.get(f"/v1/tables/{seen['table']}/record")
    assert status == 200
    assert [seen["scores"], seen["totals"]] == [json.loads(record)[field] for field in ("scores", "totals")]
    return seen, record


def verify(release, record):
    return subprocess.run([sys.executable, "-c", VERIFY, release], input=record, capture_output=True)


def test_it_plays_a_whole_default_game_and_verifies_the_record(release, server):
    seen, record = play(release, server, {})
    assert len(seen["scores"]) == 7
    assert verify(release, record).stdout.decode().strip() == json.loads(record)["digest"]


@pytest.mark.parametrize("release", ["0.1.0"], indirect=True)
def test_it_plays_with_scores_below_zero_and_knows_the_record_for_a_newer_one(release, server):
    rules = {"players": 2, "hand_size": 3, "contracts": [{"trios": 1}], "going_out_bonus": 10}
    seen, record = play(release, server, rules)
    assert min(seen["totals"]) == -10
    assert b"upgrade Continental to read it" in verify(release, record).stderr


async def test_it_plays_as_a_guest_through_new_rules_a_pause_a_latecomer_and_automatic_passes(release, server):
    async with connect(server.url) as host, connect(server.url) as late:
        table = await host.join(await host.create_table(hosted=True, timing=QUICK, dealer=2))
        command = [sys.executable, HERE / "released_guest.py", release, table.link]
        guest = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
        try:
            while not table.view.seats[3]:
                await anext(table)
            await table.change(rules={"players": 3, "hand_size": 7, "contracts": [{"trios": 2}]})
            await host.add_bot(table.id)
            await table.start()
            await table.pause()
            await table.say("one moment")
            await host.rename("Host")
            await table.offer_seat(2)
            latecomer = await late.join(table.id)
            await table.resume()
            assert await latecomer.auto_pass()
            await table.allow_hints(2)
            await table.ask_useful_only()
            view, _ = await asyncio.gather(play_seat(table, "normal"), play_seat(latecomer, "normal"))
            assert json.loads((await guest.communicate())[0]) == [[seat.total, seat.cards] for seat in view.seats]
        finally:
            if guest.returncode is None:
                guest.kill()
