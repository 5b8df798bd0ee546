"""The table in a terminal (docs/terminal.md). It reaches the game through `continental_client` alone."""
