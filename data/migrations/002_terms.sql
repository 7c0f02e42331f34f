-- Terms and what the models and users have made of them.

CREATE TABLE terms (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    key         TEXT NOT NULL,
    form        TEXT NOT NULL,
    traditional BOOLEAN NOT NULL
);
CREATE INDEX terms_by_key ON terms (key);

CREATE TABLE mentions (
    chapter_id INTEGER NOT NULL REFERENCES chapters ON DELETE CASCADE,
    start      INTEGER NOT NULL,
    "end"      INTEGER NOT NULL,
    term_id    INTEGER NOT NULL REFERENCES terms,
    written    TEXT NOT NULL,
    type       TEXT NOT NULL,
    score      REAL NOT NULL,
    confirmed  BOOLEAN NOT NULL,
    PRIMARY KEY (chapter_id, start)
) WITHOUT ROWID;
CREATE INDEX mentions_by_term ON mentions (term_id);
CREATE INDEX mentions_confirmed ON mentions (term_id) WHERE confirmed;

CREATE TABLE pairings (
    chapter_id     INTEGER NOT NULL,
    mention_start  INTEGER NOT NULL,
    translation_id INTEGER NOT NULL,
    start          INTEGER NOT NULL,
    "end"          INTEGER NOT NULL,
    rendering      TEXT NOT NULL,
    kind           TEXT NOT NULL,
    score          REAL NOT NULL,
    confirmed      BOOLEAN NOT NULL,
    PRIMARY KEY (chapter_id, mention_start, translation_id),
    FOREIGN KEY (chapter_id, mention_start) REFERENCES mentions ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;

-- Spans that a user has said are not terms.
CREATE TABLE rejections (
    chapter_id INTEGER NOT NULL REFERENCES chapters ON DELETE CASCADE,
    start      INTEGER NOT NULL,
    "end"      INTEGER NOT NULL,
    PRIMARY KEY (chapter_id, start, "end")
) WITHOUT ROWID;
