"""Members' records and names."""
