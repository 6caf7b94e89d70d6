"""The members' pages: their templates, and the geometry of their charts."""
