"""Runs the SDK's tests of the league, against a server whose ladder games are short."""

from tests.js.node import HERE, run
from tests.league.members import QUICK
from tests.support.servers import PatchedServer


def test_on_node(launch, monkeypatch):
    monkeypatch.setenv("TEST_SERVER", launch(PatchedServer, QUICK).url)
    file = HERE / "league/league.test.mjs"
    assert "\n# fail 0\n" in run("node", "--test", "--test-timeout=60000", "--test-reporter=tap", file)
