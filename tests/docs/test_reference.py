import re

import pytest

from tests.docs.pages import read
from tools.reference.__main__ import PAGES


@pytest.mark.parametrize("name", PAGES)
def test_the_page_is_fresh(name):
    assert read(f"docs/reference/{name}") == PAGES[name](), "run `make generate`"


def test_it_has_the_metrics_that_are_served(server):
    served = set(re.findall(r"# TYPE (continental_\w+) ", server.get("/metrics")[1].decode()))
    listed = set(re.findall(r"^\| `(\w+)`", read("docs/reference/metrics.md"), re.MULTILINE))
    assert {name for name in served if not name.endswith("_created")} <= listed
