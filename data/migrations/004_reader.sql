-- Each typo mended in a chapter's texts: at start, removed bytes gave way to inserted
-- ones. The list carries an old offset, in an address, a tab or a decision, up to date.
CREATE TABLE corrections (
    chapter_id  INTEGER NOT NULL REFERENCES chapters ON DELETE CASCADE,
    revision    INTEGER NOT NULL,
    document_id INTEGER NOT NULL,
    start       INTEGER NOT NULL,
    removed     INTEGER NOT NULL,
    inserted    INTEGER NOT NULL,
    PRIMARY KEY (chapter_id, revision)
) WITHOUT ROWID;

-- A lapsed decision stays on record, but later changes have made it impossible to undo.
ALTER TABLE decisions ADD COLUMN lapsed BOOLEAN NOT NULL DEFAULT 0;
