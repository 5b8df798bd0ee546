"""Declares an HTTP route once, both to serve it and to describe it in OpenAPI."""

import inspect
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar, get_args

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from continental_protocol.errors import Code, Refused
from continental_server.net.budgets import AddressBudget, Cost
from continental_server.net.node import Node

REQUEST: Cost = {"commands": 20}
FREE: Cost = {}

_Handler = TypeVar("_Handler", bound=Callable[..., Awaitable[Any]])


class Call(NamedTuple):
    """One request, as a route's handler gets it."""

    node: Node
    request: Request
    budget: AddressBudget


@dataclass(frozen=True)
class Route:
    """A path, and the function that answers it, whose name and docstring are the operation's.

    The function takes a `Call`, and then the parameters of the path and the query, each `Annotated` with a `Meta` that
    describes it. One named `body` is the JSON that was sent. Any result but a `Response` is sent as JSON.
    """

    handler: Callable[..., Awaitable[Any]]
    method: Literal["GET", "POST"]
    path: str
    cost: Cost
    gives: Any
    """The type of the JSON, or else the media type."""
    takes: str | None
    """The media type of a body that the function reads by itself."""
    status: int
    origins: Literal["any", "none", "own"]
    """Whose pages may read the answer. With `own`, nothing but this server's pages may even ask."""
    strangers: bool
    """Whether a club answers those who are no members. Such a route must tell nothing of games or members."""
    parameters: dict[str, inspect.Parameter]

    async def answer(self, call: Call) -> Response:
        with call.budget.spending(self.cost):
            arguments = {name: await _argument(call.request, one) for name, one in self.parameters.items()}
            answer = await self.handler(call, **arguments)
        return answer if isinstance(answer, Response) else json_response(answer)


ROUTES: list[Route] = []


def route(
    method: Literal["GET", "POST"],
    path: str,
    cost: Cost = REQUEST,
    *,
    gives: Any = None,
    takes: str | None = None,
    status: int = 200,
    origins: Literal["any", "none", "own"] = "any",
    strangers: bool = False,
) -> Callable[[_Handler], _Handler]:
    """Declares a `Route`. It `gives` what the function is annotated to return, unless that is a `Response`."""

    def register(handler: _Handler) -> _Handler:
        signature = inspect.signature(handler)
        parameters = dict(list(signature.parameters.items())[1:])
        answer = gives or signature.return_annotation
        ROUTES.append(Route(handler, method, path, cost, answer, takes, status, origins, strangers, parameters))
        return handler

    return register


def json_response(body: object, status: int = 200) -> Response:
    """Bytes are JSON already."""
    return Response(body if isinstance(body, bytes) else msgspec.json.encode(body), status, None, "application/json")


def csv_download(content: str | bytes, name: str) -> Response:
    return Response(content, headers={"Content-Disposition": f'attachment; filename="{name}"'}, media_type="text/csv")


async def _argument(request: Request, parameter: inspect.Parameter) -> Any:
    name, kind = parameter.name, parameter.annotation
    if name == "body":
        try:
            return msgspec.json.decode(await request.body(), type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError, ClientDisconnect) as error:
            raise Refused(Code.BAD_MESSAGE, f"the body cannot be read: {error!s:.200}") from None
    value = request.path_params.get(name, request.query_params.get(name, "").strip() or None)
    if value is None and parameter.default is not parameter.empty:
        return parameter.default
    annotated = kind if parameter.default is not None else get_args(kind)[0]
    plain, meta = get_args(annotated)
    if plain is int and re.fullmatch(r"[0-9]{1,12}", str(value)):
        value = int(str(value))
    try:
        return msgspec.convert(value, annotated)
    except msgspec.ValidationError:
        raise Refused(Code.BAD_MESSAGE, f"`{name}` is missing or wrong. {meta.description}") from None
