"""The only door to a ledger: a typed request goes in, and a frozen report comes out."""
