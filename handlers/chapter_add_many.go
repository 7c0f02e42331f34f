package handlers

import (
	"errors"
	"mime/multipart"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"zhengming/library"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
	"zhengming/problem"
	"zhengming/views"
	"zhengming/web/urls"
)

// ChapterNewMany shows the form for many chapters.
func (s *Site) ChapterNewMany(c echo.Context) error {
	works, err := s.Library.Works(c.Request().Context())
	if err != nil {
		return err
	}
	return show(c, views.ChapterAddMany(views.Form{Values: c.QueryParams()}, works))
}

// ChapterPairMany shows how files of the given names would be paired.
func (*Site) ChapterPairMany(c echo.Context) error {
	names := c.Request().PostForm
	sets, err := library.PairFiles(names["source"], names["translation"], names["modern"])
	if err != nil {
		return render(c, http.StatusUnprocessableEntity, views.FilePairs(sets, err.Error()))
	}
	return show(c, views.FilePairs(sets, ""))
}

// ChapterAddMany stores all the chapters, or none, and leads to their work.
func (s *Site) ChapterAddMany(c echo.Context) error {
	workID, err := s.addMany(c)
	if err != nil {
		return refuse(c, err, func(form views.Form) templ.Component { return views.ChapterAddMany(form, nil) })
	}
	return seeOther(c, urls.Work(workID))
}

func (s *Site) addMany(c echo.Context) (workID int64, err error) {
	sources, english, modern := newBatch(c, "source", text.Classical), newBatch(c, "translation", text.English), newBatch(c, "modern", text.Modern)
	sets, err := library.PairFiles(sources.names, english.names, modern.names)
	if err != nil {
		return 0, err
	}
	chapters := make([]library.NewChapter, len(sets))
	for i, set := range sets {
		chapter := library.NewChapter{ChapterDetails: set.ChapterDetails, Source: sources.read(c, set.Source)}
		if set.English != "" {
			chapter.Translations = append(chapter.Translations, library.NewTranslation{TranslationDetails: translationDetails(c), Text: english.read(c, set.English)})
		}
		if set.Modern != "" {
			chapter.Translations = append(chapter.Translations, library.NewTranslation{Text: modern.read(c, set.Modern)})
		}
		chapters[i] = chapter
	}
	if err := errors.Join(sources.err, english.err, modern.err); err != nil {
		return 0, err
	}
	runs, err := s.Library.AddChapters(c.Request().Context(), workDetails(c), chapters...)
	if err != nil {
		return 0, err
	}
	status, err := s.Library.RunStatus(c.Request().Context(), runs[0].ID)
	return status.Work.ID, err
}

// batch is the files of one field, and all that has been found wrong with them.
type batch struct {
	field string
	lang  text.Lang
	names []string
	files map[string]*multipart.FileHeader
	err   error
}

func newBatch(c echo.Context, field string, lang text.Lang) *batch {
	b := &batch{field: field, lang: lang, files: map[string]*multipart.FileHeader{}}
	for _, header := range formFiles(c, field) {
		b.names, b.files[header.Filename] = append(b.names, header.Filename), header
	}
	return b
}

func (b *batch) read(c echo.Context, name string) (read library.Text) {
	file, err := uploadedFile(b.files[name])
	if err == nil {
		options := ingest.Options{Lang: b.lang, Encoding: file.UnlessUTF8(c.FormValue(b.field + "_encoding")), Segmented: c.FormValue("segmented") != ""}
		read, err = library.ReadText(c.Request().Context(), file, options)
	}
	b.err = errors.Join(b.err, problem.InField(b.field, err))
	return read
}
