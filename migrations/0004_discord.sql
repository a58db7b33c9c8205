-- ==== Reminders ====

-- The player's DM channel, once it has been opened. Discord lets a bot open only a few at a time.
ALTER TABLE reminders ADD COLUMN dm_channel INTEGER;
