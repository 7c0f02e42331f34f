package library_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"zhengming/data"
	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// decided checks that a decision was made, and returns its ID.
func (l markedLibrary) decided(id int64, err error) int64 {
	l.t.Helper()
	if librarytest.Check(l.t, err); id == 0 {
		l.t.Fatal("the decision changed nothing")
	}
	return id
}

func (l markedLibrary) undo(id int64) int64 {
	l.t.Helper()
	return l.decided(l.UndoGlossaryDecision(l.Ctx, id))
}

func (l markedLibrary) rerun(chapter data.Chapter) {
	l.t.Helper()
	_, err := l.Rerun(l.Ctx, chapter.ID)
	librarytest.Check(l.t, err)
	l.Wait(chapter.ID)
}

func entryOf(term data.TermSummary, wording string) []data.EntryID {
	i := slices.IndexFunc(term.Renderings, func(r data.Rendering) bool { return r.Wording == wording })
	return []data.EntryID{{Term: term.ID, Rendering: term.Renderings[i].ID}}
}

func TestReviewListsTheLeastSureFirstAndDropsWhatIsJudged(t *testing.T) {
	l := newMarkedLibrary(t)
	review := func() (wordings []string) {
		page, err := l.ReviewGlossary(l.Ctx, data.Filter{Query: "丞相", State: data.Unchecked}, library.Paging{Page: 1, Size: 10})
		librarytest.Check(t, err)
		for _, e := range page.Entries {
			wordings = append(wordings, e.Example.Versions[0].Marks[0].Of(e.Example.Versions[0].Text))
		}
		return wordings
	}
	if got := review(); !slices.Equal(got, []string{"Grand Councillor", "prime minister", "chancellor"}) {
		t.Fatalf("the review lists %q", got)
	}
	term := l.term("丞相")
	l.decided(l.Judge(l.Ctx, library.RejectEntry, entryOf(term, "Grand Councillor")))
	l.decided(l.Judge(l.Ctx, library.PreferEntry, entryOf(term, "prime minister")))
	if got := review(); !slices.Equal(got, []string{"chancellor"}) {
		t.Errorf("the review then lists %q", got)
	}
	if got := wordingsOf(l.term("丞相").Renderings); got != "prime minister 1, chancellor 2" {
		t.Errorf("the renderings are %s", got)
	}
	l.wantFound(data.Filter{Query: "councillor"}, "")
	l.wantFound(data.Filter{State: data.Rejected}, "丞相")
	l.wantFound(data.Filter{State: data.Confirmed}, "丞相")
}

func TestAWholeListIsJudgedOnlyIfItIsAsTheUserSawIt(t *testing.T) {
	l := newMarkedLibrary(t)
	offices := data.Filter{Type: text.Office, State: data.Unchecked}
	if _, err := l.JudgeAll(l.Ctx, library.ConfirmEntry, offices, 2); !problem.Is(err, problem.Conflict) {
		t.Errorf("a list that has grown gives %v", err)
	}
	l.decided(l.JudgeAll(l.Ctx, library.ConfirmEntry, offices, 3))
	l.wantFound(offices, "")
	l.wantFound(data.Filter{State: data.Confirmed}, "丞相")
}

func TestDecisionsAreUndoneInAnyOrderAndRedone(t *testing.T) {
	l := newMarkedLibrary(t)
	start, term := l.entries(data.Filter{}), l.term("丞相")
	rejected := l.decided(l.Judge(l.Ctx, library.RejectTerm, []data.EntryID{{Term: l.term("魏").ID}, {Term: l.term("衛").ID}}))
	edited := l.decided(l.EditTerm(l.Ctx, term.ID, library.TermDetails{Type: text.Office}, library.TermDetails{Type: text.Title, Reading: "zhěng xiāng"}))
	l.wantFound(data.Filter{Type: text.Place}, "")
	l.wantFound(data.Filter{Query: "zhengxiang", Type: text.Title}, "丞相")
	undone := l.undo(rejected)
	l.wantFound(data.Filter{Type: text.Place}, "魏 衛")
	if _, err := l.UndoGlossaryDecision(l.Ctx, rejected); !problem.Is(err, problem.Conflict) {
		t.Errorf("undoing twice gives %v", err)
	}
	redone := l.undo(undone)
	l.wantFound(data.Filter{Type: text.Place}, "")
	l.undo(edited)
	l.undo(redone)
	if got := l.entries(data.Filter{}); !slices.Equal(got, start) {
		t.Errorf("undoing everything leaves %q", got)
	}
}

func TestNoteIsNotOverwrittenFromAStalePage(t *testing.T) {
	l := newMarkedLibrary(t)
	id := l.term("丞相").ID
	l.decided(l.EditTerm(l.Ctx, id, library.TermDetails{}, library.TermDetails{Note: "First."}))
	if _, err := l.EditTerm(l.Ctx, id, library.TermDetails{}, library.TermDetails{Note: "Second."}); !problem.Is(err, problem.Conflict) || l.term("丞相").Note != "First." {
		t.Errorf("got %v, and the note %q", err, l.term("丞相").Note)
	}
}

func TestDecisionsOutlastARunAndCanStillBeUndone(t *testing.T) {
	lib, sample := librarytest.WithSample(t)
	l := markedLibrary{Library: lib, t: t}
	terms := l.searchAs(l.Ctx, data.Filter{})
	gone, retyped, rendered := terms[0], terms[1], terms[2]
	rejected := l.decided(l.Judge(l.Ctx, library.RejectTerm, []data.EntryID{{Term: gone.ID}}))
	typed := l.decided(l.EditTerm(l.Ctx, retyped.ID, library.TermDetails{}, library.TermDetails{Type: text.Office, Note: "Kept."}))
	wording := l.decided(l.Judge(l.Ctx, library.RejectEntry, entryOf(rendered, rendered.Renderings[0].Wording)))
	l.decided(l.AssignMentions(l.Ctx, retyped.ID, []library.MentionAt{{ChapterID: sample.Chapter.ID, Offset: l.page(retyped.ID, data.OccurrenceFilter{}).Occurrences[1].Offset}}, false, "the second"))
	l.rerun(sample.Chapter)

	if slices.ContainsFunc(l.searchAs(l.Ctx, data.Filter{}), func(t data.TermSummary) bool { return t.ID == gone.ID }) {
		t.Errorf("%s is back", gone.Form)
	}
	if got := l.page(retyped.ID, data.OccurrenceFilter{}); got.Type != text.Office || got.Note != "Kept." || len(got.Referents) != 1 || got.Referents[0].Count() != 1 {
		t.Errorf("%s is now a %s, with the note %q and the referents %v", got.Form, got.Type, got.Note, got.Referents)
	}
	if _, back := l.term(rendered.Form).Rendering(rendered.Renderings[0].ID); back {
		t.Errorf("%s is back", rendered.Renderings[0].Wording)
	}

	for _, id := range []int64{rejected, typed, wording} {
		l.undo(id)
	}
	l.Wait(sample.Chapter.ID)
	if got := l.term(gone.Form).Count; got != gone.Count {
		t.Errorf("%s has %d mentions, and had %d", gone.Form, got, gone.Count)
	}
	if got := l.term(retyped.Form).Type; got != retyped.Type {
		t.Errorf("%s is a %s, and was a %s", retyped.Form, got, retyped.Type)
	}
	if r, _ := l.term(rendered.Form).Rendering(rendered.Renderings[0].ID); r.Count == 0 {
		t.Errorf("%s has not come back", rendered.Renderings[0].Wording)
	}
}

func TestWithdrawnRejectionReachesChaptersAddedMeanwhile(t *testing.T) {
	l := newMarkedLibrary(t)
	rejected := l.decided(l.Judge(l.Ctx, library.RejectTerm, []data.EntryID{{Term: l.term("藺相如").ID}}))
	later := l.Add("Tale", "趙王使藺相如奉璧西入秦。", "The king of Zhao sent Lin Xiangru west to Qin with the jade.")
	l.undo(rejected)
	l.Wait(later.Chapter.ID)
	l.wantFound(data.Filter{Query: "藺相如", WorkID: later.Work.ID}, "藺相如")
}

func (l markedLibrary) namesOf(written string) string {
	var parts []string
	for _, referent := range l.page(l.term(written).ID, data.OccurrenceFilter{}).Referents {
		part := referent.Label + ":"
		for _, name := range referent.Names {
			part += fmt.Sprint(" ", name.Written, name.Count)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

func TestNamesAreJoinedWithSuggestionsFromRenderings(t *testing.T) {
	l := newMarkedLibrary(t)
	suggested := func(written string) (ids []int64, forms string) {
		for _, s := range l.page(l.term(written).ID, data.OccurrenceFilter{}).Suggestions {
			ids, forms = append(ids, s.ID), forms+s.Form
		}
		return ids, forms
	}
	if _, got := suggested("魏"); got != "" {
		t.Errorf("魏 is offered %s, which only sounds alike", got)
	}
	ids, forms := suggested("項羽")
	if forms != "羽項王" {
		t.Fatalf("項羽 is offered %s", forms)
	}
	l.decided(l.JoinNames(l.Ctx, l.term("項羽").ID, ids, ""))
	joined := l.decided(l.JoinNames(l.Ctx, l.term("項籍").ID, nil, "项王"))
	if got := l.namesOf("羽"); got != "項籍: 羽2 項籍1 項羽1 項王1" {
		t.Errorf("the names are %s", got)
	}
	l.undo(joined)
	if got := l.namesOf("羽") + l.namesOf("項籍"); got != "項羽: 羽2 項羽1 項王1" {
		t.Errorf("after undoing, the names are %s", got)
	}
}

func TestNamesakesAreSeparatedByChapterAndByMention(t *testing.T) {
	l := newMarkedLibrary(t)
	hui := l.term("惠王")
	at := func(i int) []library.MentionAt {
		o := l.page(hui.ID, data.OccurrenceFilter{}).Occurrences[i]
		return []library.MentionAt{{ChapterID: o.ChapterID, Offset: o.Offset}}
	}
	l.decided(l.AssignMentions(l.Ctx, hui.ID, at(0), true, "梁惠王"))
	l.decided(l.AssignMentions(l.Ctx, hui.ID, at(2), true, "King Hui of Qin"))
	if got := l.namesOf("惠王"); got != "梁惠王: 惠王2 梁惠王1; King Hui of Qin: 惠王1" {
		t.Fatalf("the referents are %s", got)
	}
	one := l.decided(l.AssignMentions(l.Ctx, hui.ID, at(1), false, "King Hui of Qin"))
	qin := l.page(hui.ID, data.OccurrenceFilter{}).Referents[1]
	if got := l.page(hui.ID, data.OccurrenceFilter{ReferentID: qin.ID}); got.Total != 2 || got.Occurrences[0].Citation != "Mengzi 1.3" {
		t.Errorf("King Hui of Qin is in %+v", got.Occurrences)
	}
	l.undo(one)
	if got := l.namesOf("惠王"); got != "梁惠王: 惠王2 梁惠王1; King Hui of Qin: 惠王1" {
		t.Errorf("after undoing, the referents are %s", got)
	}
	if _, err := l.AssignMentions(l.Ctx, hui.ID, []library.MentionAt{{ChapterID: l.mz.ID, Offset: 1}}, false, "x"); !problem.Is(err, problem.Conflict) {
		t.Errorf("a stale place gives %v", err)
	}
}

func TestEntryAddedByHandIsFoundInEarlierTexts(t *testing.T) {
	l := markedLibrary{Library: librarytest.New(t), t: t}
	l.AddMarked("Tale", "1", "客去。", librarytest.Version{Text: "The guest left."})
	chapter := l.AddMarked("Tale", "2", "門尹至。", librarytest.Version{Text: "The gatekeeper came."})
	id, _, err := l.AddEntry(l.Ctx, ingest.Entry{KnownTerm: text.KnownTerm{Term: "门尹", Type: text.Office, Rendering: "gatekeeper"}}, false)
	librarytest.Check(t, err)
	if runs, err := l.FindInTexts(l.Ctx, id); err != nil || len(runs) != 1 {
		t.Fatalf("the runs are %v, %v", runs, err)
	}
	l.Wait(chapter.ID)
	if term := l.term("門尹"); term.ID != id || wordingsOf(term.Renderings) != "gatekeeper 1" {
		t.Errorf("門尹 is %+v", term)
	}
}

func TestOwnGlossaryIsOneDecisionAndGuidesLaterRuns(t *testing.T) {
	l := markedLibrary{Library: librarytest.New(t), t: t}
	entries := []ingest.Entry{
		{KnownTerm: text.KnownTerm{Term: "信使", Type: text.Office, Rendering: "envoy"}, Translator: "Mine", Note: "Not a spy."},
		{KnownTerm: text.KnownTerm{Term: "信使", Rendering: "runner", Rejected: true}},
		{KnownTerm: text.KnownTerm{Term: "恕"}},
	}
	added := l.decided(l.AddEntries(l.Ctx, "Imported mine.csv", entries))
	if got := l.entries(data.Filter{}); !slices.Equal(got, []string{"信使|office|envoy|Mine|0|confirmed||", "恕||||0|confirmed||"}) {
		t.Errorf("the glossary has %q", got)
	}
	if id, err := l.AddEntries(l.Ctx, "Imported mine.csv", entries); id != 0 || err != nil {
		t.Errorf("importing again gives decision %d, %v", id, err)
	}
	l.undo(added)
	l.wantFound(data.Filter{}, "")
	l.decided(l.AddEntries(l.Ctx, "Imported mine.csv", entries))
	l.Add("Tale", "信使至，民有信。", "The envoy came, and the people had trust.")
	if term := l.term("信使"); wordingsOf(term.Renderings) != "envoy 1" || term.Note != "Not a spy." {
		t.Errorf("after a run, 信使 is %+v", term)
	}
}
