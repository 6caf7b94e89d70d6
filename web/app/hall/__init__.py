"""The hall: a second listener, for phones and the wall, that serves no page of the officer's."""
