"""From people's files to events: read into rows, check the rows, match them with the ledger."""
