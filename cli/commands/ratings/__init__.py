"""Lists, members' ratings, the season, and the rules behind them."""
