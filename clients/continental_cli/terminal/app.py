"""The Textual application: it lays the screen out, follows the table and hands out the keys."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Literal, TypeAlias

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from continental_cli.narration import Narrator, plain
from continental_cli.terminal import board, keys, pages, paint, prompting
from continental_cli.terminal.chat import Conversation
from continental_cli.terminal.controls import Controls, Option, Question
from continental_cli.terminal.receipts import Receipts
from continental_cli.terminal.seat_requests import SeatRequests
from continental_cli.terminal.seating import sit_or_watch
from continental_client import Client, ClientError, Refused, Table
from continental_client.requests import Pushed
from continental_protocol import events as ev
from continental_protocol.commands import Level, Move
from continental_protocol.frames import (
    Chat,
    MemberReturned,
    Presence,
    Reaction,
    RematchOffered,
    SeatWanted,
    Snapshot,
    Update,
    Waiting,
)

Page: TypeAlias = Literal["scores", "rules", "keys", "log"]

TICK_SECONDS = 0.1
LOG_LINES = 300
HEARD = (MemberReturned, Chat, Reaction, Presence, Waiting, RematchOffered, SeatWanted)
_PAGES: dict[str, Page] = {"c": "scores", "r": "rules", "?": "keys", "g": "log"}


class Pane(VerticalScroll, can_focus=False):
    """Scrolls, but leaves the arrow keys to the hand."""


class TableApp(App[Exception]):
    """Returns the error that ended it, if one did. `table` is the one shown last."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS_PATH = "app.tcss"
    BINDINGS = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(
        self,
        client: Client,
        pushed: Pushed,
        table: Table,
        level: Level | None = None,
        lasting: bool = True,
        notice: str = "",
        may_sit: bool = True,
        receipts: Receipts | None = None,
    ) -> None:
        """A table that is not `lasting` ends with this program. `notice` says why the player has no seat there.

        `pushed` has collected the `HEARD` frames since before the table was joined.
        A watcher `may_sit` down if the client is a player that this program can be again.
        Any further seat is taken through `receipts`.
        """
        super().__init__()
        self._client = client
        self._pushed = pushed
        self._level = level
        self._lasting = lasting
        self._may_sit = may_sit
        self._receipts = receipts or Receipts()
        self._moving_on = asyncio.Lock()
        self._conversation = Conversation(lambda text: self._request(partial(self.table.say, text)))
        self._sit_at(table, notice)

    def _sit_at(self, table: Table, why_no_seat: str = "") -> None:
        self.table = table
        self.controls = Controls(table, self._send)
        self._page: Page | None = None
        self._story: list[str] = []
        self._narrator = Narrator(table.view)
        self._answering: set[int] = set()
        self._shown: dict[str, object] = {}
        self._seat_requests = SeatRequests(table, is_turned_away=bool(why_no_seat))
        if why_no_seat:
            self.controls.refuse(why_no_seat)

    def compose(self) -> ComposeResult:
        yield Static(id="top")
        with Pane(id="pane"):
            yield Static(id="main")
            yield Static(id="log")
        yield Static(id="hand")
        yield Static(id="prompt")
        yield Static(id="notice")
        yield Static(id="keys")

    def on_mount(self) -> None:
        self.run_worker(self._follow())
        self.run_worker(self._listen())
        self.set_interval(TICK_SECONDS, self._draw_clocks)
        self.set_interval(TICK_SECONDS, self._ask_for_seat)

    async def on_unmount(self) -> None:
        await self._seat_requests.withdraw()

    # The table.

    async def _follow(self) -> None:
        table = self.table
        try:
            async for frame in table:
                self._see(frame)
                if not table.backlog:
                    self._draw()
        except (ClientError, Refused) as error:
            self.exit(error)

    async def _listen(self) -> None:
        with suppress(ClientError, Refused):
            async for frame in self._pushed:
                if isinstance(frame, Chat | Reaction) and frame.table == self.table.id:
                    self._tell(self._conversation.lines(frame, self.table.view, self._width - 1))
                    if self._page and frame.seat not in self._conversation.muted:  # a page hides the log
                        self.controls.news = Text(self._story[-1])
                elif isinstance(frame, MemberReturned) and frame.table in (None, self.table.id):
                    warning = f"{frame.admin or 'An admin'} has let a new device be {frame.name}, and see their cards."
                    self.controls.notice = Text(plain(warning), f"bold {paint.ACCENT}")
                    self._tell([plain(warning)] if frame.table else [])  # the next prompt clears the notice
                elif (
                    isinstance(frame, RematchOffered) and frame.table == self.table.id and frame.seat != self.table.seat
                ):
                    asker = paint.name(self.table.view, frame.seat)
                    self.controls.notice = Text(f"{asker} wants a rematch: N takes your seat.", f"bold {paint.ACCENT}")
                elif isinstance(frame, SeatWanted) and frame.table == self.table.id:
                    self._seat_requests.hear(frame)
                self._draw()

    def _ask_for_seat(self) -> None:
        if self._seat_requests.take_due():
            self._request(self._seat_requests.ask)

    def _tell(self, lines: list[str]) -> None:
        self._story = [*self._story, *lines][-LOG_LINES:]

    def _see(self, frame: Snapshot | Update) -> None:
        self.controls.follow(frame)
        view = self.table.view
        if isinstance(frame, Snapshot):
            self._narrator = Narrator(view)
            self._page = "scores" if view.ended or view.winners else None
        else:
            forfeits = self._narrator.note_result(frame.result)
            lines = self._narrator.lines(frame.events, frame.at) + forfeits
            self._tell([line for line in lines if not line.startswith(" ")])
            for event in frame.events:
                if isinstance(event, ev.PlayerJoined | ev.PlayerLeft | ev.TableChanged):
                    self._forget_choices(event)
                if isinstance(event, ev.DealStarted | ev.DealEnded | ev.GameEnded):
                    self._turn_to("scores" if view.ended or view.winners else None)

    def _forget_choices(self, event: ev.PlayerJoined | ev.PlayerLeft | ev.TableChanged) -> None:
        """What was chosen about a seat must not hit whoever has it next."""
        if self.controls.question and self.controls.question.prompt is None:
            self.controls.question = None
        muted = self._conversation.muted
        if isinstance(event, ev.TableChanged):
            self._conversation.muted = {new for new, old in enumerate(event.seats) if old in muted}
        else:
            muted.discard(event.seat)

    def _send(self, move: Move) -> None:
        async def make() -> None:
            try:
                if not await self.table.move(move):
                    self.controls.came_too_late(move)
            finally:
                self._answering.discard(move.prompt)

        if self.table.view.paused:
            self.controls.refuse("the game is paused: Z resumes it")
        elif move.prompt not in self._answering:
            self._answering.add(move.prompt)
            self._request(make)
        if not self.table.connected:
            self.controls.notice = Text("Your move will be sent when the connection is back.", paint.ACCENT)

    def _request(self, work: Callable[[], Awaitable[object]]) -> None:
        """In the background, since the answer may have to wait for the connection to return."""

        async def run() -> None:
            try:
                await work()
            except (ClientError, Refused) as error:
                by_rule = isinstance(error, Refused) and error.reason
                (self.controls.refuse_by_rule if by_rule else self.controls.refuse)(str(error))
            self._draw()

        self.run_worker(run())

    async def _rematch(self, finished: Table) -> None:
        async with self._moving_on:  # the key may be pressed again before the answer comes
            if self.table is finished:
                self._sit_at(await self._receipts.join(self._client, await self._client.rematch(finished.id)))
                self.run_worker(self._follow())

    async def _take_seat(self, watched: Table) -> None:
        async with self._moving_on:
            if self.table is watched:
                await self._seat_requests.withdraw()
                await watched.leave()
                self._sit_at(*await sit_or_watch(self._client, watched.id, self._receipts))
                self.run_worker(self._follow())

    # Input.

    def on_key(self, event: events.Key) -> None:
        key = event.character.lower() if event.character and event.is_printable else event.key
        self.controls.notice, self.controls.news = Text(), Text()
        if self._conversation.draft is not None:
            self._conversation.press(event)
        elif question := self.controls.question:
            self._answer(question, key)
        elif action := self._actions().get(key):
            action()
        self._draw()

    def on_paste(self, event: events.Paste) -> None:
        self._conversation.add(" ".join(event.text.split()))

    def on_click(self, event: events.Click) -> None:
        """A click moves the cursor, and a second one picks. None makes a move."""
        index, hand = event.style.meta.get("slot"), self.controls.hand
        if index is not None and index < len(hand.slots) and not self.controls.question:
            if index == hand.cursor and not self.controls.down:
                self.controls.pick()
            hand.cursor = index
            self._draw()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    def _answer(self, question: Question, key: str) -> None:
        if key in ("up", "left", "down", "right"):
            question.chosen = (question.chosen + (1 if key in ("down", "right") else -1)) % len(question.options)
        elif key in ("m", "p"):
            self.controls.answer_offer(key == "m")
        elif key in ("enter", "escape", "backspace"):
            self.controls.question = None
            if key == "enter":
                question.option.act()

    def _actions(self) -> keys.Actions:
        table, pane = self.table, self.query_one(Pane)
        actions: keys.Actions = {
            "q": self._ask_quit,
            "pageup": partial(pane.scroll_page_up, animate=False),
            "pagedown": partial(pane.scroll_page_down, animate=False),
        }
        for key, page in _PAGES.items():
            actions[key] = partial(self._turn_to, None if page == self._page else page)
        actions |= keys.company(self.controls, self._request, self._conversation)
        if self._may_sit and prompting.has_room(table):
            actions["j"] = partial(self._request, partial(self._take_seat, table))
        if prompting.is_away(table):
            actions["enter"] = table.come_back
        elif table.seat is not None and table.view.status == "playing":
            actions |= keys.playing(self.controls, self._request, self._width)
        elif table.seat is not None and table.view.status == "between_deals":
            actions["n"] = partial(self._request, table.ready)
        elif table.seat is not None and table.view.status == "waiting":
            actions["b"] = partial(self._request, partial(table.fill_with_bots, self._level))
            actions["s"] = partial(self._request, table.start)
        elif table.seat is not None and table.view.status == "finished":
            actions["n"] = partial(self._request, partial(self._rematch, table))
        if self._page:
            actions["escape"] = partial(self._turn_to, None)
            actions["up"] = partial(pane.scroll_up, animate=False)
            actions["down"] = partial(pane.scroll_down, animate=False)
        return actions

    def _ask_quit(self) -> None:
        if self.table.seat is None or self.table.view.status in ("waiting", "finished"):
            self.exit()
            return
        after = "A house bot plays your seat until you open the link again." if self._lasting else "The game ends."
        self.controls.question = Question(Text("Quit?"), [Option(Text(after), self.exit)])

    def _turn_to(self, page: Page | None) -> None:
        self._page = page
        self.query_one(Pane).scroll_home(animate=False)

    # Output.

    @property
    def _width(self) -> int:
        return self.size.width - 2

    def _draw(self) -> None:
        if not self.is_running:
            return
        controls, view = self.controls, self.table.view
        hand, log, main = (self.query_one(f"#{name}", Static) for name in ("hand", "log", "main"))
        hand.display = view.status == "playing" and self.table.seat is not None
        self.screen.set_class(view.status == "playing", "playing")
        log.display = not self._page
        if self._page:
            self._shown.pop("main", None)
            main.update(self._page_content(self._page))
        else:
            lines, focus = board.seat_lines(controls, self._width - 1)
            self._show("main", lines)
            if focus is not None:
                self.query_one(Pane).scroll_to(y=max(0, focus - self.query_one(Pane).size.height + 1), animate=False)
        if hand.display:
            hand.border_title = Text(board.hand_title(controls))
            self._show("hand", board.hand_lines(controls, self._width))
        self._draw_clocks()

    def _draw_clocks(self) -> None:
        if not self.is_running:
            return
        controls = self.controls
        self._show("top", [board.top_line(self.table, self._width), *self._seat_requests.lines()])
        lines, draft = prompting.prompt_lines(controls, self._width), self._conversation.draft
        self._show("prompt", lines if draft is None else [lines[0], *prompting.chat_lines(draft, self._width)])
        self._show("notice", [(controls.notice or controls.news).copy()])
        self._show("keys", [prompting.key_line(controls, self._width, bool(self._page), self._may_sit)])
        self.query_one("#prompt").set_class(bool(controls.prompt or controls.question), "asking")
        room = self.query_one("#log").size.height
        recent = self._story[-room:] if room else []
        self._show("log", [*(Text(line, paint.DIM) for line in recent[:-1]), *map(Text, recent[-1:])])

    def _show(self, name: str, lines: list[Text]) -> None:
        if self._shown.get(name) != (content := [(line, line.style) for line in lines]):
            self._shown[name] = content
            self.query_one(f"#{name}", Static).update(Text("\n").join(lines))

    def _page_content(self, page: Page) -> RenderableType:
        match page:
            case "scores":
                return pages.scores(self.table.view)
            case "rules":
                return pages.rules(self.table.view)
            case "keys":
                return pages.keys(self.controls.rules)
            case "log":
                return Text("\n".join(["Newest first:", *reversed(self._story)]))
