package handlers

import (
	"mime/multipart"
	"strings"

	"github.com/labstack/echo/v4"

	"zhengming/library"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// formFiles returns the files sent in one field.
func formFiles(c echo.Context, name string) []*multipart.FileHeader {
	if form := c.Request().MultipartForm; form != nil {
		return form.File[name]
	}
	return nil
}

// hasText reports whether a text field has a file or something pasted in it.
func hasText(c echo.Context, name string) bool {
	return len(formFiles(c, name+"_file")) > 0 || strings.TrimSpace(c.FormValue(name+"_text")) != ""
}

// formText reads a text field. Its problems are tied to the field.
func formText(c echo.Context, name string, lang text.Lang) (read library.Text, err error) {
	file, options, err := formFile(c, name, lang)
	if err == nil {
		read, err = library.ReadText(c.Request().Context(), file, options)
	}
	return read, problem.InField(name, err)
}

// formFile returns what a text field holds, and how to read it.
func formFile(c echo.Context, name string, lang text.Lang) (file ingest.File, options ingest.Options, err error) {
	options = ingest.Options{Lang: lang, Encoding: c.FormValue(name + "_encoding"), Segmented: c.FormValue("segmented") != ""}
	files, pasted := formFiles(c, name+"_file"), c.FormValue(name+"_text")
	switch isPasted := strings.TrimSpace(pasted) != ""; {
	case len(files) > 0 && isPasted:
		err = problem.New(problem.Invalid, "There is both a file, %s, and pasted text here. Remove one of them.", files[0].Filename)
	case len(files) > 0:
		file, err = uploadedFile(files[0])
	case isPasted:
		file, options.Encoding = ingest.File{Name: "The pasted text", Bytes: []byte(pasted)}, "UTF-8"
	default:
		err = problem.New(problem.Invalid, "The %s text is missing. Choose a file, or paste it.", lang.Name())
	}
	return file, options, err
}

func uploadedFile(header *multipart.FileHeader) (ingest.File, error) {
	if err := ingest.CheckSize(header.Filename, header.Size); err != nil {
		return ingest.File{}, err
	}
	content, err := header.Open()
	if err != nil {
		return ingest.File{}, err
	}
	defer content.Close()
	return ingest.Load(header.Filename, content)
}
