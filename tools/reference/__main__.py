from pathlib import Path

from tools.reference import api, operating, sdk

FOLDER = Path(__file__).parents[2] / "docs" / "reference"
PAGES = {
    "messages.md": api.messages,
    "http.md": api.http,
    "rule-options.md": api.rule_options,
    "commands.md": operating.commands,
    "limits.md": operating.limits,
    "metrics.md": operating.metrics,
    "python.md": sdk.python,
}

if __name__ == "__main__":
    for name, text_of in PAGES.items():
        (FOLDER / name).write_text(text_of(), encoding="utf-8")
