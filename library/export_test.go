package library_test

import (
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

func TestReadingsAreExportedAsFoundOrAsCorrected(t *testing.T) {
	lib := librarytest.New(t)
	lib.AddMarked("Shiji", "110", "使者見{單于 title}。\n登{\uE123山 place}。", librarytest.Version{Translator: "A", Text: "The envoy saw the {khan}.\nHe climbed the {Mount}."})
	readings := func() []string {
		return slices.Sorted(slices.Values(firstCells(t, glossaryFile(t, lib, export.CSV), 2)))
	}
	if got, want := readings(), []string{"單于|chányú", "\uE123山|? shān"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	_, _, err := lib.AddEntry(lib.Ctx, ingest.Entry{KnownTerm: text.KnownTerm{Term: "單于"}, Reading: "shànyú"}, false)
	librarytest.Check(t, err)
	if got := readings(); got[0] != "單于|shànyú" {
		t.Errorf("got %q", got)
	}
}

func TestASecondTranslationLeavesTheFirstOnesParagraphs(t *testing.T) {
	lib := librarytest.New(t)
	chapter := lib.Add("Guanzi", "春耕。\n\n秋穫。", "They plough in spring.\n\nThey reap in autumn.").Chapter
	_, err := lib.AddTranslation(lib.Ctx, chapter.ID, library.NewTranslation{Text: lib.Text("Spring comes. They plough.\n\nAutumn is for reaping.", text.English)})
	librarytest.Check(t, err)
	lib.Wait(chapter.ID)
	want := []string{"春耕。|They plough in spring.", "秋穫。|They reap in autumn.", "春耕。|Spring comes. They plough.", "秋穫。|Autumn is for reaping."}
	if got := firstCells(t, sentencesFile(t, lib, export.CSV, library.Selection{}), 2); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSentencesAreCitedBySectionAndPageAndFilteredByTerm(t *testing.T) {
	lib := librarytest.New(t)
	lib.Add("Shiji", "3. 藺相如者，趙人也。\n\n4. 月出。", "[p. 12] Lin Xiangru was a man of Zhao.\n\n[p. 13] The moon rose.")
	got := sentencesFile(t, lib, export.CSV, library.Selection{Filter: data.Filter{Query: "linxiangru"}})
	if !strings.Contains(got, "藺相如者，趙人也。,Lin Xiangru was a man of Zhao.,") || !strings.Contains(got, `3; A, p. 12"`) || strings.Contains(got, "月出") {
		t.Errorf("got %s", got)
	}
	if got := sentencesFile(t, lib, export.TEI, library.Selection{}); !strings.Contains(got, `<persName key="藺相如">Lin Xiangru</persName>`) {
		t.Errorf("got %s", got)
	}
	if got := firstCells(t, sentencesFile(t, lib, export.CSV, library.Selection{Confirmed: true}), 1); got != nil {
		t.Errorf("no link is confirmed, but got %q", got)
	}
}

func TestTMXHasTwoLanguagesByDefault(t *testing.T) {
	lib, _ := librarytest.WithSample(t)
	if got := sentencesFile(t, lib, export.TMX, library.Selection{}); strings.Contains(got, "zh-CN") || !strings.Contains(got, "en-US") {
		t.Errorf("got %s", got[:2000])
	}
}
