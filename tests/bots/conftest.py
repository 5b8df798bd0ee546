import fcntl
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def compiled_core():
    """The first worker to come compiles, and the others then find its work in numba's cache."""
    from continental_bots import learning
    from continental_bots.core import playing
    from continental_bots.expert import tables

    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        learning.BatchedEnv(1).reset()
        playing.random_policy()
        tables.prepare()
