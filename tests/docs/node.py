"""Node is needed for a few tests only, which CI never skips."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def need_node(*packages):
    lacking = [f"{package} (npm install)" for package in packages if not (ROOT / "node_modules" / package).exists()]
    if lacking := lacking if shutil.which("node") else ["node"]:
        (pytest.fail if os.environ.get("SKIP_NOTHING") else pytest.skip)(f"needs {', '.join(lacking)}")
