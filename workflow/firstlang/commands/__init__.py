"""The subcommands of `firstlang`."""
