"""An S3 server on loopback."""

import socket
import sys
import urllib.request
from contextlib import suppress

from tests.support.servers import Process, free_port


def client_env(port):
    """It has credentials too, without which a client would look for them on the network."""
    return {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_ALLOW_HTTP": "true",
        "AWS_REGION": "us-east-1",
        "AWS_ACCESS_KEY_ID": "made-up",
        "AWS_SECRET_ACCESS_KEY": "made-up",
    }


class S3(Process):
    """Has one bucket."""

    def __init__(self, folder):
        port = free_port()
        super().__init__(folder, port, [sys.executable, "-m", "moto.server", "--host", "127.0.0.1", "--port", port])
        self.url = "s3://games/club"

    def client_env(self, port=None):
        return client_env(port or self.port)

    def ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            make_bucket = urllib.request.Request(f"http://127.0.0.1:{self.port}/games", method="PUT")
            return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(make_bucket).status == 200
