"""Defines the save's SQL tables. A change is a new entry in MIGRATIONS, and an entry never changes once released."""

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
    """
    ALTER TABLE players ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN real_cards INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE open_hands ADD COLUMN confirmed TEXT NOT NULL DEFAULT '';
    ALTER TABLE open_hands ADD COLUMN hinted TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE rounds ADD COLUMN seatings TEXT NOT NULL DEFAULT '[]';
    CREATE TABLE own_rules (id TEXT PRIMARY KEY, rules TEXT NOT NULL);
    CREATE TABLE practised (who TEXT NOT NULL, round INTEGER NOT NULL, PRIMARY KEY (who, round)) WITHOUT ROWID;
    -- These two only repeat the rounds, so that a page of statistics need not read them.
    CREATE TABLE results (
        who TEXT NOT NULL,
        round INTEGER NOT NULL,
        rule_set INTEGER NOT NULL,
        points INTEGER NOT NULL,
        loss INTEGER,
        PRIMARY KEY (who, round)
    ) WITHOUT ROWID;
    CREATE TABLE tallies (
        who TEXT NOT NULL,
        rule_set INTEGER NOT NULL,
        key TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (who, rule_set, key)
    ) WITHOUT ROWID;
    CREATE INDEX untallied ON rounds (id) WHERE seatings = '[]';
    -- Format 1 did not store a computer player that was never changed.
    INSERT OR IGNORE INTO players (id, avatar, bot)
        SELECT *, 'expert' FROM (VALUES (2, 'builtin/fox'), (3, 'builtin/panda'), (4, 'builtin/cat'))
        WHERE EXISTS (SELECT 1 FROM matches);
    """,
    """
    ALTER TABLE players ADD COLUMN kind TEXT NOT NULL DEFAULT 'person';
    ALTER TABLE players ADD COLUMN twin INTEGER NOT NULL DEFAULT 0;
    INSERT OR IGNORE INTO players (id, avatar, bot) VALUES
        (1, 'builtin/bear', NULL), (2, 'builtin/rabbit', 'beginner'),
        (3, 'builtin/penguin', 'casual'), (4, 'builtin/shiba', 'regular');
    -- Format 2 knew the computer by these ids, and called one Mei, Bo or Lan unless it wore its bot's own face.
    UPDATE players SET kind = 'bot', bot = coalesce(bot, 'master'), twin = CASE WHEN (bot, avatar) IN (VALUES
        ('beginner', 'builtin/rabbit'), ('casual', 'builtin/penguin'), ('regular', 'builtin/shiba'),
        ('expert', 'builtin/dragon'), ('master', 'builtin/owl'), ('front-runner', 'builtin/tiger'),
        ('safe', 'builtin/capybara'), ('bonus-hunter', 'builtin/monkey')
    ) OR (
        bot NOT IN ('beginner', 'casual', 'regular', 'expert', 'master', 'front-runner', 'safe', 'bonus-hunter')
        AND avatar NOT IN ('builtin/fox', 'builtin/panda', 'builtin/cat')
    ) THEN 0 ELSE id - 1 END WHERE id IN (2, 3, 4);

    ALTER TABLE matches ADD COLUMN lineup TEXT;
    ALTER TABLE rounds ADD COLUMN seats TEXT;
    ALTER TABLE rounds ADD COLUMN payments TEXT;
    ALTER TABLE rounds ADD COLUMN banker INTEGER;
    ALTER TABLE rounds ADD COLUMN entry TEXT NOT NULL DEFAULT '';
    UPDATE rounds SET seats = (SELECT seats FROM matches WHERE matches.id = match);
    CREATE INDEX deals ON rounds (deal);
    DROP INDEX untallied;
    -- upgrade.py finishes these rounds.
    CREATE INDEX without_payments ON rounds (id) WHERE payments IS NULL;

    CREATE TABLE open_rounds (match INTEGER PRIMARY KEY REFERENCES matches, round TEXT NOT NULL);
    INSERT INTO open_rounds SELECT match, CASE WHEN real_cards THEN json_object('entry', CAST(draft AS TEXT)) ELSE
        json_object(
            'deal', CAST(deal AS INTEGER), 'chosen', chosen != 0, 'draft', CAST(draft AS TEXT),
            'confirmed', CAST(confirmed AS TEXT), 'hinted', CAST(hinted AS TEXT)
        ) END FROM open_hands JOIN matches ON matches.id = match;
    DROP TABLE open_hands;

    CREATE TABLE album (
        who TEXT NOT NULL,
        feat TEXT NOT NULL,
        round INTEGER NOT NULL,
        PRIMARY KEY (who, feat, round)
    ) WITHOUT ROWID;
    ALTER TABLE results ADD COLUMN real_cards INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN gave_up INTEGER;
    ALTER TABLE tallies RENAME TO tallies_2;
    CREATE TABLE tallies (
        who TEXT NOT NULL,
        rule_set INTEGER NOT NULL,
        real_cards INTEGER NOT NULL,
        key TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (who, rule_set, real_cards, key)
    ) WITHOUT ROWID;
    INSERT INTO tallies SELECT who, rule_set, 0, key, count FROM tallies_2;
    DROP TABLE tallies_2;

    ALTER TABLE matches ADD COLUMN stop TEXT;
    CREATE TABLE stars (
        player INTEGER NOT NULL,
        stop TEXT NOT NULL,
        aim TEXT NOT NULL,
        match INTEGER NOT NULL,
        PRIMARY KEY (player, stop, aim)
    );

    CREATE TABLE hosted_tables (key TEXT PRIMARY KEY, layout TEXT NOT NULL);
    -- Matches that are played across the network, which only their table may take up.
    CREATE TABLE together (match INTEGER PRIMARY KEY);
    """,
    """
    ALTER TABLE rounds ADD COLUMN source TEXT NOT NULL DEFAULT 'numbered';
    -- Format 3 wrote a secret deal as the number -256, and knew real cards only by the match.
    UPDATE rounds SET source = 'secret', deal = 0 WHERE deal = -256;
    UPDATE rounds SET source = 'entered' WHERE match IN (SELECT id FROM matches WHERE real_cards);
    CREATE INDEX entered_rounds ON rounds (match) WHERE source = 'entered';
    CREATE INDEX finishing_times ON rounds (finished);

    -- The two functions are in format_4.py.
    ALTER TABLE matches RENAME COLUMN totals TO standings;
    UPDATE matches SET
        standings = standings_of_format_4(CAST(seats AS BLOB), CAST(standings AS BLOB), CAST(played AS INTEGER), (
            SELECT CAST(group_concat('[' || rounds.seats || ',' || totals || ']', char(10)) AS BLOB)
            FROM rounds WHERE match = matches.id
        )),
        lineup = lineup_of_format_4(
            CAST(seats AS BLOB), CAST(lineup AS BLOB), CASE WHEN real_cards THEN 0 ELSE id - 1 + played END
        );
    ALTER TABLE matches DROP COLUMN seats;
    """,
    """
    CREATE TABLE evenings (
        id INTEGER PRIMARY KEY,
        name TEXT,
        -- The key of the table whose new matches may join it. The window's table is also that of real cards.
        place TEXT NOT NULL,
        started TEXT NOT NULL,
        -- When it was last joined or reopened.
        opened TEXT NOT NULL,
        ended TEXT,
        stake TEXT NOT NULL DEFAULT ''
    );
    CREATE INDEX open_evenings ON evenings (place) WHERE ended IS NULL;
    ALTER TABLE matches ADD COLUMN evening INTEGER REFERENCES evenings;
    CREATE INDEX evening_matches ON matches (evening) WHERE evening IS NOT NULL;
    -- The phones that a table knows as somebody's. No backup holds them.
    CREATE TABLE devices (player INTEGER NOT NULL, key_hash TEXT PRIMARY KEY);

    -- A match of real cards was an evening, and each table of `serve` gets one. Other tables' matches go by night.
    CREATE TEMP TABLE sittings AS
        SELECT id, place, started, ended, real_cards, min(id) OVER (PARTITION BY CASE
            WHEN real_cards OR place != 'window' THEN id ELSE date(started, 'localtime', '-6 hours') END
        ) AS evening FROM (
            SELECT *, (
                SELECT key FROM hosted_tables
                WHERE CASE WHEN json_valid(layout) THEN json_extract(layout, '$.match') END = matches.id
            ) AS place FROM matches WHERE real_cards OR id IN together
        );
    INSERT INTO evenings
        SELECT evening, NULL, coalesce(max(place), 'window'), min(started), max(started), CASE
            WHEN max(place IS NOT NULL OR (real_cards AND ended IS NULL)) THEN NULL
            ELSE max(coalesce(ended, started)) END,
            coalesce((
                SELECT json_extract(value, '$') FROM preferences WHERE key = 'stake' AND json_valid(value)
            ), '')
        FROM sittings GROUP BY evening;
    UPDATE matches SET evening = sittings.evening FROM sittings WHERE sittings.id = matches.id;
    DROP TABLE sittings;
    """,
)
"""Entry n takes a file from format n to n + 1."""
