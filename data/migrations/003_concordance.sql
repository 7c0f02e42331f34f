-- The concordance's index is in memory, and is made from the texts and links alone.
-- This table tells every process which chapters it must read again: a chapter gets a
-- new and higher stamp whenever one of its documents is revised or its links are replaced.
CREATE TABLE chapter_stamps (
    stamp      INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Not a foreign key: the highest stamp must not fall when a chapter is purged.
    chapter_id INTEGER NOT NULL UNIQUE
);

CREATE TRIGGER stamp_revised_chapter AFTER UPDATE OF revision ON documents BEGIN
    INSERT OR REPLACE INTO chapter_stamps (chapter_id)
    SELECT id FROM chapters WHERE document_id = new.id
    UNION ALL SELECT chapter_id FROM translations WHERE document_id = new.id;
END;
