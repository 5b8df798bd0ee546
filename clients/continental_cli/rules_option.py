"""The `--rules` option that several commands share."""

import os.path
from pathlib import Path
from typing import Any

from continental_cli.failure import Failure
from continental_rules.presets import PRESETS
from continental_rules.refusals import BadRules
from continental_rules.rules_file import MAX_FILE_BYTES, read_rules_file
from continental_rules.ruleset import RuleSet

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
            return read_rules_file(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise Failure(f"cannot read the rules file {path}: {error.strerror}") from None
    except BadRules as error:
        raise Failure(f"{path} {error}") from None
