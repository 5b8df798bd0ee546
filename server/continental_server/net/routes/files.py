"""The web table, and the JavaScript SDK for other people's pages."""

from typing import Annotated

from msgspec import Meta
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

import continental_web
from continental_server.net.routes.dispatch import FREE, Call, route

File = Annotated[str, Meta(description="The file's path, which may have slashes.")]

_SDK = StaticFiles(directory=continental_web.SDK)
_PAGE = StaticFiles(directory=continental_web.PAGE, html=True)


@route("GET", "/sdk/{file:path}", FREE, gives="text/javascript")
async def sdk_file(call: Call, file: File) -> Response:
    """A module of the JavaScript SDK. A page imports `/sdk/index.js`."""
    return await _SDK.get_response(file, call.request.scope)


@route("GET", "/{file:path}", FREE, gives="*/*", origins="none")
async def page_file(call: Call, file: File) -> Response:
    """The web table, and the files that it loads."""
    return await _PAGE.get_response(file, call.request.scope)
