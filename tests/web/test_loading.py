"""How the page gets to a browser: its size, its cache, and what it does when a part of it does not come."""

import json
import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.web.players import one_deal
from tests.web.visitor import PHONE

TWO = one_deal("7C 7D 7S 2S", "3C 4D 9H KS", then="5H 6H 8H", trios=1)


def record_traffic(visitor):
    """A list that gets (address, bytes) for each request that reaches the server."""
    devtools, addresses, sent, traffic = visitor.context.new_cdp_session(visitor.page), {}, set(), []
    devtools.on("Network.requestWillBeSent", lambda it: addresses.update({it["requestId"]: it["request"]["url"]}))
    devtools.on("Network.loadingFinished", lambda it: it["encodedDataLength"] and note(it))

    def note(finished):
        if finished["requestId"] not in sent:
            sent.add(finished["requestId"])
            traffic.append((addresses[finished["requestId"]], finished["encodedDataLength"]))

    devtools.send("Network.enable")
    return traffic


def settle(visitor):
    expect(visitor.find(".lists")).to_be_visible()
    visitor.page.wait_for_load_state("networkidle")


def test_the_start_page_keeps_to_its_budget(visit):
    """Spanish, since a language other than English is one more file. The browser may also ask for icon and manifest."""
    ada = visit(locale="es-CL")
    traffic = record_traffic(ada)
    settle(ada.open())
    assert sum(address.endswith(".woff2") for address, _ in traffic) == 2
    assert len(traffic) + 2 <= 15, traffic
    assert sum(size for _, size in traffic) <= 220_000, traffic
    assert not any(re.search("/(sv|screens|replay|shuffle)[^/]*js", address) for address, _ in traffic)
    traffic.clear()
    ada.page.reload()
    settle(ada)
    assert 1 <= len(traffic) <= 4, traffic
    assert sum(size for _, size in traffic) <= 3_000, traffic


@pytest.mark.slow
def test_the_manifest_leads_to_the_page_and_to_icons(server, visit):
    ada = visit()
    ada.page.goto(server.url)
    found = ada.context.new_cdp_session(ada.page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], urljoin(found["url"], manifest["start_url"])) == ([], ada.page.url)
    width = "async src => { const image = new Image(); image.src = src; await image.decode(); return image.width }"
    assert [ada.page.evaluate(width, urljoin(found["url"], icon["src"])) for icon in manifest["icons"]] == [
        192,
        512,
        512,
    ]


@pytest.mark.parametrize("part", ["chunk-*.js", "styles-*.css"])
def test_a_page_that_cannot_start_says_so_and_tries_again_at_the_same_address(visit, part):
    ada = visit(locale="sv-SE", **PHONE)
    ada.page.route(f"**/assets/{part}", lambda route: route.abort())
    ada.open("#ladder").sees("Sidan kunde inte laddas")
    ada.enlarge_text(2)
    assert ada.cut_off() == []
    ada.page.unroute_all()
    ada.press("Försök igen")
    expect(ada.find(".lobby.league")).to_be_visible()


@pytest.mark.slow
def test_a_browser_that_is_too_old_is_told_which_are_not(visit):
    ada = visit()
    ada.page.add_init_script("delete Array.prototype.toSorted")
    ada.open().sees("This browser is too old. The oldest that work: Chrome 112")


@pytest.mark.slow
def test_a_language_or_a_screen_that_does_not_come_says_so_and_tries_again(visit):
    ada = visit().open()
    ada.page.route(re.compile("/assets/(es|index|screens)-"), lambda route: route.abort())
    ada.page.get_by_role("link", name="Ladders").click()
    ada.sees("A part of the page could not be loaded")
    ada.page.go_back()
    expect(ada.find(".load-failure")).to_have_count(0)
    ada.press("Español")
    ada.sees("A part of the page could not be loaded")
    ada.page.unroute_all()
    ada.press("Try again")
    ada.sees("Tu nombre")


@pytest.mark.slow
def test_a_tab_from_before_an_upgrade_carries_on_at_its_table(server, company, visit):
    ada, _ = company("Ada", "Bo", **TWO)
    browser = visit(ada, **PHONE)
    browser.sit(ada.table).shows("2S 7C 7D 7S")
    upgraded = server.get("/")[1].decode().replace("assets/main-", "assets/main-next-")
    browser.page.route(f"{browser.url}/", lambda route: route.fulfill(body=upgraded), times=1)
    browser.page.route(re.compile(r"/assets/.*\.js"), lambda route: route.fulfill(status=404), times=1)
    browser.choose("Settings")
    browser.find("select").select_option("Svenska")
    browser.sees("Din tur")
    browser.shows("2S 7C 7D 7S")


def test_the_start_page_needs_no_answer_over_http_to_start_a_game(visit):
    ada = visit()
    ada.page.route(re.compile("/v1/(presets|tables)"), lambda route: None)
    ada.open().page.get_by_label("Your name").fill("Ada")
    ada.press("Play against bots")
    expect(ada.find(".held")).to_have_count(12)
    ada.page.unroute_all(behavior="ignoreErrors")


@pytest.mark.slow
def test_a_screen_that_cannot_be_drawn_says_so_and_leads_on(visit):
    ada = visit()
    ada.page.route("**/v1/live", lambda route: route.fulfill(json={"games": [{"seats": None}]}))
    ada.open("#live").sees("Something went wrong on this screen")
    ada.page.get_by_role("link", name="Start page").click()
    ada.sees("Play against bots")
    assert ada.faults
    ada.faults.clear()


def test_what_release_0_2_0_kept_in_a_browser_is_still_there(company, visit):
    ada, _ = company("Ada", "Bo", **TWO)
    kept = {
        "player": {"name": "Ada", "token": ada.token},
        "language": "sv",
        "settings": {"preset": "shanghai", "overrides": {"players": 5}, "pace": "quick", "level": "easy"},
        "alerts": {"turnSound": False, "mayISound": True, "vibration": True, "awake": True},
        "tables": {ada.table: {"seat": 0, "hand": {"deal": 1, "cards": ["7S", "2S", "7C", "7D"], "slots": [["7D"]]}}},
    }
    browser = visit()
    stored = [{"name": f"continental:/:{key}", "value": json.dumps(value)} for key, value in kept.items()]
    browser = visit(storage_state={"origins": [{"origin": browser.url, "localStorage": stored}]})
    expect(browser.open().find(".settings")).to_contain_text(re.compile("Shanghai.*5 spelare.*Snabb"))
    browser.sit(ada.table).shows("7S 2S 7C")
    browser.shows("7D", ".slot")
    browser.press("Inställningar")
    expect(browser.page.get_by_label("Ljud när det är min tur")).not_to_be_checked()
