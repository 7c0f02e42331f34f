package align

import (
	"slices"
	"strings"
	"testing"

	"zhengming/data/sample"
	"zhengming/pipeline/corpus"
	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
	"zhengming/testenv"
)

func classical(s string) *text.Document { return segment.Split(s, text.Classical, segment.Options{}) }

func english(s string) *text.Document { return segment.Split(s, text.English, segment.Options{}) }

// sampleTexts returns the opening of Shiji 81, and its pinyin, Wade-Giles and modern translations.
func sampleTexts() (source *text.Document, translations []*text.Document) {
	for _, file := range sample.Files()[1:] {
		translations = append(translations, segment.Split(file.Text, file.Lang, segment.Options{}))
	}
	return classical(sample.Files()[0].Text), translations
}

// devRows returns the gold links of a case that no model was trained on.
func devRows(t *testing.T, name string) (rows []Row) {
	t.Helper()
	gold, err := corpus.ReadRows[corpus.Gold](testenv.Shared(t, "corpus", "dev", "align", name, "gold.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for _, link := range gold {
		rows = append(rows, Row{Source: link.Source, Target: link.Target})
	}
	return rows
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// checkTiling fails unless the links hold both texts whole and in order.
func checkTiling(t failer, source, target *text.Document, links []text.Link) {
	t.Helper()
	var s, e int
	for _, link := range links {
		if link.Source.Start != s || link.Target.Start != e || link.Source.Len() < 0 || link.Target.Len() < 0 ||
			link.Source.Empty() && link.Target.Empty() || !(link.Score >= 0 && link.Score <= 1) {
			t.Fatalf("%+v follows %d and %d", link, s, e)
		}
		s, e = link.Source.End, link.Target.End
	}
	if s != len(source.Text) || e != len(target.Text) {
		t.Fatalf("the links end at %d of %d and %d of %d", s, len(source.Text), e, len(target.Text))
	}
}

func aligned(t *testing.T, source, target *text.Document, opts Options) []text.Link {
	t.Helper()
	links, err := Align(t.Context(), source, target, opts)
	if err != nil {
		t.Fatal(err)
	}
	checkTiling(t, source, target, links)
	return links
}

// shown writes each link as "source=target".
func shown(source, target *text.Document, links []text.Link) (rows []string) {
	for _, link := range links {
		rows = append(rows, source.Plain(link.Source).Text+"="+target.Plain(link.Target).Text)
	}
	return rows
}

func wantLinks(t *testing.T, source, target *text.Document, opts Options, want ...string) {
	t.Helper()
	if got := shown(source, target, aligned(t, source, target, opts)); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// judged returns the paired links with whether the gold has each, and their F1.
func judged(example Example, links []text.Link) (paired []text.Link, right []bool, f1 float64) {
	trim := func(doc *text.Document, s text.Span) text.Span {
		return text.Span{Start: s.Start, End: s.Start + len(strings.TrimRight(s.Of(doc.Text), " \n"))}
	}
	gold, hits := map[text.Link]bool{}, 0
	for _, link := range example.Gold {
		if link.Paired() {
			gold[link] = true
		}
	}
	for _, link := range links {
		if link.Paired() {
			hit := gold[text.Link{Source: trim(example.Source, link.Source), Target: trim(example.Target, link.Target)}]
			paired, right, hits = append(paired, link), append(right, hit), hits+int(flag(hit))
		}
	}
	return paired, right, 200 * float64(hits) / float64(len(paired)+len(gold))
}
