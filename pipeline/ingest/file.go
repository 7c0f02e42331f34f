// Package ingest reads users' files: as a text, as aligned pairs, or as a glossary.
// It tells formats by their content, never by their name alone.
package ingest

import (
	"io"

	"zhengming/problem"
)

// The limits on one file.
const (
	MaxFileSize     = 50 << 20
	MaxUnpackedSize = 200 << 20
	MaxLines        = 2_000_000
	MaxDepth        = 200
)

// File is a file as the user gave it.
type File struct {
	// Name is what messages call it.
	Name  string
	Bytes []byte
}

// Load reads a file from r, and stops as soon as it passes MaxFileSize.
func Load(name string, r io.Reader) (File, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return File{}, err
	}
	file := File{Name: name, Bytes: data}
	return file, CheckSize(name, int64(len(data)))
}

// CheckSize refuses a file of more than MaxFileSize bytes.
func CheckSize(name string, size int64) error {
	if size > MaxFileSize {
		return problem.New(problem.TooLarge, "%s is over the limit of %d MB a file. Divide it into smaller files.", name, MaxFileSize>>20)
	}
	return nil
}

// invalid returns a problem whose message begins with the file's name.
func (f File) invalid(format string, args ...any) error {
	return problem.New(problem.Invalid, "%s "+format, append([]any{f.Name}, args...)...)
}
