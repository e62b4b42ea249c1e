"""The tables. A change to them is a new entry in MIGRATIONS; an entry never changes once released."""

APPLICATION_ID = int.from_bytes(b"P13Q")

MIGRATIONS = (
    """
    CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        name TEXT,
        avatar TEXT NOT NULL,
        bot TEXT,
        photo BLOB
    );
    CREATE TABLE rule_sets (id INTEGER PRIMARY KEY, rules TEXT NOT NULL UNIQUE);
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        rule_set INTEGER NOT NULL REFERENCES rule_sets,
        seats TEXT NOT NULL,
        rounds INTEGER,
        played INTEGER NOT NULL,
        totals TEXT NOT NULL,
        started TEXT NOT NULL,
        ended TEXT
    );
    CREATE INDEX open_matches ON matches (id) WHERE ended IS NULL;
    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        match INTEGER NOT NULL REFERENCES matches,
        number INTEGER NOT NULL,
        deal INTEGER NOT NULL,
        chosen INTEGER NOT NULL,
        plays TEXT NOT NULL,
        totals TEXT NOT NULL,
        finished TEXT NOT NULL,
        UNIQUE (match, number)
    );
    CREATE TABLE open_hands (
        match INTEGER PRIMARY KEY REFERENCES matches,
        deal INTEGER NOT NULL,
        chosen INTEGER NOT NULL,
        draft TEXT NOT NULL
    );
    CREATE TABLE purses (player INTEGER PRIMARY KEY, earned INTEGER NOT NULL);
    CREATE TABLE unlocks (
        player INTEGER NOT NULL,
        kind TEXT NOT NULL,
        part TEXT NOT NULL,
        price INTEGER NOT NULL,
        bought TEXT NOT NULL,
        PRIMARY KEY (player, kind, part)
    );
    CREATE TABLE favourites (
        player INTEGER NOT NULL,
        name TEXT NOT NULL,
        outfit TEXT NOT NULL,
        PRIMARY KEY (player, name)
    );
    """,
)
"""Entry n takes a file from format n to n + 1."""
