package library_test

import (
	"fmt"
	"io"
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

// courtLibrary has two translators of different chapters.
func courtLibrary(t *testing.T) *librarytest.Library {
	lib := librarytest.New(t)
	lib.AddMarked("Court", "1", "{高祖 title}召{丞相 office}。\n{丞相 office}見{高祖 title}。\n{丞相 office}問{留侯 title}。\n{留侯 title}薦{將軍 office}。\n{將軍 office}至。\n{丞相 office}還。",
		librarytest.Version{Translator: "A", Text: "{Gaozu} called the {chancellor}.\nThe {Chancellor} saw {Gao-zu}.\nThe {prime minister} asked the {marquis of Liu}.\n" +
			"{Zhang Liang|holder} put forward the {generals}.\nThe {general} came.\nThe {chancellor} went back."})
	lib.AddMarked("Court", "2", "{高祖 title}崩。\n{丞相 office}哭。\n{留侯 title}病。",
		librarytest.Version{Translator: "B", Text: "{Kao-tsu} died.\nThe {premier} wept.\n{Chang Liang|holder} fell ill."})
	return lib
}

func TestComparisonPutsDisagreementsFirstAndSpellingsAndHoldersAreNone(t *testing.T) {
	lib := courtLibrary(t)
	compare := func(f data.Filter, chosen ...string) string {
		return strings.Join(exportedRows(t, func(w io.Writer) (export.Report, error) {
			return lib.ExportComparison(lib.Ctx, w, export.CSV, f, chosen)
		}), "\n")
	}
	want := `丞相|chéng xiàng|office|differ|chancellor (3); prime minister (1)|premier (1)
高祖|gāo zǔ|title|agree|Gaozu (2)|Kao-tsu (1)
將軍|jiāngjūn|office|only one|generals (2)|
留侯|liú hóu|title|only one|marquis of Liu (1); Zhang Liang (holder, 1)|Chang Liang (holder, 1)`
	if got := compare(data.Filter{}); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := compare(data.Filter{Type: text.Office}, "B", "Nobody"); got != "丞相|chéng xiàng|office|only one|premier (1)" {
		t.Errorf("B's offices are\n%s", got)
	}
	c, err := lib.Compare(auth.With(lib.Ctx, auth.User{}), data.Filter{}, []string{"A"}, library.Paging{Page: 1, Size: 10})
	if librarytest.Check(t, err); c.Total+len(c.Available)+len(c.Columns) > 0 {
		t.Errorf("a visitor is shown %+v", c)
	}
}

func inconsistenciesOf(t *testing.T, lib *librarytest.Library, f data.Filter) (found []string) {
	t.Helper()
	c, err := lib.Consistency(lib.Ctx, f, library.Paging{Page: 1, Size: 10})
	librarytest.Check(t, err)
	for _, term := range c.Terms {
		line := fmt.Sprintf("%s, %d against", term.Form, term.Finding.Against)
		for _, way := range term.Ways {
			line += fmt.Sprintf("; %s %d from %s", way.Wording, way.Count, way.Places[0].Citation)
		}
		found = append(found, line)
	}
	return found
}

func TestInconsistencyIsOfWordsOrSpellingAndNotOfCaseNumberOrAHoldersName(t *testing.T) {
	lib := courtLibrary(t)
	want := []string{
		"丞相, 0 against; chancellor 3 from Court 1.1; A; prime minister 1 from Court 1.3; A",
		"高祖, 0 against; Gaozu 1 from Court 1.1; A; Gao-zu 1 from Court 1.2; A",
	}
	for _, f := range []data.Filter{{Translator: "A"}, {TranslationID: 1}} {
		if got := inconsistenciesOf(t, lib, f); !slices.Equal(got, want) {
			t.Errorf("%+v: got %q", f, got)
		}
	}
	rows := exportedRows(t, func(w io.Writer) (export.Report, error) {
		return lib.ExportConsistency(lib.Ctx, w, export.CSV, data.Filter{Translator: "A", Type: text.Office})
	})
	if len(rows) != 4 || rows[3] != "丞相|chéng xiàng|office||prime minister|1|丞相問留侯。|The prime minister asked the marquis of Liu.|Court 1.3; A" {
		t.Errorf("the export has %q", rows)
	}
}

func TestSteadyRenderingIsListedOnceAnotherIsPreferred(t *testing.T) {
	lib := courtLibrary(t)
	if got := inconsistenciesOf(t, lib, data.Filter{Translator: "B"}); got != nil {
		t.Errorf("got %q", got)
	}
	page, err := lib.SearchGlossary(lib.Ctx, data.Filter{Query: "丞相"}, library.Paging{Page: 1, Size: 1})
	librarytest.Check(t, err)
	_, err = lib.Judge(lib.Ctx, library.PreferEntry, entryOf(page.Terms[0], "chancellor"))
	librarytest.Check(t, err)
	if got := inconsistenciesOf(t, lib, data.Filter{Translator: "B"}); !slices.Equal(got, []string{"丞相, 1 against; premier 1 from Court 2.2; B"}) {
		t.Errorf("got %q", got)
	}
}
