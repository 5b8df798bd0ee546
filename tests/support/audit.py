"""Holds what a game's clients were told against the table's log in Redis."""

import asyncio
import json
import math
import time
from collections import Counter
from contextlib import asynccontextmanager

import msgspec

from continental_protocol.errors import Refused
from continental_server.store.redis import connected
from continental_server.store.rows import entry_of, stamp_of
from continental_server.store.segments import LogSegment
from continental_server.store.table_store import TableStore
from continental_server.tables.replica import fold
from continental_table.entries import BotMoved, Moved, Overdue
from continental_table.hiding import hide
from continental_table.table import Step
from tests.support.stubborn import Broken, Game


@asynccontextmanager
async def reading(redis_url):
    async with connected(redis_url) as redis:
        yield redis


@asynccontextmanager
async def game_in_play(redis_url, nodes, **options):
    """Gives a game that has begun. After the block it is played to its end and audited."""
    game = Game(nodes, **options)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(game.play())
        game.think = 0.1
        await game.goes_on(8)
        yield game
        game.think, game.hold_at = 0, math.inf
    async with reading(redis_url) as redis:
        await audit(redis, game)


async def audit(redis, game):
    """Raises `Broken`, or gives counts of what was checked."""
    tables = TableStore(redis, None)
    try:
        rows = (await tables.whole(tables.log(game.table))).rows()
    except Refused:
        raise Broken("lost: Redis has no such table") from None
    return audit_histories(game, *fold_log(game.table, rows))


def fold_log(table_id, rows):
    """A finished game's steps, and the moves that counted, each as its seat, the move and its step's number."""
    table, _ = LogSegment(None, rows).begin(table_id)
    steps, moves = [], []
    for row in rows[1:]:
        if isinstance(step := fold(table, entry := entry_of(row), stamp_of(row[0])), Step):
            steps.append(step)
            if isinstance(entry, Moved | BotMoved | Overdue) and _plain(step.events)[0]["type"] != "clocks_restarted":
                moves.append((entry.seat, _plain(entry.move), step.seq))
    if table.status != "finished":
        raise Broken(f"stuck: the log ends at step {table.seq}, with the game {table.status}")
    answered = Counter((seat, move["prompt"]) for seat, move, _ in moves)
    if twice := [prompt for prompt, times in answered.items() if times > 1]:
        raise Broken(f"doubled: the log counts more than one answer to (seat, prompt) {twice}")
    return steps, moves


def audit_histories(game, steps, moves, may_be_lost=lambda heard_at: False):
    """`may_be_lost` says whether what a client heard at some time was told during a failover."""
    lost = set()
    for client in game.clients:
        for connection in (client, *client.twins):
            for history in (connection.history, *connection.former_histories):
                lost |= _check_history(connection, history, steps, may_be_lost)
        if len(client.history) != len(steps):
            raise Broken(f"gap: seat {client.seat} was told {len(client.history)} steps of {len(steps)}")
        _check_answers(client, moves, may_be_lost)
        _check_claims(client, moves)
    claims = game.watcher.events("may_i_claimed")
    return Counter(
        steps=len(steps),
        steps_lost_in_failovers=len(lost),
        moves=len(moves),
        contested_windows=sum(claim["place"] == 2 for claim in claims),
        timeouts=len(game.watcher.events("timed_out")),
        duplicates_refused=sum("duplicate" in reply for client in game.clients for _, reply in client.answers),
        reconnections=sum(len(client.close_codes) for client in game.clients),
    )


def _in_failover(may_be_lost, heard_at, frame):
    """A frozen node can tell a step long after the old master stored it."""
    stored_at = frame.get("at", math.inf) / 1000 - time.time() + time.monotonic()
    return may_be_lost(heard_at) or may_be_lost(stored_at)


def _check_history(client, history, steps, may_be_lost):
    """Gives the steps that were lost as a failover may lose them."""
    lost = set()
    for told in history:
        step = steps[told["seq"] - 1] if told["seq"] <= len(steps) else None
        logged = step and {"seq": step.seq, "at": step.at, "events": _plain(hide(step.events, client.seat))}
        if told != logged:
            if not _in_failover(may_be_lost, client.heard.get(name := (told["seq"], told["at"]), math.inf), told):
                raise Broken(f"lost: seat {client.seat} was told {told}, and the log has {logged}")
            lost.add(name)
    return lost


def _check_answers(client, moves, may_be_lost):
    logged = {move["prompt"]: (move, seq) for seat, move, seq in moves if seat == client.seat}
    accepted = set()
    for move, reply in client.answers:
        stored, seq = logged.get(move["prompt"], (None, None))
        if reply["type"] == "error":
            if reply["code"] != "too_late":
                raise Broken(f"refused: the listed move {move} got {reply}")
        elif _in_failover(may_be_lost, reply["heard"], reply):
            continue
        elif stored != move or reply.get("seq", seq) != seq:
            raise Broken(f"lost: {move} was confirmed, and the log has {stored} at step {seq}")
        elif reply["type"] == "update":
            if move["prompt"] in accepted:
                raise Broken(f"doubled: {move} was accepted twice")
            accepted.add(move["prompt"])


def _check_claims(client, moves):
    """Ranks the claims by their places in the log, without the fold's help."""
    arrivals = iter(seat for seat, move, _ in moves if move["type"] == "may_i")
    ranking = []
    for event in (event for step in client.history for event in step["events"]):
        if event["type"] == "window_opened":
            ranking = []
        elif event["type"] == "may_i_claimed":
            ranking.append(next(arrivals, None))
            if (event["seat"], event["place"]) != (ranking[-1], len(ranking)):
                raise Broken(f"order: seat {client.seat} was told {event}, and the claims arrived as {ranking}")
        elif event["type"] == "may_i_granted" and [event["seat"]] != ranking[:1]:
            raise Broken(f"order: seat {client.seat} was told {event}, and the claims arrived as {ranking}")


def complaints(server):
    """The lines of a server's output that are neither its banner nor a log line below `error`."""
    lines = server.log.read_text(errors="replace").splitlines()
    logged = [line for line in lines if not line.startswith(("Continental is ready", "  Play", "  Connect", "  Games"))]
    return [line for line in logged if not line.startswith("{") or json.loads(line)["level"] in ("error", "critical")]


def _plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))
