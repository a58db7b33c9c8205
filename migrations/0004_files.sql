-- ==== Files ====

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
)) AND (source <> 'file' OR message NOT IN (
    SELECT -file_messages.id FROM file_imports CROSS JOIN file_messages
        ON (file_messages.server, import_id) = (file_imports.server, file_imports.id)
    WHERE hidden
));

-- SQLite takes the bare columns from the row that gave the minimum.
CREATE VIEW standing AS
SELECT *, min(precedence) AS least FROM surviving GROUP BY server, puzzle, player;
