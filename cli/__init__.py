"""The `ratings` command."""
