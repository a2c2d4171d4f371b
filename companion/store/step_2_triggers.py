"""Part of the schema's second step, so never edited. The third step drops all that it makes."""

SQL = """
    -- Every row has the figure "played", which makes plays and wins one more total.
    CREATE VIEW countable AS
    SELECT kind, sample, player, started_at, id, seat, game, won, rank, whole,
        -- One in so many, as a whole number, so that taking it off again leaves no remainder.
        1000000000000 / players AS chance,
        json_patch(figures, json_object('score', score, 'played', 1)) AS figures
    FROM games JOIN standings ON game = key
    WHERE finished_at IS NOT NULL AND deleted_at IS NULL;

    CREATE TABLE counted (
        kind, sample, player, started_at, id, seat, game, won, rank, whole, chance, figures,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX counted_in_order ON counted (kind, sample, player, started_at, id, seat);

    -- How often a player has had each value of each figure, and where they first had it.
    CREATE TABLE totals (
        kind, sample, figure, value, player, plays, wins, whole_plays, whole_wins, chances,
        first_at, first_id, first_seat,
        PRIMARY KEY (kind, sample, figure, value, player)
    ) WITHOUT ROWID;

    -- In how many games anyone has each figure.
    CREATE TABLE logged (
        kind, sample, figure, games, PRIMARY KEY (kind, sample, figure)
    ) WITHOUT ROWID;

    -- Games that two players both played in full, by how the first did: 1 ahead, -1 behind.
    CREATE TABLE meetings (
        kind, sample, player, rival, lead, games, PRIMARY KEY (kind, sample, player, rival, lead)
    ) WITHOUT ROWID;

    CREATE TRIGGER standing_added AFTER INSERT ON standings BEGIN
        INSERT INTO counted SELECT * FROM countable WHERE game = new.game AND seat = new.seat;
    END;

    CREATE TRIGGER standing_removed AFTER DELETE ON standings BEGIN
        DELETE FROM counted WHERE game = old.game AND seat = old.seat;
    END;

    CREATE TRIGGER standing_changed AFTER UPDATE ON standings BEGIN
        DELETE FROM counted WHERE game = old.game AND seat = old.seat;
        INSERT INTO counted SELECT * FROM countable WHERE game = new.game AND seat = new.seat;
    END;

    CREATE TRIGGER game_changed
    AFTER UPDATE OF id, kind, sample, started_at, finished_at, deleted_at ON games
    WHEN old.finished_at IS NOT NULL OR new.finished_at IS NOT NULL BEGIN
        DELETE FROM counted WHERE game = old.key;
        INSERT INTO counted SELECT * FROM countable WHERE game = new.key;
    END;

    CREATE TRIGGER count_in AFTER INSERT ON counted BEGIN
        INSERT INTO totals
        SELECT new.kind, new.sample, key, value, new.player, 1, new.won, new.whole,
            new.whole AND new.won, new.whole * new.chance, new.started_at, new.id, new.seat
        FROM json_each(new.figures) WHERE true
        ON CONFLICT DO UPDATE SET
            plays = plays + 1,
            wins = wins + excluded.wins,
            whole_plays = whole_plays + excluded.whole_plays,
            whole_wins = whole_wins + excluded.whole_wins,
            chances = chances + excluded.chances,
            first_at = min(first_at, new.started_at),
            first_id = iif((new.started_at, new.id) < (first_at, first_id), new.id, first_id),
            first_seat = iif((new.started_at, new.id) < (first_at, first_id), new.seat, first_seat);

        INSERT INTO logged
        SELECT new.kind, new.sample, key, 1 FROM json_each(new.figures) WHERE key NOT IN (
            SELECT key FROM counted, json_each(figures) WHERE game = new.game AND seat != new.seat)
        ON CONFLICT DO UPDATE SET games = games + 1;

        INSERT INTO meetings
        SELECT new.kind, new.sample, a.player, b.player, sign(b.rank - a.rank), 1
        FROM counted a, counted b
        WHERE a.game = new.game AND b.game = new.game AND a.whole AND b.whole
            AND (a.seat = new.seat) != (b.seat = new.seat)
        ON CONFLICT DO UPDATE SET games = games + 1;
    END;

    CREATE TRIGGER count_out AFTER DELETE ON counted BEGIN
        UPDATE totals SET
            plays = plays - 1,
            wins = wins - old.won,
            whole_plays = whole_plays - old.whole,
            whole_wins = whole_wins - (old.whole AND old.won),
            chances = chances - old.whole * old.chance
        WHERE (kind, sample, figure, value, player) IN (
            SELECT old.kind, old.sample, key, value, old.player FROM json_each(old.figures));

        DELETE FROM totals WHERE plays = 0 AND (kind, sample, figure, value, player) IN (
            SELECT old.kind, old.sample, key, value, old.player FROM json_each(old.figures));

        UPDATE totals SET (first_at, first_id, first_seat) = (
            SELECT started_at, id, seat FROM counted later
            WHERE (later.kind, later.sample, later.player) = (old.kind, old.sample, old.player)
                AND later.started_at >= old.started_at
                AND (totals.figure, totals.value) IN (
                    SELECT key, value FROM json_each(later.figures))
            ORDER BY started_at, id, seat LIMIT 1)
        WHERE first_id = old.id AND (kind, sample, figure, value, player) IN (
            SELECT old.kind, old.sample, key, value, old.player FROM json_each(old.figures));

        UPDATE logged SET games = games - 1
        WHERE kind = old.kind AND sample = old.sample AND figure IN (
            SELECT key FROM json_each(old.figures)
            EXCEPT SELECT key FROM counted, json_each(figures) WHERE game = old.game);

        UPDATE meetings SET games = games - 1
        WHERE old.whole AND kind = old.kind AND sample = old.sample AND (player, rival, lead) IN (
            SELECT old.player, player, sign(rank - old.rank)
            FROM counted WHERE game = old.game AND whole
            UNION ALL SELECT player, old.player, sign(old.rank - rank)
            FROM counted WHERE game = old.game AND whole);
    END;
"""
