"""The HTTP paths of the coach."""

from collections.abc import Callable

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from continental_protocol.errors import Code, Refused
from continental_server.net.budgets import Budget
from continental_server.net.node import Node

MAX_UPLOAD_BYTES = 60 * 1024  # with its headers, a request must fit the limit on every request
_SEATS = {str(seat): seat for seat in range(8)}


def coach_routes(node: Node, admit: Callable[[Request], Budget]) -> list[Route]:
    """`admit` counts a request against its address, and gives that address's budget."""

    async def stored(request: Request) -> Response:
        history, seat = admit(request).history, _seat(request)
        record = await node.tables.record(request.path_params["table"], history)
        return Response(await node.coach.review(record, seat, history), media_type="application/json")

    async def uploaded(request: Request) -> Response:
        history, seat = admit(request).history, _seat(request)
        history.require()
        return Response(await node.coach.review(await _upload(request), seat, history), media_type="application/json")

    return [Route("/v1/tables/{table}/coach", stored), Route("/v1/coach", uploaded, methods=["POST"])]


def _seat(request: Request) -> int:
    seat = _SEATS.get(request.query_params.get("seat", "").strip())
    if seat is None:
        raise Refused(Code.BAD_MESSAGE, "name a seat from 0 to 7, as in ?seat=0")
    return seat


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
