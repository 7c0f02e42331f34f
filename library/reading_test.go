package library_test

import (
	"path/filepath"
	"slices"
	"testing"

	"zhengming/data/sample"
	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/text"
	"zhengming/web/auth"
)

func TestALinkIsCitedByItsSectionAndItsPageEvenOnceThatIsCorrected(t *testing.T) {
	lib := librarytest.New(t)
	runs, err := lib.AddChapters(lib.Ctx, library.WorkDetails{Title: "Shiji"}, library.NewChapter{
		ChapterDetails: library.ChapterDetails{Number: "81"},
		Source:         lib.Text("81.3 廉頗者，趙之良將也。\n\n81.4 藺相如者，趙人也。\n\n81.5 王召見藺相如。\n", text.Classical),
		Translations: []library.NewTranslation{{TranslationDetails: library.TranslationDetails{Translator: "Model", Year: "2027"},
			Text: lib.Text("[p. 12] Lian Po was an able general of Zhao. Lin Xiangru was a man [p. 18] of Zhao. The king summoned Lin Xiangru.", text.English)}},
	})
	librarytest.Check(t, err)
	b := openTab(t, lib, lib.Wait(runs[0].ChapterID).Chapter.ID, "")
	b.correct(0, "p. 18", "p. 13")
	var citations []string
	for _, cell := range b.cells(0) {
		citations = append(citations, cell.Citation)
	}
	want := []string{"Shiji 81.3; Model 2027, p. 12", "Shiji 81.4; Model 2027, p. 12", "Shiji 81.5; Model 2027, p. 13"}
	if !slices.Equal(citations, want) {
		t.Errorf("got %q", citations)
	}
}

func TestTheSamplesColumnsHoldTheirWholeTextsAndTheModernCanBeCorrected(t *testing.T) {
	lib, info := librarytest.WithSample(t)
	b := openTab(t, lib, info.Chapter.ID, "")
	for i, file := range sample.Files() {
		if b.text(i-1) != file.Text {
			t.Errorf("the column of %s is not its text", file.Name)
		}
	}
	b.column = 2
	b.do(b.onLink(library.MergeNext, "良將"))
	b.do(library.Edit{Action: library.SetRendering, Source: b.find(inSource, "[趙]之良將"), Target: b.find(2, "趙國")})
	if mark, _ := b.mark(2, "趙國"); !mark.Confirmed {
		t.Errorf("the modern form is %+v", mark)
	}
}

func TestAChapterIsNotReadyUntilARunHasGivenItSomething(t *testing.T) {
	ctx := auth.AsOwner(t.Context())
	lib, err := library.Open(ctx, filepath.Join(t.TempDir(), "library.db"))
	librarytest.Check(t, err)
	defer lib.Close()
	librarytest.Check(t, lib.OfferSample(ctx))
	reading, err := lib.Read(ctx, 1, library.ReadOptions{})
	if librarytest.Check(t, err); reading.Ready() {
		t.Error("a chapter whose first run is queued is ready")
	}
}
