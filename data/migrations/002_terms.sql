-- Terms and what the models and users have made of them.

-- The vocabulary: terms, forms, renderings, spellings, referents and assignments.
-- Its rows are never deleted, so verdicts and tallies can name them for good.

CREATE TABLE terms (
    id          INTEGER PRIMARY KEY,
    key         TEXT NOT NULL,
    form        TEXT NOT NULL,
    traditional BOOLEAN NOT NULL,
    -- The type that it first came with, for when it has no mentions.
    type        TEXT NOT NULL,
    -- Its pinyin and Wade-Giles search keys, parted by spaces.
    romanised   TEXT NOT NULL
);
CREATE INDEX terms_by_key ON terms (key);

-- The ways in which a term is written, with the script of the text around it.
CREATE TABLE forms (
    id          INTEGER PRIMARY KEY,
    term_id     INTEGER NOT NULL REFERENCES terms,
    written     TEXT NOT NULL,
    traditional BOOLEAN NOT NULL,
    UNIQUE (term_id, written, traditional)
);

-- Gaozu, Gao-zu and Kao-tsu are three spellings of one rendering.
CREATE TABLE renderings (
    id      INTEGER PRIMARY KEY,
    term_id INTEGER NOT NULL REFERENCES terms,
    key     TEXT NOT NULL,
    UNIQUE (term_id, key)
);

CREATE TABLE spellings (
    id           INTEGER PRIMARY KEY,
    term_id      INTEGER NOT NULL REFERENCES terms,
    rendering_id INTEGER NOT NULL REFERENCES renderings,
    wording      TEXT NOT NULL,
    UNIQUE (term_id, wording)
);

-- A referent's name, and all that points to it, are verdicts.
CREATE TABLE referents (id INTEGER PRIMARY KEY);

-- An assignment is what a verdict gives to a referent: a term's mentions in one
-- chapter or, with no chapter, the one mention that points here.
CREATE TABLE assignments (
    id         INTEGER PRIMARY KEY,
    term_id    INTEGER NOT NULL REFERENCES terms,
    chapter_id INTEGER,
    UNIQUE (term_id, chapter_id)
);

CREATE TABLE mentions (
    chapter_id    INTEGER NOT NULL REFERENCES chapters ON DELETE CASCADE,
    start         INTEGER NOT NULL,
    "end"         INTEGER NOT NULL,
    term_id       INTEGER NOT NULL,
    form_id       INTEGER NOT NULL,
    -- 0 for none.
    assignment_id INTEGER NOT NULL,
    written       TEXT NOT NULL,
    type          TEXT NOT NULL,
    score         REAL NOT NULL,
    confirmed     BOOLEAN NOT NULL,
    -- Set if it is confirmed or assigned, or has a confirmed pairing.
    decided       BOOLEAN NOT NULL,
    PRIMARY KEY (chapter_id, start)
) WITHOUT ROWID;
CREATE INDEX mentions_by_term ON mentions (term_id);
CREATE INDEX mentions_decided ON mentions (term_id) WHERE decided;

CREATE TABLE pairings (
    chapter_id     INTEGER NOT NULL,
    mention_start  INTEGER NOT NULL,
    translation_id INTEGER NOT NULL,
    start          INTEGER NOT NULL,
    "end"          INTEGER NOT NULL,
    rendering      TEXT NOT NULL,
    -- 0 where there is no rendering.
    spelling_id    INTEGER NOT NULL,
    kind           TEXT NOT NULL,
    score          REAL NOT NULL,
    confirmed      BOOLEAN NOT NULL,
    -- Set where the translation lacks the whole passage, and not just the term.
    skipped        BOOLEAN NOT NULL,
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

-- What users have decided for the whole library. The aspect says what id names and
-- what value means (see verdict.go). A verdict that is withdrawn has an empty value.
CREATE TABLE verdicts (
    aspect TEXT NOT NULL,
    id     INTEGER NOT NULL,
    value  TEXT NOT NULL,
    stamp  INTEGER NOT NULL,
    PRIMARY KEY (aspect, id)
) WITHOUT ROWID;
CREATE INDEX verdicts_by_stamp ON verdicts (stamp);

-- Chapters whose mentions were stored again while a verdict on the term overruled
-- the models. Withdrawing the verdict runs them again.
CREATE TABLE overruled (
    term_id    INTEGER NOT NULL REFERENCES terms,
    chapter_id INTEGER NOT NULL REFERENCES chapters ON DELETE CASCADE,
    PRIMARY KEY (term_id, chapter_id)
) WITHOUT ROWID;
CREATE INDEX overruled_by_chapter ON overruled (chapter_id);

-- The counts of a chapter's mentions and pairings, packed (see tally.go).
CREATE TABLE tallies (
    chapter_id INTEGER PRIMARY KEY REFERENCES chapters ON DELETE CASCADE,
    stamp      INTEGER NOT NULL,
    packed     BLOB NOT NULL
);
CREATE INDEX tallies_by_stamp ON tallies (stamp);

-- One row, by which a process knows what to read again: stamp rises with every change
-- to tallies and verdicts, and shelf with every change to works, chapters and translations.
CREATE TABLE glossary_clock (stamp INTEGER NOT NULL, shelf INTEGER NOT NULL);
INSERT INTO glossary_clock VALUES (1, 1);

CREATE TRIGGER work_added AFTER INSERT ON works BEGIN UPDATE glossary_clock SET shelf = shelf + 1; END;
CREATE TRIGGER work_changed AFTER UPDATE ON works BEGIN UPDATE glossary_clock SET shelf = shelf + 1; END;
CREATE TRIGGER work_purged AFTER DELETE ON works BEGIN UPDATE glossary_clock SET shelf = shelf + 1; END;
CREATE TRIGGER chapter_added AFTER INSERT ON chapters BEGIN UPDATE glossary_clock SET shelf = shelf + 1; END;
CREATE TRIGGER chapter_changed AFTER UPDATE OF work_id, number, title, position, deleted_at ON chapters
BEGIN UPDATE glossary_clock SET shelf = shelf + 1; END;
CREATE TRIGGER chapter_purged AFTER DELETE ON chapters BEGIN UPDATE glossary_clock SET shelf = shelf + 1; END;
CREATE TRIGGER translation_added AFTER INSERT ON translations BEGIN UPDATE glossary_clock SET shelf = shelf + 1; END;
CREATE TRIGGER translation_changed AFTER UPDATE OF translator, year, publication, deleted_at ON translations
BEGIN UPDATE glossary_clock SET shelf = shelf + 1; END;
CREATE TRIGGER translation_purged AFTER DELETE ON translations BEGIN UPDATE glossary_clock SET shelf = shelf + 1; END;
