package library

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"zhengming/data"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
)

// PairsFile is a file of aligned pairs that has been read and found sound.
type PairsFile struct {
	ingest.File
	Chapters []ingest.Chapter
}

// ReadPairs reads a file of aligned pairs, or says what is wrong with it. The encoding may be "".
func ReadPairs(ctx context.Context, file ingest.File, encoding string) (PairsFile, error) {
	chapters, err := ingest.ReadPairs(ctx, file, encoding)
	return PairsFile{file, chapters}, err
}

// ImportDetails stand in for what a file of pairs leaves unsaid. A work that neither
// names is called after its file.
type ImportDetails struct {
	WorkDetails
	ChapterDetails
	TranslationDetails
}

// Imported says what an import stored.
type Imported struct {
	// Runs find the terms, one for each chapter that changed.
	Runs                          []data.Run
	Chapters, Translations, Pairs int
	// Skipped counts the translations that the library had already, link for link.
	Skipped int
	// WorkID is that of the only work concerned, or 0 if there are several.
	WorkID int64
}

// ImportPairs stores pairs as confirmed links, and queues runs that find their terms.
// It stores all the files or none.
func (l *Library) ImportPairs(ctx context.Context, details ImportDetails, files ...PairsFile) (done Imported, err error) {
	err = l.queueRuns(ctx, func(tx *data.Tx) error {
		im := importer{tx: tx, details: details, works: map[WorkDetails]*importedWork{}}
		for _, file := range files {
			im.bytes = file.Bytes
			for _, chapter := range file.Chapters {
				if err := im.add(chapter, cmp.Or(chapter.Work, details.WorkDetails.Title, stem(file.Name))); err != nil {
					return err
				}
			}
		}
		if done = im.Imported; len(im.works) > 1 {
			done.WorkID = 0
		}
		return nil
	})
	return done, err
}

// stem is a file's name without its folder and extensions.
func stem(name string) string {
	name = strings.TrimSuffix(filepath.Base(name), ".gz")
	return strings.TrimSuffix(name, filepath.Ext(name))
}

type importer struct {
	tx      *data.Tx
	details ImportDetails
	works   map[WorkDetails]*importedWork
	// bytes are the file's, until the first document that comes from it has taken them.
	bytes []byte
	Imported
}

// importedWork is a work with its chapters by name.
type importedWork struct {
	data.Work
	chapters map[string][]data.Chapter
}

func (im *importer) work(title string) (*importedWork, error) {
	details := WorkDetails{title, im.details.Edition}
	if err := details.tidy(); err != nil || im.works[details] != nil {
		return im.works[details], err
	}
	work, err := im.tx.WorkTitled(details.Title, details.Edition)
	if err != nil {
		return nil, err
	}
	chapters, err := im.tx.Chapters(work.ID)
	found := &importedWork{work, map[string][]data.Chapter{}}
	for _, chapter := range chapters {
		found.chapters[chapter.Name()] = append(found.chapters[chapter.Name()], chapter)
	}
	im.works[details] = found
	return found, err
}

func (im *importer) add(chapter ingest.Chapter, workTitle string) error {
	work, err := im.work(workTitle)
	if err != nil {
		return err
	}
	im.WorkID = work.ID
	details := cmp.Or(splitChapterName(chapter.Title), im.details.ChapterDetails)
	name := data.Chapter{Number: details.Number, Title: details.Title}.Name()
	for i := range chapter.Translations {
		chapter.Translations[i].Translator = cmp.Or(chapter.Translations[i].Translator, im.details.Translator)
	}
	for _, namesake := range work.chapters[name] {
		if len(chapter.Translations) > 0 {
			if chapter.Translations, err = im.addTo(namesake, chapter); err != nil || len(chapter.Translations) == 0 {
				return err
			}
		}
	}
	add := NewChapter{ChapterDetails: details, Source: im.text(chapter.Source)}
	for _, t := range chapter.Translations {
		add.Translations = append(add.Translations, im.translation(t))
	}
	run, err := addChapter(im.tx, work.Work, add)
	if err != nil {
		return err
	}
	im.Runs, im.Chapters = append(im.Runs, run), im.Chapters+1
	stored, err := im.tx.Chapter(run.ChapterID)
	work.chapters[name] = append(work.chapters[name], stored)
	return err
}

// joinChapterName is a chapter's number and title in one cell.
func joinChapterName(c data.Chapter) string {
	return cmp.Or(strings.TrimSpace(c.Number+" "+c.Title), c.Name())
}

// splitChapterName undoes joinChapterName.
func splitChapterName(name string) ChapterDetails {
	number, title, _ := strings.Cut(strings.TrimPrefix(name, "Chapter "), " ")
	switch {
	case name == (data.Chapter{}).Name():
		return ChapterDetails{}
	case strings.IndexFunc(number, unicode.IsDigit) == 0:
		return ChapterDetails{number, title}
	default:
		return ChapterDetails{Title: name}
	}
}

func (im *importer) text(doc *text.Document) Text {
	t := Text{Text: &ingest.Text{Document: doc, Format: ingest.Pairs}, Bytes: im.bytes}
	im.bytes = nil
	return t
}

func (im *importer) translation(t ingest.Translation) NewTranslation {
	add := NewTranslation{TranslationDetails: TranslationDetails{Translator: t.Translator}, Text: im.text(t.Document)}
	if t.Translator == im.details.Translator {
		add.TranslationDetails = im.details.TranslationDetails
	}
	for _, link := range t.Links {
		if add.Links = append(add.Links, data.Link{Link: link, Confirmed: true}); link.Paired() {
			im.Pairs++
		}
	}
	im.Translations++
	return add
}

// ImportGlossary adds the entries of a user's files as one decision, and returns its ID:
// 0 if the glossary had them all. They guide every later run. The translator, if given, is
// credited with those that name none.
func (l *Library) ImportGlossary(ctx context.Context, entries []ingest.Entry, names []string, translator string) (int64, error) {
	for i := range entries {
		entries[i].Translator = cmp.Or(entries[i].Translator, translator)
	}
	noun, from := "entries", filepath.Base(names[0])
	if len(entries) == 1 {
		noun = "entry"
	}
	if len(names) > 1 {
		from = fmt.Sprintf("%d files", len(names))
	}
	return l.AddEntries(ctx, fmt.Sprintf("Imported %d %s from %s", len(entries), noun, from), entries)
}
