"""What the web table downloads, and the time from a reload to a playable hand on a slow network. It needs Chromium."""

import asyncio
import os
import re
import shutil
import statistics
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.report import Report, Row
from benchmarks.servers import THIS_PROGRAM, continental
from benchmarks.settings import Failure, Settings

ROUND_TRIP_SECONDS = 0.15
BYTES_PER_SECOND = 1_600_000 / 8
RELOADS = 5

# With the player's hand drawn, and a button that would make a move.
PLAYABLE = ".dock:has(.held) .action[aria-disabled=false]"
NOTE_WHEN_PLAYABLE = f"""
window.playableAt = new Promise(resolve => new MutationObserver(() => {{
    if (document.querySelector({PLAYABLE!r})) resolve(performance.now());
}}).observe(document, {{subtree: true, childList: true, attributes: true}}));
"""
NO_CLOCK = """localStorage.setItem("continental:/:settings", '{"pace": "untimed", "overrides": {"players": 2}}')"""


class SlowNetwork:
    """A relay on loopback that delays and paces all connections as one link does, and counts what goes through it.

    Chromium's own throttling charges nothing for opening a connection.
    """

    def __init__(self, server_port: int, is_slow: bool) -> None:
        self._server_port = server_port
        self._delay = ROUND_TRIP_SECONDS / 2 if is_slow else 0
        self._busy_until = {"up": 0.0, "down": 0.0}
        self.requests = self.bytes = 0

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[str]:
        async with await asyncio.start_server(self._relay, "127.0.0.1", 0) as server:
            yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(2 * self._delay)  # TCP's handshake
        with suppress(OSError, asyncio.CancelledError):
            answers, requests = await asyncio.open_connection("127.0.0.1", self._server_port)
            await asyncio.gather(self._carry(reader, requests, "up"), self._carry(answers, writer, "down"))

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, way: str) -> None:
        loop = asyncio.get_running_loop()
        try:
            while data := await reader.read(4096):
                if way == "down":
                    self.bytes += len(data)
                else:
                    self.requests += len(re.findall(rb"^(?:GET|POST) \S+ HTTP/1\.1\r$", data, re.MULTILINE))
                sending = len(data) / BYTES_PER_SECOND if self._delay else 0
                self._busy_until[way] = max(self._busy_until[way], loop.time()) + sending + 1e-6
                loop.call_at(self._busy_until[way] + self._delay, _write, writer, data)
        finally:
            loop.call_at(max(self._busy_until[way], loop.time()) + self._delay + 1e-3, writer.close)


def _write(writer: asyncio.StreamWriter, data: bytes) -> None:
    if not writer.is_closing():
        writer.write(data)


async def _visit(page: Page, url: str, network: SlowNetwork, which: str) -> Row:
    await page.goto("about:blank")
    network.requests = network.bytes = 0
    began = time.monotonic()
    await page.goto(url, wait_until="commit")
    await page.get_by_role("button", name="Play against bots").wait_for()
    seconds = time.monotonic() - began
    await page.wait_for_load_state("networkidle")
    return {f"{which}: requests": network.requests, f"{which}: kB": network.bytes / 1000, f"{which}: s": seconds}


async def _measure(browser: Browser, port: int, settings: Settings) -> Row:
    network = SlowNetwork(port, is_slow=not settings.quick)
    async with network.listening() as url, await browser.new_context(locale="en-GB") as context:
        context.set_default_timeout(120_000)
        page = await context.new_page()
        row = await _visit(page, url, network, "first visit") | await _visit(page, url, network, "next")
        await page.evaluate(NO_CLOCK)
        await page.reload()
        await page.get_by_label("Your name").fill("Ada")
        await page.get_by_role("button", name="Play against bots").click()
        await page.locator(".stock:enabled").wait_for()
        await page.add_init_script(NOTE_WHEN_PLAYABLE)
        times = []
        for _ in range(settings.size(RELOADS * settings.repeat, 1)):
            await page.reload(wait_until="commit")
            times.append(await page.evaluate("playableAt") / 1000)
            await page.wait_for_load_state("networkidle")
        return row | {"reload to a hand: s": statistics.median(times)}


async def _measure_all(chromium: str, settings: Settings) -> list[Row]:
    programs = {"this": THIS_PROGRAM, **({settings.also: [settings.also]} if settings.also else {})}
    flags = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=flags)
        rows: list[Row] = []
        for name, program in programs.items():
            with continental(program=program) as server:
                rows.append({"server": name, **await _measure(browser, server.port, settings)})
        return rows


def run(settings: Settings) -> list[Report]:
    chromium = shutil.which(os.environ.get("CONTINENTAL_CHROMIUM", "chromium"))
    if not chromium:
        raise Failure("put `chromium` on PATH, or name one in CONTINENTAL_CHROMIUM")
    link = f"round trips of {ROUND_TRIP_SECONDS * 1000:.0f} ms and {BYTES_PER_SECOND * 8 / 1e6} Mbit/s, without TLS"
    notes = [
        f"The start page, and then a table on the player's turn, {'at full speed' if settings.quick else link}.",
        "Bytes are those that the server sent, headers included. The reload's time is a median.",
    ]
    return [Report("Loading the web table", asyncio.run(_measure_all(chromium, settings)), notes)]
