"""Runs the SDK's own tests, which are written for `node --test`, against a real server."""

import pytest

from tests.js.node import HERE, run


@pytest.mark.parametrize("file", sorted(HERE.glob("*.test.mjs")), ids=lambda path: path.name)
def test_on_node(file, server, monkeypatch):
    monkeypatch.setenv("TEST_SERVER", server.url)
    assert "\n# fail 0\n" in run("node", "--test", "--test-timeout=120000", "--test-reporter=tap", file)
