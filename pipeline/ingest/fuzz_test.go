package ingest

import (
	"strings"
	"testing"
	"unicode/utf8"

	"zhengming/pipeline/text"
	"zhengming/problem"
)

// checkText holds a file to giving a sound document or a problem that a user can read.
func checkText(t *testing.T, file File) {
	for _, lang := range []text.Lang{text.Classical, text.English} {
		read, err := Read(t.Context(), file, Options{Lang: lang})
		if err != nil {
			checkProblem(t, err)
			continue
		}
		at := 0
		for _, aside := range read.Asides {
			if aside.Start < at || aside.End < aside.Start || !utf8.ValidString(aside.Of(read.Text)) {
				t.Fatalf("%+v is out of place in %q", aside, read.Text)
			}
			at = aside.End
		}
		if !utf8.ValidString(read.Text) || read.Run(0, len(read.Sentences)) != read.Whole() {
			t.Fatalf("the sentences do not tile %q", read.Text)
		}
	}
}

func checkTable(t *testing.T, file File) {
	chapters, err := ReadPairs(t.Context(), file, "")
	checkProblem(t, err)
	checkChapters(t, chapters)
	_, err = ReadGlossary(t.Context(), file, "")
	checkProblem(t, err)
}

func checkProblem(t *testing.T, err error) {
	if _, ok := problem.As(err); err != nil && !ok {
		t.Fatalf("%v is not a problem for users", err)
	}
}

func fuzz(f *testing.F, check func(*testing.T, File), wrap func(testing.TB, string) File, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) { check(t, wrap(t, content)) })
}

func asIs(_ testing.TB, content string) File {
	return named("a", strings.Replace(content, "%PDF-", "", 1)) // PDFium is slow to start, and has a target of its own
}

func FuzzPlainText(f *testing.F) {
	fuzz(f, checkText, asIs, chinese, english, encoded(f, chinese, "Big5"), encoded(f, chinese, "UTF-16BE"))
}

func FuzzWord(f *testing.F) { fuzz(f, checkText, wordFile, wordBody) }

func FuzzHTML(f *testing.F) { fuzz(f, checkText, asIs, page) }

func FuzzTEI(f *testing.F) { fuzz(f, checkText, asIs, edition) }

func FuzzPDF(f *testing.F) {
	if _, err := pdfPool(); err != nil { // the fuzzer would take its start for a hang
		f.Fatal(err)
	}
	fuzz(f, checkText, func(_ testing.TB, content string) File { return named("a", pdfOf(content)) }, scaledPage)
}

func FuzzCSV(f *testing.F) {
	fuzz(f, checkTable, asIs, "zh,en,tr,para\n月出。,Moonrise.,Lau,1\n主人寢。,\"Sleep, then.\",Lau,2\n月出。客去。,He left.,Legge,1\n,Aside.,Legge,1\n主人寢。,,Legge,2\n",
		"Title\n\n信\ttrust\tperson\n信使\tenvoy\toffice\n")
}

func FuzzJSONLines(f *testing.F) {
	fuzz(f, checkTable, asIs, `{"zh":"月出。","en":"Moonrise.","chapter":1,"tr":"Lau"}`+"\n"+`{"zh":"月出。","modern":"月亮出来了。","x":[1]}`)
}

func FuzzTMX(f *testing.F) { fuzz(f, checkTable, asIs, memory) }

func FuzzTBX(f *testing.F) { fuzz(f, checkTable, asIs, termbase) }

func FuzzXLSX(f *testing.F) {
	const relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	fuzz(f, checkTable, func(tb testing.TB, sheet string) File {
		return named("a", zipped(tb, map[string]string{
			"xl/workbook.xml":            `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="` + relation + `"><sheets><sheet name="a" sheetId="1" r:id="r"/></sheets></workbook>`,
			"xl/_rels/workbook.xml.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="r" Type="` + relation + `/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
			"_rels/.rels":                `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="r" Type="` + relation + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
			"xl/sharedStrings.xml":       `<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si><t>月出。</t></si></sst>`,
			"xl/worksheets/sheet1.xml":   sheet,
		}))
	}, `<worksheet><sheetData><row r="2"><c r="A2" t="s"><v>0</v></c><c r="C2" t="inlineStr"><is><t>Moonrise.</t></is></c></row></sheetData></worksheet>`)
}
