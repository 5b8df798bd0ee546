import json
import sys
import time
from pathlib import Path
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

HANDLE = sys.argv[1]
URL = sys.argv[2] if len(sys.argv) > 2 else "ws://127.0.0.1:8765/v1/ws"
TOKEN = Path(f"{HANDLE}.token")
WISHES = ("lay_down", "lay_off", "discard", "draw", "pass")
joined: set[str] = set()


def answers(frame: dict[str, Any]) -> list[dict[str, Any]]:
    """The commands to send for one frame."""
    match frame:
        case {"type": "welcome"}:
            TOKEN.touch(mode=0o600)
            TOKEN.write_text(frame["token"])
            return [{"type": "register", "handle": HANDLE, "bot": True}, {"type": "check_in"}]
        case {"type": "checked_in"}:
            joined.update(match["table"] for match in frame["matches"])
            return [{"type": "join", "table": table} for table in joined] or [{"type": "seek", "ladder": "bots"}]
        case {"type": "matched"}:
            joined.add(frame["table"])
            return [{"type": "join", "table": frame["table"]}]
        case {"type": "error", "code": "unavailable" | "rate_limited"}:
            raise ConnectionError(frame["message"])
        case {"type": "error"} if frame["code"] != "too_late":
            sys.exit(frame["message"])
        case {"prompt": {"moves": [_, *_] as moves}}:
            return [next((move for wish in WISHES for move in moves if move["type"] == wish), moves[0])]
    return []


def play() -> list[int]:
    """Gives each seat's place in the game."""
    with connect(URL, proxy=None) as socket:
        who = {"token": TOKEN.read_text()} if TOKEN.exists() else {"name": HANDLE}
        socket.send(json.dumps({"type": "hello", **who}))
        while True:
            frame = json.loads(socket.recv())
            if places := frame.get("view", frame).get("result", {}).get("places"):
                return list(places)
            if frame["type"] == "snapshot":
                print("I have seat", frame["seat"], flush=True)
            for command in answers(frame):
                socket.send(json.dumps(command))


while True:
    try:
        print("Places by seat:", play())
        break
    except (OSError, WebSocketException) as error:
        print("Trying again:", error, file=sys.stderr)
        time.sleep(1)
