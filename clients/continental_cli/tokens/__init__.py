"""The tokens that this user has been given by servers: as a player, a bot, or a tournament's organiser."""

from continental_cli.tokens.store import Token, TokenFile, TokenStore, connect_with

__all__ = ["Token", "TokenFile", "TokenStore", "connect_with"]
