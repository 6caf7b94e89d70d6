"""The fold: what a run of entries leaves of the players, games, rules and closes."""
