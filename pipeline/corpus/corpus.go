// Package corpus reads training data and gold standards: JSON Lines, gzipped or not.
// docs/developing.md describes the folder.
package corpus

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"zhengming/problem"
)

// Dir is a corpus folder, which holds train/ and dev/.
type Dir string

// Book is the rows of one file, named without its folder and extensions.
type Book[Row any] struct {
	Name string
	Rows []Row
}

// English returns the books of train/english.
func (d Dir) English() ([]Book[Pair], error) { return readBooks[Pair](d, "english") }

// Terms returns the books of train/terms.
func (d Dir) Terms() ([]Book[Pair], error) { return readBooks[Pair](d, "terms") }

// Modern returns the books of train/modern.
func (d Dir) Modern() ([]Book[ModernPair], error) { return readBooks[ModernPair](d, "modern") }

// Names returns the sets of train/names, each of which has its own labels.
func (d Dir) Names() ([]Book[Labelled], error) { return readBooks[Labelled](d, "names") }

func readBooks[Row any](d Dir, folder string) ([]Book[Row], error) {
	dir := filepath.Join(string(d), "train", folder)
	entries, _ := os.ReadDir(dir) // a missing folder gets the message for an empty one
	var books []Book[Row]
	for _, entry := range entries {
		name, _, isRows := strings.Cut(entry.Name(), ".jsonl")
		if !isRows {
			continue
		}
		rows, err := ReadRows[Row](filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		books = append(books, Book[Row]{Name: name, Rows: rows})
	}
	if len(books) == 0 {
		return nil, problem.New(problem.NotFound, "%s holds no .jsonl or .jsonl.gz file. Give --corpus the folder that holds train/.", dir)
	}
	return books, nil
}

// ReadRows reads a JSON Lines file, which is gzipped if its name ends in .gz.
func ReadRows[Row any](path string) ([]Row, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, problem.New(problem.NotFound, "%s does not exist.", path)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	var in io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if in, err = gzip.NewReader(file); err != nil {
			return nil, problem.New(problem.Invalid, "%s is not gzipped, though its name says so.", path)
		}
	}
	var rows []Row
	for decoder := json.NewDecoder(in); ; {
		var row Row
		if err := decoder.Decode(&row); errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, problem.New(problem.Invalid, "%s, row %d: %v.", path, len(rows)+1, err)
		}
		rows = append(rows, row)
	}
}
