package export

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// chapter has a note mark, a control character on each side, and an untranslated sentence.
func chapter() []Row {
	source := segment.Split("丞相[1]至邯鄲。\n\n馬\x02逸。𠜦\uE123山高。", text.Classical, segment.Options{})
	target := segment.Split("The chancellor came to Handan & <stayed>.\n\nThe horse\vbolted.", text.English, segment.Options{})
	find := func(doc *text.Document, str string) text.Span {
		at := strings.Index(doc.Text, str)
		return text.Span{Start: at, End: at + len(str)}
	}
	aligned := Aligned{
		Source: source,
		Translation: text.Translation{Document: target, Links: []text.Link{
			{Source: source.Run(0, 1), Target: target.Run(0, 1), Score: 0.9},
			{Source: source.Run(1, 2), Target: target.Run(1, 2), Score: 0.5},
			{Source: source.Run(2, 3), Target: target.Run(2, 2), Score: 1},
		}},
		Mentions: []text.Mention{{Span: find(source, "丞相"), Term: "丞相", Type: text.Office}, {Span: find(source, "邯鄲"), Term: "邯鄲", Type: text.Place}},
		Pairings: []text.Pairing{{Span: find(target, "chancellor")}, {Span: find(target, "Handan")}},
		Origin:   Origin{Work: "史記", Chapter: "81", Translator: "Watson"},
	}
	return slices.Collect(aligned.Each())
}

func glossary() []Entry {
	return []Entry{
		{Term: "恕", Reading: "shù", Rendering: "forbearance, reciprocity", Count: 2, Score: 0.75, State: Confirmed, Example: "其恕乎！", Citation: "論語 4"},
		{Term: "恕", Reading: "shù", Rendering: "=1+1", State: Unchecked},
		{Term: "𠜦\uE123", Type: text.Person, Rendering: "Bing\x02", Translator: "Graham", State: Unchecked},
		{Term: "單于", Reading: "chányú", Type: text.Title, Rendering: "Danyu", State: Rejected},
		{Term: "孝", State: Confirmed},
	}
}

func sentencesAs(t *testing.T, format Format, rows []Row, opts Options) (string, Report) {
	t.Helper()
	var b bytes.Buffer
	report, err := Sentences(&b, format, All(rows), opts)
	if err != nil {
		t.Fatal(err)
	}
	return b.String(), report
}

func glossaryAs(t *testing.T, format Format, opts Options) string {
	t.Helper()
	var b bytes.Buffer
	if _, err := Glossary(&b, format, All(glossary()), opts); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func wantParts(t *testing.T, got string, parts ...string) {
	t.Helper()
	rest := got
	for _, part := range parts {
		var ok bool
		if _, rest, ok = strings.Cut(rest, part); !ok {
			t.Fatalf("%q is missing, or out of order, in:\n%s", part, got)
		}
	}
}

func TestTheCommandsJSONLinesHaveJustTheirKeysAndAllTheText(t *testing.T) {
	got, _ := sentencesAs(t, JSONLines, chapter(), Options{Brief: true})
	wantParts(t, got, `{"source":"丞相[1]至邯鄲。\n\n","target":"The chancellor came to Handan & <stayed>.\n\n","score":0.9}`+"\n", `"target":"","score":1}`)
	wantParts(t, glossaryAs(t, JSONLines, Options{Brief: true}), `{"term":"恕","type":"","rendering":"forbearance, reciprocity","count":2,"score":0.75}`+"\n")
}

func TestCSVOpensRightlyInExcel(t *testing.T) {
	got := glossaryAs(t, CSV, Options{})
	if !strings.HasPrefix(got, "\xEF\xBB\xBFterm,") {
		t.Errorf("no byte-order mark in %q", got)
	}
	wantParts(t, got, `恕,shù,,"forbearance, reciprocity",,2,0.750,confirmed,其恕乎！,,論語 4,`+"\r\n", ",'=1+1,", "𠜦\uE123")
}

func TestGuardingACellIsUndoneExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringOf(rapid.RuneFrom([]rune("'=+-@ \ta王＝"))).Draw(t, "cell")
		if guarded := guard(cell); Unguard(guarded) != cell || strings.IndexAny(strings.TrimLeft(guarded, " "), "=+-@\t＝") == 0 {
			t.Fatalf("%q is written as %q", cell, guarded)
		}
	})
}

func TestTMXDropsControlCharactersAndSaysSo(t *testing.T) {
	rows := chapter()
	rows[1].Source.Text, rows[1].Target.Text = "馬\x02逸。", "The horse\vbolted."
	got, report := sentencesAs(t, TMX, rows, Options{})
	wantParts(t, got, `srclang="zh-TW"`, `"x-work">史記<`, `"x-chapter">81<`, `"x-translator">Watson<`, `"zh-TW"><seg>丞相至邯鄲。<`,
		`"en-US"><seg>The chancellor came to Handan &amp; &lt;stayed&gt;.<`, "<seg>馬逸。<", "<seg>The horse bolted.<")
	if report.Written != 2 || !strings.HasPrefix(report.Notice(), "2 control characters") {
		t.Errorf("got %+v, %q", report, report.Notice())
	}
}

func TestControlCharactersThatWereSetAsideAreReportedToo(t *testing.T) {
	if _, report := sentencesAs(t, TMX, chapter(), Options{}); report.Cleaned != 2 {
		t.Errorf("got %+v", report)
	}
}

func TestTMXTagsEachChineseByItsScript(t *testing.T) {
	for _, c := range []struct{ source, target, tags string }{
		{"赵王见之。", "", `"zh-CN"|"en-US"`}, {"趙王見之。", "赵王见了他。", `"zh-TW"|"zh-CN"`}, {"赵王见之。", "赵王见了他。", `"lzh"|"zh-CN"`},
	} {
		row := Row{Source: Side{Text: c.source}, Target: Side{Text: c.target}, Lang: text.Modern}
		if c.target == "" {
			row.Target.Text, row.Lang = "The king saw him.", text.English
		}
		got, report := sentencesAs(t, TMX, slices.Repeat([]Row{row}, scriptSample+2), Options{})
		if wantParts(t, got, strings.Split(c.tags, "|")...); report.Written != scriptSample+2 {
			t.Errorf("got %+v", report)
		}
	}
}

func TestTEIMarksTermsOnBothSidesAndLinksThem(t *testing.T) {
	got, _ := sentencesAs(t, TEI, chapter(), Options{})
	wantParts(t, got, `<p n="1"><seg xml:id="s1"><roleName type="office" key="丞相">丞相</roleName>至<placeName key="邯鄲">邯鄲</placeName>。</seg></p>`,
		`<p n="2"><seg xml:id="s2">馬逸。</seg><seg xml:id="s3">`, `<byline>Watson</byline>`, `to <placeName key="邯鄲">Handan</placeName> &amp;`,
		`<link target="#s1 #t1"`, `<link target="#s2 #t2" type="unchecked" cert="0.500"/>`+"\n</linkGrp>")
}

func TestTBXPutsChineseFirstAndGathersRenderings(t *testing.T) {
	wantParts(t, glossaryAs(t, TBX, Options{}), `"zh-TW"><tig>`, "<term>恕<", `"en-US"`, "forbearance", "=1+1", `<termEntry id="c3">`, "chányú", "Danyu", "deprecatedTerm")
}

func TestOmegaTGetsOnlyRenderingsToUse(t *testing.T) {
	if got, want := glossaryAs(t, OmegaT, Options{}), "\uFEFF恕\tforbearance, reciprocity\tshù; 論語 4\n恕\t'=1+1\tshù\n𠜦\uE123\tBing\tperson; Graham\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestAnyTextLeavesXMLWellFormed(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		str := rapid.String().Draw(r, "text") + string(rapid.SliceOf(rapid.Byte()).Draw(r, "bytes"))
		side := Side{Text: str, Marks: []Mark{{Span: text.Span{End: len(str)}, Term: str}}}
		var b bytes.Buffer
		for _, format := range []Format{TMX, TEI} {
			_, _ = Sentences(&b, format, All([]Row{{Source: side, Target: side, Origin: Origin{str, str, str}}}), Options{Title: str})
		}
		_, _ = Glossary(&b, TBX, All([]Entry{{Term: str, Rendering: str, Note: str}}), Options{})
		for decoder := xml.NewDecoder(&b); ; {
			if _, err := decoder.Token(); errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				r.Fatal(err)
			}
		}
	})
}

func TestAFailedSourceFailsTheExport(t *testing.T) {
	failure := errors.New("the disk failed")
	for _, format := range SentenceFormats() {
		if _, err := Sentences(io.Discard, format, func(yield func(Row, error) bool) { _ = yield(chapter()[0], nil) && yield(Row{}, failure) }, Options{}); !errors.Is(err, failure) {
			t.Errorf("%s: got %v", format, err)
		}
	}
	for _, format := range GlossaryFormats() {
		if _, err := Glossary(io.Discard, format, func(yield func(Entry, error) bool) { yield(Entry{}, failure) }, Options{}); !errors.Is(err, failure) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestXLSXRefusesToCutALongCell(t *testing.T) {
	_, err := Sentences(io.Discard, XLSX, All([]Row{{Source: Side{Text: strings.Repeat("王", 40_000)}}}), Options{})
	if !problem.Is(err, problem.TooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestATableKeepsItsColumnsInJSONLines(t *testing.T) {
	var b bytes.Buffer
	_, err := Table(&b, JSONLines, "Hits", []Column{{Heading: "hit"}, {Heading: "count", Numeric: true}}, func(yield func([]string, error) bool) { yield([]string{"禮", "3"}, nil) })
	if want := `{"hit":"禮","count":3}` + "\n"; err != nil || b.String() != want {
		t.Errorf("got %q, %v", b.String(), err)
	}
}
