"""The operator's manual, for the tests that hold it to the truth."""

from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(name="server"):
    return (ROOT / "docs" / "operate" / f"{name}.md").read_text(encoding="utf-8")


def acl_rule():
    """The words after the user's name and password."""
    command = page("redis").partition("ACL SETUSER continental on >PASSWORD")[2].partition("```")[0]
    return command.split()


def rows(name, first_column):
    section = page(name).partition(f"\n| {first_column} |")[2].partition("\n\n")[0]
    return [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| `")]
