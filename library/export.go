package library

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"zhengming/data"
	"zhengming/pipeline/export"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// Selection says what to export.
type Selection struct {
	// Filter selects entries. Of sentences, it selects those in its places that have one of its terms.
	data.Filter
	// Confirmed keeps only the entries, or the links, that a user has confirmed.
	Confirmed bool
	// Langs are those of the translations whose sentences are wanted. With none, TMX takes
	// English alone, since translation tools expect two languages a file, and the rest take all.
	Langs []text.Lang
}

// ParseLangs reads a choice of translations: "en", "zh", "all", or "" for the format's own.
func ParseLangs(choice string) ([]text.Lang, error) {
	switch lang := text.Lang(choice); lang {
	case "":
		return nil, nil
	case text.English, text.Modern:
		return []text.Lang{lang}, nil
	case "all":
		return []text.Lang{text.English, text.Modern}, nil
	}
	return nil, problem.New(problem.Invalid, "%q is not a choice of translations. Choose en, zh or all.", choice)
}

// Exportable is what a filter has to export.
type Exportable struct {
	data.Filter
	// Title names the filter's places.
	Title string
	Terms int
	// English and Modern count the translations.
	English, Modern int
	// Controls says that the texts have control characters, which exports leave out.
	Controls bool
}

// Exportable describes what a filter selects.
func (l *Library) Exportable(ctx context.Context, f data.Filter) (Exportable, error) {
	return inGlossary(ctx, l, func(tx *data.Tx, g *data.Glossary) (e Exportable, err error) {
		e.Filter = f
		if e.Title, err = placeTitle(tx, f); err != nil {
			return e, err
		}
		if _, e.Terms, err = g.SearchPage(f, 0, 1); err != nil {
			return e, err
		}
		var documents []int64
		for _, t := range g.TranslationsIn(f) {
			if documents = append(documents, t.DocumentID, t.Chapter.DocumentID); t.Lang == text.English {
				e.English++
			} else {
				e.Modern++
			}
		}
		e.Controls, err = tx.HaveControls(documents)
		return e, err
	})
}

// ExportTitle names a filter's places, as in "Shiji 81 Watson". It is a problem if one does not exist.
func (l *Library) ExportTitle(ctx context.Context, f data.Filter) (string, error) {
	return data.Get(ctx, l.db, func(tx *data.Tx) (string, error) { return placeTitle(tx, f) })
}

func placeTitle(tx *data.Tx, f data.Filter) (title string, err error) {
	if f.TranslationID != 0 {
		translation, err := tx.Translation(f.TranslationID)
		if err != nil {
			return "", err
		}
		f.ChapterID, f.Translator = translation.ChapterID, translation.Name()
	}
	work, chapter := data.Work{Title: "Library"}, data.Chapter{}
	if f.ChapterID != 0 {
		work, chapter, err = chapterInWork(tx, f.ChapterID)
	} else if f.WorkID != 0 {
		work, err = tx.Work(f.WorkID)
	}
	return strings.Join(strings.Fields(strings.Join([]string{work.Title, chapter.Number, chapter.Title, f.Translator}, " ")), " "), err
}

// ExportGlossary writes the selected entries.
func (l *Library) ExportGlossary(ctx context.Context, w io.Writer, format export.Format, s Selection) (export.Report, error) {
	title, err := l.ExportTitle(ctx, s.Filter)
	if err != nil {
		return export.Report{}, err
	}
	if s.Confirmed {
		s.State = data.Confirmed
	}
	return export.Glossary(w, format, l.Entries(ctx, s.Filter), export.Options{Title: title})
}

// FindPlace returns the filter for a work, chapter and translator as a user names them. Any may be "".
func (l *Library) FindPlace(ctx context.Context, work, chapter, translator string) (data.Filter, error) {
	return inGlossary(ctx, l, func(_ *data.Tx, g *data.Glossary) (f data.Filter, err error) {
		var works, chapters, translators []choice
		for _, w := range g.Works() {
			works = append(works, choice{w.ID, []string{strings.TrimSpace(w.Title + " " + w.Edition), w.Title}})
		}
		if f.WorkID, _, err = choose("work", work, works); err != nil {
			return f, err
		}
		for _, c := range g.Chapters() {
			if f.WorkID == 0 || c.WorkID == f.WorkID {
				chapters = append(chapters, choice{c.ID, []string{c.Label(), c.Name(), joinChapterName(c.Chapter), c.Number, c.Title}})
			}
		}
		if f.ChapterID, _, err = choose("chapter", chapter, chapters); err != nil {
			return f, err
		}
		for _, t := range g.TranslationsIn(f) {
			if !slices.ContainsFunc(translators, func(c choice) bool { return c.names[0] == t.By }) {
				translators = append(translators, choice{names: []string{t.By}})
			}
		}
		_, f.Translator, err = choose("translator", translator, translators)
		return f, err
	})
}

// choice is something that a user may ask for by any of its names. The first is the fullest.
type choice struct {
	id    int64
	names []string
}

func choose(noun, name string, choices []choice) (id int64, fullName string, err error) {
	if name == "" {
		return 0, "", nil
	}
	list := func(choices []choice) string {
		var names []string
		for _, c := range choices[:min(len(choices), 20)] {
			names = append(names, strconv.Quote(c.names[0]))
		}
		return strings.Join(names, ", ")
	}
	matches := slices.DeleteFunc(slices.Clone(choices), func(c choice) bool {
		return !slices.ContainsFunc(c.names, func(n string) bool { return strings.EqualFold(n, name) })
	})
	if i := slices.IndexFunc(matches, func(c choice) bool { return c.names[0] == name }); i >= 0 && strings.Count(list(matches), strconv.Quote(name)) == 1 {
		matches = matches[i : i+1]
	}
	switch {
	case len(matches) == 1:
		return matches[0].id, matches[0].names[0], nil
	case len(matches) > 1:
		return 0, "", problem.New(problem.Invalid, "More than one %s is called %q. Name one in full: %s.", noun, name, list(matches))
	case len(choices) == 0:
		return 0, "", problem.New(problem.NotFound, "There is no %s called %q, nor any other. Check that --db names your library.", noun, name)
	}
	return 0, "", problem.New(problem.NotFound, "There is no %s called %q. Try one such as %s.", noun, name, list(choices))
}
