"""The `--rules` option that several commands share."""

import os.path
import tomllib
from pathlib import Path
from typing import Any

from continental_cli.failure import Failure
from continental_rules.presets import PRESETS
from continental_rules.ruleset import RuleSet

MAX_FILE_BYTES = 8 * 1024  # the options have to fit in one frame
HELP = f"House rules: a preset ({', '.join(PRESETS)}) or a TOML file."


def load_rules(value: str | None) -> dict[str, Any]:
    """The `rules` of `create_table` for a preset's name or a TOML file, checked as the server would check them."""
    from continental_rules.options import make_rules

    if value is None:
        return {}
    # Unlike pathlib's, these two do not raise for an unknown user or an overlong name.
    path = Path(os.path.expanduser(value))
    is_file = value.strip().lower() not in PRESETS and (path.suffix or path.name != value or os.path.exists(path))
    options = _read(path) if is_file else {"preset": value}
    if not options:
        raise Failure(f'{value} sets no option: write lines such as preset = "spanish"')
    try:
        make_rules(options)
    except ValueError as error:
        raise Failure(f"{value if is_file else '--rules'}: {error}") from None
    return options


def load_rule_set(value: str | None, players: int | None) -> RuleSet:
    """For a game with no server. `players` overrides the rules' own number."""
    from continental_rules.options import make_rules

    options = load_rules(value)
    if players:
        options = {name: given for name, given in options.items() if name.lower() != "players"} | {"players": players}
    try:
        return make_rules(options)
    except ValueError as error:
        raise Failure(str(error)) from None


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise Failure(f"{path} is too large for a rules file: the limit is {MAX_FILE_BYTES // 1024} KiB")
        return tomllib.loads(data.decode("utf-8-sig"))
    except OSError as error:
        raise Failure(f"cannot read the rules file {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise Failure(f"{path} is not UTF-8 text: save it again as UTF-8") from None
    except ValueError as error:
        raise Failure(f'{path} is not TOML, with lines such as preset = "spanish": {error}') from None
    except RecursionError:
        raise Failure(f"{path} nests too deeply to be a rules file") from None
