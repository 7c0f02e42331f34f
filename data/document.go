package data

import (
	"encoding/binary"
	"encoding/json"
	"errors"

	"zhengming/pipeline/text"
)

// Upload is a file as the user gave it.
type Upload struct {
	DocumentID int64 `gorm:"primaryKey"`
	Format     string
	Encoding   string
	Bytes      []byte
}

type documentRow struct {
	ID       int64
	Lang     text.Lang
	Name     string
	Revision int64
	Size     int
	// Sentences is an unsigned varint for each: twice its length, plus 1 if it opens a paragraph.
	Sentences []byte
	// Asides is a JSON array of storedAside.
	Asides string
}

func (documentRow) TableName() string { return "documents" }

type storedAside struct {
	Start int            `json:"start"`
	End   int            `json:"end"`
	Kind  text.AsideKind `json:"kind"`
	Label string         `json:"label,omitempty"`
}

// AddDocument stores a document with the file that it was read from, and returns its ID.
func (tx *Tx) AddDocument(doc *text.Document, upload Upload) (int64, error) {
	row, err := encodeDocument(doc)
	if err != nil {
		return 0, err
	}
	if err := tx.orm.Create(&row).Error; err != nil {
		return 0, err
	}
	if err := tx.orm.Exec("INSERT INTO texts (document_id, text) VALUES (?, ?)", row.ID, doc.Text).Error; err != nil {
		return 0, err
	}
	upload.DocumentID = row.ID
	return row.ID, tx.orm.Create(&upload).Error
}

// ReviseDocument stores doc as the next revision. The caller moves the offsets that
// point into it, in the same transaction.
func (tx *Tx) ReviseDocument(id int64, doc *text.Document) error {
	row, err := encodeDocument(doc)
	if err != nil {
		return err
	}
	err = tx.orm.Exec("UPDATE documents SET revision = revision + 1, size = ?, sentences = ?, asides = ? WHERE id = ?",
		row.Size, row.Sentences, row.Asides, id).Error
	if err != nil {
		return err
	}
	return tx.orm.Exec("UPDATE texts SET text = ?1 WHERE document_id = ?2 AND text != ?1", doc.Text, id).Error
}

// Document returns the current revision, which is shared: copy it to change it.
// The ID comes from a chapter or a translation, which is where access is checked.
func (tx *Tx) Document(id int64) (*text.Document, error) {
	key := revision{document: id}
	if err := tx.orm.Raw("SELECT revision FROM documents WHERE id = ?", id).Row().Scan(&key.number); err != nil {
		return nil, err
	}
	if doc := tx.db.documents.get(key); doc != nil {
		return doc, nil
	}
	row, err := one[documentRow](tx.orm.Where("id = ?", id), "text")
	if err != nil {
		return nil, err
	}
	doc, err := row.decode()
	if err != nil {
		return nil, err
	}
	if err := tx.orm.Raw("SELECT text FROM texts WHERE document_id = ?", id).Row().Scan(&doc.Text); err != nil {
		return nil, err
	}
	if !tx.writable { // what a writer sees may yet be rolled back
		tx.db.documents.put(key, doc)
	}
	return doc, nil
}

// Upload returns the file that a document was read from, and its name.
func (tx *Tx) Upload(documentID int64) (name string, upload Upload, err error) {
	if err := tx.orm.Raw("SELECT name FROM documents WHERE id = ?", documentID).Scan(&name).Error; err != nil {
		return "", Upload{}, err
	}
	upload, err = one[Upload](tx.orm.Where("document_id = ? AND bytes IS NOT NULL", documentID), "file")
	return name, upload, err
}

// Uploaded returns which of a chapter's documents have their file kept. An import
// keeps its one file with the first of its documents.
func (tx *Tx) Uploaded(chapter Chapter) ([]int64, error) {
	return all[int64](tx.orm.Table("uploads").Select("document_id").Where(`length(bytes) IS NOT NULL
		AND document_id IN (SELECT ? UNION ALL SELECT document_id FROM translations WHERE chapter_id = ?)`, chapter.DocumentID, chapter.ID))
}

func encodeDocument(doc *text.Document) (documentRow, error) {
	row := documentRow{Lang: doc.Lang, Name: doc.Name, Revision: 1, Size: len(doc.Text), Sentences: []byte{}}
	for _, sentence := range doc.Sentences {
		n := uint64(sentence.Len()) << 1
		if sentence.Opens {
			n |= 1
		}
		row.Sentences = binary.AppendUvarint(row.Sentences, n)
	}
	asides := make([]storedAside, len(doc.Asides))
	for i, a := range doc.Asides {
		asides[i] = storedAside{a.Start, a.End, a.Kind, a.Label}
	}
	encoded, err := json.Marshal(asides)
	row.Asides = string(encoded)
	return row, err
}

func (row documentRow) decode() (*text.Document, error) {
	doc := &text.Document{Name: row.Name, Lang: row.Lang}
	for rest, at := row.Sentences, 0; len(rest) > 0; {
		n, width := binary.Uvarint(rest)
		if width <= 0 {
			return nil, errors.New("a document's sentences are damaged")
		}
		end := at + int(n>>1)
		doc.Sentences = append(doc.Sentences, text.Sentence{Span: text.Span{Start: at, End: end}, Opens: n&1 == 1})
		rest, at = rest[width:], end
	}
	var asides []storedAside
	err := json.Unmarshal([]byte(row.Asides), &asides)
	for _, a := range asides {
		doc.Asides = append(doc.Asides, text.Aside{Span: text.Span{Start: a.Start, End: a.End}, Kind: a.Kind, Label: a.Label})
	}
	return doc, err
}
