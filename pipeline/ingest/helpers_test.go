package ingest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"zhengming/pipeline/text"
	"zhengming/problem"
)

func named(name, content string) File { return File{Name: name, Bytes: []byte(content)} }

func encoded(tb testing.TB, content, encoding string) string {
	tb.Helper()
	enc, err := htmlindex.Get(encoding)
	if err == nil {
		content, err = enc.NewEncoder().String(content)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return content
}

func zipped(tb testing.TB, parts map[string]string) string {
	tb.Helper()
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write([]byte(parts[name]))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		tb.Fatal(err)
	}
	return b.String()
}

func mustRead(tb testing.TB, file File, lang text.Lang) *Text {
	tb.Helper()
	read, err := Read(tb.Context(), file, Options{Lang: lang})
	if err != nil {
		tb.Fatal(err)
	}
	return read
}

// reading returns the sentences as they read, parted by | and, between paragraphs, by ¶.
func reading(doc *text.Document) string {
	var b strings.Builder
	for i, s := range doc.Sentences {
		if i > 0 && s.Opens {
			b.WriteString("¶")
		} else if i > 0 {
			b.WriteString("|")
		}
		b.WriteString(doc.Plain(s.Span).Text)
	}
	return b.String()
}

func labels(doc *text.Document, kind text.AsideKind) (out []string) {
	for _, aside := range doc.Asides {
		if aside.Kind == kind && aside.Label != "" {
			out = append(out, aside.Label)
		}
	}
	return out
}

// linksOf returns a line for each link that has a translation.
func linksOf(chapters []Chapter) (lines []string) {
	for _, c := range chapters {
		for _, t := range c.Translations {
			for _, link := range t.Links {
				if !link.Target.Empty() {
					origin := strings.TrimLeft(fmt.Sprintf("%s/%s/%s: ", c.Work, c.Title, t.Translator), "/: ")
					lines = append(lines, origin+c.Source.Plain(link.Source).Text+"="+t.Plain(link.Target).Text)
				}
			}
		}
	}
	return lines
}

func wantProblem(tb testing.TB, err error, phrases ...string) {
	tb.Helper()
	p, ok := problem.As(err)
	if !ok {
		tb.Errorf("got %v, want a problem that says %q", err, phrases)
		return
	}
	for _, phrase := range phrases {
		if !strings.Contains(p.Message, phrase) {
			tb.Errorf("%q does not say %q", p.Message, phrase)
		}
	}
}

func wantEqual[T comparable](tb testing.TB, got []T, want ...T) {
	tb.Helper()
	if !slices.Equal(got, want) {
		tb.Errorf("got  %+v\nwant %+v", got, want)
	}
}
