package library

import (
	"context"

	"zhengming/data"
	"zhengming/data/sample"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
	"zhengming/web/auth"
)

const sampleFlag = "sample offered"

// OfferSample queues the embedded sample in a library that has never had a work.
func (l *Library) OfferSample(ctx context.Context) error {
	ctx = auth.AsOwner(ctx)
	if offered, err := data.Get(ctx, l.db, func(tx *data.Tx) (bool, error) { return tx.HasFlag(sampleFlag) }); offered || err != nil {
		return err
	}
	chapter, err := sampleChapter(ctx)
	if err != nil {
		return err
	}
	return l.queueRuns(ctx, func(tx *data.Tx) error {
		if first, err := tx.SetFlag(sampleFlag); err != nil || !first {
			return err
		}
		if works, err := tx.Works(); err != nil || len(works) > 0 {
			return err
		}
		_, err := addChapters(tx, WorkDetails{Title: sample.Work, Edition: sample.Edition}, []NewChapter{chapter})
		return err
	})
}

// Sample returns the sample's chapter, if it is still in the library.
func (l *Library) Sample(ctx context.Context) (chapter data.Chapter, found bool, err error) {
	err = l.db.View(ctx, func(tx *data.Tx) error {
		works, err := tx.Works()
		for _, work := range works {
			if work.Edition != sample.Edition {
				continue
			}
			chapters, err := tx.Chapters(work.ID)
			if found = len(chapters) > 0; found {
				chapter = chapters[0]
			}
			return err
		}
		return err
	})
	return chapter, found, err
}

func sampleChapter(ctx context.Context) (NewChapter, error) {
	read := func(file sample.File) (Text, error) {
		return ReadText(ctx, ingest.File{Name: file.Name, Bytes: []byte(file.Text)}, ingest.Options{Lang: file.Lang, Encoding: "UTF-8"})
	}
	chapter := NewChapter{ChapterDetails: ChapterDetails{Number: sample.Number, Title: sample.Title}}
	for _, file := range sample.Files() {
		got, err := read(file)
		if err != nil {
			return chapter, err
		}
		if file.Lang == text.Classical {
			chapter.Source = got
			continue
		}
		details := TranslationDetails{Translator: file.Translator, Publication: sample.Publication}
		chapter.Translations = append(chapter.Translations, NewTranslation{TranslationDetails: details, Text: got})
	}
	return chapter, nil
}
