"""What the players say: the line being typed, and the lines to show."""

import textwrap
from collections.abc import Callable

from textual import events

from continental_cli.narration import plain
from continental_cli.terminal import paint
from continental_protocol.frames import MAX_CHAT, Chat, Emote, Reaction
from continental_protocol.view import View

EMOTES: dict[Emote, str] = {
    "well_played": "Well played!",
    "thanks": "Thanks!",
    "laugh": "Ha ha!",
    "wow": "Wow!",
    "oops": "Oops!",
    "thinking": "Hmm…",
}
MARK = "» "  # starts each line of chat, so that none can pass for a line about the game


class Conversation:
    """`draft` is None unless the player is typing. The seats in `muted` are not shown."""

    def __init__(self, say: Callable[[str], object]) -> None:
        self.draft: str | None = None
        self.muted: set[int] = set()
        self._say = say

    def begin(self) -> None:
        self.draft = ""

    def press(self, key: events.Key) -> None:
        draft = self.draft or ""
        if key.key in ("enter", "escape"):
            self.draft = None
            if key.key == "enter" and draft.strip():
                self._say(draft)
        elif key.key == "backspace":
            self.draft = draft[:-1]
        elif key.character and key.is_printable:
            self.add(key.character)

    def add(self, text: str) -> None:
        if self.draft is not None:
            self.draft = (self.draft + text)[:MAX_CHAT]

    def lines(self, frame: Chat | Reaction, view: View, width: int) -> list[str]:
        if frame.seat in self.muted or frame.seat >= len(view.seats):
            return []
        text = frame.text if isinstance(frame, Chat) else EMOTES.get(frame.emote, frame.emote)
        name = paint.name(view, frame.seat)
        room = max(10, width - len(f"{MARK}{name}: "))
        return [f"{MARK}{name}: {plain(part)}" for part in textwrap.wrap(text, room)]
