"""The web table, and the JavaScript SDK for other people's pages."""

import hashlib
from typing import Annotated

import msgspec
from msgspec import Meta
from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles

import continental_web
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_server.net.routes.dispatch import FREE, Call, route

File = Annotated[str, Meta(description="The file's path, which may have slashes.")]

_SDK = StaticFiles(directory=continental_web.SDK)
_PAGE = StaticFiles(directory=continental_web.PAGE, check_dir=False)
_PRESETS = msgspec.json.encode({name: make_rules({"preset": name}) for name in PRESETS})


@route("GET", "/sdk/{file:path}", FREE, gives="text/javascript", strangers=True)
async def sdk_file(call: Call, file: File) -> Response:
    """A module of the JavaScript SDK. A page imports `/sdk/index.js`."""
    return await _SDK.get_response(file, call.request.scope)


@route("GET", "/{file:path}", FREE, gives="*/*", origins="none", strangers=True)
async def page_file(call: Call, file: File) -> Response:
    """The web table, and the files that it loads. Those under `assets/` have hashed names, and never change."""
    if file in ("", "index.html"):
        return _index(call.request.headers.get("If-None-Match", ""), is_club=bool(call.node.club.name))
    response = await _PAGE.get_response(file, call.request.scope)
    if file.startswith("assets/"):
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


def _index(cached_tags: str, is_club: bool) -> Response:
    """The page holds the presets and whether it is a club's, so that its first screen waits for no other request."""
    page = (continental_web.PAGE / "index.html").read_bytes().replace(b'"PRESETS"', _PRESETS)
    page = page.replace(b'"CLOSED"', msgspec.json.encode(is_club))
    tag = f'W/"{hashlib.sha256(page).hexdigest()[:20]}"'
    return Response(None, 304, {"ETag": tag}) if tag in cached_tags else HTMLResponse(page, headers={"ETag": tag})
