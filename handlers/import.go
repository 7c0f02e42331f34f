package handlers

import (
	"errors"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"zhengming/library"
	"zhengming/pipeline/ingest"
	"zhengming/problem"
	"zhengming/views"
	"zhengming/web/urls"
)

// ImportNew shows the form for aligned pairs.
func (s *Site) ImportNew(c echo.Context) error {
	works, err := s.Library.Works(c.Request().Context())
	if err != nil {
		return err
	}
	return show(c, views.ImportPairs(views.Form{Values: c.QueryParams()}, works))
}

// ImportPairs stores all the files' pairs, or none, and leads to the runs that find their terms.
func (s *Site) ImportPairs(c echo.Context) error {
	done, err := s.importPairs(c)
	switch {
	case err != nil:
		return refuse(c, err, func(form views.Form) templ.Component { return views.ImportPairs(form, nil) })
	case len(done.Runs) == 1:
		return seeOther(c, urls.Run(done.Runs[0].ID))
	case done.WorkID != 0:
		return seeOther(c, urls.Work(done.WorkID))
	default:
		return seeOther(c, urls.Home)
	}
}

func (s *Site) importPairs(c echo.Context) (done library.Imported, err error) {
	ctx := c.Request().Context()
	var files []library.PairsFile
	err = eachImported(c, func(file ingest.File, encoding string) error {
		read, err := library.ReadPairs(ctx, file, encoding)
		files = append(files, read)
		return err
	})
	if err != nil {
		return done, err
	}
	details := library.ImportDetails{WorkDetails: workDetails(c), ChapterDetails: chapterDetails(c), TranslationDetails: translationDetails(c)}
	if done, err = s.Library.ImportPairs(ctx, details, files...); err == nil && len(done.Runs) == 0 {
		err = problem.InField("files", problem.New(problem.Invalid, "The library has all of these pairs already, so nothing was added."))
	}
	return done, err
}

// ImportGlossaryNew shows the form for a user's own glossary.
func (*Site) ImportGlossaryNew(c echo.Context) error {
	return show(c, views.ImportGlossary(views.Form{}))
}

// ImportGlossary adds all the files' entries, or none, and leads to the glossary, where that can be undone.
func (s *Site) ImportGlossary(c echo.Context) error {
	ctx := c.Request().Context()
	var entries []ingest.Entry
	var names []string
	err := eachImported(c, func(file ingest.File, encoding string) error {
		more, err := ingest.ReadGlossary(ctx, file, encoding)
		entries, names = append(entries, more...), append(names, file.Name)
		return err
	})
	var decision int64
	if err == nil {
		decision, err = s.Library.ImportGlossary(ctx, entries, names, c.FormValue("translator"))
	}
	if err == nil && decision == 0 {
		err = problem.InField("files", problem.New(problem.Invalid, "The glossary has all of these entries already, so nothing was added."))
	}
	if err != nil {
		return refuse(c, err, views.ImportGlossary)
	}
	return seeOther(c, urls.AfterDeciding(urls.Glossary, decision))
}

// eachImported reads every file of an import, and gathers their problems.
func eachImported(c echo.Context, read func(file ingest.File, encoding string) error) (all error) {
	headers := formFiles(c, "files")
	if len(headers) == 0 {
		return problem.InField("files", problem.New(problem.Invalid, "Choose a file to import."))
	}
	for _, header := range headers {
		file, err := uploadedFile(header)
		if err == nil {
			err = read(file, file.UnlessUTF8(c.FormValue("files_encoding")))
		}
		all = errors.Join(all, problem.InField("files", err))
	}
	return all
}
