import shlex
import subprocess
import sys

COMMAND = [sys.executable, "-c", "from continental_cli.main import main; main()"]


def run(line):
    return subprocess.run([*COMMAND, *shlex.split(line)], capture_output=True, text=True, stdin=subprocess.DEVNULL)
