"""Each decision takes the club and a request, and gives events or raises a refusal."""
