"""Pure functions of the log: the club as it stands, its ratings, and what changed them."""
