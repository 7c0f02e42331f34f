package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"zhengming/pipeline/export"
	"zhengming/problem"
)

// output holds the flags that say where a command's result goes, and in what format.
type output struct {
	path       string
	formatName string
	offered    []export.Format
	// format is set by check.
	format export.Format
}

// flags adds -o and --format. The first format on offer is the default.
func (o *output) flags(cmd *cobra.Command, offered ...export.Format) {
	o.offered = offered
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write to `FILE`, not to standard output")
	cmd.Flags().StringVar(&o.formatName, "format", "",
		fmt.Sprintf("one of %s (default: by the extension of -o, else %s)", export.Names(offered), offered[0]))
}

// check settles the format, and refuses a destination that cannot be written or is
// one of the inputs. Call it before any work. Empty inputs are passed over.
func (o *output) check(inputs ...string) (err error) {
	if o.path == "-" {
		o.path = ""
	}
	if err := o.checkPath(inputs); err != nil {
		return err
	}
	if o.formatName != "" {
		o.format, err = export.ParseFormat(o.formatName, o.offered)
		return err
	}
	byExtension, _ := export.ParseFormat(filepath.Ext(o.path), o.offered) // any other extension gets the default
	o.format = cmp.Or(byExtension, o.offered[0])
	return nil
}

func (o *output) checkPath(inputs []string) error {
	if o.path == "" {
		return nil
	}
	existing, err := os.Stat(o.path)
	if errors.Is(err, fs.ErrNotExist) {
		_, err = os.Stat(filepath.Dir(o.path))
	}
	switch {
	case err != nil:
		return fileProblem(o.path, "written", err)
	case existing != nil && existing.IsDir():
		return problem.New(problem.Invalid, "%s is a folder. Give -o the name of a file.", o.path)
	}
	for _, path := range inputs {
		if info, err := os.Stat(path); err == nil && os.SameFile(existing, info) {
			return problem.New(problem.Invalid, "%s is one of the files being read, and would be overwritten. Give -o another name.", o.path)
		}
	}
	return nil
}

// sentences writes the align command's rows.
func (o *output) sentences(cmd *cobra.Command, rows iter.Seq2[export.Row, error]) error {
	return o.export(cmd, func(w io.Writer) (export.Report, error) {
		return export.Sentences(w, o.format, rows, export.Options{Brief: true})
	})
}

// glossary writes the glossary command's entries.
func (o *output) glossary(cmd *cobra.Command, entries iter.Seq2[export.Entry, error]) error {
	return o.export(cmd, func(w io.Writer) (export.Report, error) {
		return export.Glossary(w, o.format, entries, export.Options{Brief: true})
	})
}

// export runs a writer, and passes on what it has to tell the user.
func (o *output) export(cmd *cobra.Command, write func(io.Writer) (export.Report, error)) error {
	var report export.Report
	err := o.write(cmd, func(w io.Writer) (err error) {
		report, err = write(w)
		return err
	})
	if notice := report.Notice(); err == nil && notice != "" {
		cmd.PrintErrln("zhengming:", notice)
	}
	return err
}

// write gives the destination to a function. A file appears, or replaces an older
// one, only once it is whole.
func (o *output) write(cmd *cobra.Command, write func(io.Writer) error) error {
	if o.path == "" {
		return write(cmd.OutOrStdout())
	}
	existing, _ := os.Stat(o.path) // check has seen any error that matters
	if existing != nil && !existing.Mode().IsRegular() {
		return o.fill(o.path, os.O_WRONLY, write) // a pipe or a device cannot be replaced
	}
	final := o.path
	if resolved, err := filepath.EvalSymlinks(o.path); err == nil {
		final = resolved
	}
	draft := filepath.Join(filepath.Dir(final), ".zhengming-"+rand.Text())
	defer os.Remove(draft)
	if err := cmp.Or(o.fill(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, write), cmd.Context().Err()); err != nil {
		return err
	}
	if existing != nil {
		if err := os.Chmod(draft, existing.Mode()); err != nil {
			return fileProblem(o.path, "written", err)
		}
	}
	if err := os.Rename(draft, final); err != nil {
		return fileProblem(o.path, "written", err)
	}
	return nil
}

func (o *output) fill(path string, flag int, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, flag, 0o666)
	if err == nil {
		err = cmp.Or(write(f), f.Close())
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return fileProblem(o.path, "written", err)
	}
	return err
}
