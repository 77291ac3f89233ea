"""What each release stored, as kept in tests/fixtures."""

import json
import sqlite3
from contextlib import closing


def stored_records(release, path=":memory:"):
    """Load a release's database into that file, and return its records by campaign, kind and id."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((release / "database.sql").read_text(encoding="utf-8"))
        rows = connection.execute("SELECT * FROM records")
        return {(key, kind, id_): json.loads(body) for key, kind, id_, body in rows}
