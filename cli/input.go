package cli

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// input holds the flags that say how a command reads its files.
type input struct {
	encoding  string
	segmented bool
}

// flags adds --encoding and --segmented.
func (in *input) flags(cmd *cobra.Command) {
	in.encodingFlag(cmd)
	cmd.Flags().BoolVar(&in.segmented, "segmented", false, "take each line as one segment, and do not divide it again")
}

// encodingFlag adds --encoding alone.
func (in *input) encodingFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.encoding, "encoding", "",
		"encoding of the files that are not UTF-8: "+strings.Join(ingest.Encodings()[1:], ", ")+" (default: detected)")
}

// read reads the named file, or standard input for "-", as a text in lang.
func (in *input) read(cmd *cobra.Command, path string, lang text.Lang) (*text.Document, error) {
	file, err := load(cmd, path)
	if err != nil {
		return nil, err
	}
	read, err := ingest.Read(cmd.Context(), file, ingest.Options{Lang: lang, Encoding: in.encodingOf(file), Segmented: in.segmented})
	if err != nil {
		return nil, err
	}
	return read.Document, nil
}

// encodingOf is what --encoding says of one of a command's files.
func (in *input) encodingOf(file ingest.File) string { return file.UnlessUTF8(in.encoding) }

// load reads the bytes of the named file, or of standard input for "-".
func load(cmd *cobra.Command, path string) (ingest.File, error) {
	if path == "-" {
		return ingest.Load("standard input", cmd.InOrStdin())
	}
	f, err := os.Open(path)
	if err != nil {
		return ingest.File{}, fileProblem(path, "read", err)
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return ingest.File{}, fileProblem(path, "read", err)
	}
	if info.IsDir() {
		return ingest.File{}, problem.New(problem.Invalid, "%s is a folder. Name a file in it.", path)
	}
	if err := ingest.CheckSize(path, info.Size()); err != nil {
		return ingest.File{}, err
	}
	return ingest.Load(path, f)
}

// fileProblem explains why a file cannot be "read" or "written".
func fileProblem(path, action string, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist) && action == "read":
		return problem.New(problem.NotFound, "%s does not exist. Check its name and folder.", path)
	case errors.Is(err, fs.ErrNotExist):
		return problem.New(problem.NotFound, "%s cannot be written, as its folder does not exist. Make the folder, or name another.", path)
	case errors.Is(err, fs.ErrPermission):
		return problem.New(problem.Forbidden, "%s cannot be %s: permission was denied. Check who owns it and its folder.", path, action)
	}
	if inner := errors.Unwrap(err); inner != nil {
		err = inner
	}
	return problem.New(problem.Invalid, "%s cannot be %s: %v.", path, action, err)
}
