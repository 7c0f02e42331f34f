-- Works, their texts and their links. Offsets count bytes of texts.text.

CREATE TABLE works (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    title      TEXT NOT NULL,
    edition    TEXT NOT NULL DEFAULT '',
    published  BOOLEAN NOT NULL DEFAULT 0,
    created_at DATETIME NOT NULL,
    deleted_at DATETIME
);

-- A document is spread over three tables, so that moving a sentence break does
-- not rewrite a book's text, nor mending a typo its uploaded bytes.
CREATE TABLE documents (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    lang      TEXT NOT NULL,
    name      TEXT NOT NULL,
    revision  INTEGER NOT NULL,
    size      INTEGER NOT NULL,
    sentences BLOB NOT NULL,
    asides    TEXT NOT NULL
);

CREATE TABLE texts (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    text        TEXT NOT NULL
);

CREATE TABLE uploads (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    format      TEXT NOT NULL,
    encoding    TEXT NOT NULL,
    bytes       BLOB
);

CREATE TABLE chapters (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    work_id     INTEGER NOT NULL REFERENCES works ON DELETE CASCADE,
    document_id INTEGER NOT NULL UNIQUE REFERENCES documents,
    number      TEXT NOT NULL DEFAULT '',
    title       TEXT NOT NULL DEFAULT '',
    position    INTEGER NOT NULL,
    version     INTEGER NOT NULL DEFAULT 0,
    published   BOOLEAN NOT NULL DEFAULT 0,
    created_at  DATETIME NOT NULL,
    deleted_at  DATETIME
);
CREATE INDEX chapters_by_work ON chapters (work_id, position);

CREATE TABLE translations (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    chapter_id  INTEGER NOT NULL REFERENCES chapters ON DELETE CASCADE,
    document_id INTEGER NOT NULL UNIQUE REFERENCES documents,
    lang        TEXT NOT NULL,
    translator  TEXT NOT NULL DEFAULT '',
    year        TEXT NOT NULL DEFAULT '',
    publication TEXT NOT NULL DEFAULT '',
    aligned     BOOLEAN NOT NULL DEFAULT 0,
    unrelated   BOOLEAN NOT NULL DEFAULT 0,
    published   BOOLEAN NOT NULL DEFAULT 0,
    created_at  DATETIME NOT NULL,
    deleted_at  DATETIME
);
CREATE INDEX translations_by_chapter ON translations (chapter_id);

-- Links tile both texts, so (source_start, target_start) is unique and in order.
CREATE TABLE links (
    id             INTEGER PRIMARY KEY,
    translation_id INTEGER NOT NULL REFERENCES translations ON DELETE CASCADE,
    source_start   INTEGER NOT NULL,
    source_end     INTEGER NOT NULL,
    target_start   INTEGER NOT NULL,
    target_end     INTEGER NOT NULL,
    score          REAL NOT NULL,
    confirmed      BOOLEAN NOT NULL
);
CREATE UNIQUE INDEX links_in_order ON links (translation_id, source_start, target_start);
CREATE INDEX links_unconfirmed ON links (translation_id, score) WHERE NOT confirmed;

CREATE TABLE runs (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    chapter_id INTEGER NOT NULL REFERENCES chapters ON DELETE CASCADE,
    state      TEXT NOT NULL,
    realign    BOOLEAN NOT NULL,
    size       INTEGER NOT NULL,
    attempts   INTEGER NOT NULL DEFAULT 0,
    claim      INTEGER NOT NULL DEFAULT 0,
    seen_at    INTEGER NOT NULL DEFAULT 0,
    reason     TEXT NOT NULL DEFAULT '',
    created_at DATETIME NOT NULL
);
CREATE INDEX runs_by_chapter ON runs (chapter_id);
CREATE INDEX runs_by_state ON runs (state, size);

CREATE TABLE decisions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    chapter_id INTEGER REFERENCES chapters ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    summary    TEXT NOT NULL,
    "before"   TEXT NOT NULL,
    "after"    TEXT NOT NULL,
    undone     BOOLEAN NOT NULL DEFAULT 0,
    author     TEXT NOT NULL,
    created_at DATETIME NOT NULL
);
CREATE INDEX decisions_by_chapter ON decisions (chapter_id, undone);

CREATE TABLE users (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT NOT NULL UNIQUE COLLATE NOCASE,
    role          INTEGER NOT NULL,
    password_hash TEXT NOT NULL,
    created_at    DATETIME NOT NULL
);

CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) WITHOUT ROWID;

-- Facts about the database itself, such as whether it has had its sample.
CREATE TABLE flags (name TEXT PRIMARY KEY) WITHOUT ROWID;

-- What is not in the bin, and the part of that which visitors may see.
CREATE VIEW live_works AS SELECT * FROM works WHERE deleted_at IS NULL;
CREATE VIEW public_works AS SELECT * FROM live_works WHERE published;

CREATE VIEW live_chapters AS
SELECT c.* FROM chapters c JOIN live_works w ON w.id = c.work_id WHERE c.deleted_at IS NULL;
CREATE VIEW public_chapters AS
SELECT c.* FROM chapters c JOIN public_works w ON w.id = c.work_id WHERE c.deleted_at IS NULL AND c.published;

CREATE VIEW live_translations AS
SELECT t.*, c.work_id FROM translations t JOIN live_chapters c ON c.id = t.chapter_id WHERE t.deleted_at IS NULL;
CREATE VIEW public_translations AS
SELECT t.*, c.work_id FROM translations t JOIN public_chapters c ON c.id = t.chapter_id WHERE t.deleted_at IS NULL AND t.published;
