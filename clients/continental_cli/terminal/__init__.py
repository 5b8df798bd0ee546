"""The table in a terminal (docs/play/terminal.md). It reaches the game through `continental_client` alone."""
