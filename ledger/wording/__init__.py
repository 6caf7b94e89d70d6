"""The sentences that every front end shares. None names an option, a command or a button."""
