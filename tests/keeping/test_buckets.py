"""What the archive makes of a bucket's refusals, on a small imitation that gives the answers of the real one."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from continental_server.store import archive as archive_module
from continental_server.store.archive import Archive, ArchiveUnavailable
from continental_server.store.segments import PackedLog
from tests.support.buckets import client_env

TABLE = "a" * 24


class Bucket(BaseHTTPRequestHandler):
    """Lets one get, put and delete single objects, but not list them, so a missing one is forbidden."""

    def answer(self):
        objects, body = self.server.objects, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.released.wait(self.server.delay)
        if self.server.refusal:
            self.refuse(*self.server.refusal)
        elif self.command == "PUT":
            objects[self.path] = body
            self.reply(200, b"")
        elif self.command == "DELETE":
            objects.pop(self.path, None)
            self.reply(204, b"")
        elif self.command == "GET" and self.path in objects:
            self.reply(200, objects[self.path])
        else:
            self.refuse(*((403, "AccessDenied") if self.command == "GET" else (501, "NotImplemented")))

    do_GET = do_PUT = do_POST = do_DELETE = answer

    def refuse(self, status, code):
        self.reply(status, f"<Error><Code>{code}</Code><Key>{self.path}</Key></Error>".encode())

    def reply(self, status, body):
        self.send_response(status)
        for header in {"Content-Length": len(body), "ETag": '"1"', "Last-Modified": self.date_time_string()}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def bucket(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Bucket) as server:
        server.objects, server.refusal, server.delay, server.released = {}, None, 0, threading.Event()
        for name, value in (client_env(server.server_port) | {"AWS_TIMEOUT": "30"}).items():
            monkeypatch.setenv(name, value)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.released.set()
        server.shutdown()


async def test_the_rights_to_get_and_put_start_a_server_and_games_are_deleted_one_by_one(bucket):
    archive = Archive("s3://games")
    assert await archive.read_identity() is None
    await archive.write_identity(b"club")
    archive.identity = b"club"
    await archive.put(TABLE, b"1-0", PackedLog(b"", b""))
    with pytest.raises(ArchiveUnavailable, match="s3:ListBucket"):
        await archive.copies(TABLE)
    await archive.check_deleting()
    await archive.delete(TABLE, b"1-0")
    assert list(bucket.objects) == ["/games/identity"]


@pytest.mark.parametrize(
    ("status", "code", "said"),
    [
        (301, "PermanentRedirect", "AWS_REGION"),
        (400, "AuthorizationHeaderMalformed", "AWS_REGION"),
        (400, "ExpiredToken", "expired"),
        (403, "InvalidAccessKeyId", "AWS_ACCESS_KEY_ID"),
        (403, "AccessDenied", "s3:PutObject"),
        (404, "NoSuchBucket", "no such bucket"),
        (400, "SomethingElse", "SomethingElse"),
    ],
)
async def test_a_refusal_is_explained_and_names_no_table(bucket, status, code, said):
    archive, bucket.refusal = Archive("s3://games"), (status, code)
    with pytest.raises(ArchiveUnavailable, match=said):
        await archive.read_identity() or await archive.write_identity(b"club")
    with pytest.raises(ArchiveUnavailable) as failure:
        await archive.get(TABLE, b"1-0")
    assert TABLE not in str(failure.value)


async def test_an_endpoint_without_tls_must_be_allowed(bucket, monkeypatch):
    monkeypatch.delenv("AWS_ALLOW_HTTP")
    with pytest.raises(ArchiveUnavailable, match="AWS_ALLOW_HTTP"):
        await Archive("s3://games").read_identity()


async def test_aws_timeout_alone_sets_the_wait(bucket, monkeypatch):
    monkeypatch.setattr(archive_module, "PATIENCE_SECONDS", 0.01)
    bucket.objects["/games/identity"], bucket.delay = b"club", 0.1
    assert await Archive("s3://games").read_identity() == b"club"
    monkeypatch.setenv("AWS_TIMEOUT", "20ms")
    bucket.delay = 60
    with pytest.raises(ArchiveUnavailable, match="within AWS_TIMEOUT, 20ms"):
        await Archive("s3://games").read_identity()
