"""The league's pages are in no schema, so their JavaScript types are written by hand."""

import re

from continental_protocol import league_pages
from tests.js.node import PACKAGE


def test_each_type_has_the_fields_that_the_server_sends():
    declared = (PACKAGE / "types/league/pages.d.ts").read_text()
    types = {
        name: set(re.findall(r"(\w+):", body)) | ({"rating", "deviation", "provisional"} if rated else set())
        for name, rated, body in re.findall(r"export type (\w+) = (Rating & )?\{(.*?)\n\};", declared, re.DOTALL)
        if name != "Rating"
    }
    assert "Standings" in types
    assert types == {name: set(getattr(league_pages, name).__struct_fields__) for name in types}
