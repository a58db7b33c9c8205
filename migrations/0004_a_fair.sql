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

-- From when one person is taken to know a word, in any server. Their later results are late.
CREATE TABLE private_reveals (
    player INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (player, puzzle)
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
