"""Runs JavaScript for a test."""

import subprocess

from tests.docs.node import ROOT, need_node
from tests.support.servers import PATIENCE

HERE = ROOT / "tests/js"
PACKAGE = ROOT / "clients/js"


def run(*command, text=None, cwd=None, timeout=3 * PATIENCE):
    """The standard output of a command that must succeed."""
    need_node("ws")
    done = subprocess.run(list(map(str, command)), input=text, cwd=cwd, capture_output=True, text=True, timeout=timeout)
    assert done.returncode == 0, (done.stdout + done.stderr)[-6000:]
    return done.stdout
