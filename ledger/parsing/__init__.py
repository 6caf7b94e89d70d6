"""Dates, results and names as people write them."""
