"""A pace's name means the same clocks in the terminal and in the web page."""

import json

from continental_cli.terminal.paces import PACES, clocks_of
from tests.docs.node import ROOT
from tests.js.node import run


def test_the_paces_are_those_of_the_web_page():
    settings = (ROOT / "clients/web/continental_web/static/game/settings.js").as_uri()
    web = json.loads(run("node", "-e", f"import('{settings}').then((m) => console.log(JSON.stringify(m.PACES)))"))
    web["no clock"] = web.pop("untimed")
    assert {pace: clocks_of(pace) for pace in PACES} == web
