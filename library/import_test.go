package library_test

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"zhengming/data"
	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/export"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
)

func importPairs(t *testing.T, lib *librarytest.Library, content string) library.Imported {
	t.Helper()
	file, err := library.ReadPairs(lib.Ctx, ingest.File{Name: "Shiji.csv", Bytes: []byte(content)}, "")
	librarytest.Check(t, err)
	done, err := lib.ImportPairs(lib.Ctx, library.ImportDetails{}, file)
	librarytest.Check(t, err)
	for _, run := range done.Runs {
		lib.Wait(run.ChapterID)
	}
	return done
}

func sentencesFile(t *testing.T, lib *librarytest.Library, format export.Format, s library.Selection) string {
	t.Helper()
	var b bytes.Buffer
	_, err := lib.ExportSentences(lib.Ctx, &b, format, s)
	librarytest.Check(t, err)
	return b.String()
}

func glossaryFile(t *testing.T, lib *librarytest.Library, format export.Format) string {
	t.Helper()
	var b bytes.Buffer
	_, err := lib.ExportGlossary(lib.Ctx, &b, format, library.Selection{})
	librarytest.Check(t, err)
	return b.String()
}

// firstCells keeps some leading cells of each line of CSV.
func firstCells(t *testing.T, content string, n int) (lines []string) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(content)).ReadAll()
	librarytest.Check(t, err)
	for _, row := range rows[1:] {
		lines = append(lines, strings.Join(row[:n], "|"))
	}
	return lines
}

// differences returns the lines that only one of two lists has.
func differences(a, b []string) (only []string) {
	for _, line := range slices.Concat(a, b) {
		if !slices.Contains(a, line) || !slices.Contains(b, line) {
			only = append(only, line)
		}
	}
	return only
}

func TestExportingAndImportingGivesTheSameLinksAndGlossary(t *testing.T) {
	all := library.Selection{Langs: []text.Lang{text.English, text.Modern}}
	sample, _ := librarytest.WithSample(t)
	links := firstCells(t, sentencesFile(t, sample, export.CSV, all), 2)
	// The glossary depends on how sure each link is, so it is compared between libraries whose links are all confirmed.
	confirmed := librarytest.New(t)
	importPairs(t, confirmed, sentencesFile(t, sample, export.CSV, all))
	glossary := firstCells(t, glossaryFile(t, confirmed, export.CSV), 7)
	for _, format := range []export.Format{export.CSV, export.XLSX, export.TMX, export.JSONLines} {
		file, copied := sentencesFile(t, confirmed, format, all), librarytest.New(t)
		importPairs(t, copied, file)
		if got := firstCells(t, sentencesFile(t, copied, export.CSV, library.Selection{Confirmed: true}), 2); !slices.Equal(got, links) {
			t.Errorf("%s gives other links: %q", format, differences(got, links))
		}
		if got := firstCells(t, glossaryFile(t, copied, export.CSV), 7); !slices.Equal(got, glossary) {
			t.Errorf("%s gives another glossary: %q", format, differences(got, glossary))
		}
		if done := importPairs(t, sample, file); done.Skipped != 3 || len(done.Runs) > 0 {
			t.Errorf("%s, back in its own library: %+v", format, done)
		}
	}
}

func TestAnExportedGlossaryFillsAnEmptyLibrary(t *testing.T) {
	original, _ := librarytest.WithSample(t)
	want := firstCells(t, glossaryFile(t, original, export.CSV), 5)
	for _, format := range []export.Format{export.CSV, export.TBX} {
		copied := librarytest.New(t)
		entries, err := ingest.ReadGlossary(copied.Ctx, ingest.File{Name: "a", Bytes: []byte(glossaryFile(t, original, format))}, "")
		librarytest.Check(t, err)
		_, err = copied.ImportGlossary(copied.Ctx, entries, []string{"a"}, "")
		librarytest.Check(t, err)
		if other := differences(firstCells(t, glossaryFile(t, copied, export.CSV), 5), want); other != nil {
			t.Errorf("%s differs in %d entries, such as %q", format, len(other), other[0])
		}
	}
}

func TestAFurtherTranslatorJoinsTheChapterOfTheSameText(t *testing.T) {
	lib := librarytest.New(t)
	importPairs(t, lib, "chapter,para,zh,en,tr\n81,1,月出。,Moonrise.,Lau\n81,2,客去。主人寢。,Exit; sleep.,Lau\n")
	if done := importPairs(t, lib, "chapter,zh,en,tr\n81,月出。客去。,At moonrise he left.,Legge\n81,主人寢。,The host slept.,Legge\n"); done.Chapters != 0 || done.Pairs != 2 {
		t.Errorf("got %+v", done)
	}
	if done := importPairs(t, lib, "chapter,zh,en,tr\n81,雨止。,The rain ended.,Legge\n"); done.Chapters != 1 {
		t.Errorf("another text: got %+v", done)
	}
	want := "主人寢。,The host slept.,1.000,confirmed,en,Shiji,81,2,Legge,Shiji 81.2; Legge\r\n雨止。,The rain ended.,1.000,confirmed,en,Shiji,81 (2),"
	if got := sentencesFile(t, lib, export.CSV, library.Selection{Filter: data.Filter{Translator: "Legge"}}); !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestAnImportThatFailsLateStoresNothing(t *testing.T) {
	lib := librarytest.New(t)
	file, err := library.ReadPairs(lib.Ctx, ingest.File{Name: "a.csv", Bytes: []byte("chapter,zh,en,tr\n1,月出。,Moonrise.,Lau\n2,客去。,Exit.," + strings.Repeat("a", 400))}, "")
	librarytest.Check(t, err)
	if _, err := lib.ImportPairs(lib.Ctx, library.ImportDetails{}, file); err == nil {
		t.Error("a translator's name of 400 letters was taken")
	}
	if works, err := lib.Works(lib.Ctx); err != nil || len(works) > 0 {
		t.Errorf("got %v, %v", works, err)
	}
}
