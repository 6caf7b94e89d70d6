"""The requests that append an entry."""
