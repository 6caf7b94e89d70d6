"""The requests that only read."""
