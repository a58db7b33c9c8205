-- ==== Withdrawn scores ====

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
