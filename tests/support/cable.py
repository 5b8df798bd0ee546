"""A TCP relay on loopback that a test can cut, or turn into a black hole in either direction."""

import socket
import threading
from contextlib import suppress


class Cable:
    """Leads from its own `port` to another. Start it with `launch(Cable, port)`."""

    def __init__(self, _folder, target_port):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._target = ("127.0.0.1", target_port)
        self._swallowed = set()
        self._refusing = False
        self._sockets = set()

    def start(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def stop(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()

    def cut(self):
        """Ends every connection, and each new one at once."""
        self._refusing = True
        self._end(*self._sockets)

    def swallow(self, *directions):
        """Loses all that goes "up" to the target, or "down" from it, and tells neither end."""
        self._swallowed = set(directions)

    def mend(self):
        """Connections that lost bytes end, as they would have in time."""
        if self._swallowed:
            self._end(*self._sockets)
        self._swallowed, self._refusing = set(), False

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                try:
                    if self._refusing:
                        raise ConnectionRefusedError
                    far = socket.create_connection(self._target)
                except OSError:
                    near.close()
                    continue
                self._sockets |= {near, far}
                for ends in ((near, far, "up"), (far, near, "down")):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, direction):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if direction not in self._swallowed:
                    sink.sendall(data)
        self._end(source, sink)
        source.close()

    def _end(self, *sockets):
        for end in sockets:
            self._sockets.discard(end)
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
