-- The functions pack and patch_back are those of data/compact.py.

-- What each entry changed. A record's earlier states are found by applying these to its body, the latest first.
-- So a script that rewrites bodies must rewrite their patches too.
CREATE TABLE changes (
    entry_id  INTEGER NOT NULL,
    record_id INTEGER NOT NULL,
    version   INTEGER NOT NULL,  -- the entry that had written the record before
    patch     ANY                -- leads back to the body before; NULL if there was none
) STRICT;

-- Whom each table has had to do with, so that exporting or erasing a user searches no others.
CREATE TABLE known_users (
    user_id  INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, table_id)
) STRICT, WITHOUT ROWID;

-- A file that waits to be imported has no history.
DELETE FROM records WHERE kind = 'pending import' AND body IS NULL;

CREATE TEMP VIEW copies AS
SELECT journal.id AS entry_id, records.id AS record_id, records.table_id, records.kind, records.body,
       json_extract(copy.value, '$[3]') AS version, json_extract(copy.value, '$[4]') AS before
FROM journal CROSS JOIN json_each(journal.changes) AS copy CROSS JOIN records
WHERE records.id = json_extract(copy.value, '$[0]') AND records.kind != 'pending import';

INSERT INTO changes
SELECT entry_id, record_id, version,
       patch_back(iif(next IS NULL, (SELECT body FROM records WHERE id = record_id), after), before)
FROM (
    SELECT entry_id, record_id, version, before, lead(entry_id) OVER later AS next, lead(before) OVER later AS after
    FROM copies WINDOW later AS (PARTITION BY record_id ORDER BY entry_id)
)
ORDER BY entry_id;

INSERT OR IGNORE INTO known_users SELECT user_id, table_id FROM journal WHERE user_id != 0;
INSERT OR IGNORE INTO known_users
SELECT user.value, table_id
FROM (SELECT table_id, kind, before AS body FROM copies UNION ALL SELECT table_id, kind, body FROM records) AS state,
     json_each(json_array(json_extract(state.body, '$.owner'), json_extract(state.body, '$.user'),
                          json_extract(state.body, '$.gms'))) AS field,
     json_each(field.value) AS user
WHERE state.kind IN ('character', 'table', 'request', 'secret roll') AND user.value > 0;

DROP VIEW copies;
CREATE UNIQUE INDEX changes_by_record ON changes (record_id, entry_id);
CREATE INDEX changes_by_entry ON changes (entry_id);

-- The journal again, without its copies. SQLite's DROP COLUMN trips over the comments in its definition.
CREATE TABLE lean_journal (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    interaction_id INTEGER NOT NULL UNIQUE,
    table_id       INTEGER NOT NULL,
    guild_id       INTEGER,
    channel_id     INTEGER NOT NULL,
    user_id        INTEGER NOT NULL,
    at             INTEGER NOT NULL,  -- Unix time
    by_gm          INTEGER NOT NULL,
    private        INTEGER NOT NULL,  -- made in a private thread
    secret         INTEGER,           -- the record that holds a secret roll
    reverses       INTEGER,           -- the entry that this one undid or vetoed
    standing       INTEGER NOT NULL,  -- holds changes that undo can take back
    undone         INTEGER NOT NULL,
    lines          TEXT    NOT NULL,  -- JSON: what happened, in plain words
    faces          TEXT    NOT NULL,  -- JSON: the dice, by who/purpose/sides
    saves          TEXT    NOT NULL   -- JSON: [chance, made] for each saving roll
) STRICT;
INSERT INTO sqlite_sequence SELECT 'lean_journal', seq FROM sqlite_sequence WHERE name = 'journal';
INSERT INTO lean_journal
SELECT id, interaction_id, table_id, guild_id, channel_id, user_id, at, by_gm, private, secret, reverses, standing,
       undone, lines, faces, saves
FROM journal;
DROP TABLE journal;
ALTER TABLE lean_journal RENAME TO journal;
CREATE INDEX journal_by_table ON journal (table_id);
CREATE INDEX journal_by_gm ON journal (table_id) WHERE by_gm;
CREATE INDEX journal_standing ON journal (channel_id) WHERE standing;
CREATE INDEX journal_reversals ON journal (reverses) WHERE reverses IS NOT NULL;

CREATE TRIGGER tally_added AFTER INSERT ON journal WHEN new.secret IS NULL AND NOT new.private BEGIN
    INSERT INTO tallying VALUES (1, new.table_id, new.user_id, new.faces, new.saves);
END;

CREATE TRIGGER tally_erased AFTER DELETE ON journal WHEN old.secret IS NULL AND NOT old.private BEGIN
    INSERT INTO tallying VALUES (-1, old.table_id, old.user_id, old.faces, old.saves);
END;

CREATE TRIGGER tally_rewritten AFTER UPDATE OF table_id, user_id, secret, private, faces, saves ON journal BEGIN
    INSERT INTO tallying SELECT -1, old.table_id, old.user_id, old.faces, old.saves
    WHERE old.secret IS NULL AND NOT old.private;
    INSERT INTO tallying SELECT 1, new.table_id, new.user_id, new.faces, new.saves
    WHERE new.secret IS NULL AND NOT new.private;
END;

CREATE TRIGGER user_known AFTER INSERT ON journal WHEN new.user_id != 0 BEGIN
    INSERT OR IGNORE INTO known_users VALUES (new.user_id, new.table_id);
END;

-- The records again, so that a body can be compressed.
CREATE TABLE packed_records (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL,  -- the channel that the table belongs to
    kind     TEXT    NOT NULL,
    tag      TEXT    NOT NULL,
    version  INTEGER NOT NULL,  -- the journal entry that wrote this body
    body     ANY                -- JSON, packed; NULL once deleted, so that undo can still see who deleted it
) STRICT;
INSERT INTO sqlite_sequence SELECT 'packed_records', seq FROM sqlite_sequence WHERE name = 'records';
INSERT INTO packed_records SELECT id, table_id, kind, tag, version, iif(tag = 'at hand', body, pack(body)) FROM records;
DROP TABLE records;
ALTER TABLE packed_records RENAME TO records;
CREATE INDEX records_by_tag ON records (table_id, tag, kind);
CREATE INDEX characters_by_owner ON records (json_extract(body, '$.owner')) WHERE kind = 'character';
