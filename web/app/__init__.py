"""The app: the ledger in the officer's browser, and results from phones in the hall."""
