"""Tournaments, whether run here, imported, or only a label on games."""
