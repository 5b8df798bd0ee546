"""What a real browser does with the players' cookies, and with a QR code."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.web.visitor import INSECURE_HOST

POST = """async ([url, body]) => {
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, credentials: "include", referrerPolicy: "same-origin" };
  return fetch(url, { ...options, body: JSON.stringify(body) }).then((reply) => reply.json(), () => "blocked");
}"""
DRAW = "(src) => Object.assign(new Image(), { src }).decode().then(() => true)"


@pytest.fixture
def neighbour():
    """Another web server on the same host, which notes the cookies that it gets."""
    cookies = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            cookies.append(self.headers["Cookie"])
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        threading.Thread(target=site.serve_forever, args=(0.02,)).start()
        yield site.server_port, cookies
        site.shutdown()


def test_the_cookie_outlasts_script_storage_and_serves_no_other_port(server, visit, newcomer, neighbour):
    ada, visitor, (port, cookies) = newcomer("Ada"), visit(), neighbour
    page, url = visitor.page, f"{visitor.url}/v1/browser/{server.port}/players"
    page.goto(f"{visitor.url}/v1/presets")
    page.evaluate(POST, [url, {"remember": ada.token}])
    assert page.evaluate("localStorage.clear(), document.cookie") == ""
    assert [kept["token"] for kept in page.evaluate(POST, [url, {}])["players"]] == [ada.token]
    assert page.evaluate(DRAW, page.evaluate(POST, ["qr", {"text": f"{visitor.url}/#code=å"}])["image"])

    for path in ("", f"v1/browser/{port}/players"):
        page.goto(f"http://{INSECURE_HOST}:{port}/{path}")
    assert set(cookies) == {None}
    assert page.evaluate(POST, [url, {}]) == "blocked"
