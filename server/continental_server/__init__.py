"""The game server. docs/contribute/architecture.md follows a move through it."""
