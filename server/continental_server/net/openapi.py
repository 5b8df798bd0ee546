"""The HTTP routes as an OpenAPI 3.1 document, made from their declarations."""

import inspect
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, get_args

from continental_protocol.frames import Error
from continental_protocol.schema.components import Schema, SchemaBuilder

if TYPE_CHECKING:
    from continental_server.net.routes.dispatch import Route

_DESCRIPTION = """\
What a Continental server offers beside the game itself, which is played over the websocket that \
`/v1/asyncapi.json` describes. Times are in milliseconds since 1970. Answers may gain fields, and enums may \
gain values. Text and JSON are compressed for a client that accepts gzip."""
_REFUSED = """\
The request was refused: 400 for bad input, 401 for a stranger to a club, 403 for a banned member, 404 for what is \
unknown, 409 for what is not allowed, 429 past a limit, and 503 in an outage."""
_MEMBER = {"type": "http", "scheme": "bearer", "description": "A member's token. Only a club asks for it."}


def document(routes: Iterable["Route"]) -> dict[str, Any]:
    builder = SchemaBuilder()
    paths: dict[str, Schema] = {}
    for route in routes:
        paths.setdefault(route.path.replace(":path}", "}"), {})[route.method.lower()] = _operation(route, builder)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Continental", "version": "1", "description": _DESCRIPTION, "license": {"name": "MIT"}},
        "paths": dict(sorted(paths.items())),
        "components": {"schemas": builder.schemas, "securitySchemes": {"member": _MEMBER}},
    }


def _operation(route: "Route", builder: SchemaBuilder) -> Schema:
    def content(kind: Any) -> Schema:
        return {kind: {}} if isinstance(kind, str) else {"application/json": {"schema": builder.schema_of(kind)}}

    text = " ".join(inspect.cleandoc(route.handler.__doc__ or "").split())
    summary = re.split(r"(?<=\.) ", text)[0]
    body = route.parameters["body"].annotation if "body" in route.parameters else route.takes
    operation: Schema = {
        "operationId": route.handler.__name__,
        "summary": summary,
        "description": text + " Only this server's own pages may ask." * (route.origins == "own"),
        "parameters": [_parameter(route, one, builder) for name, one in route.parameters.items() if name != "body"],
        "responses": {str(route.status): {"description": summary, "content": content(route.gives)}},
    }
    if not route.strangers:
        operation["security"] = [{}, {"member": []}]
    if route.cost:
        operation["responses"]["default"] = {"description": _REFUSED, "content": content(Error)}
    return operation | {"requestBody": {"required": True, "content": content(body)}} if body else operation


def _parameter(route: "Route", parameter: inspect.Parameter, builder: SchemaBuilder) -> Schema:
    name, required = parameter.name, parameter.default is parameter.empty
    schema = builder.schema_of(parameter.annotation if required else get_args(parameter.annotation)[0])
    place = "path" if re.search(rf"{{{name}\b", route.path) else "query"
    return {"name": name, "in": place, "required": required, "description": schema.pop("description"), "schema": schema}
