-- ==== Files ====

-- The stand-in messages under which an import's results are stored: `results.message` is minus
-- this id. AUTOINCREMENT, because `struck` may still name one whose import has been undone.
CREATE TABLE file_messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    import_id INTEGER NOT NULL
) STRICT;
CREATE INDEX file_messages_by_import ON file_messages (server, import_id);

-- Format 2 gave each import a stretch of 1,048,576 message ids.
INSERT INTO file_messages (id, server, import_id)
SELECT DISTINCT -message, server, -message / 1048576 FROM results
WHERE source = 'file' AND message < 0;

DROP VIEW standing;
DROP VIEW surviving;

-- Of a player's rows for a puzzle, the one with the least `precedence` counts: the one of the best
-- `source_rank`, and of those the earliest message. It is text, so that min() can weigh both at
-- once, and the sum gives every id 19 digits, so that they sort as numbers do.
CREATE VIEW surviving AS
SELECT *, source_rank || (2000000000000000000 + message) AS precedence
FROM (
    SELECT *, CASE source
        WHEN 'admin' THEN '1 admin '
        WHEN 'card' THEN '3 card '
        WHEN 'recap' THEN '4 score '
        WHEN 'file' THEN iif(grid <> '', '5 file with grid ', '6 file ')
        ELSE iif(grid <> '', '2 grid ', '4 score ')  -- what the player posted
    END AS source_rank
    FROM results
) AS results
WHERE NOT EXISTS (
    SELECT 1 FROM removals
    WHERE (server, puzzle, player) = (results.server, results.puzzle, results.player)
        AND CASE results.source
            WHEN 'recap' THEN awaits_recap
            WHEN 'file' THEN 1
            WHEN 'admin' THEN 0  -- `struck` hides one from before
            ELSE results.posted_at <= at
        END
) AND NOT EXISTS (
    SELECT 1 FROM struck
    WHERE (server, message) = (results.server, results.message)
        AND iif(plain_name = '', player = results.player, plain_name = results.plain_name)
        AND (results.source IN ('recap', 'card') OR puzzle = results.puzzle)
) AND (source <> 'card' OR NOT EXISTS (
    -- The recap's text outranks a picture.
    SELECT 1 FROM results AS told
    WHERE (server, puzzle, player) = (results.server, results.puzzle, results.player)
        AND source = 'recap' AND score <> results.score
));

-- SQLite takes the bare columns from the row that gave the minimum.
CREATE VIEW standing AS
SELECT *, min(precedence) AS least FROM surviving GROUP BY server, puzzle, player;

-- One cache holds every strategy's games. `basis` is a digest of the word lists and, for
-- `forecast`, of the past answers that it knew.
ALTER TABLE runs RENAME COLUMN lists TO basis;
INSERT OR IGNORE INTO runs (basis, hard, word, strategy, revision, guesses, words)
SELECT basis, hard, word, 'forecast', 1, guesses, words FROM forecast_runs;
DROP TABLE forecast_runs;

-- ==== Messages that go out once ====

-- The row is written before the message goes out, so one with no `message` may or may not have.
-- The first five columns tell it from every other. bot/core/sent.py says more.
CREATE TABLE sent_messages (
    kind TEXT NOT NULL,
    server INTEGER NOT NULL,     -- or 0
    player INTEGER NOT NULL,     -- whom it is for, or 0
    number INTEGER NOT NULL,     -- the puzzle or the message that it is about, or 0
    detail TEXT NOT NULL,
    temporary INTEGER NOT NULL,  -- whether the row goes after 30 days
    channel INTEGER NOT NULL,    -- 0 if that is not known
    tried_at REAL NOT NULL,      -- first
    first_line TEXT NOT NULL,    -- by which it is found in the channel; empty if that is not known
    reply_to INTEGER,            -- the message that it answers, by which it is found instead
    message INTEGER,             -- 0 if it is out, and its id is not known
    PRIMARY KEY (kind, server, player, number, detail)
) STRICT, WITHOUT ROWID;

-- Format 2 did not store when a message was tried, so each gets the earliest time possible. Puzzle
-- 0 began at 1624010400, and a Discord id begins with the milliseconds since 1420070400.
INSERT INTO sent_messages
SELECT 'recap', server, 0, puzzle, '', 0, channel, 1624010400 + 86400 * (puzzle + 1), '', NULL, message
FROM recaps
UNION ALL
SELECT 'title', server, 0, first_puzzle, length || ' ' || revision, 0, 0,
    1624010400 + 86400 * (last_puzzle + 1), '', NULL, message
FROM titles WHERE tried OR message NOT NULL
UNION ALL
SELECT 'hello', server, 0, 0, '', 0, channel, due_at, '', NULL, NULL
FROM welcomes WHERE channel NOT NULL AND due_at NOT NULL
UNION ALL
SELECT 'first board', server, 0, 0, '', 0, channel, asked_at, '', NULL, iif(done, 0, NULL)
FROM first_boards WHERE tried OR done
UNION ALL
SELECT 'reminder', 0, player, last_tried, '', 1, 0, 1624010400 + 86400 * last_tried, '', NULL, NULL
FROM reminders WHERE last_tried NOT NULL
UNION ALL
SELECT 'refusal', server, 0, message, '', 1, channel, 1420070400 + (message >> 22) / 1000, '', message, reply
FROM refusals
UNION ALL
SELECT 'spoiler notice', server, player, 0, '', 0, 0, 0, '', NULL, 0
FROM spoiler_notices
UNION ALL
SELECT 'share', 0, player, message, button, 1, 0, 1420070400 + (message >> 22) / 1000, '', NULL, 0
FROM presses
UNION ALL
SELECT 'import report', server, 0, 0, '', 0, report_channel, 0, '', NULL, report_message
FROM imports WHERE report_message NOT NULL;

DROP TABLE refusals;
DROP TABLE spoiler_notices;
DROP TABLE presses;
DROP INDEX titles_to_announce;
DROP INDEX first_boards_due;
ALTER TABLE titles DROP COLUMN tried;
ALTER TABLE titles DROP COLUMN message;
ALTER TABLE welcomes DROP COLUMN channel;
ALTER TABLE first_boards DROP COLUMN tried;
ALTER TABLE first_boards DROP COLUMN done;
ALTER TABLE reminders DROP COLUMN last_tried;
ALTER TABLE imports DROP COLUMN report_message;
ALTER TABLE recaps DROP COLUMN channel;

-- ==== Days that have changed ====

DROP TRIGGER result_added;
DROP TRIGGER result_deleted;
DROP TRIGGER result_moved;
DROP TRIGGER result_removed;
DROP TRIGGER answer_added;
DROP TRIGGER week_decided;
DROP TRIGGER grid_added;
DROP TRIGGER grid_deleted;
DROP TRIGGER grid_changed;
DROP TRIGGER grid_removed;
DROP TRIGGER title_result_removed;
DROP TRIGGER title_result_added;
DROP TRIGGER title_answer_set;
DROP TRIGGER title_name_linked;
DROP TRIGGER stamp_added;
DROP TRIGGER stamp_deleted;
DROP TRIGGER stamp_changed;
DROP TRIGGER stamp_removed;
DROP TRIGGER stamp_struck;
DROP TRIGGER stamp_no_longer_removed;
DROP TRIGGER stamp_no_longer_struck;
DROP TABLE day_stamps;

-- Whenever a day's results or its word change, it gets a stamp higher than any before. What is
-- worked out from some days keeps the highest stamp of its time, and so can tell when it is stale.
CREATE TABLE day_stamps (
    stamp INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,  -- 0 for the feed's word
    puzzle INTEGER NOT NULL,
    corrected INTEGER,        -- the stamp of an admin's last correction
    UNIQUE (server, puzzle)
) STRICT;
CREATE INDEX days_corrected ON day_stamps (server, puzzle, corrected) WHERE corrected NOT NULL;

INSERT INTO day_stamps (server, puzzle)
SELECT server, puzzle FROM results
UNION SELECT server, puzzle FROM recaps
UNION SELECT server, last_puzzle FROM titles;

UPDATE day_stamps SET corrected = stamp
WHERE (server, puzzle) IN (SELECT server, last_puzzle FROM titles WHERE corrections > 0);

-- The highest stamp when each was last worked out. What was waiting for that keeps 0.
ALTER TABLE recaps ADD COLUMN stamp INTEGER NOT NULL DEFAULT 0;
ALTER TABLE titles ADD COLUMN stamp INTEGER NOT NULL DEFAULT 0;
ALTER TABLE deductions ADD COLUMN stamp INTEGER NOT NULL DEFAULT 0;
UPDATE recaps SET stamp = (SELECT count(*) FROM day_stamps) WHERE changes <= 0 AND message NOT NULL;
UPDATE titles SET stamp = (SELECT count(*) FROM day_stamps) WHERE corrections <= 0;
UPDATE deductions SET stamp = (SELECT count(*) FROM day_stamps);

DROP INDEX recaps_to_redraw;
DROP INDEX titles_to_check;
ALTER TABLE recaps DROP COLUMN changes;
ALTER TABLE recaps DROP COLUMN message;
ALTER TABLE titles DROP COLUMN corrections;

-- One for each way in which what `surviving` says of a day can change.
CREATE TRIGGER stamp_added AFTER INSERT ON results BEGIN
    INSERT INTO day_stamps (server, puzzle) VALUES (new.server, new.puzzle)
    ON CONFLICT DO UPDATE SET stamp = excluded.stamp;
END;
CREATE TRIGGER stamp_deleted AFTER DELETE ON results BEGIN
    INSERT INTO day_stamps (server, puzzle) VALUES (old.server, old.puzzle)
    ON CONFLICT DO UPDATE SET stamp = excluded.stamp;
END;
CREATE TRIGGER stamp_changed AFTER UPDATE ON results BEGIN
    INSERT INTO day_stamps (server, puzzle)
    VALUES (old.server, old.puzzle), (new.server, new.puzzle)
    ON CONFLICT DO UPDATE SET stamp = excluded.stamp;
END;
CREATE TRIGGER stamp_removed AFTER INSERT ON removals BEGIN
    INSERT INTO day_stamps (server, puzzle) VALUES (new.server, new.puzzle)
    ON CONFLICT DO UPDATE SET stamp = excluded.stamp;
END;
CREATE TRIGGER stamp_struck AFTER INSERT ON struck BEGIN
    INSERT INTO day_stamps (server, puzzle) VALUES (new.server, new.puzzle)
    ON CONFLICT DO UPDATE SET stamp = excluded.stamp;
END;
CREATE TRIGGER stamp_no_longer_removed AFTER DELETE ON removals BEGIN
    INSERT INTO day_stamps (server, puzzle) VALUES (old.server, old.puzzle)
    ON CONFLICT DO UPDATE SET stamp = excluded.stamp;
END;
CREATE TRIGGER stamp_no_longer_struck AFTER DELETE ON struck BEGIN
    INSERT INTO day_stamps (server, puzzle)
    SELECT server, puzzle FROM results INDEXED BY results_by_message  -- as dated now
    WHERE server = old.server AND message = old.message
    ON CONFLICT DO UPDATE SET stamp = excluded.stamp;
END;
