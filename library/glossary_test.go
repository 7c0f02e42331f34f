package library_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"zhengming/data"
	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/text"
	"zhengming/web/auth"
)

// markedLibrary is a small library whose terms are given, not found by the models.
type markedLibrary struct {
	*librarytest.Library
	t                *testing.T
	shiji, xiang, mz data.Chapter
}

func newMarkedLibrary(t *testing.T) markedLibrary {
	l := markedLibrary{Library: librarytest.New(t), t: t}
	l.shiji = l.AddMarked("Shiji", "81",
		"{藺相如 person}見{趙王 title}。\n{趙王 title}以{相如 person}為{丞相 office}。\n{高祖 title}問{留侯 title}。\n{丞相 office}見{單于 title}。\n{酈食其 person}見{丞相 office}。",
		librarytest.Version{Translator: "Pinyin", Text: "{Lin Xiangru|romanisation} saw the {king of Zhao}.\n{}He made {Xiangru} {chancellor}.\n{Gaozu} asked {Zhang Liang|holder}.\nThe {chancellor} saw the {Shanyu|romanisation}.\n{Li Yiji|romanisation} saw the {prime minister}."},
		librarytest.Version{Translator: "Wade", Text: "{Lin Hsiang-ju|romanisation} saw the {King of Chao}.\nThe {King of Chao} made {Hsiang-ju} {Grand Councillor}.\n{Kao-tsu} asked the {Marquis of Liu}.\n\n"})
	l.xiang = l.AddMarked("Shiji", "7",
		"{項籍 person}者，字{羽 person}。\n{項羽 person}至{魏 place}。\n{項王 title}過{衛 place}。\n{羽 person}見{范 person}。\n{範 person}見{惠王 title}。",
		librarytest.Version{Translator: "Pinyin", Text: "{Xiang Ji} was styled {Yu}.\n{Xiang Yu} reached {Wei}.\n{Xiang Yu|holder} passed {Wei}.\n{Xiang Yu} saw {Fan}.\n{Fan} saw {King Hui}."})
	l.mz = l.AddMarked("Mengzi", "1", "{孟子 person}见{梁惠王 title}。\n{惠王 title}问于{蔺相如 person}。\n{惠王 title}不说，谓{孟子 person}。",
		librarytest.Version{Translator: "Legge", Text: "{Mencius} saw {king Hûi of Liang}.\n{King Hûi} asked {Lin Siang-zu}.\n{King Hûi}, displeased, spoke to {Mencius}."})
	return l
}

func (l markedLibrary) searchAs(ctx context.Context, f data.Filter) []data.TermSummary {
	l.t.Helper()
	page, err := l.SearchGlossary(ctx, f, library.Paging{Page: 1, Size: 100})
	librarytest.Check(l.t, err)
	return page.Terms
}

func formsOf(terms []data.TermSummary) string {
	var forms []string
	for _, term := range terms {
		forms = append(forms, term.Form)
	}
	return strings.Join(forms, " ")
}

func (l markedLibrary) wantFound(f data.Filter, want string) {
	l.t.Helper()
	if got := formsOf(l.searchAs(l.Ctx, f)); got != want {
		l.t.Errorf("%v finds %q, want %q", f.Values(), got, want)
	}
}

func (l markedLibrary) term(written string) data.TermSummary {
	l.t.Helper()
	terms := l.searchAs(l.Ctx, data.Filter{Query: written})
	if len(terms) == 0 || terms[0].Form != written {
		l.t.Fatalf("%s finds %q", written, formsOf(terms))
	}
	return terms[0]
}

func (l markedLibrary) page(id int64, f data.OccurrenceFilter) library.TermPage {
	l.t.Helper()
	page, err := l.TermPage(l.Ctx, id, f, library.Paging{Page: 1, Size: 20})
	librarytest.Check(l.t, err)
	return page
}

func wordingsOf(renderings []data.Rendering) string {
	var parts []string
	for _, r := range renderings {
		parts = append(parts, fmt.Sprint(r.Wording, " ", r.Count))
	}
	return strings.Join(parts, ", ")
}

func TestGlossarySearchTakesAnyScriptAndSpelling(t *testing.T) {
	l := newMarkedLibrary(t)
	for query, want := range map[string]string{
		"蔺相如": "藺相如", "藺 相如": "藺相如", "相如": "相如 藺相如", "相": "丞相 藺相如 相如",
		"linxiangru": "藺相如", "lìn xiàng rú": "藺相如", "lin4 xiang4ru2": "藺相如", "Lin Hsiang-ju": "藺相如", "ＬＩＮ\u00a0hsiang ju": "藺相如",
		"ch’eng-hsiang": "丞相", "CHANCEL": "丞相", "the prime-minister": "丞相", "minister prime": "丞相", "相 councillor": "丞相",
		"king hui": "惠王 梁惠王", "shanyu": "單于", "chanyu": "單于", "範": "範 范", "范": "范 範",
		"ancellor": "", "*": "", "%": "", `"`: "", "chancellor OR king": "", "' OR 1=1 --": "", "\x00": "",
	} {
		l.wantFound(data.Filter{Query: query}, want)
	}
}

func TestGlossaryFiltersAndSorts(t *testing.T) {
	l := newMarkedLibrary(t)
	l.wantFound(data.Filter{Type: text.Place}, "魏 衛")
	l.wantFound(data.Filter{WorkID: l.mz.WorkID, Sort: data.ByAppearance}, "孟子 梁惠王 惠王 蔺相如")
	l.wantFound(data.Filter{WorkID: l.mz.WorkID, Sort: data.ByReading}, "惠王 梁惠王 蔺相如 孟子")
	l.wantFound(data.Filter{Translator: "Wade", Type: text.Title}, "趙王 高祖 留侯")
	l.wantFound(data.Filter{Translator: "Wade", Query: "chancellor"}, "")
	l.wantFound(data.Filter{Query: "王", Sort: data.ByAppearance}, "梁惠王 惠王 趙王 項王")
	l.wantFound(data.Filter{State: data.Confirmed}, "")
}

func TestTermGroupsSpellingsAndTellsOmissionsFromMissingPassages(t *testing.T) {
	l := newMarkedLibrary(t)
	if got := l.term("高祖").Renderings; len(got) != 1 || len(got[0].Spellings) != 2 {
		t.Errorf("高祖 has %+v, want Gaozu and Kao-tsu as one", got)
	}
	zhao := l.term("趙王")
	if got := wordingsOf(zhao.Renderings); got != "king of Zhao 3" || data.CountOf(zhao.Omitted) != 1 {
		t.Errorf("趙王 has %s, and is left out %d times", got, data.CountOf(zhao.Omitted))
	}
	if omitted := l.term("丞相").Omitted; len(omitted) != 0 {
		t.Errorf("passages that Wade lacks count as omissions: %+v", omitted)
	}
	if r := l.term("留侯").Renderings[0]; r.Wording != "Zhang Liang" || r.Kind != text.Holder {
		t.Errorf("留侯 has %+v", r)
	}
	if forms := l.term("藺相如").Forms; !slices.Equal(forms, []data.Form{{Written: "藺相如", LangTag: "lzh-Hant", Count: 1}, {Written: "蔺相如", LangTag: "lzh-Hans", Count: 1}}) {
		t.Errorf("藺相如 is written %v", forms)
	}
	if special, spelt := l.term("單于").Reading, l.term("酈食其").Reading; special != "chányú" || strings.ReplaceAll(spelt, " ", "") != "lìyìjī" {
		t.Errorf("the readings are %s and %s", special, spelt)
	}
}

func TestPluralIsASpellingAndReadingsNeedGoodEvidence(t *testing.T) {
	l := markedLibrary{Library: librarytest.New(t), t: t}
	l.AddMarked("Shiji", "8", "{司馬 office}至{長安 place}。\n二{司馬 office}見{項王 title}於{葉 place}。", librarytest.Version{
		Text: "The {minister of War} came to {Chang-an|romanisation}.\nTwo {Ministers of War} saw {Xiang Yu|romanisation} at {She|romanisation}."})
	if got := wordingsOf(l.term("司馬").Renderings); got != "minister of War 2" {
		t.Errorf("司馬 has %s", got)
	}
	for written, want := range map[string]string{"長安": "cháng ān", "項王": "xiàng wáng", "葉": "shè"} {
		if got := l.term(written).Reading; got != want {
			t.Errorf("%s reads %s, want %s", written, got, want)
		}
	}
}

func TestOccurrencesAreHighlightedCitedAndPaged(t *testing.T) {
	l := newMarkedLibrary(t)
	term := l.term("丞相")
	all := l.page(term.ID, data.OccurrenceFilter{})
	first := all.Occurrences[0]
	if all.Total != 3 || first.Citation != "Shiji 81.2" || first.Source.Marks[0].Of(first.Source.Text) != "丞相" || len(first.Versions) != 2 || len(all.Occurrences[1].Versions) != 1 {
		t.Fatalf("the occurrences are %+v", all.Occurrences)
	}
	if v := first.Versions[1]; v.Marks[0].Of(v.Text) != "Grand Councillor" {
		t.Errorf("Wade has %+v", v)
	}
	second, err := l.TermPage(l.Ctx, term.ID, data.OccurrenceFilter{RenderingID: term.Renderings[0].ID}, library.Paging{Page: 2, Size: 1})
	librarytest.Check(t, err)
	if second.Total != 2 || len(second.Occurrences) != 1 || second.Occurrences[0].Citation != "Shiji 81.4" {
		t.Errorf("the second chancellor is %+v of %d", second.Occurrences, second.Total)
	}
	if omitted := l.page(l.term("趙王").ID, data.OccurrenceFilter{Omitted: true}).Occurrences; len(omitted) != 1 || omitted[0].Versions[0].Text != "He made Xiangru chancellor." {
		t.Errorf("趙王 is left out in %+v", omitted)
	}
}

func TestVisitorSeesNothingOfUnpublishedWorks(t *testing.T) {
	l := newMarkedLibrary(t)
	visitor := auth.With(l.Ctx, auth.User{})
	lin, chancellor := l.term("藺相如"), l.term("丞相")
	l.decided(l.EditTerm(l.Ctx, lin.ID, library.TermDetails{}, library.TermDetails{Note: "Private."}))
	l.decided(l.Judge(l.Ctx, library.PreferEntry, []data.EntryID{{Term: lin.ID, Rendering: lin.Renderings[0].ID}, {Term: chancellor.ID, Rendering: chancellor.Renderings[0].ID}}))
	l.decided(l.JoinNames(l.Ctx, lin.ID, nil, "相如"))
	if got := l.searchAs(visitor, data.Filter{}); len(got) != 0 {
		t.Fatalf("a visitor finds %s", formsOf(got))
	}
	librarytest.Check(t, l.Publish(l.Ctx, l.mz.WorkID, true))
	for _, f := range []data.Filter{{Query: "chancellor"}, {Query: "丞相"}, {State: data.Rejected}, {WorkID: l.shiji.WorkID}, {Translator: "Wade"}} {
		if got := l.searchAs(visitor, f); len(got) != 0 {
			t.Errorf("a visitor finds %s by %v", formsOf(got), f.Values())
		}
	}
	if _, err := l.TermCard(visitor, chancellor.ID); err == nil {
		t.Error("a visitor can open 丞相")
	}
	page, err := l.TermPage(visitor, lin.ID, data.OccurrenceFilter{}, library.Paging{Page: 1, Size: 20})
	librarytest.Check(t, err)
	seen := fmt.Sprintf("%+v", page)
	for _, private := range []string{"藺", "Private", "Xiangru", "Hsiang", "Shiji", "Wade", "Written:相如", "趙王"} {
		if strings.Contains(seen, private) {
			t.Errorf("a visitor sees %s in %s", private, seen)
		}
	}
	if page.Count != 1 || page.Total != 1 {
		t.Errorf("a visitor counts %d mentions", page.Count)
	}
}

func TestGlossaryFollowsTheBin(t *testing.T) {
	l := newMarkedLibrary(t)
	l.wantFound(data.Filter{Query: "mencius"}, "孟子")
	item, err := l.Item(l.Ctx, data.AChapter, l.mz.ID)
	librarytest.Check(t, err)
	librarytest.Check(t, l.Delete(l.Ctx, item))
	l.wantFound(data.Filter{Query: "mencius"}, "")
	librarytest.Check(t, l.Restore(l.Ctx, item))
	l.wantFound(data.Filter{Query: "mencius"}, "孟子")
}

func (l markedLibrary) entries(f data.Filter) (lines []string) {
	l.t.Helper()
	for e, err := range l.Entries(l.Ctx, f) {
		librarytest.Check(l.t, err)
		lines = append(lines, fmt.Sprint(e.Term, "|", e.Type, "|", e.Rendering, "|", e.Translator, "|", e.Count, "|", e.State, "|", e.ExampleTranslation, "|", e.Citation))
	}
	return lines
}

func TestEntriesHaveOneRowForEachWordingAndTranslator(t *testing.T) {
	l := newMarkedLibrary(t)
	want := []string{
		"高祖|title|Gaozu|Pinyin|1|unchecked|Gaozu asked Zhang Liang.|Shiji 81.3; Pinyin",
		"高祖|title|Kao-tsu|Wade|1|unchecked|Kao-tsu asked the Marquis of Liu.|Shiji 81.3; Wade",
	}
	if got := l.entries(data.Filter{Query: "高祖"}); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	l.AddMarked("Zuozhuan", "", "{陽虎 person}奔。")
	if got := l.entries(data.Filter{Query: "陽虎"}); !slices.Equal(got, []string{"陽虎|person|||1|unchecked||Zuozhuan 1"}) {
		t.Errorf("a term without a translation gives %q", got)
	}
}
