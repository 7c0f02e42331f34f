package ingest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"zhengming/pipeline/text"
	"zhengming/testenv"
)

const memory = `<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx version="1.4"><header srclang="en-GB"/><body>
<tu><tuv xml:lang="EN-GB"><seg>The <bpt i="1">&lt;b&gt;</bpt><hi>moon</hi><ept i="1">&lt;/b&gt;</ept> rose.</seg></tuv><tuv lang="zh_TW"><seg>月出。</seg></tuv></tu>
<tu><tuv xml:lang="fr"><seg>Il dit.</seg></tuv><tuv xml:lang="lzh"><seg>曰：「去。」</seg></tuv><tuv xml:lang="en"><seg>"Go," he said; and left.</seg></tuv></tu>
</body></tmx>`

func mustReadPairs(tb testing.TB, file File) []Chapter {
	tb.Helper()
	chapters, err := ReadPairs(tb.Context(), file, "")
	if err != nil {
		tb.Fatal(err)
	}
	checkChapters(tb, chapters)
	return chapters
}

// checkChapters holds each translation's links to tiling both texts, on the bounds of sentences.
func checkChapters(tb testing.TB, chapters []Chapter) {
	tb.Helper()
	follows := func(doc *text.Document, at int, s text.Span) bool {
		i := doc.SentenceAt(s.Start)
		return s.Start == at && s.End >= at && doc.Run(i, i).Start == at
	}
	for _, c := range chapters {
		for _, t := range c.Translations {
			source, target := 0, 0
			for _, link := range t.Links {
				if !follows(c.Source, source, link.Source) || !follows(t.Document, target, link.Target) || link.Source.Empty() && link.Target.Empty() {
					tb.Fatalf("%+v does not follow %d, %d", link, source, target)
				}
				source, target = link.Source.End, link.Target.End
			}
			if source != len(c.Source.Text) || target != len(t.Text) {
				tb.Fatalf("the links end at %d, %d", source, target)
			}
		}
	}
}

func workbook(tb testing.TB, sheets ...[][]any) string {
	tb.Helper()
	book := excelize.NewFile()
	for i, rows := range sheets {
		sheet := "Sheet" + string(rune('1'+i))
		_, err := book.NewSheet(sheet)
		for n := 0; n < len(rows) && err == nil; n++ {
			err = book.SetSheetRow(sheet, "B"+string(rune('1'+n)), &rows[n])
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	b, err := book.WriteToBuffer()
	if err != nil {
		tb.Fatal(err)
	}
	return b.String()
}

func TestPairsAreFoundHoweverTheFileIsLaidOut(t *testing.T) {
	const said, quoted = `"Go," he said; and left.`, `"""Go,"" he said; and left."`
	for name, content := range map[string]string{
		"headed":           "\uFEFFChinese,English\r\n月出。,The moon rose.\r\n曰：「去。」," + quoted + "\r\n",
		"reversed":         "source,target\nThe moon rose.,月出。\n" + quoted + ",曰：「去。」\n",
		"bare":             "The moon rose.\t月出。\n" + said + "\t曰：「去。」\n",
		"numbered":         "1\t月出。\tThe moon rose.\tok\n2\t曰：「去。」\t" + said + "\tok\n",
		"semicolons":       "sep=;\n史記選讀;;\n;;\n序號;原文;譯文\n1;月出。;The moon rose.\n;;\n序號;原文;譯文\n2;曰：「去。」;" + quoted + "\n",
		"unknown headings": "Readings for week 1\n\n古籍,英譯本\n月出。,The moon rose.\n曰：「去。」," + quoted + "\n",
		"JSON Lines":       `{"en": "The moon rose.", "zh": "月出。", "spans": [[0, 1]]}` + "\n\n" + `{"zh": "曰：「去。」", "en": "\"Go,\" he said; and left.", "tr": null}`,
		"TMX":              memory,
		"UTF-16 TMX":       encoded(t, "\uFEFF"+memory, "UTF-16LE"),
		"XLSX":             workbook(t, [][]any{{"Readings"}, {}, {"English", "No.", "中文"}, {"The moon rose.", 1, "月出。"}, {}, {said, 2, "曰：「去。」"}}),
	} {
		t.Run(name, func(t *testing.T) {
			wantEqual(t, linksOf(mustReadPairs(t, named("a", content))), "月出。=The moon rose.", "曰：「去。」="+said)
		})
	}
}

func TestTranslatorsShareOneSource(t *testing.T) {
	for name, c := range map[string]struct {
		table string
		links []string
	}{
		"taking turns": {
			"zh,en,tr\n月出。,The moon rose.,Lau\n客去。,The guest left.,\n主人寢。,The host slept.,LAU\n",
			[]string{"Lau: 月出。=The moon rose.", "Lau: 主人寢。=The host slept.", "客去。=The guest left."},
		},
		"side by side": {
			"Chinese,Lau,Legge\n月出。,The moon rose.,Up came the moon.\n客去。主人寢。,,The guest left; the host slept.\n",
			[]string{"Lau: 月出。=The moon rose.", "Legge: 月出。=Up came the moon.", "Legge: 客去。主人寢。=The guest left; the host slept."},
		},
		"row under row": {
			"zh,en,tr\n月出。,Moonrise.,Lau\n月出。,The moon rose.,Legge\n客去。主人寢。,Exit; sleep.,Lau\n",
			[]string{"Lau: 月出。=Moonrise.", "Lau: 客去。主人寢。=Exit; sleep.", "Legge: 月出。=The moon rose."},
		},
		"one after another, with other cuts and gaps": {
			"zh,en,tr\n月出。,Moonrise.,Lau\n主人寢。,Sleep.,Lau\n月出。客去。,At moonrise he left.,Legge\n主人寢。,The host slept.,Legge\n",
			[]string{"Lau: 月出。=Moonrise.", "Lau: 主人寢。=Sleep.", "Legge: 月出。客去。=At moonrise he left.", "Legge: 主人寢。=The host slept."},
		},
	} {
		t.Run(name, func(t *testing.T) {
			chapters := mustReadPairs(t, named("a.csv", c.table))
			wantEqual(t, linksOf(chapters), c.links...)
			wantEqual(t, []string{chapters[0].Source.Text}, "月出。客去。主人寢。")
		})
	}
}

func TestChaptersParagraphsAndModernChineseComeFromTheirColumns(t *testing.T) {
	chapters := mustReadPairs(t, named("a.tsv", "work\tchapter\tpara\t白話\t原文\tEnglish (Lau)\n"+
		"孟子\t1\t1\t月亮出来了。\t月出。\tThe moon rose.\n\t\t2\t\t客去。\tThe guest left.\n\t2.0\t1\t\t主人寢。\tThe host slept.\n"))
	wantEqual(t, linksOf(chapters), "孟子/1/: 月出。=月亮出来了。", "孟子/1/Lau: 月出。=The moon rose.", "孟子/1/Lau: 客去。=The guest left.", "孟子/2/Lau: 主人寢。=The host slept.")
	first := chapters[0]
	wantEqual(t, []string{reading(first.Source), string(first.Translations[0].Lang), reading(first.Translations[1].Document)}, "月出。¶客去。", "zh", "The moon rose.¶The guest left.")
}

func TestEachSheetOfAWorkbookIsAChapter(t *testing.T) {
	book := workbook(t, [][]any{{"月出。", "The moon rose."}}, [][]any{{"To do: check the names"}}, [][]any{{"客去。", "The guest left."}})
	wantEqual(t, linksOf(mustReadPairs(t, named("a.xlsx", book))), "Sheet1/: 月出。=The moon rose.", "Sheet3/: 客去。=The guest left.")
}

func TestOneBadRowRefusesTheFileAndIsNamed(t *testing.T) {
	const good = "zh,en\n月出。,The moon rose.\n主人寢。,The host slept.\n"
	for content, phrase := range map[string]string{
		good + "客去。,The guest left, at last.\n":                     "row 4 has 3 cells",
		good + "The guest left.,客去。\n":                              "row 4 has “The guest left.” where the Chinese should be",
		good + "客去。,\"The guest left.\n雨止。,The rain ended.\n":       "row 4 has a quotation mark",
		"The guest left.,客去。\n" + good[len("zh,en\n"):]:             "row 1 has",
		`{"zh": "月出。", "en": "Moonrise."}` + "\n" + `{"zh": "客去。",`: "line 2 is not one whole JSON object",
		strings.Replace(memory, "</hi>", "", 1):                     "XML at line 2",
		"term,rendering\n丞相,chancellor\n":                           "is a glossary",
		chinese:                                                     "holds no Chinese-English pair",
	} {
		chapters, err := ReadPairs(t.Context(), named("pairs.csv", content), "")
		if wantProblem(t, err, "pairs.csv", phrase); chapters != nil {
			t.Errorf("%q was read in part", content)
		}
	}
}

func TestOtherProgramsMemoriesSayWhyTheyHoldNoPair(t *testing.T) {
	samples, _ := filepath.Glob(testenv.Shared(t, "formats", "samples", "*.tmx"))
	if len(samples) == 0 {
		t.Fatal("there are no samples")
	}
	for _, path := range samples {
		_, err := ReadPairs(t.Context(), fileAt(t, path), "")
		if strings.HasSuffix(path, "zh-ja.tmx") {
			wantProblem(t, err, "its units are in ja-JP, zh-CN, and none is in English")
		} else {
			wantProblem(t, err, "its units are in ", "none is in Chinese.")
		}
	}
}
