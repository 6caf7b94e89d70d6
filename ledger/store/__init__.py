"""The log on disk or on a server."""

import re

from ledger.store.log import Backend
from projections.values.refusal import Refusal


def backend_at(address: str) -> Backend:
    """`address` is a file's path or a PostgreSQL URL. Nothing is opened yet."""
    # Anything like a URL or libpq's keywords may hold a password, so it is never taken as a path.
    if re.search(r"^\s*postgres(ql)?\S*?:|://|password=", address, re.IGNORECASE):
        try:
            from ledger.store.postgres import PostgresDatabase
        except ImportError:
            raise Refusal(
                "A ledger on PostgreSQL needs the `postgres` extra, rating-ledger[postgres]. In a "
                "clone, run `pip install '.[postgres]'` or `uv tool install '.[postgres]'`."
            ) from None
        return PostgresDatabase(address)
    from ledger.store.sqlite import SQLiteFile

    return SQLiteFile(address)
