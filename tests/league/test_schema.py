from websockets.sync.client import connect

from tests.league.members import fresh_handle
from tests.protocol.test_asyncapi import LEAGUE_TYPES, Checked


def test_every_message_of_the_league_fits_its_schema(node):
    with connect(node.ws_url, proxy=None) as first, connect(node.ws_url, proxy=None) as second:
        bot, host, handle = Checked(first), Checked(second), fresh_handle()
        bot.ask("hello", name="Bot")
        host.ask("hello", name="Host")
        bot.ask("register", handle=handle, bot=True)
        bot.ask("accept_challenges", tables=1, presets=["continental"], min_turn_ms=1000)
        table = host.ask("create_table")["table"]
        second.send(f'{{"type": "challenge", "table": "{table}", "handle": "{handle}"}}')
        bot.ask("join", table=bot.read()["table"])
        host.ask("challenge", table=table, handle=handle)
        tournament = host.ask("create_tournament", name="Cup", rounds=1, level="easy")["tournament"]
        for command in ("enter_tournament", "list_tournaments", "leave_tournament"):
            bot.ask(command, tournament=tournament)
        host.ask("remove_entrant", tournament=tournament, handle=handle)
        for command in ("start_tournament", "resume_tournament", "end_tournament"):
            host.ask(command, tournament=tournament)
        bot.ask("cancel_seek")
        host.ask("register", handle=fresh_handle(), bot=True, version="one")
        for seeker in (bot, host):
            seeker.ask("seek", ladder="bots")
        while not bot.seen["matched"]:
            bot.read()
        (match,) = bot.ask("check_in")["matches"]
        bot.ask("join", table=match["table"])
        while not bot.prompt:
            bot.read()
        bot.ask("join", table=match["table"])
        bot.ask("leave", table=match["table"])
        while not (bot.seen["forfeited"] and bot.seen["rating_changed"]):
            bot.read()
    assert {*bot.seen, *host.seen} >= LEAGUE_TYPES
