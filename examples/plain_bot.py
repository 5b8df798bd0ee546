import json
import sys

from websockets.sync.client import connect

with connect(sys.argv[1] if len(sys.argv) > 1 else "ws://127.0.0.1:8765/v1/ws", proxy=None) as socket:
    socket.send(json.dumps({"type": "hello", "name": "Plain"}))
    socket.send(json.dumps({"type": "create_table", "timing": {"bot_ms": 0, "pause_ms": 0}}))
    for frame in map(json.loads, socket):
        if frame["type"] == "table_created":
            for command in ("join", "add_bot", "add_bot", "add_bot"):
                socket.send(json.dumps({"type": command, "table": frame["table"]}))
        if frame["type"] == "error" and frame["code"] != "too_late":
            sys.exit(frame["message"])
        if moves := frame.get("prompt", {}).get("moves"):  # each one is legal, and ready to send
            wishes = ("lay_down", "lay_off", "discard", "draw", "pass")
            socket.send(json.dumps(next(move for wish in wishes for move in moves if move["type"] == wish)))
        for event in frame.get("events", []):
            if event["type"] == "game_ended":
                print("I had seat 0. Totals:", event["totals"], "Winners:", event["winners"])
                socket.close()
