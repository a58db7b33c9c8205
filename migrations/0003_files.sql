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
