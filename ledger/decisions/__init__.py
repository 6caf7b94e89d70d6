"""Each decision takes the club and some values, and gives events or raises a problem."""
