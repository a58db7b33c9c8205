-- Ids are Discord's. Times are seconds since 1970, UTC. No chat text is stored.

CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    timezone TEXT,
    channel INTEGER,
    recap_time TEXT,
    changed_at REAL NOT NULL DEFAULT 0,  -- when an admin last changed the three above
    joined_at REAL,
    read_until REAL,                     -- every message from before this has been handled
    left_at REAL
) STRICT;

-- The name to show. A negative id stands for a plain name that is not tied to anyone.
CREATE TABLE players (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    freshness INTEGER NOT NULL,  -- a name replaces only one that is no fresher
    PRIMARY KEY (server, player)
) STRICT, WITHOUT ROWID;

-- Every name that a player has been seen under, or that an admin has linked to them. Player
-- 0 is a namesake who asked to be forgotten.
CREATE TABLE aliases (
    server INTEGER NOT NULL,
    name TEXT NOT NULL,
    player INTEGER NOT NULL,
    strength INTEGER NOT NULL,  -- 0 for an account's name, 1 for one shown here, 2 for a link
    seen_at REAL NOT NULL,      -- first
    PRIMARY KEY (server, name, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE results (
    server INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    player INTEGER NOT NULL,
    message INTEGER NOT NULL,   -- or the interaction, for `submit` and `game`
    plain_name TEXT NOT NULL,   -- how the Wordle app named the player, if not by a mention
    channel INTEGER NOT NULL,
    source TEXT NOT NULL,       -- paste, submit, game, share or recap
    score INTEGER NOT NULL CHECK (score BETWEEN 1 AND 7),
    hard INTEGER NOT NULL,
    grid TEXT NOT NULL,         -- rows of colors, between spaces
    words TEXT NOT NULL,        -- the guesses, for `game` alone
    assisted INTEGER NOT NULL,
    posted_at REAL NOT NULL,    -- or when an edit last changed the result
    PRIMARY KEY (server, puzzle, player, message, plain_name)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_message ON results (server, message);
CREATE INDEX results_by_player ON results (player, server);
CREATE INDEX results_by_plain_name ON results (server, plain_name) WHERE plain_name <> '';
CREATE INDEX results_with_words ON results (server, puzzle) WHERE words <> '';

-- The rows that an admin removed. They stay hidden if they are edited, linked or dated again.
CREATE TABLE struck (
    server INTEGER NOT NULL,
    message INTEGER NOT NULL,
    player INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    plain_name TEXT NOT NULL,
    PRIMARY KEY (server, message, player, puzzle, plain_name)
) STRICT, WITHOUT ROWID;

-- A removal also hides what has not been read yet: older messages, and the app's recap to come.
CREATE TABLE removals (
    server INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    player INTEGER NOT NULL,
    at REAL NOT NULL,
    awaits_recap INTEGER NOT NULL,
    PRIMARY KEY (server, puzzle, player)
) STRICT, WITHOUT ROWID;

-- Of a player's rows for a puzzle, the one with the least `precedence` counts: one with a grid if
-- there is any, and of those the earliest.
CREATE VIEW surviving AS
SELECT *, ((grid = '') << 62) + message AS precedence
FROM results
WHERE NOT EXISTS (
    SELECT 1 FROM removals
    WHERE (server, puzzle, player) = (results.server, results.puzzle, results.player)
        AND iif(results.source = 'recap', awaits_recap, results.posted_at <= at)
) AND NOT EXISTS (
    SELECT 1 FROM struck
    WHERE (server, message) = (results.server, results.message)
        AND iif(plain_name = '', player = results.player, plain_name = results.plain_name)
        AND (results.source = 'recap' OR puzzle = results.puzzle)
);

-- SQLite takes the bare columns from the row that gave the minimum.
CREATE VIEW standing AS
SELECT *, min(precedence) AS least FROM surviving GROUP BY server, puzzle, player;

-- The Wordle app's recaps name no puzzle, so `puzzle` is our best reading, and may change.
CREATE TABLE app_recaps (
    server INTEGER NOT NULL,
    message INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    sent_at REAL NOT NULL,
    streak INTEGER,
    puzzle INTEGER NOT NULL,
    PRIMARY KEY (server, message)
) STRICT, WITHOUT ROWID;

-- Server 0 holds what the feed said.
CREATE TABLE answers (
    server INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (server, puzzle)
) STRICT, WITHOUT ROWID;

-- When Wordpar first showed a puzzle's word in a server. Results after that are late.
CREATE TABLE reveals (
    server INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (server, puzzle)
) STRICT, WITHOUT ROWID;

-- A cache of what each strategy, and `par`, takes on a word.
CREATE TABLE runs (
    lists TEXT NOT NULL,
    hard INTEGER NOT NULL,
    word TEXT NOT NULL,
    strategy TEXT NOT NULL,
    revision INTEGER NOT NULL,
    guesses REAL NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (lists, hard, word, strategy, revision)
) STRICT, WITHOUT ROWID;

-- AUTOINCREMENT, because buttons carry these ids and must never come to mean another row.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL,
    hard INTEGER NOT NULL,
    secret TEXT,  -- set for practice
    words TEXT NOT NULL,
    grid TEXT NOT NULL,
    touched_at REAL NOT NULL,
    touch INTEGER NOT NULL  -- orders one player's games by last use, whatever the clock does
) STRICT;
CREATE INDEX games_by_player ON games (player);

-- The rows that a game had when its player asked for help.
CREATE TABLE assists (
    player INTEGER NOT NULL,
    at REAL NOT NULL,
    grid TEXT NOT NULL,
    puzzle INTEGER,  -- of the first result that it marked: one game is one puzzle
    PRIMARY KEY (player, at, grid)
) STRICT, WITHOUT ROWID;

CREATE TABLE reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL,
    words TEXT NOT NULL,
    answer TEXT NOT NULL,
    hard INTEGER NOT NULL,
    origin TEXT NOT NULL,    -- played, practice or typed
    puzzle INTEGER,
    daily INTEGER NOT NULL,  -- whether it counts in /stats
    cost REAL NOT NULL,
    luck REAL NOT NULL,
    opener_cost REAL NOT NULL,
    at REAL NOT NULL,
    UNIQUE (player, words, answer, hard, origin)
) STRICT;

-- At most one import per server. `reading` is the channel or the thread that `cursor` is in.
CREATE TABLE imports (
    server INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    reading INTEGER NOT NULL,
    cursor INTEGER NOT NULL,
    report_channel INTEGER NOT NULL,
    report_message INTEGER,
    tally TEXT NOT NULL  -- JSON
) STRICT;

-- Our own daily recaps. The row is written first, so `message` is null while one may or may not
-- have gone out. `changes` counts what has happened to its puzzles since it was last drawn.
CREATE TABLE recaps (
    server INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    first_puzzle INTEGER NOT NULL,  -- of the week or month whose winner it names
    channel INTEGER NOT NULL,
    message INTEGER,
    changes INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, puzzle)
) STRICT, WITHOUT ROWID;
CREATE INDEX recaps_to_redraw ON recaps (changes) WHERE changes > 0;

CREATE TRIGGER result_added AFTER INSERT ON results BEGIN
    UPDATE recaps SET changes = changes + 1
    WHERE server = new.server AND new.puzzle BETWEEN first_puzzle AND puzzle;
END;
CREATE TRIGGER result_deleted AFTER DELETE ON results BEGIN
    UPDATE recaps SET changes = changes + 1
    WHERE server = old.server AND old.puzzle BETWEEN first_puzzle AND puzzle;
END;
CREATE TRIGGER result_moved AFTER UPDATE ON results BEGIN
    UPDATE recaps SET changes = changes + 1
    WHERE server = new.server AND puzzle >= min(old.puzzle, new.puzzle)
        AND first_puzzle <= max(old.puzzle, new.puzzle);
END;
CREATE TRIGGER result_removed AFTER INSERT ON removals BEGIN
    UPDATE recaps SET changes = changes + 1
    WHERE server = new.server AND new.puzzle BETWEEN first_puzzle AND puzzle;
END;
CREATE TRIGGER answer_added AFTER INSERT ON answers BEGIN
    UPDATE recaps SET changes = changes + 1
    WHERE new.server IN (0, server) AND new.puzzle BETWEEN first_puzzle AND puzzle;
END;

-- People who asked to be forgotten: hashes of their id, and of their names in each server.
CREATE TABLE opt_outs (
    hash TEXT NOT NULL,
    owner TEXT NOT NULL,  -- the hash of the id
    PRIMARY KEY (hash, owner)
) STRICT, WITHOUT ROWID;
