package library

import (
	"context"

	"zhengming/data"
	"zhengming/pipeline/align"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
)

// Text is a file that has been read and found sound.
type Text struct {
	*ingest.Text
	// Bytes are the file's own, which are stored too.
	Bytes []byte
}

// ReadText reads an uploaded file, or says what is wrong with it.
func ReadText(ctx context.Context, file ingest.File, options ingest.Options) (Text, error) {
	read, err := ingest.Read(ctx, file, options)
	return Text{Text: read, Bytes: file.Bytes}, err
}

// NewChapter is a source text to store, with any number of translations.
type NewChapter struct {
	ChapterDetails
	Source       Text
	Translations []NewTranslation
}

// NewTranslation is a translation to store.
type NewTranslation struct {
	TranslationDetails
	Text Text
	// Links, if there are any, tile both texts and are stored in place of the aligner's.
	Links []data.Link
}

// AddChapters stores chapters in the work of that title, making it if need be, and
// queues a run for each. It stores all of them or none.
func (l *Library) AddChapters(ctx context.Context, work WorkDetails, chapters ...NewChapter) (runs []data.Run, err error) {
	err = l.queueRuns(ctx, func(tx *data.Tx) error {
		runs, err = addChapters(tx, work, chapters)
		return err
	})
	return runs, err
}

func addChapters(tx *data.Tx, details WorkDetails, chapters []NewChapter) ([]data.Run, error) {
	if err := details.tidy(); err != nil {
		return nil, err
	}
	work, err := tx.WorkTitled(details.Title, details.Edition)
	if err != nil {
		return nil, err
	}
	runs := make([]data.Run, len(chapters))
	for i, chapter := range chapters {
		if runs[i], err = addChapter(tx, work, chapter); err != nil {
			return nil, err
		}
	}
	return runs, nil
}

func addChapter(tx *data.Tx, work data.Work, add NewChapter) (data.Run, error) {
	if err := add.tidy(); err != nil {
		return data.Run{}, err
	}
	documentID, err := add.Source.store(tx)
	if err != nil {
		return data.Run{}, err
	}
	chapter := data.Chapter{WorkID: work.ID, DocumentID: documentID, Number: add.Number, Title: add.Title}
	if err := tx.AddChapter(&chapter); err != nil {
		return data.Run{}, err
	}
	for _, translation := range add.Translations {
		if err := addTranslation(tx, chapter, add.Source.Document, translation); err != nil {
			return data.Run{}, err
		}
	}
	return tx.QueueRun(chapter, false)
}

// AddTranslation stores a further translation of a chapter, and queues a run that
// aligns it. The links of the others stay as they are.
func (l *Library) AddTranslation(ctx context.Context, chapterID int64, add NewTranslation) (run data.Run, err error) {
	err = l.queueRuns(ctx, func(tx *data.Tx) error {
		chapter, err := tx.Chapter(chapterID)
		if err != nil {
			return err
		}
		source, err := tx.Document(chapter.DocumentID)
		if err != nil {
			return err
		}
		if err := addTranslation(tx, chapter, source, add); err != nil {
			return err
		}
		run, err = tx.QueueRun(chapter, false)
		return err
	})
	return run, err
}

func addTranslation(tx *data.Tx, chapter data.Chapter, source *text.Document, add NewTranslation) error {
	if err := add.tidy(); err != nil {
		return err
	}
	if len(add.Links) == 0 {
		if err := align.Check(source, add.Text.Document); err != nil {
			return err
		}
	}
	documentID, err := add.Text.store(tx)
	if err != nil {
		return err
	}
	translation := data.Translation{ChapterID: chapter.ID, DocumentID: documentID, Lang: add.Text.Lang,
		Translator: add.Translator, Year: add.Year, Publication: add.Publication, Aligned: len(add.Links) > 0}
	if err := tx.AddTranslation(&translation); err != nil || !translation.Aligned {
		return err
	}
	return tx.ReplaceLinks(translation.ID, data.Everywhere(), data.Everywhere(), add.Links)
}

func (t Text) store(tx *data.Tx) (int64, error) {
	return tx.AddDocument(t.Document, data.Upload{Format: string(t.Format), Encoding: t.Encoding, Bytes: t.Bytes})
}
