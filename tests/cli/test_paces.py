"""A pace's name means the same clocks in the terminal and in the web page."""

from continental_cli.terminal.paces import PACES, clocks_of
from tests.web.modules import Modules


def test_the_paces_are_those_of_the_web_page(tmp_path):
    web = Modules(tmp_path).run("./start/settings", "({PACES}) => PACES")
    web["no clock"] = web.pop("untimed")
    assert {pace: clocks_of(pace) for pace in PACES} == web
