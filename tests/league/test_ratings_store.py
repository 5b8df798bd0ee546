"""The ratings as a fold of the results log, on a real Redis."""

import asyncio
import random

import pytest

from continental_server.league import ratings
from continental_server.league.rater import Rater
from continental_server.runtime.settings import Settings
from continental_server.store.league.generations import part
from continental_server.store.results import ContestResult, Result
from continental_server.store.storage import open_storage
from continental_server.tables.service import new_table_id
from tests.support.servers import Redis

PLAYERS = [f"p{number}" for number in range(6)]


@pytest.fixture
async def storage(launch, tmp_path):
    url = launch(Redis).url
    async with open_storage(Settings(tmp_path, redis_url=url), url) as storage:
        yield storage


def game(chance, label="ladder:bots", **more):
    contest, totals = label and ContestResult(label, [None] * 4, []), chance.sample(range(400), 4)
    return Result(new_table_id(), 1, chance.sample(PLAYERS, 4), [""] * 4, totals, [], contest=contest, **more)


async def assert_folded(storage, games):
    """Three nodes fold at once."""
    expected, versions = {}, {}
    for result in games:
        ratings.rate(expected, versions, result)
    assert any(await asyncio.gather(*(Rater(storage).catch_up() for _ in range(3))))
    assert {("bots", player): rating async for player, rating in storage.league.ratings.all("bots")} == expected


async def test_each_rated_result_counts_once_through_repeats_replacements_removals_and_voids(storage):
    chance = random.Random(1)
    rated = [game(chance) for _ in range(60)]
    unrated = [game(chance, "tournament:x"), game(chance, ended_early=True), *(game(chance, None) for _ in range(250))]
    for some in (rated[:30], unrated, rated):
        await asyncio.gather(*map(storage.results.add, some))
    await assert_folded(storage, rated)

    other_ending = game(chance)
    other_ending.table, other_ending.at = rated.pop(5).table, 2
    await storage.results.add(other_ending)
    await assert_folded(storage, rated := [*rated, other_ending])
    await storage.results.remove(rated[0].table, keep_rated=True)
    await storage.results.remove(rated.pop(9).table)
    await assert_folded(storage, rated)
    await storage.league.ratings.set_void(rated[3].table, True)
    await assert_folded(storage, rated[:3] + rated[4:])
    await storage.league.ratings.set_void(rated[3].table, False)
    await assert_folded(storage, rated)
    assert len({key.split(b":")[3] async for key in storage.redis.scan("continental:{results}:ratings:*")}) == 1


async def test_a_game_that_a_failover_lost_while_it_was_being_folded_counts_once(storage):
    store, result = storage.league.ratings, game(random.Random(1))
    await storage.results.add(result)
    batch = await store.unfolded(ratings.MODEL)
    await storage.redis.call("DEL", b"continental:{results}:log", *[k async for k in storage.redis.scan("*:ids:*")])
    assert not await store.advance(batch, ratings.rate({}, {}, result), ratings.MODEL)
    await storage.results.add(result)
    await assert_folded(storage, [result])


async def test_a_profile_comes_in_pages_and_its_history_spans_all_games(storage):
    chance, handle = random.Random(2), await storage.league.handles.claim("p0", "first", True)
    games = [result for _ in range(220) if "p0" in (result := game(chance)).players]
    await asyncio.gather(*map(storage.results.add, games))
    await Rater(storage).catch_up()
    newest, oldest = [await storage.league.ratings.career(handle, up_to, 50) for up_to in (10**12, 20)]
    assert [game.number for game in (*oldest.games, *newest.games)] == [
        *range(1, 21),
        *range(len(games) - 49, len(games) + 1),
    ]
    assert (len(newest.history), newest.history[0].number, newest.history[-1].number) == (100, 1, len(games))
    assert (await storage.league.ratings.page("bots", 0, 100))[0] == 1  # the others have no handle


async def test_a_ladder_lists_provisional_ratings_last_and_only_handles_of_its_kind(storage):
    store, chance = storage.league, random.Random(3)
    handles = [await store.handles.claim(player, f"handle-{player}", True) for player in ("lucky", *PLAYERS)]
    await asyncio.gather(*(storage.results.add(game(chance)) for _ in range(70)))
    for _ in range(2):
        won = game(chance)
        won.players[won.totals.index(min(won.totals))] = "lucky"
        await storage.results.add(won)
    await Rater(storage).catch_up()
    *settled, (last, lucky) = (await store.ratings.page("bots", 0, 100))[1]
    assert (last.player, lucky.provisional, (await store.ratings.career(last, 9, 9)).rank) == ("lucky", True, 7)
    assert lucky.mean > max(rating.mean for _, rating in settled)

    await store.handles.free(handles[1])
    await store.handles.claim("p0", "a-person", False)
    for _ in range(2):
        assert "p0" not in [handle.player for handle, _ in (await store.ratings.page("bots", 0, 100))[1]]
        await store.ratings.refold()
        await Rater(storage).catch_up()


async def test_ratings_of_an_earlier_model_are_shown_until_their_results_have_been_rated_afresh(storage):
    store, result = storage.league.ratings, game(random.Random(1))
    await storage.results.add(result)
    await store.advance(await store.unfolded(1), [], 1)
    await storage.redis.call("HSET", part(0, "bots", "values"), result.players[0], "1523.5 180.0 1")
    assert await store.of("bots", result.players[0]) == [(1523.5, 180, 1)]
    await assert_folded(storage, [result])
