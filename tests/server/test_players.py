import pytest

from continental_protocol.text import clean_name
from tests.server.peer import ONE_DEAL


@pytest.mark.parametrize(
    "typed, shown",
    [
        ("Åsa", "Åsa"),
        ("A\u030asa", "Åsa"),
        ("  李雷 ", "李雷"),
        ("\u0958" * 32, "\u0958" * 32),
        ("👩‍👩‍👧 مريم", "👩‍👩‍👧 مريم"),
        ("❤\ufe0f", "❤\ufe0f"),
        ("⠁⠙⠁", "⠁⠙⠁"),
        ("김민준 น้ำ", "김민준 น้ำ"),
        ("\U00031350", "\U00031350"),
        ("<b>{x}</b>", "<b>{x}</b>"),
    ],
)
async def test_any_script_is_a_name(server, peers, typed, shown):
    peer = await peers.open(server)
    assert (await peer.call("hello", name=typed))["name"] == shown


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "a\nb", "\x1b[2J", "a\u202eb", "a\x85b", "x" * 33])
async def test_a_blank_long_or_steering_name_is_refused(server, peers, name):
    peer = await peers.open(server)
    reply = await peer.call("hello", name=name)
    assert reply["code"] == "bad_message" and "`name`" in reply["message"]
    assert (await peer.call("hello", name="Ada"))["type"] == "welcome"


@pytest.mark.parametrize("blank", "\u3164\u2800\ufe0f\u115f\u1160\uffa0\u034f\u17b4\u180b\u0301\U000e0100\U0001d159")
def test_what_draws_nothing_is_no_name(blank):
    for name in (blank, f"{blank} \u200d{blank}"):
        with pytest.raises(ValueError, match="blank"):
            clean_name(name)


async def test_a_token_gives_the_same_player_and_hello_comes_once(server, peers):
    first = await peers.hello(server, "Åsa")
    again = await peers.hello(server, token=first.token, binary=True)
    assert {**again.frames[0], "at": 0} == {**first.frames[0], "at": 0}
    assert (await again.call("hello", name="Bo"))["code"] == "not_allowed"


async def test_only_ping_works_before_hello(server, peers):
    peer = await peers.open(server)
    assert (await peer.call("ping"))["type"] == "pong"
    assert (await peer.call("list_tables"))["code"] == "hello_first"
    assert (await peer.call("pass", table="t", prompt=1))["code"] == "hello_first"


@pytest.mark.parametrize("binary", [False, True])
async def test_any_id_is_echoed(server, peers, binary):
    peer = await peers.open(server, binary)
    for id in (0, -1, 2**64 - 1, "", "å" * 64):
        await peer.send("ping", id=id)
        assert (await peer.reply(id))["type"] == "pong"


async def test_a_frame_that_names_two_types_is_refused(server, peers):
    peer = await peers.open(server)
    await peer.socket.send('{"type": "draw", "source": "x", "type": "ping", "id": 7}')
    assert (await peer.reply(7))["code"] == "bad_message"


async def test_commands_sent_together_take_effect_in_order(server, peers):
    peer = await peers.open(server)
    kinds = ["hello", "ping", "create_table", "nonsense", "list_games", "ping"] + ["list_tables", "ping"] * 40
    ids = [await peer.send(kind, **{"name": "Ada"} if kind == "hello" else {}) for kind in kinds]
    await peer.reply(ids[-1])
    assert [frame["re"] for frame in peer.frames] == ids
    assert [frame["type"] for frame in peer.frames[:5]] == ["welcome", "pong", "table_created", "error", "games"]


async def test_a_player_lists_their_own_finished_games(server, peers):
    table, (player,) = await peers.seated(server, humans=1, rules=ONE_DEAL)
    assert (await player.call("list_games"))["games"] == []
    ended = await player.play_out()
    (game,) = (await player.call("list_games"))["games"]
    assert (game["table"], game["seat"], game["at"], game["totals"]) == (table, 0, ended["at"], ended["totals"])
    assert (await (await peers.hello(server)).call("list_games"))["games"] == []
