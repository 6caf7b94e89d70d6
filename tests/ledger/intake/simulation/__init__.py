"""Seeded officers who know the real games, and import them as officers do.

`python -m tests.ledger.intake.simulation N [FIRST_SEED]` runs about N imports, and `--seed S` tells
one story. Nothing here knows how an import matches rows to games.
"""
