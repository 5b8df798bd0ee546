"""The public tables, finished games' records, and the coach's reviews."""

from typing import Annotated

from msgspec import Meta
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from continental_protocol.errors import Code, Refused
from continental_protocol.frames import TableRow, Tables
from continental_protocol.result import GameOutcome
from continental_protocol.review import Review
from continental_server.net.budgets import Cost
from continental_server.net.routes.dispatch import REQUEST, Call, json_response, route
from continental_server.store.lobby import row_of
from continental_table.formats import record as record_format

UPLOAD_PATH = "/v1/coach"
MAX_UPLOAD_BYTES = 256 * 1024  # a whole game of eight players takes about 110 KiB
# What a usual game takes.
RECORD: Cost = REQUEST | {"history": 2_000}
REVIEW: Cost = REQUEST | {"history": 6_000}

TableId = Annotated[str, Meta(description="The table's id.")]
Seat = Annotated[int, Meta(ge=0, le=7, description="The seat to review, from 0 to 7.")]


@route("GET", "/v1/tables")
async def public_tables(call: Call) -> Tables:
    """The public tables, as `list_tables` gives them."""
    return Tables(await call.node.storage.lobby.tables())


@route("GET", "/v1/tables/{table}")
async def table_in_brief(call: Call, table: TableId) -> TableRow:
    """Who is at a table, public or not, for somebody who has its invitation and no player yet."""
    return row_of(await call.node.tables.look(table))


@route("GET", "/v1/tables/{table}/record", RECORD, gives=record_format.VERSIONS[-1].shape)
async def record(call: Call, table: TableId) -> Response:
    """A finished game's record. The status is 409 until the game is over."""
    return json_response(await call.node.tables.record(table))


@route("GET", "/v1/tables/{table}/result")
async def result(call: Call, table: TableId) -> GameOutcome:
    """A finished game's places and forfeits, which its record does not hold."""
    return await call.node.league.pages.result(table)


@route("GET", "/v1/tables/{table}/coach", REVIEW, gives=Review)
async def review_table(call: Call, table: TableId, seat: Seat) -> Response:
    """The coach's review of one seat in a finished game. The status is 409 until the game is over."""
    return json_response(await call.node.coach.review(await call.node.tables.record(table), seat))


@route("POST", UPLOAD_PATH, REVIEW, gives=Review, takes="application/octet-stream")
async def review_record(call: Call, seat: Seat) -> Response:
    """The coach's review of one seat in the record that is sent, compressed with gzip to at most 256 KiB."""
    return json_response(await call.node.coach.review(await _upload(call.request), seat))


async def _upload(request: Request) -> bytes:
    too_large = Refused(Code.BAD_MESSAGE, f"the file may take {MAX_UPLOAD_BYTES // 1024} KiB: compress it with gzip")
    if int(request.headers.get("Content-Length", 0)) > MAX_UPLOAD_BYTES:
        raise too_large
    try:
        body = await request.body()
    except ClientDisconnect:  # as when it has sent more than any request may hold
        raise too_large from None
    if len(body) > MAX_UPLOAD_BYTES:
        raise too_large
    return body
