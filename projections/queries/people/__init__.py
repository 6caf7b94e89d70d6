"""Who the members are, and where each stands."""
