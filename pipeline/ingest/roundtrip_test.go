package ingest

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"zhengming/pipeline/export"
	"zhengming/pipeline/text"
	"zhengming/testenv"
)

func exported(tb testing.TB, chapters []Chapter, format export.Format) File {
	tb.Helper()
	var rows []export.Row
	for _, c := range chapters {
		for _, t := range c.Translations {
			origin := export.Origin{Work: c.Work, Chapter: c.Title, Translator: t.Translator}
			rows = slices.AppendSeq(rows, export.Aligned{Source: c.Source, Translation: t.Translation, Origin: origin}.Each())
		}
	}
	var b bytes.Buffer
	if _, err := export.Sentences(&b, format, export.All(rows), export.Options{}); err != nil {
		tb.Fatal(err)
	}
	return File{Name: "export" + format.Extension(), Bytes: b.Bytes()}
}

func TestExportedSentencesComeBackAsTheSameLinks(t *testing.T) {
	made := mustReadPairs(t, named("a.tsv", "work\tchapter\tzh\ten\tmodern\n史記\t1\t𠜦\uE123山高。\t=1+1 & <b>\"high\"</b>\t那座山是很高的。\n\t\t月出。\t\t\n\t\t客去。\t'-he left_x0041_\t客人走了。\n"))
	for _, format := range []export.Format{export.CSV, export.XLSX, export.TMX, export.JSONLines} {
		wantEqual(t, linksOf(mustReadPairs(t, exported(t, made, format))), linksOf(made)...)
	}
	t.Run("a book whose translators take turns", func(t *testing.T) {
		book := mustReadPairs(t, fileAt(t, testenv.Shared(t, "corpus", "train", "english", "shangshu.jsonl.gz")))
		for _, format := range []export.Format{export.CSV, export.TMX} {
			again := mustReadPairs(t, exported(t, book, format))
			if !slices.Equal(linksOf(again), linksOf(book)) {
				t.Errorf("%s gives other links", format)
			}
			for i := range book {
				if format == export.CSV && reading(again[i].Source) != reading(book[i].Source) {
					t.Errorf("chapter %s has another source", book[i].Title)
				}
			}
		}
	})
}

func TestAnyCutsOfOneSourceComeBack(t *testing.T) {
	sentences := []string{"月出。", "客去。", "子曰：「可。」", "主人寢。", "雨止。", "子曰：「可。」", "王問政，臣不對。", "春耕。"}
	rapid.Check(t, func(r *rapid.T) {
		table, whole := "zh\ten\ttr\n", ""
		var want []string
		for _, translator := range []string{"Lau", "Legge", "Watson"} {
			whole = ""
			for rest := sentences; len(rest) > 0; {
				n, source := rapid.IntRange(1, min(3, len(rest))).Draw(r, "run"), ""
				for _, s := range rest[:n] {
					source += s
				}
				target := rapid.SampledFrom([]string{"He came.", "She went. It rained.", ""}).Draw(r, "target")
				if whole == "" {
					target = "At first."
				}
				if table += source + "\t" + target + "\t" + translator + "\n"; target != "" {
					want = append(want, translator+": "+source+"="+target)
				}
				rest, whole = rest[n:], whole+source
			}
		}
		chapters := mustReadPairs(t, named("a.tsv", table))
		if got := linksOf(chapters); !slices.Equal(got, want) || chapters[0].Source.Text != whole {
			r.Fatalf("got %q in %q", got, chapters[0].Source.Text)
		}
	})
}

func TestAnExportedGlossaryComesBack(t *testing.T) {
	entries := []export.Entry{
		{Term: "恕", Reading: "shù", Rendering: "forbearance, reciprocity", Translator: "Lau", State: export.Confirmed, Note: "Not \"mercy\"."},
		{Term: "\uE123𠜦", Reading: "? ?", Type: text.Place, Rendering: "=Mount & Co", Count: 2, Score: 0.5, State: export.Unchecked, Example: "登山。", ExampleTranslation: "He climbed."},
		{Term: "丞相", Type: text.Office, Rendering: "premier", State: export.Rejected},
		{Term: "孝", State: export.Confirmed},
	}
	for _, format := range export.GlossaryFormats() {
		var b bytes.Buffer
		if _, err := export.Glossary(&b, format, export.All(entries), export.Options{}); err != nil {
			t.Fatal(err)
		}
		var want []Entry
		for _, e := range entries {
			known := text.KnownTerm{Term: e.Term, Type: e.Type, Rendering: e.Rendering, Rejected: e.State == export.Rejected, Hint: e.State == export.Unchecked}
			switch {
			case (format == export.TMX || format == export.OmegaT) && (known.Rejected || e.Rendering == ""):
			case format == export.OmegaT:
				want = append(want, Entry{KnownTerm: text.KnownTerm{Term: e.Term, Rendering: e.Rendering}})
			default:
				want = append(want, Entry{known, e.Reading, e.Translator, e.Note})
			}
		}
		t.Run(string(format), func(t *testing.T) { wantEqual(t, mustReadGlossary(t, b.String()), want...) })
	}
}
