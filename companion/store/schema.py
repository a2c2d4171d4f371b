"""The tables, and the steps that bring an older database up to date."""

APPLICATION_ID = 0x52616365  # "Race"
OLDEST_SQLITE = (3, 35)

# Step n turns version n into version n + 1. A released step is never edited: add another.
# The second step once also made triggers, views and tables, which the third drops where they exist.
MIGRATIONS: list[str] = [
    """
    CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL UNIQUE,
        merged_into TEXT REFERENCES players,
        seen_at TEXT NOT NULL
    );
    CREATE TABLE former_names (
        player TEXT NOT NULL REFERENCES players,
        name_key TEXT NOT NULL,
        PRIMARY KEY (player, name_key)
    ) WITHOUT ROWID;
    CREATE TABLE games (
        key INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        starters INTEGER NOT NULL,
        setup TEXT NOT NULL,
        started_at TEXT NOT NULL,
        finished_at TEXT,
        location TEXT,
        notes TEXT,
        deleted_at TEXT,
        sample INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0,
        touched_at TEXT NOT NULL,
        size INTEGER NOT NULL DEFAULT 0,
        rules_version INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX games_by_date ON games (started_at);
    CREATE INDEX games_open ON games (touched_at) WHERE finished_at IS NULL;
    CREATE INDEX games_by_rules ON games (rules_version);
    CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL REFERENCES players,
        sat INTEGER NOT NULL DEFAULT 1,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player);
    CREATE TABLE actions (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        device TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (game, number)
    );
    CREATE TABLE drafts (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        part TEXT NOT NULL,
        revision INTEGER NOT NULL,
        device TEXT NOT NULL,
        body TEXT,
        PRIMARY KEY (game, part)
    ) WITHOUT ROWID;
    CREATE TABLE standings (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL,
        won INTEGER NOT NULL,
        rank INTEGER NOT NULL,
        whole INTEGER NOT NULL,
        score INTEGER,
        best INTEGER,
        comeback INTEGER NOT NULL,
        stages INTEGER,
        stage_medals INTEGER,
        car TEXT,
        token_rounds INTEGER,
        gum_lost INTEGER,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE TABLE imports (
        fingerprint TEXT PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE
    ) WITHOUT ROWID;
    CREATE INDEX imports_by_game ON imports (game);
    CREATE TABLE rulings (
        id TEXT PRIMARY KEY,
        game TEXT NOT NULL,
        clause TEXT,
        question TEXT,
        text TEXT NOT NULL,
        at TEXT NOT NULL,
        deleted_at TEXT
    );
    CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
    INSERT INTO settings VALUES ('epoch', 0)
    """,
    """
    ALTER TABLE players ADD COLUMN colour TEXT;
    ALTER TABLE players ADD COLUMN symbol TEXT;
    ALTER TABLE players ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD COLUMN picked_at TEXT;
    CREATE INDEX players_merged ON players (merged_into);
    CREATE INDEX games_by_finish ON games (sample, deleted_at, finished_at);
    ALTER TABLE standings RENAME TO old_standings;
    CREATE TABLE standings (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL,
        players INTEGER NOT NULL,
        won INTEGER NOT NULL,
        rank INTEGER NOT NULL,
        whole INTEGER NOT NULL,
        score INTEGER,
        figures TEXT NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    INSERT INTO standings
    SELECT game, seat, player, count(*) OVER (PARTITION BY game), won, rank, whole, score,
        json_patch('{}', json_object(
            'best', best, 'comeback', comeback, 'stages', stages, 'stage_medals', stage_medals,
            'car', car, 'token_rounds', token_rounds, 'gum_lost', gum_lost))
    FROM old_standings WHERE game IN (SELECT key FROM games);
    DROP TABLE old_standings
    """,
    """
    DROP TRIGGER IF EXISTS standing_added;
    DROP TRIGGER IF EXISTS standing_removed;
    DROP TRIGGER IF EXISTS standing_changed;
    DROP TRIGGER IF EXISTS game_changed;
    DROP VIEW IF EXISTS countable;
    DROP TABLE IF EXISTS counted;
    DROP TABLE IF EXISTS totals;
    DROP TABLE IF EXISTS logged;
    DROP TABLE IF EXISTS meetings;
    ALTER TABLE players ADD COLUMN face TEXT;
    ALTER TABLE games ADD COLUMN first_id TEXT;
    ALTER TABLE games ADD COLUMN copy_of TEXT;
    ALTER TABLE games ADD COLUMN spare INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN marked INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN former_starts TEXT NOT NULL DEFAULT '';
    CREATE TABLE pasts (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        body TEXT NOT NULL
    );
    CREATE INDEX games_by_first_id ON games (first_id, started_at) WHERE first_id IS NOT NULL;
    CREATE INDEX games_copied ON games (copy_of) WHERE copy_of IS NOT NULL;
    CREATE INDEX games_counted ON games (sample, deleted_at, kind, started_at, finished_at, spare)
    """,
]
