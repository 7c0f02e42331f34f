package handlers

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/library"
	"zhengming/pipeline/text"
	"zhengming/views"
	"zhengming/web/urls"
)

// TranslationNew shows the form for a further translation.
func (s *Site) TranslationNew(c echo.Context) error {
	info, err := byID(c, s.Library.ChapterInfo)
	if err != nil {
		return err
	}
	return show(c, views.TranslationAdd(views.Form{}, info))
}

// TranslationAdd stores a further translation and leads to its run.
func (s *Site) TranslationAdd(c echo.Context) error {
	info, err := byID(c, s.Library.ChapterInfo)
	if err != nil {
		return err
	}
	run, err := s.addTranslation(c, info.Chapter.ID)
	if err != nil {
		return refuse(c, err, func(form views.Form) templ.Component { return views.TranslationAdd(form, info) })
	}
	return seeOther(c, urls.Run(run.ID))
}

func (s *Site) addTranslation(c echo.Context, chapterID int64) (data.Run, error) {
	lang := text.English
	if c.FormValue("lang") == string(text.Modern) {
		lang = text.Modern
	}
	read, err := formText(c, "translation", lang)
	if err != nil {
		return data.Run{}, err
	}
	return s.Library.AddTranslation(c.Request().Context(), chapterID, library.NewTranslation{TranslationDetails: translationDetails(c), Text: read})
}
