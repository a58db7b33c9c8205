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

-- ==== A paste outranks a screenshot ====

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
