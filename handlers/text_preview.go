package handlers

import (
	"github.com/labstack/echo/v4"

	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
	"zhengming/problem"
	"zhengming/views"
)

// TextPreview shows how one text field, named by "field", would be read. It stores nothing.
func (*Site) TextPreview(c echo.Context) error {
	lang := text.Lang(c.FormValue("lang"))
	if !lang.Chinese() && lang != text.English {
		return problem.New(problem.Invalid, "The language must be lzh, zh or en.")
	}
	var preview ingest.Preview
	if file, options, err := formFile(c, c.FormValue("field"), lang); err == nil {
		if c.FormValue("many") != "" { // one choice of encoding serves all of the field's files
			options.Encoding = file.UnlessUTF8(options.Encoding)
		}
		preview = ingest.Look(c.Request().Context(), file, options)
	} else {
		preview.Problem = err
	}
	if _, ok := problem.As(preview.Problem); !ok && preview.Problem != nil {
		return preview.Problem
	}
	return show(c, views.TextPreview(preview))
}
