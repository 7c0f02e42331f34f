package web

import (
	"context"
	"errors"
	"mime/multipart"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"zhengming/problem"
)

// limits bound what one request may send and how long it may take.
type limits int

const (
	// ordinary is for pages and small forms.
	ordinary limits = iota
	// long is for downloads and progress streams.
	long
	// upload is for forms with files.
	upload
)

// formMemory is how much of a form is held in memory. Larger files wait on the disk.
const formMemory = 16 << 20

func (l limits) megabytes() int64 {
	if l == upload {
		return 200
	}
	return 1
}

func (l limits) duration() time.Duration {
	if l == ordinary {
		return 30 * time.Second
	}
	return 15 * time.Minute
}

func (l limits) apply(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		deadline := time.Now().Add(l.duration())
		ctx, cancel := context.WithDeadline(c.Request().Context(), deadline)
		defer cancel()
		// The connection outlasts the handler a little, to carry its apology. A test's recorder has no deadlines.
		connection := http.NewResponseController(c.Response().Writer)
		_ = connection.SetReadDeadline(deadline.Add(5 * time.Second))
		_ = connection.SetWriteDeadline(deadline.Add(5 * time.Second))

		request := c.Request().WithContext(ctx)
		request.Body = http.MaxBytesReader(c.Response().Writer, request.Body, l.megabytes()<<20)
		c.SetRequest(request)
		if err := l.readForm(request); err != nil {
			return err
		}
		if request.MultipartForm != nil {
			defer func() { _ = request.MultipartForm.RemoveAll() }()
		}
		return next(c)
	}
}

// readForm parses the body now, since Echo's FormValue would hide a failure and
// hand the handler half a form.
func (l limits) readForm(request *http.Request) error {
	if request.Method != http.MethodPost {
		return nil
	}
	tooLarge := problem.New(problem.TooLarge, "That is more than %d MB, the limit for one request here. Send less at a time.", l.megabytes())
	if request.ContentLength > l.megabytes()<<20 {
		return tooLarge
	}
	err := request.ParseForm()
	if err == nil {
		err = request.ParseMultipartForm(formMemory)
	}
	_, overLimit := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil, errors.Is(err, http.ErrNotMultipart):
		return nil
	case overLimit:
		return tooLarge
	case errors.Is(err, multipart.ErrMessageTooLarge):
		return problem.New(problem.TooLarge, "A form may hold %d MB of pasted text and 990 files. Upload a long text as a file, or send fewer files at a time.", formMemory>>20)
	default:
		return problem.New(problem.Invalid, "The form did not arrive whole. Nothing was saved; send it again.")
	}
}
