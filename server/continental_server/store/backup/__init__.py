"""Backups of a server that runs its own Redis: one file with Redis's data and the archive."""
