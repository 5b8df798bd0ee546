import json
import re
import shutil

from tests.keeping.games import record_of
from tests.keeping.test_takeover import SAMPLE
from tests.support.servers import Server


async def test_what_fell_due_while_the_old_server_was_stopped_is_taken_over_too(launch, peers, tmp_path):
    shutil.copytree(SAMPLE / "redis", tmp_path / "data" / "redis")
    (file,) = (tmp_path / "data").rglob("*.incr.aof")
    overdue, expiries = re.subn(rb"\$13\r\n4\d{12}\r\n", b"$13\r\n1000000000000\r\n", file.read_bytes())
    file.write_bytes(overdue)
    contents, server = json.loads((SAMPLE / "contents.json").read_text()), launch(Server)
    finished, paused = contents["finished"], contents["paused"]

    assert expiries > 5 and (await record_of(server, finished["table"])).digest == finished["digest"]
    ada, bo = await peers.hello(server, token=finished["token"]), await peers.hello(server, token=paused["tokens"][0])
    assert [game["table"] for game in (await ada.call("list_games"))["games"]] == [finished["table"]]
    assert (await bo.call("join", table=paused["table"]))["view"]["hand"] == paused["hand"]
