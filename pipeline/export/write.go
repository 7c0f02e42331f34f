package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"strings"
)

// Options change what is written.
type Options struct {
	// Brief keeps JSON Lines to the keys of the align and glossary commands.
	Brief bool
	// Title names the export in formats that have a header.
	Title string
}

// Report says what a writer did.
type Report struct {
	// Written counts rows or entries. TMX leaves out those with an empty side.
	Written int
	// Cleaned counts the control characters that were dropped or turned into spaces.
	Cleaned int
}

// Notice is what the user should be told, or "".
func (r Report) Notice() string {
	switch r.Cleaned {
	case 0:
		return ""
	case 1:
		return "1 control character was left out of the export, as the format forbids it."
	default:
		return fmt.Sprintf("%d control characters were left out of the export, as the format forbids them.", r.Cleaned)
	}
}

// Sentences writes rows in one of SentenceFormats. It stops at the first error among them.
func Sentences(w io.Writer, format Format, rows iter.Seq2[Row, error], opts Options) (Report, error) {
	out := newWriter(w, opts)
	if format != JSONLines {
		rows = convert(rows, out.countSetAside)
	}
	switch format {
	case CSV:
		return out.finish(writeCSV(out, sentenceTable(rows)))
	case XLSX:
		return out.finish(writeXLSX(out, sentenceTable(rows)))
	case TEI:
		return out.finish(writeTEI(out, rows))
	case TMX:
		return out.finish(writeTMX(out, "sentence", convert(rows, sentenceUnit)))
	case JSONLines:
		return out.finish(writeJSONLines(out, convert(rows, opts.sentenceLine)))
	}
	_, err := ParseFormat(string(format), SentenceFormats())
	return Report{}, err
}

// Glossary writes entries in one of GlossaryFormats. It stops at the first error among them.
func Glossary(w io.Writer, format Format, entries iter.Seq2[Entry, error], opts Options) (Report, error) {
	out := newWriter(w, opts)
	switch format {
	case CSV:
		return out.finish(writeCSV(out, glossaryTable(entries)))
	case XLSX:
		return out.finish(writeXLSX(out, glossaryTable(entries)))
	case TBX:
		return out.finish(writeTBX(out, entries))
	case OmegaT:
		return out.finish(writeOmegaT(out, entries))
	case TMX:
		return out.finish(writeTMX(out, "phrase", convert(entries, entryUnit)))
	case JSONLines:
		return out.finish(writeJSONLines(out, convert(entries, opts.entryLine)))
	}
	_, err := ParseFormat(string(format), GlossaryFormats())
	return Report{}, err
}

// writer is buffered output that keeps its first error.
type writer struct {
	buffer *bufio.Writer
	err    error
	title  string
	Report
}

func newWriter(w io.Writer, opts Options) *writer {
	return &writer{buffer: bufio.NewWriterSize(w, 64<<10), title: cmp.Or(opts.Title, "Zhengming export")}
}

func (w *writer) put(parts ...string) {
	for _, part := range parts {
		_, w.err = w.buffer.WriteString(part) // bufio repeats its first error
	}
}

func (w *writer) finish(err error) (Report, error) {
	if err != nil {
		return w.Report, err
	}
	return w.Report, w.buffer.Flush()
}

// clean drops the characters that XML forbids. Those that separate words become a space.
func (w *writer) clean(str string) string {
	return strings.Map(func(r rune) rune {
		if r >= ' ' && r != 0xFFFE && r != 0xFFFF || r == '\t' || r == '\n' || r == '\r' {
			return r
		}
		w.Cleaned++
		if r == '\v' || r == '\f' {
			return ' '
		}
		return -1
	}, str)
}

// IsControl is true of the characters whose loss a user is told of. A form feed only ends a page.
func IsControl(c byte) bool { return c < ' ' && c != '\t' && c != '\n' && c != '\r' && c != '\f' }

// countSetAside notes the control characters that a row lost before it came here.
func (w *writer) countSetAside(r Row) Row {
	controls := func(str string) (n int) {
		for _, c := range []byte(str) {
			if IsControl(c) {
				n++
			}
		}
		return n
	}
	for _, side := range []Side{r.Source, r.Target} {
		w.Cleaned += max(0, controls(side.Stored)-controls(side.Text))
	}
	return r
}

// convert applies f to each item of a sequence.
func convert[T, U any](items iter.Seq2[T, error], f func(T) U) iter.Seq2[U, error] {
	return func(yield func(U, error) bool) {
		for item, err := range items {
			if !yield(f(item), err) {
				return
			}
		}
	}
}
