"""Who is who: names, ids, records and erasure."""
