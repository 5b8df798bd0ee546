from textwrap import dedent

PLAYS = "\nfrom continental_bots.house import normal as play\n"


def write_entry(folder, code=PLAYS, run="bot.py:play", name=None, file="bot.py"):
    folder.mkdir(parents=True)
    (folder / file).write_text(dedent(code))
    (folder / "bot.toml").write_text(f"run = '{run}'\n" + (f"name = '{name}'\n" if name else ""))
    return folder
