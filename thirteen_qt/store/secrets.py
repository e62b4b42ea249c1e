"""Takes the links, tokens, known phones and secret deals of tables out of a copy of the save."""

import sqlite3

from thirteen_qt.store.errors import explained

TABLE_PREFERENCES = (
    "visit",
    "visitor",
    "device_secret",
    "table_address",
    "table_public_address",
    "last_public_address",
)


def forget_tables(db: sqlite3.Connection) -> None:
    """Deletes the hosted and joined tables, so that the copy opens no port and takes no seat. Their rounds stay.

    The copy must be in format 3 or later, and in no transaction. It raises StoreError.
    """
    with explained(None):
        with db:
            db.execute("DELETE FROM hosted_tables")
            # The copy that is kept of an older format has no such table.
            if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'devices'").fetchone():
                db.execute("DELETE FROM devices")
            db.execute("DELETE FROM open_rounds WHERE match IN together")
            db.executemany("DELETE FROM preferences WHERE key = ?", [(key,) for key in TABLE_PREFERENCES])
        # Deleted rows, also those of earlier tables, stay in the file's free pages until it is written anew.
        db.execute("VACUUM")
