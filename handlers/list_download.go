package handlers

import (
	"cmp"
	"io"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"

	"zhengming/pipeline/export"
)

// downloadList streams a list as a file, in the request's format or else the first on offer.
func downloadList(c echo.Context, name string, offered []export.Format, write func(io.Writer, export.Format) (export.Report, error)) error {
	format, err := export.ParseFormat(cmp.Or(c.FormValue("format"), string(offered[0])), offered)
	if err != nil {
		return err
	}
	words := []rune(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " "))
	attach(c, string(words[:min(len(words), 60)])+format.Extension())
	c.Response().Header().Set(echo.HeaderContentType, format.MediaType())
	_, err = write(c.Response(), format)
	return err
}
