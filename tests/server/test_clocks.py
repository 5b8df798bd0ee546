import asyncio

from tests.server.peer import eventually, metric
from tests.support.servers import Redis, Server


def deck_where_seat_3_wants_the_upcard():
    """Seat 0 gets the first card. Seat 3 lacks only the upcard, 9H, for its two trios."""
    hands = [
        "2C 3D 4H 5S 6C 7D 8H TS JC QD KH AS",
        "2D 3H 4S 5C 6D 7H 8S TC JD QH KS AC",
        "2H 3S 4C 5D 6H 7S 8C TD JH QS KC AS",
        "9C 9D KD KD KS 2S 3C 4D 5H 6S 7C 8D",
    ]
    return [card for dealt in zip(*(hand.split() for hand in hands), strict=True) for card in dealt] + ["9H"]


async def test_a_timeout_draws_from_the_stock_and_then_discards(server, peers):
    _, (player, *_) = await peers.seated(server, rules={"may_i": "off"}, timing={"turn_ms": 200})
    await player.event("discarded", seat=0)
    steps = [[event["type"] for event in update["events"]] for update in player.updates]
    first, second = [kinds for kinds in steps if kinds[0] == "timed_out"][:2]
    assert first == ["timed_out", "declined", "window_closed", "drew"] and second[:2] == ["timed_out", "discarded"]
    assert player.events("timed_out")[0]["at"] >= (await player.event("turn_started"))["at"] + 200
    assert not player.events("player_away"), "two timeouts in one turn are one turn"


async def test_a_seat_is_away_after_timeouts_in_two_turns(server, peers):
    _, (player,) = await peers.seated(server, humans=1, timing={"turn_ms": 100, "window_ms": 50})
    away = await player.event("player_away", seat=0)
    assert len([turn for turn in player.events("turn_started", seat=0) if turn["seq"] <= away["seq"]]) == 2
    await player.until(lambda: len(player.events("discarded", seat=0)) > 3)
    assert all(timeout["seq"] <= away["seq"] for timeout in player.events("timed_out"))


async def test_a_house_bot_holds_its_claim_while_a_person_may_still_answer(server, peers):
    decks = [deck_where_seat_3_wants_the_upcard()]
    _, players = await peers.seated(server, humans=3, decks=decks, timing={"window_ms": 4000})
    claim = await players[0].event("may_i_claimed", seat=3)
    closes_at = max(event["closes_at"] for event in players[0].events("window_opened"))
    assert claim["at"] >= closes_at - 800


async def test_a_house_bot_claims_without_waiting_once_the_people_have_answered(server, peers):
    _, players = await peers.seated(server, humans=3, decks=[deck_where_seat_3_wants_the_upcard()])
    await players[1].move("may_i", type="pass")
    answer = await players[2].move("may_i", type="may_i")
    claim = await players[0].event("may_i_claimed", seat=3)
    assert claim["place"] == 2 and claim["seq"] == answer["seq"] + 1
    assert claim["at"] < (await players[0].event("window_opened"))["closes_at"] - 12_000


async def test_a_table_with_nobody_at_it_stands_still(launch, peers):
    server = launch(Server)
    table, (player,) = await peers.seated(server, humans=1, rules={"may_i": "off"}, timing={"turn_ms": 1500})
    before, seq = await player.asked("draw"), player.updates[-1]["seq"]
    await player.socket.close()
    await eventually(lambda: metric(server, "tables") == 0)
    await asyncio.sleep(1.6)
    assert (await (await peers.hello(server)).call("join", table=table))["code"] == "table_full"
    back = await peers.hello(server, token=player.token)
    assert (await back.call("join", table=table, after=seq))["missed"] == []
    restart = (await back.until(lambda: back.updates))[0]
    assert restart["events"] == [{"type": "clocks_restarted", "closes_at": restart["at"] + 60_000}]
    assert restart["prompt"] == before | {"deadline": restart["at"] + 1500}


async def test_a_second_viewer_does_not_restart_the_clocks(launch, peers):
    redis = launch(Redis)
    first, second = launch(Server, redis), launch(Server, redis)
    table, players = await peers.seated(first)
    for node in (first, second):
        await (await peers.hello(node)).call("watch", table=table)
    await players[0].move("draw", source="discard")  # a restart would come before this step
    assert not players[0].events("clocks_restarted")


async def test_the_next_deal_starts_after_the_pause(server, peers):
    _, watcher = await peers.bot_game(server, {"contracts": [{"trios": 1}] * 2}, timing={"pause_ms": 300})
    assert watcher.events("deal_started")[1]["at"] >= watcher.events("deal_ended")[0]["at"] + 300
