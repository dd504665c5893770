"""The subcommands of `skyhouse`."""
