"""The facts that a ledger stores, and their encoding."""
