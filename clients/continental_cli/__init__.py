"""The `continental` command. Each subcommand has a module, and imports its heavy parts only when it runs."""
