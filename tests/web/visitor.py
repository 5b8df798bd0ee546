"""One person's browser, driven through what they can see."""

import base64
import json
import re
from copy import copy
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
TABLET = PHONE | {"viewport": {"width": 820, "height": 1180}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 30_000

# The browser sends this name to loopback, yet treats it as it treats a LAN address: as an insecure context.
INSECURE_HOST = "table.test"
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--disable-quic",
    # Each new window would start two more processes for an address bar that nobody sees.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

# The texts that a box clips, or that lie beyond the page's edge. A box that scrolls up and down hides nothing for good.
CUT_OFF = """() => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT), found = new Set(), range = new Range();
    while (texts.nextNode()) {
        const text = texts.currentNode, holder = text.parentElement;
        if (!text.data.trim() || holder.closest(".unseen, [inert], .card, option, .avatar, .fault, .bubble")) continue;
        if (!holder.checkVisibility({opacityProperty: true, visibilityProperty: true})) continue;
        range.selectNode(text);
        const {left, right, top: upper, bottom, width} = range.getBoundingClientRect();
        const slack = parseFloat(getComputedStyle(holder).fontSize) / 4;
        if (!width) continue;
        if (left + scrollX < -1 || right + scrollX > document.documentElement.clientWidth + 1) found.add(text.data);
        for (let box = holder, scrolls = false; box !== top.parentElement; box = box.parentElement) {
            const {overflowY} = getComputedStyle(box), edge = box.getBoundingClientRect();
            if (overflowY === "visible" && !box.matches("button, .button, .seat, .panel, .two-lines")) continue;
            scrolls ||= overflowY === "auto";
            if (left < edge.left - 1 || right > edge.right + 1) found.add(text.data);
            if (!scrolls && (upper < edge.top - slack || bottom > edge.bottom + slack)) found.add(text.data);
        }
    }
    return [...found];
}"""

# The words of ordinary length that a line's end splits. A link, or a word with a soft hyphen, may be split.
BROKEN_WORDS = r"""() => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT), found = new Set(), range = new Range();
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest(".unseen, [inert], code, .bubble")) continue;
        for (const {0: word, index} of text.data.matchAll(/(?<![\p{L}/.\xad])\p{L}{2,12}(?![\p{L}/\xad])/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            if (range.getClientRects().length > 1) found.add(word);
        }
    }
    return [...found];
}"""

expect.set_options(timeout=PATIENCE_MS)


class Visitor:
    def __init__(self, browser, server, player=None, **options):
        """With a scripted `player`, the browser is that player too."""
        self.url = f"http://{INSECURE_HOST}:{server.port}"
        if player:
            stored = {"name": "continental:/:player", "value": json.dumps({"name": player.name, "token": player.token})}
            options["storage_state"] = {"origins": [{"origin": self.url, "localStorage": [stored]}]}
        defaults = DESKTOP | {"locale": "en-GB", "reduced_motion": "reduce"}
        self.context = browser.new_context(**defaults | options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self._sessions = {}
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        self.find = self.page.locator

    def open(self, address=""):
        self.page.goto(f"{self.url}/{address}")
        return self

    def sit(self, table):
        self.open(f"#table={table}")
        expect(self.find(".room, .game")).to_be_visible()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))

    def press(self, name):
        self.button(name).click()

    def choose(self, entry):
        """From the table's menu."""
        self.find(".bar button").last.click()
        self.find(".menu").get_by_text(entry).click()

    def second_tab(self):
        tab = copy(self)
        tab.page = self.context.new_page()
        tab.page.on("pageerror", lambda error: self.faults.append(error.stack))
        tab.find = tab.page.locator
        return tab

    def sees(self, text):
        expect(self.page.get_by_text(text).and_(self.find(":visible:not(.unseen, .unseen *)")).first).to_be_visible()

    def held(self, card):
        return self.find(f".held:has([data-card='{card}'])").first

    def select(self, cards):
        for card in cards.split():
            self.held(card).click(position={"x": 10, "y": 20})

    def cards(self, within=".hand"):
        return " ".join(self.find(f"{within} [data-card]").evaluate_all("cards => cards.map(c => c.dataset.card)"))

    def shows(self, cards, within=".hand"):
        """Waits until exactly these cards are there, in this order."""
        shown = self.find(f"{within} [data-card]")
        expect(shown).to_have_count(len(cards.split()))
        for place, card in enumerate(cards.split()):
            expect(shown.nth(place)).to_have_attribute("data-card", card)

    def discard(self, card):
        self.select(card)
        self.press("Discard")

    def enlarge_text(self, times=1.5):
        """By the browser's own setting for the size of text."""
        self._devtools().send("Page.setFontSizes", {"fontSizes": {"standard": round(16 * times)}})
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def save_picture(self, path):
        """Of the window. Playwright's own takes several times as long."""
        picture = self._devtools().send("Page.captureScreenshot", {"optimizeForSpeed": True})
        Path(path).write_bytes(base64.b64decode(picture["data"]))

    def _devtools(self):
        if self.page not in self._sessions:
            self._sessions[self.page] = self.context.new_cdp_session(self.page)
        return self._sessions[self.page]

    def cut_off(self):
        return self.page.evaluate(CUT_OFF)

    def broken_words(self):
        return self.page.evaluate(BROKEN_WORDS)

    def serious_findings(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        violations = self.page.evaluate("axe.run({resultTypes: ['violations']}).then(found => found.violations)")
        serious = [found for found in violations if found["impact"] in ("serious", "critical")]
        return [(found["id"], node["html"], node["failureSummary"]) for found in serious for node in found["nodes"]]
