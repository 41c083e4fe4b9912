"""The `ludo` command: one module a subcommand."""
