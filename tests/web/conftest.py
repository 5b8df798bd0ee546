import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from tests.web.modules import Modules
from tests.web.players import Player
from tests.web.visitor import AXE, CHROMIUM_FLAGS, Visitor


def require(found, what_is_left_out):
    """CI must not pass by skipping."""
    if not found:
        (pytest.fail if os.environ.get("SKIP_NOTHING") else pytest.skip)(what_is_left_out)


@pytest.fixture(scope="module")
def browser():
    """By module, since Playwright holds the thread's event loop while it runs, and other tests need it."""
    chromium = shutil.which(os.environ.get("CONTINENTAL_CHROMIUM", "chromium"))
    require(chromium, "the web table is not tested: put `chromium` on PATH, or name one in CONTINENTAL_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def axe():
    require(AXE.exists(), "the web table's accessibility is not tested: run `npm install` to get axe-core")


@pytest.fixture(scope="session")
def modules(tmp_path_factory):
    return Modules(tmp_path_factory.mktemp("page"))


@pytest.fixture
def visit(browser, server):
    """Opens a browser of its own for each call. A script error or a breach of the CSP fails the test."""
    visitors = []

    def open_browser(player=None, server=server, **options):
        visitors.append(Visitor(browser, server, player, **options))
        return visitors[-1]

    yield open_browser
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def newcomer(server):
    """`newcomer("Ada")` is a scripted player who has said hello."""
    with ExitStack() as stack:
        yield lambda name, server=server: Player(
            stack.enter_context(connect(server.ws_url, proxy=None, max_queue=None)), name
        )


@pytest.fixture
def company(server, newcomer):
    """`company("Ada", "Bo", **options)` seats scripted players at a new table, and gives them in seat order."""

    def seat(*names, server=server, **options):
        players = [newcomer(name, server) for name in names]
        table = players[0].create(**options)
        for player in players:
            player.ask(type="join", table=table)
        return players

    return seat


@pytest.fixture
def staged(company, visit):
    """`staged(options)` gives a browser in seat 0 of a started game, and then a scripted player for each seat."""

    def stage(options, **browser_options):
        players = company(*["Ada", "Bo", "Cy", "Di"][: options["rules"].get("players", 4)], **options)
        return visit(players[0], **browser_options).sit(players[0].table), *players

    return stage
