"""Events, and the season."""
