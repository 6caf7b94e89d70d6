"""Running tournaments, and their standings."""
