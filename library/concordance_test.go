package library_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"zhengming/data"
	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/export"
	"zhengming/pipeline/text"
	"zhengming/web/auth"
)

func concordanceQuery(t *testing.T, address string) library.ConcordanceQuery {
	t.Helper()
	values, err := url.ParseQuery(address)
	librarytest.Check(t, err)
	query, err := library.ParseConcordanceQuery(values)
	librarytest.Check(t, err)
	return query
}

// concordanceOf writes each hit as "sentence with its [hit] = translation = translation".
func concordanceOf(ctx context.Context, t *testing.T, lib *library.Library, address string) (lines []string) {
	t.Helper()
	page, err := lib.Concordance(ctx, concordanceQuery(t, address), library.Paging{Page: 1, Size: 1000})
	librarytest.Check(t, err)
	for _, l := range page.Lines {
		line := l.Left + "[" + l.Hit + "]" + strings.TrimRight(l.Right, " ")
		if !l.InSource {
			l.Versions = []library.HitVersion{{Excerpt: l.Source}}
		}
		for _, v := range l.Versions {
			line += " = " + v.Text
		}
		lines = append(lines, line)
	}
	if page.Total != len(lines) {
		t.Errorf("%s: %d lines for %d hits", address, len(lines), page.Total)
	}
	return lines
}

func wantHits(t *testing.T, lib *librarytest.Library, address string, want ...string) {
	t.Helper()
	if got := concordanceOf(lib.Ctx, t, lib.Library, address); !slices.Equal(got, want) {
		t.Errorf("%s gives\n%s\nwant\n%s", address, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// rainLibrary has a chapter with two translations that each leave something out, and a work with none.
func rainLibrary(t *testing.T) (*librarytest.Library, data.Chapter) {
	lib := librarytest.New(t)
	lib.AddMarked("Untranslated", "1", "客不至。")
	return lib, lib.AddMarked("Rain", "1", "雨止，客去。\n主人寢。\n客復來。",
		librarytest.Version{Translator: "A", Text: "The rain ended and the guest left.\nThe host slept.\n"},
		librarytest.Version{Translator: "B", Text: "=The visitor went when it cleared.\n\n"})
}

func TestSearchFindsOneCharacterAndAWordInsideARunOfChinese(t *testing.T) {
	lib := librarytest.New(t)
	lib.Add("Field", "古之君子好禮。")
	wantHits(t, lib, "q=禮", "古之君子好[禮]。")
	wantHits(t, lib, "q=礼", "古之君子好[禮]。")
	wantHits(t, lib, "q=君子", "古之[君子]好禮。")
}

func TestEachHitIsListedOnceWhetherOrNotItIsTranslated(t *testing.T) {
	lib, chapter := rainLibrary(t)
	both := "雨止，[客]去。 = The rain ended and the guest left. = =The visitor went when it cleared."
	wantHits(t, lib, "q=客", both, "[客]復來。", "[客]不至。")
	wantHits(t, lib, "q=客&sort=right", "[客]不至。", "[客]復來。", both)
	wantHits(t, lib, fmt.Sprint("q=客&work=", chapter.WorkID), both, "[客]復來。")
	wantHits(t, lib, "q=客&translator=A", "雨止，[客]去。 = The rain ended and the guest left.")
	wantHits(t, lib, "q=客+VISITOR", both)
	wantHits(t, lib, "q=the+host", "[The host] slept. = 主人寢。")
}

func TestConcordanceFollowsTheBinAndHidesUnpublishedWorks(t *testing.T) {
	lib, chapter := rainLibrary(t)
	visitor := auth.With(lib.Ctx, auth.User{})
	check := func(after string, owner, public int) {
		t.Helper()
		for ctx, want := range map[context.Context]int{lib.Ctx: owner, visitor: public} {
			if got := slices.Concat(concordanceOf(ctx, t, lib.Library, "q=客"), concordanceOf(ctx, t, lib.Library, "q=guest")); len(got) != want {
				t.Errorf("after %s, %q, want %d lines", after, got, want)
			}
		}
	}
	check("adding", 4, 0)
	page, err := lib.Concordance(visitor, concordanceQuery(t, "q=客"), library.Paging{Page: 1, Size: 10})
	if librarytest.Check(t, err); len(page.Forms)+len(page.Spread)+len(page.Works)+len(page.Translators)+len(page.Equivalents.Likeliest) > 0 {
		t.Errorf("a visitor is shown %+v", page)
	}
	librarytest.Check(t, lib.Publish(lib.Ctx, chapter.WorkID, true))
	check("publishing", 4, 3)
	for _, c := range []struct {
		thing         data.Thing
		id            int64
		owner, public int
	}{{data.ATranslation, 1, 3, 2}, {data.AChapter, chapter.ID, 1, 0}, {data.AWork, chapter.WorkID, 1, 0}} {
		item, err := lib.Item(lib.Ctx, c.thing, c.id)
		librarytest.Check(t, err)
		librarytest.Check(t, lib.Delete(lib.Ctx, item))
		check("deleting a "+string(c.thing), c.owner, c.public)
		librarytest.Check(t, lib.Restore(lib.Ctx, item))
		check("restoring a "+string(c.thing), 4, 3)
		if c.thing == data.AWork {
			librarytest.Check(t, lib.Delete(lib.Ctx, item))
			librarytest.Check(t, lib.Purge(lib.Ctx, item))
			check("purging", 1, 0)
		}
	}
}

func TestConcordanceFollowsATypoMendedAndUndone(t *testing.T) {
	b := openJade(t)
	wantHits(t, b.lib, "q=未決")
	b.link("計未定", "No plan was settled")
	b.correct(inSource, "計未定", "其計猶未決")
	wantHits(t, b.lib, "q=未决&translator=A", "其計猶[未決]。 = No plan was settled.")
	wantHits(t, b.lib, "q=未定")
	librarytest.Check(t, b.undo())
	wantHits(t, b.lib, "q=was+settled", "No plan [was settled]. = 計未定。")
}

func TestIndexKeptUpThroughAnotherProcesssEditsEqualsAFreshOne(t *testing.T) {
	lib := librarytest.New(t)
	b, random := openUntidy(t, lib), rand.New(rand.NewPCG(7, 7))
	open := func() *library.Library {
		other, err := library.Open(lib.Ctx, lib.Path())
		librarytest.Check(t, err)
		return other
	}
	kept := open()
	defer kept.Close()
	for step := range 40 {
		if step%5 == 4 && len(b.Undo) > 0 {
			librarytest.Check(t, b.undo())
		} else {
			b.editAtRandom(random)
		}
		fresh := open()
		for _, address := range []string{"q=趙&sort=left", "q=of", "q=王+king"} {
			got, want := concordanceOf(lib.Ctx, t, kept, address), concordanceOf(lib.Ctx, t, fresh, address)
			if !slices.Equal(got, want) {
				t.Fatalf("after step %d, %s gives\n%q\nand a fresh index\n%q", step, address, got, want)
			}
		}
		librarytest.Check(t, fresh.Close())
	}
}

func TestTranslationWithoutLinksYetIsSearched(t *testing.T) {
	ctx := auth.AsOwner(t.Context())
	texts := librarytest.New(t)
	idle, err := library.Open(ctx, t.TempDir()+"/idle.db") // with no workers, so nothing is aligned
	librarytest.Check(t, err)
	defer idle.Close()
	_, err = idle.AddChapters(ctx, library.WorkDetails{Title: "Rain"}, library.NewChapter{Source: texts.Text("雨止。", text.Classical),
		Translations: []library.NewTranslation{{Text: texts.Text("The rain ended.", text.English)}}})
	librarytest.Check(t, err)
	got := slices.Concat(concordanceOf(ctx, t, idle, "q=雨"), concordanceOf(ctx, t, idle, "q=rain"))
	if want := []string{"[雨]止。", "The [rain] ended. = "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// exportedRows returns the rows of a CSV export under its headings, with "|" between their cells.
func exportedRows(t *testing.T, write func(io.Writer) (export.Report, error)) (rows []string) {
	t.Helper()
	var file bytes.Buffer
	_, err := write(&file)
	librarytest.Check(t, err)
	records, err := csv.NewReader(&file).ReadAll()
	librarytest.Check(t, err)
	for _, record := range records[1:] {
		rows = append(rows, strings.Join(record, "|"))
	}
	return rows
}

func TestConcordanceIsExportedAsItsFiltersShowIt(t *testing.T) {
	lib, chapter := rainLibrary(t)
	query := concordanceQuery(t, fmt.Sprint("q=客&sort=right&work=", chapter.WorkID))
	got := exportedRows(t, func(w io.Writer) (export.Report, error) { return lib.ExportConcordance(lib.Ctx, w, export.CSV, query) })
	if want := []string{
		"1|雨止，客去。主人寢。|客|復來。|客復來。|||Rain 1.3",
		"2|雨止，|客|去。主人寢。客復來。|雨止，客去。|The rain ended and the guest left.|A|Rain 1.1; A",
		"2|雨止，|客|去。主人寢。客復來。|雨止，客去。|'=The visitor went when it cleared.|B|Rain 1.1; B",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	for address, units := range map[string]int{"q=客": 2, "q=客+guest": 1, "q=the&translator=A": 2} {
		report, err := lib.ExportConcordance(lib.Ctx, io.Discard, export.TMX, concordanceQuery(t, address))
		if librarytest.Check(t, err); report.Written != units {
			t.Errorf("%s gives %d units of TMX, want %d", address, report.Written, units)
		}
	}
}

func TestLongExcerptIsCutBetweenWordsAroundItsMark(t *testing.T) {
	long := library.Excerpt{LangTag: "en", Text: "In the sixteenth year the chancellor came to court and asked", Marks: []text.Span{{Start: 26, End: 36}, {Start: 55, End: 60}}}
	if got := long.Shortened(22); got.Text != "…sixteenth year the chancellor came…" || len(got.Marks) != 1 || got.Marks[0].Of(got.Text) != "chancellor" {
		t.Errorf("got %+v", got)
	}
	if got := (library.Excerpt{LangTag: "lzh", Text: "𠮷人見趙王"}).Shortened(5); got.Text != "𠮷人…" {
		t.Errorf("got %+v", got)
	}
}
