"""What is stored, and in which shape: log entries, records and checkpoints. See docs/contribute/formats.md."""
