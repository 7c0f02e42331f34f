package handlers

import (
	"errors"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/library"
	"zhengming/pipeline/text"
	"zhengming/views"
	"zhengming/web/urls"
)

// ChapterNew shows the form for a new text.
func (s *Site) ChapterNew(c echo.Context) error {
	works, err := s.Library.Works(c.Request().Context())
	if err != nil {
		return err
	}
	return show(c, views.ChapterAdd(views.Form{Values: c.QueryParams()}, works))
}

// ChapterAdd stores a new text and leads to its run.
func (s *Site) ChapterAdd(c echo.Context) error {
	runs, err := s.addChapter(c)
	if err != nil {
		return refuse(c, err, func(form views.Form) templ.Component { return views.ChapterAdd(form, nil) })
	}
	return seeOther(c, urls.Run(runs[0].ID))
}

func (s *Site) addChapter(c echo.Context) ([]data.Run, error) {
	source, sourceErr := formText(c, "source", text.Classical)
	english, englishErr := formText(c, "translation", text.English)
	chapter := library.NewChapter{ChapterDetails: chapterDetails(c), Source: source,
		Translations: []library.NewTranslation{{TranslationDetails: translationDetails(c), Text: english}}}
	var modernErr error
	if hasText(c, "modern") {
		modern := library.NewTranslation{TranslationDetails: library.TranslationDetails{Translator: c.FormValue("modern_translator")}}
		modern.Text, modernErr = formText(c, "modern", text.Modern)
		chapter.Translations = append(chapter.Translations, modern)
	}
	if err := errors.Join(sourceErr, englishErr, modernErr); err != nil {
		return nil, err
	}
	return s.Library.AddChapters(c.Request().Context(), workDetails(c), chapter)
}
