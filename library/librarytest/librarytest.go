// Package librarytest opens real libraries for tests.
package librarytest

import (
	"context"
	"path/filepath"
	"sync"
	"testing"

	"zhengming/data"
	"zhengming/library"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
	"zhengming/web/auth"
)

// Library is a library in a temporary file, with its workers running.
type Library struct {
	*library.Library
	// Ctx acts as the owner.
	Ctx context.Context
	tb  testing.TB
}

// New returns an empty library, which is closed when the test ends.
func New(tb testing.TB) *Library {
	tb.Helper()
	return At(tb, filepath.Join(tb.TempDir(), "library.db"))
}

// At is New for a file that may exist already.
func At(tb testing.TB, path string) *Library {
	tb.Helper()
	l := open(tb, path)
	l.StartWork()
	return l
}

// Idle is New without the workers, so that runs stay queued until StartWork.
func Idle(tb testing.TB) *Library {
	tb.Helper()
	return open(tb, filepath.Join(tb.TempDir(), "library.db"))
}

func open(tb testing.TB, path string) *Library {
	tb.Helper()
	ctx := auth.AsOwner(tb.Context())
	lib, err := library.Open(ctx, path)
	Check(tb, err)
	tb.Cleanup(func() { Check(tb, lib.Close()) })
	return &Library{Library: lib, Ctx: ctx, tb: tb}
}

// StartWork carries out runs until the test ends.
func (l *Library) StartWork() {
	var working sync.WaitGroup
	working.Go(func() { l.Work(l.Ctx) })
	l.tb.Cleanup(working.Wait)
}

// WithSample returns a library whose sample has been through the pipeline, and that chapter.
func WithSample(tb testing.TB) (*Library, library.ChapterInfo) {
	tb.Helper()
	l := New(tb)
	Check(tb, l.OfferSample(l.Ctx))
	chapter, _, err := l.Sample(l.Ctx)
	Check(tb, err)
	return l, l.Wait(chapter.ID)
}

// Add puts a chapter through the pipeline. Its translators are named A, B and so on.
func (l *Library) Add(work, source string, english ...string) library.ChapterInfo {
	l.tb.Helper()
	chapter := library.NewChapter{Source: l.Text(source, text.Classical)}
	for i, translation := range english {
		details := library.TranslationDetails{Translator: string(rune('A' + i))}
		chapter.Translations = append(chapter.Translations, library.NewTranslation{TranslationDetails: details, Text: l.Text(translation, text.English)})
	}
	runs, err := l.AddChapters(l.Ctx, library.WorkDetails{Title: work}, chapter)
	Check(l.tb, err)
	return l.Wait(runs[0].ChapterID)
}

// Text reads a string as an uploaded file.
func (l *Library) Text(content string, lang text.Lang) library.Text {
	l.tb.Helper()
	read, err := library.ReadText(l.Ctx, ingest.File{Name: string(lang) + ".txt", Bytes: []byte(content)}, ingest.Options{Lang: lang})
	Check(l.tb, err)
	return read
}

// Wait waits for a chapter's last run, which must succeed.
func (l *Library) Wait(chapterID int64) library.ChapterInfo {
	l.tb.Helper()
	info, err := l.ChapterInfo(l.Ctx, chapterID)
	Check(l.tb, err)
	Check(l.tb, l.WatchRun(l.Ctx, info.Run.ID, func(library.RunStatus) error { return nil }))
	info, err = l.ChapterInfo(l.Ctx, chapterID)
	Check(l.tb, err)
	if info.Run.State != data.Done {
		l.tb.Fatalf("the run ended as %s: %s", info.Run.State, info.Run.Reason)
	}
	return info
}

// Check ends the test on an error.
func Check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
