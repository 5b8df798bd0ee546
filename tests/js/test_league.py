"""Runs the SDK's tests of the league, against a server whose ladder games are short."""

from tests.js.node import HERE, run
from tests.league.members import QUICK
from tests.support.servers import PatchedServer

# A person reconnects within the time for which their seat is kept, however slow the machine.
PATIENT = QUICK + 'terms.TERMS["people"] = terms.TERMS["people"]._replace(patience_ms=60_000)'


def test_on_node(launch, monkeypatch):
    monkeypatch.setenv("TEST_SERVER", launch(PatchedServer, PATIENT).url)
    file = HERE / "league/league.test.mjs"
    assert "\n# fail 0\n" in run("node", "--test", "--test-timeout=60000", "--test-reporter=tap", file)
