"""What an entry or a game does to ratings."""
