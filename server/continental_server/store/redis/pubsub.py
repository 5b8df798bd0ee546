"""Subscriptions to sharded channels, which follow their slot from one connection and master to the next."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from continental_server.runtime.metrics import Disturbance
from continental_server.store.redis.failures import ReplyError, Unavailable
from continental_server.store.redis.link import Link, OnReply, Subscriber, settle
from continental_server.store.redis.shard import Shard
from continental_server.store.redis.topology import slot_of


class ChannelListener:
    """Hears a channel's messages, and of every gap in them. This base ignores all. Its methods must not raise."""

    __slots__ = ()

    def on_message(self, message: bytes, witness: Link | None) -> None:
        """A message can outrun the disk. The `witness` leads to the very process that sent it, to ask about that."""

    def on_resubscribed(self) -> None:
        """Messages may have been lost, in both directions."""

    def on_outage(self, reason: Disturbance) -> None:
        """For a while no command could get through, or the master's clock has stepped.

        Called before any other command is sent on a new link, and before any timer can use the new time.
        """


@dataclass(slots=True)
class ChannelSubscription:
    """One listener on one channel. It is `confirmed` while Redis counts it among the channel's subscribers."""

    channel: bytes
    slot: int
    listener: ChannelListener
    commands: Link
    subscriber: Subscriber | None = None
    confirmed: bool = False


class Subscriptions:
    """All of this process's subscriptions, at most one to a channel. `owners` is the live list of shards by slot."""

    def __init__(self, owners: list[Shard], on_refused: Callable[[ReplyError], None]) -> None:
        self._owners = owners
        self._on_refused = on_refused
        self._by_channel: dict[bytes, ChannelSubscription] = {}

    async def add(self, channel: bytes, listener: ChannelListener) -> ChannelSubscription:
        slot = slot_of(channel)
        subscription = self._by_channel[channel] = ChannelSubscription(
            channel, slot, listener, self._owners[slot].commands
        )
        answered = asyncio.get_running_loop().create_future()
        self._subscribe(subscription, lambda _: settle(answered, None))
        await answered
        return subscription

    def remove(self, channel: bytes) -> None:
        subscription = self._by_channel.pop(channel, None)
        if subscription and subscription.subscriber:
            subscription.subscriber.unsubscribe(channel)

    def on_message(self, source: Subscriber, channel: bytes, message: bytes) -> None:
        if subscription := self._by_channel.get(channel):
            link, run_id = subscription.commands, source.facts.get("run_id")  # Redis draws one afresh as it starts
            subscription.listener.on_message(message, link if run_id and run_id == link.facts.get("run_id") else None)

    def on_connected(self) -> None:
        """Moves each subscription to its master's present links."""
        for subscription in list(self._by_channel.values()):
            shard = self._owners[subscription.slot]
            if shard.commands.alive and subscription.commands is not shard.commands:
                subscription.commands = shard.commands
                subscription.listener.on_outage("redis_lost")
            if shard.subscriber.alive and subscription.subscriber is not shard.subscriber:
                self._subscribe(subscription, partial(self._resubscribed, subscription))

    def on_outage(self, shard: Shard, reason: Disturbance) -> None:
        for subscription in list(self._by_channel.values()):
            if self._owners[subscription.slot] is shard:
                subscription.listener.on_outage(reason)

    def on_unheard(self, slot: int) -> None:
        """A script ran on the master that is importing `slot`, whose subscribers are still on the old master."""
        for subscription in [each for each in self._by_channel.values() if each.slot == slot]:
            subscription.listener.on_resubscribed()

    def _subscribe(self, subscription: ChannelSubscription, on_reply: OnReply) -> None:
        def answered(reply: object) -> None:
            if subscription.subscriber is subscriber:
                subscription.confirmed = not isinstance(reply, Unavailable)
                if isinstance(reply, ReplyError):
                    subscription.subscriber = None
                    self._on_refused(reply)
            on_reply(reply)

        subscriber = subscription.subscriber = self._owners[subscription.slot].subscriber
        subscription.confirmed = False
        subscriber.send(("SSUBSCRIBE", subscription.channel), answered)

    def _resubscribed(self, subscription: ChannelSubscription, reply: object) -> None:
        if subscription.confirmed and self._by_channel.get(subscription.channel) is subscription:
            subscription.listener.on_resubscribed()
