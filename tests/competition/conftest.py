import os
import shutil

import pytest


@pytest.fixture(scope="session")
def bubblewrap():
    if not (shutil.which("bwrap") or os.environ.get("SKIP_NOTHING")):
        pytest.skip("bubblewrap is not installed")
