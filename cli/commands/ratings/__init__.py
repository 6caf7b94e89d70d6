"""Lists, members' ratings, and the rules behind them."""
