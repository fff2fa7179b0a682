-- Every erasure ever begun. One that is not finished is taken up again.
CREATE TABLE erasures (
    salt    TEXT PRIMARY KEY,
    subject TEXT NOT NULL,  -- 'user' or 'table'
    digest  TEXT NOT NULL,  -- of the salt and the subject's id, which is itself not kept
    state   TEXT NOT NULL   -- 'begun'; then 'finished'; then 'rebuilt', once the file has been
) STRICT;

-- Waits are counted in seconds for which the bot has been connected, since the host's clock may jump.
ALTER TABLE servers RENAME COLUMN left_at TO away;  -- NULL while the bot is there
UPDATE servers SET away = 0 WHERE away IS NOT NULL;

-- Each channel that has a table or a log.
CREATE TABLE channels (
    table_id INTEGER PRIMARY KEY,
    guild_id INTEGER,
    idle     INTEGER NOT NULL DEFAULT 0,  -- since its latest entry
    seen     INTEGER NOT NULL DEFAULT 0   -- how long it had been idle when it was last known to exist
) STRICT;
INSERT INTO channels (table_id, guild_id) SELECT table_id, max(guild_id) FROM journal GROUP BY table_id;
INSERT OR IGNORE INTO channels (table_id, guild_id)
SELECT table_id, json_extract(body, '$.guild') FROM records WHERE kind = 'table';

CREATE TRIGGER channel_used AFTER INSERT ON journal BEGIN
    INSERT INTO channels (table_id, guild_id) VALUES (new.table_id, new.guild_id)
    ON CONFLICT DO UPDATE SET idle = 0, seen = 0 WHERE idle > 0;
END;
