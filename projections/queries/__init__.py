"""The questions that can be put to a club and its ratings."""
