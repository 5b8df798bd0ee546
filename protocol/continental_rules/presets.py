"""Named rule sets, as the options in which each differs from the default. Sources: docs/house-rules.md."""

from typing import Any

PRESETS: dict[str, dict[str, Any]] = {
    "continental": {},
}
