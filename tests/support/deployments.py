"""Redis as people run it: Valkey, TLS, Cluster, Sentinel and a clock that steps, as real processes on loopback."""

import struct
import subprocess
import time
from pathlib import Path

from continental_server.store.redis.embedded import bundled_binary, find_binary
from tests.support.manual import acl_rule
from tests.support.servers import PATIENCE, Process, Redis, free_port

SERVICE = "games"
_REPLICATION = ("--repl-diskless-sync-delay", "0")
_NEW_CERTIFICATE = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
_AUTHORITY = "-subj /CN=authority -keyout authority.key -out authority.pem"
_SIGNED = (
    "-subj /CN=redis -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE "
    "-CA authority.pem -CAkey authority.key -keyout key.pem -out certificate.pem"
)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def ask(redis, *words):
    """The reply as it is on the wire, without the client library's reshaping."""
    with redis.client(decode_responses=True, protocol=2) as client:
        client.response_callbacks.clear()
        return client.execute_command(*words)


def socket_of(server):
    """Of the Redis that the server runs for itself."""
    return (server.data_dir / "redis" / "redis.lock").read_text()


def wait_until_copied(master):
    with master.client(single_connection_client=True) as client:
        client.set("copied", 1)
        wait_until(lambda: client.wait(1, 100))


class Valkey(Redis):
    def __init__(self, folder, *options):
        super().__init__(folder, *options)
        self.command[0] = bundled_binary()


class TlsRedis(Redis):
    """Has a second port, with TLS. One certificate is its own and its clients'.

    The authority is as plain as `openssl req -x509` makes it, which Python's strict check refuses.
    """

    def __init__(self, folder, *options):
        self.tls_port = free_port()
        self.certificate, self.key = Path(folder) / "certificate.pem", Path(folder) / "key.pem"
        self.authority = Path(folder) / "authority.pem"
        for whose in () if self.key.exists() else (_AUTHORITY, _SIGNED):
            subprocess.run(f"{_NEW_CERTIFICATE} {whose}".split(), cwd=folder, check=True, capture_output=True)
        files = ["--tls-cert-file", self.certificate, "--tls-key-file", self.key]
        super().__init__(folder, "--tls-port", self.tls_port, *files, "--tls-ca-cert-file", self.authority, *options)


class SteppingRedis(Redis):
    """A Redis whose clock can be stepped while it runs. The steps outlast a restart. It needs a C compiler."""

    def __init__(self, folder, *options, password=None):
        super().__init__(folder, *options, password=password)
        shim, self._offset_file = self.dir / "stepping_clock.so", self.dir / "clock-offset"
        source = Path(__file__).with_name("stepping_clock.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", shim, source], check=True)
        self.offset = 0
        self._offset_file.write_bytes(bytes(8))
        self.env |= {"LD_PRELOAD": str(shim), "CLOCK_OFFSET_FILE": str(self._offset_file)}

    def step_clock(self, seconds):
        """Forward, or back if `seconds` is negative."""
        self.offset += seconds
        with self._offset_file.open("r+b") as file:
            file.write(struct.pack("q", round(self.offset * 1e9)))


class Sentinel(Process):
    def __init__(self, folder, master, password):
        port, self.password = free_port(), password
        config = Path(folder) / f"sentinel-{port}.conf"
        config.write_text(
            f"bind 127.0.0.1\nport {port}\nrequirepass {password}\n"
            f"sentinel monitor {SERVICE} 127.0.0.1 {master.port} 1\n"
            f"sentinel auth-pass {SERVICE} {master.password}\n"
            f"sentinel down-after-milliseconds {SERVICE} 60000\n"
            f"sentinel failover-timeout {SERVICE} 5000\n"
        )
        super().__init__(folder, port, [find_binary(), config, "--sentinel"])

    client, ready = Redis.client, Redis.ready


class Watched:
    """A master, its replica and their sentinel. The URL first names another sentinel, which is down."""

    def __init__(self, launch, folder, password, sentinel_password):
        options = (*_REPLICATION, "--masterauth", password)
        self.master = launch(Redis, *options, password=password)
        self.replica = launch(Redis, *options, "--replicaof", "127.0.0.1", self.master.port, password=password)
        wait_until_copied(self.master)
        self.sentinel = launch(Sentinel, self.master, sentinel_password)
        down = Sentinel(folder, self.master, sentinel_password)
        hosts = f"127.0.0.1:{down.port},127.0.0.1:{self.sentinel.port}"
        self.url = f"redis+sentinel://:{password}@{hosts}/{SERVICE}?sentinel_password={sentinel_password}"
        wait_until(lambda: any("ok" in replica for replica in ask(self.sentinel, "SENTINEL", "REPLICAS", SERVICE)))

    def kill_master(self):
        self.master.kill()
        # Only now, so that a busy machine cannot bring a failover about too early.
        ask(self.sentinel, "SENTINEL", "SET", SERVICE, "down-after-milliseconds", 1000)


class ClusterNode(Redis):
    def __init__(self, folder):
        self.bus_port = free_port()
        clustered = ("--cluster-enabled", "yes", "--cluster-port", self.bus_port)
        super().__init__(folder, *clustered, *_REPLICATION, "--user", "continental", "on", ">secret", *acl_rule())
        self.url = f"redis://continental:secret@127.0.0.1:{self.port}"

    @property
    def id(self):
        return ask(self, "CLUSTER", "MYID")


class Cluster:
    """Masters with equal shares of the slots. The URLs are those of a user with the documented ACL rule."""

    def __init__(self, launch, masters=3):
        self._launch = launch
        self.masters = [launch(ClusterNode) for _ in range(masters)]
        self.url = self.masters[0].url
        for number, master in enumerate(self.masters):
            ask(master, "CLUSTER", "SET-CONFIG-EPOCH", number + 1)
            ask(master, "CLUSTER", "ADDSLOTSRANGE", 16384 * number // masters, 16384 * (number + 1) // masters - 1)
        for master in self.masters:
            self._introduce(master)
        wait_until(lambda: all("cluster_state:ok" in ask(master, "CLUSTER", "INFO") for master in self.masters))

    def holder(self, slot):
        return next(master for master in self.masters if ask(master, "CLUSTER", "COUNTKEYSINSLOT", slot))

    def add_master(self):
        """It has no slots yet."""
        node = self._launch(ClusterNode)
        self._introduce(node)
        wait_until(lambda: "cluster_state:ok" in ask(node, "CLUSTER", "INFO"))
        wait_until(lambda: all(node.id in ask(master, "CLUSTER", "NODES") for master in self.masters))
        return node

    def begin_move(self, slot, source, target):
        ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
        ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)

    def move_keys(self, slot, source, target):
        while keys := ask(source, "CLUSTER", "GETKEYSINSLOT", slot, 100):
            ask(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 30_000, "KEYS", *keys)

    def finish_move(self, slot, source, target):
        for master in dict.fromkeys([target, source, *self.masters]):
            ask(master, "CLUSTER", "SETSLOT", slot, "NODE", target.id)

    def add_replica(self, master):
        replica = self.add_master()
        ask(replica, "CLUSTER", "REPLICATE", master.id)
        wait_until(lambda: "master_link_status:up" in ask(replica, "INFO"))
        wait_until(lambda: all(ask(other, "CLUSTER", "REPLICAS", master.id) for other in self.masters))
        return replica

    def _introduce(self, node):
        for master in self.masters:
            if master is not node:
                ask(node, "CLUSTER", "MEET", "127.0.0.1", master.port, master.bus_port)
