import asyncio

from continental_server.runtime.fair_semaphore import FairSemaphore


async def test_one_who_asks_once_does_not_wait_behind_one_who_asks_often():
    turns, served = FairSemaphore(1), []

    async def ask(who):
        async with turns.take(who):
            served.append(who)
            await asyncio.sleep(0)

    await asyncio.gather(*map(ask, "aaaaabc"))
    await ask("d")
    assert "".join(served) == "aabcaaad"


async def test_groups_take_turns_before_their_members_do():
    turns, served = FairSemaphore(1), []

    async def ask(name):
        async with turns.take(name[0], name[1]):
            served.append(name)
            await asyncio.sleep(0)

    await asyncio.gather(*map(ask, ["a1", "a1", "a1", "a2", "a3", "b1", "b1"]))
    assert served == ["a1", "a1", "b1", "a2", "b1", "a3", "a1"]


async def test_one_who_never_stops_leaves_a_place_free_while_another_is_asking():
    now, holding, done = [0.0], [], asyncio.Event()
    turns = FairSemaphore(4, lambda: now[0])

    async def hold(who):
        async with turns.take(who):
            holding.append(who)
            await done.wait()

    async with turns.take("seldom"):
        pass
    async with asyncio.TaskGroup() as tasks:
        for _ in range(9):
            tasks.create_task(hold("always"))
        await asyncio.sleep(0)
        assert holding == ["always"]
        now[0] += 2
        tasks.create_task(hold("always"))
        for _ in range(2):
            await asyncio.sleep(0)
        assert holding == ["always"] * 4
        done.set()
