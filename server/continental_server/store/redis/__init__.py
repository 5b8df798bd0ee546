"""The way to Redis, which knows nothing of cards: one server, Sentinel or Cluster, or a child of our own."""

from continental_server.store.redis.client import MemoryUse, Redis, connected
from continental_server.store.redis.failures import Unavailable
from continental_server.store.redis.link import Link, OnReply, ignore, settle
from continental_server.store.redis.pubsub import ChannelListener, ChannelSubscription
from continental_server.store.redis.scripts import Script, load_scripts, read_lua
from continental_server.store.redis.topology import slot_of
from continental_server.store.redis.vetting import vet

__all__ = [
    "ChannelListener",
    "ChannelSubscription",
    "Link",
    "MemoryUse",
    "OnReply",
    "Redis",
    "Script",
    "Unavailable",
    "connected",
    "ignore",
    "load_scripts",
    "read_lua",
    "settle",
    "slot_of",
    "vet",
]
