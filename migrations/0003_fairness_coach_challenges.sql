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

-- An import is hidden while its results are being stored or deleted, which takes many writes.
ALTER TABLE file_imports ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;

-- Which masked name each phone number or address has. bot/features/files/contacts.py says more.
CREATE TABLE file_contacts (
    server INTEGER NOT NULL,
    key_id TEXT NOT NULL,          -- tells which key made the digest; the key is not stored here
    digest TEXT NOT NULL,
    number INTEGER NOT NULL,       -- as in "Phone …0100 (2)", or 0
    placeholder INTEGER NOT NULL,  -- of that name
    PRIMARY KEY (server, key_id, digest)
) STRICT, WITHOUT ROWID;

-- One cache holds every strategy's games. `basis` is a digest of the word lists and, for
-- `forecast`, of the past answers that it knew.
ALTER TABLE runs RENAME COLUMN lists TO basis;
DROP TABLE forecast_runs;  -- games of an earlier revision, which are played again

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

-- ==== Missed days ====

-- `fair` takes the place of `skip` as the default. A decided title keeps the rule that it has.
ALTER TABLE servers RENAME COLUMN missed TO missed_before;
ALTER TABLE servers ADD COLUMN missed TEXT NOT NULL DEFAULT 'fair';  -- or skip, par+1 or fail
UPDATE servers SET missed = missed_before WHERE missed_before <> 'skip';
ALTER TABLE servers DROP COLUMN missed_before;

-- ==== Late results ====

-- A word that was shown to everyone counts as shown only once its puzzle has ended everywhere.
-- Puzzle 0 did so at 1624190400.
UPDATE reveals SET at = max(at, 1624190400 + 86400 * puzzle);

-- When one person first saw a word in private. Their later results are late, in any server.
CREATE TABLE private_reveals (
    player INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (player, puzzle)
) STRICT, WITHOUT ROWID;

-- Who has lately ended their opt-out, by the hash of their id. The puzzles just before are late.
CREATE TABLE rejoins (
    owner TEXT PRIMARY KEY,
    first_puzzle INTEGER NOT NULL,
    last_puzzle INTEGER NOT NULL,
    at REAL NOT NULL
) STRICT, WITHOUT ROWID;

-- Settled when the row is written. A late row's `score_in_time` is what it said before an edit.
ALTER TABLE results ADD COLUMN late INTEGER NOT NULL DEFAULT 0;
UPDATE results SET late = 1 FROM reveals
WHERE (results.server, results.puzzle) = (reveals.server, reveals.puzzle) AND posted_at > reveals.at
    AND source NOT IN ('recap', 'admin', 'file');

-- ==== Assisted games ====

-- They count as par at best, except in a title that was decided before that rule.
ALTER TABLE titles ADD COLUMN caps_assisted INTEGER NOT NULL DEFAULT 1;
UPDATE titles SET caps_assisted = 0;

-- An assisted game counts as par at best, even once it has been withdrawn.
ALTER TABLE withdrawn_scores ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0;

DROP TRIGGER title_score_withdrawn;
CREATE TRIGGER title_score_withdrawn BEFORE DELETE ON results
WHEN old.source NOT IN ('recap', 'admin', 'file') BEGIN
    -- Of the rows that a title went by, the first to be inserted is the one that counted.
    INSERT OR IGNORE INTO withdrawn_scores (server, length, puzzle, player, score, assisted)
    SELECT server, length, puzzle, player, iif(late, score_in_time, score) AS counted, assisted
    FROM titles JOIN surviving USING (server)
    WHERE server = old.server AND puzzle = old.puzzle AND player = old.player
        AND old.puzzle BETWEEN first_puzzle AND last_puzzle AND counted NOT NULL
        AND (posted_at <= decided_at OR source IN ('recap', 'admin', 'file'))
    ORDER BY precedence;
END;

-- ==== Settled results ====

-- It served only to delete a thread's results with it.
DROP TABLE threads;

-- ==== Reminders ====

-- The player's DM channel, once it has been opened. Discord lets a bot open only a few at a time.
ALTER TABLE reminders ADD COLUMN dm_channel INTEGER;

-- ==== Erasure ====

-- Those whom an admin has erased from a server, so that no import brings them back.
CREATE TABLE erasures (
    server INTEGER NOT NULL,
    hash TEXT NOT NULL,            -- of the server's id with a person's id, or with a name of theirs
    last_message INTEGER NOT NULL, -- the Discord id of the admin's request
    last_puzzle INTEGER NOT NULL,  -- the newest that had begun
    PRIMARY KEY (server, hash)
) STRICT, WITHOUT ROWID;

-- The rows of `removals` and `struck` about someone who is forgotten, until they are needed again.
CREATE TABLE hashed_removals (
    hash TEXT NOT NULL,        -- of a person's id, or of the server's id with a plain name
    server INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    message INTEGER NOT NULL,  -- 0 for a row of `removals`, which alone has the last two columns
    at REAL,
    awaits_recap INTEGER,
    PRIMARY KEY (hash, server, puzzle, message)
) STRICT, WITHOUT ROWID;

-- Copies beside the database may hold people who were forgotten under an earlier format.
INSERT OR IGNORE INTO notes SELECT 'scrub', 'upgraded' WHERE EXISTS (SELECT 1 FROM opt_outs);

-- ==== Tries ====

-- What each person has had checked against a live puzzle's word. It holds hashes in place of ids
-- and words, since it has to outlast a request to be forgotten.
CREATE TABLE tries (
    puzzle INTEGER NOT NULL,
    asker TEXT NOT NULL,    -- a hash of the person, the puzzle and the kind of try
    attempt TEXT NOT NULL,  -- a hash of those and of what was tried
    at REAL NOT NULL,
    PRIMARY KEY (puzzle, asker, attempt)
) STRICT, WITHOUT ROWID;

-- ==== Titles ====

-- A champion is not told how likely the lead was by chance.
ALTER TABLE titles DROP COLUMN chance;

-- ==== Games ====

-- Set if a game's player has said that it is an old puzzle.
ALTER TABLE games ADD COLUMN puzzle INTEGER;

-- Rows that were refused, as they were typed, for the Correct button.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL,
    at REAL NOT NULL,
    text TEXT NOT NULL,
    game INTEGER,  -- null if the rows were to start a game, in this mode and of this puzzle
    hard INTEGER NOT NULL,
    puzzle INTEGER
) STRICT;
CREATE INDEX drafts_by_player ON drafts (player);

-- ==== Refused messages ====

-- A row for each reason why a paste or a screenshot was refused.
CREATE TABLE refused_messages (
    server INTEGER NOT NULL,
    message INTEGER NOT NULL,
    player INTEGER NOT NULL,  -- 0 if an earlier format did not store it
    reason TEXT NOT NULL,
    channel INTEGER NOT NULL,
    refused_at REAL NOT NULL,
    told_at REAL,             -- when a public reply gave this reason
    mended INTEGER NOT NULL DEFAULT 0,  -- or deleted, or refused for other reasons since
    PRIMARY KEY (server, message, player, reason)
) STRICT, WITHOUT ROWID;
CREATE INDEX refused_messages_by_player ON refused_messages (player, server);

INSERT INTO refused_messages (server, message, player, reason, channel, refused_at)
SELECT server, number, player, 'GRID', channel, tried_at FROM sent_messages WHERE kind = 'refusal';

-- ==== Which result counts ====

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
        WHEN 'screenshot' THEN iif(
            EXISTS (
                SELECT 1 FROM results AS pasted
                WHERE (server, puzzle, player) = (results.server, results.puzzle, results.player)
                    AND source IN ('paste', 'submit') AND score <> results.score
            ),
            '6 disputed screenshot ',  -- so that even a paste with no grid outranks it
            '3 screenshot '
        )
        WHEN 'card' THEN '4 card '
        WHEN 'recap' THEN '5 score '
        WHEN 'file' THEN iif(grid <> '', '7 file with grid ', '8 file ')
        ELSE iif(grid <> '', '2 grid ', '5 score ')  -- what the player posted as text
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
)) AND (source <> 'file' OR message NOT IN (
    SELECT -file_messages.id FROM file_imports CROSS JOIN file_messages
        ON (file_messages.server, import_id) = (file_imports.server, file_imports.id)
    WHERE hidden
));

-- SQLite takes the bare columns from the row that gave the minimum.
CREATE VIEW standing AS
SELECT *, min(precedence) AS least FROM surviving GROUP BY server, puzzle, player;

-- ==== Reviews ====

-- Whether a review's costs allow for past answers. Those that do not are worked out again.
ALTER TABLE reviews ADD COLUMN by_forecast INTEGER NOT NULL DEFAULT 0;

CREATE INDEX results_to_review ON results (player, puzzle) WHERE words <> '' OR pasted_words <> '';

-- A JSON list with {"cost", "better", "habit"} for each turn, the opener first. A daily review
-- whose list is empty is worked out again.
ALTER TABLE reviews ADD COLUMN turn_costs TEXT NOT NULL DEFAULT '[]';

-- ==== Games side by side ====

-- Whether the row's words stand in its message, for anyone in that channel to read. Words from
-- before this was noted were given on the promise that only their player would see them.
ALTER TABLE results ADD COLUMN words_posted INTEGER NOT NULL DEFAULT 0;

-- The words that a player has chosen to show a server.
CREATE TABLE shown_words (
    server INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    player INTEGER NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (server, puzzle, player)
) STRICT, WITHOUT ROWID;

-- ==== Challenges ====

CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER,  -- the public one; NULL until its id is known, and once it is deleted
    word TEXT NOT NULL,
    own_word INTEGER NOT NULL,  -- whether the starter gave the word
    hard INTEGER NOT NULL,
    rematch_of INTEGER UNIQUE,
    ends_at REAL NOT NULL,  -- unless the starter ends it sooner
    ended INTEGER NOT NULL DEFAULT 0,
    version INTEGER NOT NULL DEFAULT 0,  -- goes up with each change that the message should show
    shown_version INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX open_challenges ON challenges (server) WHERE NOT ended;
CREATE INDEX outdated_challenges ON challenges (id) WHERE version > shown_version;

-- The starter has a row too, so that erasing them leaves the others' games.
CREATE TABLE challenge_players (
    challenge INTEGER NOT NULL,
    player INTEGER NOT NULL,
    server INTEGER NOT NULL,
    name TEXT NOT NULL,
    is_starter INTEGER NOT NULL DEFAULT 0,
    words TEXT,     -- NULL until they press Play
    score INTEGER,  -- NULL until they finish; 7 for a loss
    place INTEGER,  -- in the order of finishing
    cost REAL,      -- NULL until the game has been reviewed
    guessed_at REAL,  -- NULL until their first guess
    assisted INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (challenge, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX challenge_players_by_player ON challenge_players (player, server);
CREATE INDEX challenge_games_to_review ON challenge_players (challenge)
    WHERE score NOT NULL AND cost IS NULL;

CREATE TRIGGER challenge_player_erased AFTER DELETE ON challenge_players BEGIN
    UPDATE challenges SET version = version + 1 WHERE id = old.challenge;
END;

-- ==== Training ====

-- A position from a player's own games that they have been drilled on, and when it comes back.
CREATE TABLE retries (
    player INTEGER NOT NULL,
    position TEXT NOT NULL,  -- its rows, such as "crane BYBBG", and a * for hard mode
    passes INTEGER NOT NULL,
    due_at REAL NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (player, position)
) STRICT, WITHOUT ROWID;
