import json
import subprocess
import sys

FAILING = """
import asyncio, gc, logging, uvloop, warnings
from continental_server.runtime import json_logging

def fail(secret):
    raise KeyError(secret)

async def task():
    fail("hunter" + "2")

async def main():
    asyncio.get_running_loop().call_soon(fail, "hunter" + "2")
    asyncio.create_task(task())
    await asyncio.sleep(0.01)
    gc.collect()
    logging.error("two\\nlines \\x1b[2J")
    warnings.warn("careful")

json_logging.configure("info")
uvloop.run(main())
"""


def test_every_line_is_json_and_a_failure_quotes_no_values():
    output = subprocess.run([sys.executable, "-c", FAILING], capture_output=True, text=True, check=True).stderr
    lines = [json.loads(line) for line in output.splitlines()]
    assert [line.get("error") for line in lines] == ["KeyError", "KeyError", None, None]
    assert lines[0]["stack"][-1].endswith(" fail")
    assert "hunter2" not in output and "\x1b" not in output
