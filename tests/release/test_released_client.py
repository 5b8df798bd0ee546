"""The last release's Python packages, taken from git's history, against this server."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

RELEASE = "91561bd"
HERE = Path(__file__).parent
VERIFY = """
import sys
sys.path.insert(0, sys.argv[1] + "/protocol")
from continental_table.verify import verify
print(verify(sys.stdin.buffer.read()).digest)
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    command = ["git", "-C", HERE.parents[1], "archive", RELEASE, "protocol", "clients"]
    archive = shutil.which("git") and subprocess.run(command, capture_output=True).stdout
    if not archive:
        pytest.skip(f"the released client is not tested: it needs git and a clone that has commit {RELEASE}")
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


def test_it_plays_with_scores_below_zero_and_knows_the_record_for_a_newer_one(release, server):
    rules = {"players": 2, "hand_size": 3, "contracts": [{"trios": 1}], "going_out_bonus": 10}
    seen, record = play(release, server, rules)
    assert min(seen["totals"]) == -10
    assert b"upgrade Continental to read it" in verify(release, record).stderr
