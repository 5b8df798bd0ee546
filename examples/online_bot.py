"""Plays a rated game under a handle: python online_bot.py SERVER HANDLE [TOKEN]"""

import asyncio
import sys

from continental_client import OnlineBot, connect


async def main(server: str, handle: str, token: str | None = None) -> None:
    async with connect(server, token=token, patience=None) as client:
        await client.register(handle, bot=True)
        print("Keep this token, to be the same bot again:", client.token)
        await OnlineBot(client, "normal", ladder=True, games=1).run()
        print("Rating:", (await client.pages.profile(handle)).rating)


asyncio.run(main(*sys.argv[1:]))
