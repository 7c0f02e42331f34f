package webtest

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"zhengming/library/librarytest"
)

// FormType is the content type of a form without files.
const FormType = "application/x-www-form-urlencoded"

// Client is one user of a server, with their own cookies and connections.
type Client struct {
	// URL has no slash at its end.
	URL  string
	http *http.Client
	tb   testing.TB
}

// NewClient returns a client of the server at address.
func NewClient(tb testing.TB, address string) *Client {
	jar, _ := cookiejar.New(nil) // it has no error to give
	transport := &http.Transport{}
	tb.Cleanup(transport.CloseIdleConnections)
	return &Client{URL: address, http: &http.Client{Jar: jar, Transport: transport}, tb: tb}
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
func (c *Client) Get(path string) Answer {
	c.tb.Helper()
	return c.Send(http.MethodGet, path, "", nil)
}

// Post sends a form.
func (c *Client) Post(path string, form url.Values) Answer {
	c.tb.Helper()
	return c.Send(http.MethodPost, path, FormType, strings.NewReader(form.Encode()))
}

// File is one file of a form.
type File struct{ Field, Name, Content string }

// Upload sends a form with files.
func (c *Client) Upload(path string, form url.Values, files ...File) Answer {
	c.tb.Helper()
	contentType, body := Multipart(form, files...)
	return c.Send(http.MethodPost, path, contentType, body)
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
func (c *Client) Send(method, path, contentType string, body io.Reader) Answer {
	c.tb.Helper()
	answer, err := c.Try(method, path, contentType, body)
	librarytest.Check(c.tb, err)
	return answer
}

// Try is Send for a request that may fail, or that another goroutine makes.
func (c *Client) Try(method, path, contentType string, body io.Reader) (Answer, error) {
	request, err := http.NewRequestWithContext(c.tb.Context(), method, c.URL+path, body)
	if err != nil {
		return Answer{}, err
	}
	request.Header.Set("Content-Type", contentType)
	response, err := c.http.Do(request)
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return Answer{response.StatusCode, response.Header, response.Request.URL.RequestURI(), string(content)}, err
}
