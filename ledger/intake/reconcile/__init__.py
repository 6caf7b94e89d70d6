"""A file against the ledger."""
