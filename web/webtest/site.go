// Package webtest serves a real library on loopback, and drives a real browser at it.
package webtest

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"zhengming/library/librarytest"
	"zhengming/web"
)

// Site is a running server without sign-in.
type Site struct {
	*librarytest.Library
	// URL has no slash at its end.
	URL string
	tb  testing.TB
}

// Serve serves the library until the test ends.
func Serve(tb testing.TB, lib *librarytest.Library) *Site {
	tb.Helper()
	server := httptest.NewServer(web.New(lib.Library, web.Options{}))
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return &Site{Library: lib, URL: server.URL, tb: tb}
}

// Answer is a response, after any redirects.
type Answer struct {
	Status int
	Header http.Header
	// Path is the address that answered, with its query.
	Path string
	Body string
}

// Get asks for a path.
func (s *Site) Get(path string) Answer {
	s.tb.Helper()
	return s.Send(http.MethodGet, path, "", nil)
}

// Post sends a form.
func (s *Site) Post(path string, form url.Values) Answer {
	s.tb.Helper()
	return s.Send(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

// File is one file of a form.
type File struct{ Field, Name, Content string }

// Upload sends a form with files.
func (s *Site) Upload(path string, form url.Values, files ...File) Answer {
	s.tb.Helper()
	contentType, body := Multipart(form, files...)
	return s.Send(http.MethodPost, path, contentType, body)
}

// Multipart encodes a form with files.
func Multipart(form url.Values, files ...File) (contentType string, body io.Reader) {
	var buffer bytes.Buffer
	w := multipart.NewWriter(&buffer) // which cannot fail, writing to memory
	for name := range form {
		_ = w.WriteField(name, form.Get(name))
	}
	for _, file := range files {
		part, _ := w.CreateFormFile(file.Field, file.Name)
		_, _ = io.WriteString(part, file.Content)
	}
	_ = w.Close()
	return w.FormDataContentType(), &buffer
}

// Send makes any request.
func (s *Site) Send(method, path, contentType string, body io.Reader) Answer {
	s.tb.Helper()
	request, err := http.NewRequestWithContext(s.tb.Context(), method, s.URL+path, body)
	librarytest.Check(s.tb, err)
	request.Header.Set("Content-Type", contentType)
	response, err := http.DefaultClient.Do(request)
	librarytest.Check(s.tb, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	librarytest.Check(s.tb, err)
	return Answer{response.StatusCode, response.Header, response.Request.URL.RequestURI(), string(content)}
}
