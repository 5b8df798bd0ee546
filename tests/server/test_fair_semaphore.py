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
