"""The `streamx` command: one file for each subcommand."""
