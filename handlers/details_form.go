package handlers

import (
	"github.com/labstack/echo/v4"

	"zhengming/library"
)

func workDetails(c echo.Context) library.WorkDetails {
	return library.WorkDetails{Title: c.FormValue("work"), Edition: c.FormValue("edition")}
}

func chapterDetails(c echo.Context) library.ChapterDetails {
	return library.ChapterDetails{Number: c.FormValue("number"), Title: c.FormValue("title")}
}

func translationDetails(c echo.Context) library.TranslationDetails {
	return library.TranslationDetails{Translator: c.FormValue("translator"), Year: c.FormValue("year"), Publication: c.FormValue("publication")}
}
