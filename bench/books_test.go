package bench

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zhengming/data"
	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/ingest"
	"zhengming/testenv"
	"zhengming/web/auth"
)

// sixteenBooks returns the path of a library with all of train/english, put through the pipeline.
func sixteenBooks(b *testing.B) string {
	b.Helper()
	return keptLibrary(b, "sixteen.db", func(path string) {
		ctx := auth.AsOwner(b.Context())
		lib, err := library.Open(ctx, path)
		librarytest.Check(b, err)
		files, err := filepath.Glob(filepath.Join(testenv.Shared(b, "corpus", "train", "english"), "*.jsonl.gz"))
		librarytest.Check(b, err)
		for _, file := range files {
			name := strings.TrimSuffix(filepath.Base(file), ".jsonl.gz")
			runs, err := lib.AddChapters(ctx, library.WorkDetails{Title: strings.ToUpper(name[:1]) + name[1:]}, alignedChapters(b, file)...)
			librarytest.Check(b, err)
			librarytest.Check(b, lib.Finish(ctx, runs, nil))
		}
		librarytest.Check(b, lib.Close())
	})
}

// tenfoldBooks is sixteenBooks with each book stored ten times over, as 160 works.
func tenfoldBooks(b *testing.B) string {
	b.Helper()
	return keptLibrary(b, "tenfold.db", func(path string) {
		ctx := auth.AsOwner(b.Context())
		from, err := data.Open(ctx, sixteenBooks(b))
		librarytest.Check(b, err)
		to, err := data.Open(ctx, path)
		librarytest.Check(b, err)
		librarytest.Check(b, from.View(ctx, func(source *data.Tx) error {
			works, err := source.Works()
			for _, work := range works {
				librarytest.Check(b, to.Update(ctx, func(tx *data.Tx) error { return copyWork(b, source, tx, work, 10) }))
			}
			return err
		}))
		librarytest.Check(b, from.Close())
		librarytest.Check(b, to.Close())
	})
}

// keptLibrary builds a library, unless an earlier run left it in the folder that ZHENGMING_LIBRARIES names.
func keptLibrary(b *testing.B, name string, build func(path string)) string {
	dir := os.Getenv("ZHENGMING_LIBRARIES")
	if dir == "" {
		dir = b.TempDir()
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		unfinished := fmt.Sprintf("%s.%d", path, os.Getpid())
		build(unfinished)
		librarytest.Check(b, os.Rename(unfinished, path))
	}
	return path
}

func alignedChapters(b *testing.B, path string) (chapters []library.NewChapter) {
	file, err := os.Open(path)
	librarytest.Check(b, err)
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	librarytest.Check(b, err)
	content, err := io.ReadAll(unpacked)
	librarytest.Check(b, err)
	read, err := ingest.ReadPairs(b.Context(), ingest.File{Name: "book.jsonl", Bytes: content}, "")
	librarytest.Check(b, err)
	for _, c := range read {
		chapter := library.NewChapter{ChapterDetails: library.ChapterDetails{Number: c.Title}, Source: library.Text{Text: &ingest.Text{Document: c.Source}}}
		for _, t := range c.Translations {
			translation := library.NewTranslation{TranslationDetails: library.TranslationDetails{Translator: t.Translator}, Text: library.Text{Text: &ingest.Text{Document: t.Document}}}
			for _, link := range t.Links {
				translation.Links = append(translation.Links, data.Link{Link: link, Confirmed: true})
			}
			chapter.Translations = append(chapter.Translations, translation)
		}
		chapters = append(chapters, chapter)
	}
	return chapters
}

func copyWork(b *testing.B, from, to *data.Tx, work data.Work, copies int) error {
	chapters, err := from.Chapters(work.ID)
	for n := range copies {
		copied, err := to.WorkTitled(fmt.Sprint(work.Title, " ", n+1), "")
		librarytest.Check(b, err)
		for _, chapter := range chapters {
			copyChapter(b, from, to, chapter, copied.ID)
		}
	}
	return err
}

func copyChapter(b *testing.B, from, to *data.Tx, chapter data.Chapter, workID int64) {
	copyDocument := func(id int64) int64 {
		doc, err := from.Document(id)
		librarytest.Check(b, err)
		id, err = to.AddDocument(doc, data.Upload{})
		librarytest.Check(b, err)
		return id
	}
	translations, err := from.Translations(chapter.ID)
	librarytest.Check(b, err)
	mentions, err := from.Mentions(chapter.ID, data.Everywhere())
	librarytest.Check(b, err)
	chapter.ID, chapter.WorkID, chapter.DocumentID = 0, workID, copyDocument(chapter.DocumentID)
	librarytest.Check(b, to.AddChapter(&chapter))
	copiedIDs := map[int64]int64{}
	for _, t := range translations {
		links, err := from.Links(t.ID, data.Everywhere())
		librarytest.Check(b, err)
		copied := t
		copied.ID, copied.ChapterID, copied.DocumentID = 0, chapter.ID, copyDocument(t.DocumentID)
		librarytest.Check(b, to.AddTranslation(&copied))
		librarytest.Check(b, to.ReplaceLinks(copied.ID, data.Everywhere(), data.Everywhere(), links))
		copiedIDs[t.ID] = copied.ID
	}
	for _, m := range mentions {
		for i, p := range m.Pairings {
			m.Pairings[i].TranslationID = copiedIDs[p.TranslationID]
		}
	}
	librarytest.Check(b, to.ReplaceMentions(chapter, data.Everywhere(), mentions))
	run, err := to.QueueRun(chapter, false)
	librarytest.Check(b, err)
	run.State = data.Done
	librarytest.Check(b, to.SaveRun(run))
}
