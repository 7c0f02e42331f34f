package handlers

import (
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/library"
	"zhengming/views"
	"zhengming/web/urls"
)

// TranslationEdit shows the form for a translation's details.
func (s *Site) TranslationEdit(c echo.Context) error {
	t, info, err := s.translationInChapter(c)
	if err != nil {
		return err
	}
	values := url.Values{"translator": {t.Translator}, "year": {t.Year}, "publication": {t.Publication}}
	return show(c, views.TranslationEdit(views.Form{Values: values}, info, t))
}

// TranslationUpdate saves a translation's details.
func (s *Site) TranslationUpdate(c echo.Context) error {
	t, info, err := s.translationInChapter(c)
	if err != nil {
		return err
	}
	if err := s.Library.RenameTranslation(c.Request().Context(), t.ID, translationDetails(c)); err != nil {
		return refuse(c, err, func(form views.Form) templ.Component { return views.TranslationEdit(form, info, t) })
	}
	return seeOther(c, urls.ChapterDetails(t.ChapterID))
}

func (s *Site) translationInChapter(c echo.Context) (data.Translation, library.ChapterInfo, error) {
	translation, err := byID(c, s.Library.Translation)
	if err != nil {
		return translation, library.ChapterInfo{}, err
	}
	info, err := s.Library.ChapterInfo(c.Request().Context(), translation.ChapterID)
	return translation, info, err
}
