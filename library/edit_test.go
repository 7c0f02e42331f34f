package library_test

import (
	"slices"
	"strings"
	"testing"

	"zhengming/data"
	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

const (
	counsel  = "The king of Zhao took counsel with the grand general Lian Po."
	noPlan   = "No plan was settled."
	summoned = "The king summoned Lin Xiangru."
)

func wantProblem(t *testing.T, err error, code problem.Code, words string) {
	t.Helper()
	if !problem.Is(err, code) || !strings.Contains(err.Error(), words) {
		t.Fatalf("got %v, want a problem (%s) that says %q", err, code, words)
	}
}

func TestEachLinkEditGivesTheLinkItNames(t *testing.T) {
	b := openJade(t)
	b.link("趙王與大將軍廉頗謀。計未定。", "grand general Lian Po. No plan")
	b.link("王召見", "summoned")
	both := "趙王與大將軍廉頗謀。計未定。"
	for _, c := range []struct {
		action library.Action
		shape  [2]int
		want   []string
	}{
		{action: library.SplitLink, want: []string{"✓趙王與大將軍廉頗謀。 = " + counsel}},
		{action: library.ShapeLink, shape: [2]int{2, 1}, want: []string{"✓" + both + " = " + counsel}},
		{action: library.MergeNext, want: []string{"✓" + both + "王召見藺相如。 = " + counsel + " " + noPlan + " " + summoned}},
		{action: library.SourceDown, want: []string{"✓趙王與大將軍廉頗謀。 = " + counsel + " " + noPlan, "✓計未定。王召見藺相如。 = " + summoned}},
		{action: library.TargetDown, want: []string{"✓" + both + " = " + counsel, "✓王召見藺相如。 = " + noPlan + " " + summoned}},
		{action: library.SourceUp, want: []string{"✓計未定。 = " + counsel + " " + noPlan}},
		{action: library.TargetUp, want: []string{"✓" + both + " = " + noPlan}},
		{action: library.MarkOmitted, want: []string{"✓" + both + " = "}},
		{action: library.MarkAdded, want: []string{"✓ = " + counsel + " " + noPlan}},
		{action: library.DoubtLink, want: []string{both + " = " + counsel + " " + noPlan}},
	} {
		edit := b.onLink(c.action, "計未定")
		edit.Shape = c.shape
		b.do(edit)
		b.wantLinks(c.want...)
		librarytest.Check(t, b.undo())
	}
}

func TestOneFixMendsARunOfMistakes(t *testing.T) {
	lib := librarytest.New(t)
	source, english := lib.Text(jadeSource, text.Classical), lib.Text(jadePinyin, text.English)
	// As imported, the links pair sentence with sentence, and so are one out from the second on.
	var links []data.Link
	for i, sentence := range english.Sentences {
		n := len(source.Sentences)
		links = append(links, data.Link{Link: text.Link{Source: source.Run(min(i, n), min(i+1, n)), Target: sentence.Span, Score: 0.95}})
	}
	runs, err := lib.AddChapters(lib.Ctx, library.WorkDetails{Title: "Shiji"},
		library.NewChapter{Source: source, Translations: []library.NewTranslation{{Text: english, Links: links}}})
	librarytest.Check(t, err)
	b := openTab(t, lib, lib.Wait(runs[0].ChapterID).Chapter.ID, "")

	edit := b.onLink(library.ShapeLink, "十六年")
	edit.Shape = [2]int{1, 2}
	b.do(edit)
	b.wantLinks("藺相如者，趙人也。 = Lin Xiangru was a man of Zhao.", "王召見藺相如。 = "+summoned)
	if mark, _ := b.mark(0, "summoned [Lin Xiangru]"); mark.Mention != b.find(inSource, "召見[藺相如]") {
		t.Errorf("the last name was not paired again: %+v", mark)
	}
}

func TestConfirmingMovesNoOtherLinkAndKeepsAUsersDoubt(t *testing.T) {
	b := openJade(t)
	b.do(b.onLink(library.MergeNext, "秦昭王"))
	b.do(b.onLink(library.DoubtLink, "秦昭王"))
	want := strings.Join(b.links(0), "\n")
	b.do(b.onLink(library.ConfirmLink, "王召見"))
	if got := strings.ReplaceAll(strings.Join(b.links(0), "\n"), "✓", ""); got != want {
		t.Errorf("the links are now\n%s", got)
	}
	b.do(b.onLink(library.DoubtLink, "王召見"))
	b.link("計未定", noPlan)
	b.rerun()
	if last := b.cells(0)[len(b.cells(0))-1]; !last.Doubtful() {
		t.Errorf("the link that was marked to check now scores %v", last.Score)
	}
}

func TestASourceBreakNeverMovesAnotherTranslationsLinks(t *testing.T) {
	b := openJade(t)
	b.link("計未定", noPlan)
	first := b.links(0)
	b.column = 1
	b.do(b.onText(library.RemoveBreak, inSource, b.find(inSource, "計")))
	b.do(b.onText(library.AddBreak, inSource, b.find(inSource, "得楚")))
	b.link("得楚", "He obtained")
	if !slices.Equal(b.links(0), first) {
		t.Errorf("the first translation's links are now %q", b.links(0))
	}
	b.rerun()
	b.wantLinks("✓得楚和氏璧。 = He obtained the jade of Ho from Ch'u.")
	b.column = 0
	b.wantLinks("✓計未定。 = " + noPlan)
}

func TestTheSourcesParagraphsCannotBeJoined(t *testing.T) {
	b := openJade(t)
	wantProblem(t, b.try(b.onText(library.RemoveBreak, inSource, b.find(inSource, "𠮷"))), problem.Invalid, "paragraph")
}

func TestAStaleEditIsRefusedButOneElsewhereIsNot(t *testing.T) {
	b := openJade(t)
	b.link("計未定", noPlan)
	late, elsewhere := b.another("Ban"), b.another("Fan")
	b.do(b.onLink(library.DoubtLink, "計未定"))
	wantProblem(t, late.try(late.onLink(library.MergeNext, "計未定")), problem.Conflict, "was changed after")

	b.correct(inSource, "良將", "良將軍")
	b.correct(0, "an able", "a most able")
	elsewhere.term("召見[藺相如]", text.Title)
	if mark, _ := elsewhere.mark(inSource, "召見[藺相如]"); mark.Type != text.Title {
		t.Errorf("the edit fell elsewhere: %+v", mark)
	}
	wantProblem(t, b.try(library.Edit{Action: library.RejectMention, Source: b.find(inSource, "召見[藺相如]")}), problem.Conflict, "was changed after")
}

func TestEachEditorUndoesOnlyTheirOwnWork(t *testing.T) {
	b := openJade(t)
	b.link("計未定", noPlan)
	b.correct(inSource, "秦昭王", "秦昭襄王")
	ban := b.another("Ban")
	ban.correct(inSource, "良將", "良將軍")
	ban.link("良將", "able general")

	librarytest.Check(t, b.undo())
	librarytest.Check(t, b.undo())
	if got, want := b.text(inSource), strings.Replace(jadeSource, "良將", "良將軍", 1); got != want {
		t.Errorf("the source is %q", got)
	}
	confirmed := slices.DeleteFunc(b.links(0), func(link string) bool { return !strings.HasPrefix(link, "✓") })
	if want := []string{"✓廉頗者，趙之良將軍也。 = Lian Po was an able general of Zhao."}; !slices.Equal(confirmed, want) {
		t.Errorf("the confirmed links are %q", confirmed)
	}
}

func TestAnOvertakenUndoIsRefusedAndTheHistoryGoesOn(t *testing.T) {
	b := openJade(t)
	b.term("[和氏]璧", text.Person)
	b.link("計未定", noPlan)
	ban := b.another("Ban")
	ban.do(ban.onLink(library.MergeNext, "計未定"))
	wantProblem(t, b.undo(), problem.Conflict, "cannot be undone")
	b.wantLinks("✓計未定。王召見藺相如。 = " + noPlan + " " + summoned)
	librarytest.Check(t, b.undo())
	if mark, _ := b.mark(inSource, "[和氏]璧"); mark.Confirmed {
		t.Error("the earlier decision was not undone")
	}
}

func TestAStaleTabDoesNotUndoWhatItNeverShowed(t *testing.T) {
	b := openJade(t)
	b.link("計未定", noPlan)
	b.another("").link("王召見", "summoned")
	wantProblem(t, b.undo(), problem.Conflict, "another tab")
	b.wantLinks("✓王召見藺相如。 = " + summoned)
}

func TestUndoHoldsAfterARunAndAfterTranslationsComeAndGo(t *testing.T) {
	b := openJade(t)
	b.link("計未定。王召見", summoned)
	b.term("召見[藺相如]", text.Title)
	b.do(library.Edit{Action: library.RejectMention, Source: b.find(inSource, "召見[藺相如]")})
	b.column = 1
	b.link("良將", "fine general")
	b.column = 0

	item, err := b.lib.Item(b.ctx, data.ATranslation, b.Columns[1].ID)
	librarytest.Check(t, err)
	librarytest.Check(t, b.lib.Delete(b.ctx, item))
	_, err = b.lib.AddTranslation(b.ctx, b.Chapter.ID, library.NewTranslation{Text: b.lib.Text(jadePinyin, text.English)})
	librarytest.Check(t, err)
	b.rerun()

	wantProblem(t, b.undo(), problem.Conflict, "translation deleted")
	librarytest.Check(t, b.undo())
	if mark, _ := b.mark(1, "summoned [Lin Xiangru]"); mark.Type != text.Title {
		t.Errorf("the restored term is not paired in the new translation: %+v", mark)
	}
	librarytest.Check(t, b.undo())
	librarytest.Check(t, b.undo())
	if slices.ContainsFunc(b.cells(0), func(c *library.Cell) bool { return c.Confirmed }) {
		t.Errorf("a link is still confirmed: %q", b.links(0))
	}
	b.rerun()
	librarytest.Check(t, b.redo())
	b.wantLinks("✓計未定。王召見藺相如。 = " + summoned)
}

func TestATypoKeepsTheDecisionsAroundItAndARowsAddress(t *testing.T) {
	b := openJade(t)
	b.link("計未定", noPlan)
	b.term("[秦昭王]", text.Title)
	b.do(library.Edit{Action: library.SetRendering, Source: b.find(inSource, "秦昭王"), Target: b.find(0, "King Zhao of Qin")})
	address := library.Place{Source: b.find(inSource, "王召見").Start, Revision: b.Revision}

	b.correct(inSource, "秦昭王聞之", "𡈽秦昭王聞焉")
	b.correct(inSource, "昭王", "昭襄王")
	b.correct(0, "King Zhao of", "King Zhaoxiang of")
	b.rerun()
	b.wantLinks("✓計未定。 = " + noPlan)
	if mark, _ := b.mark(0, "King Zhaoxiang of Qin"); !mark.Confirmed || mark.Type != text.Title || mark.Mention != b.find(inSource, "秦昭襄王") {
		t.Errorf("the corrected term and rendering are %+v", mark)
	}
	opened, err := b.lib.Read(b.ctx, b.Chapter.ID, library.ReadOptions{At: &address})
	librarytest.Check(t, err)
	if want := b.find(inSource, "王召見").Start; opened.At.Source != want {
		t.Errorf("the address leads to %d, not %d", opened.At.Source, want)
	}
	if file, _ := b.lib.Original(b.ctx, b.Chapter.ID, b.Chapter.DocumentID); string(file.Bytes) != jadeSource {
		t.Error("the uploaded file has changed")
	}
}

func TestATypoMovesTheLinksOfATranslationInTheBin(t *testing.T) {
	b := openJade(t)
	want := strings.Replace(strings.Join(b.links(1), "\n"), "良將", "良將軍", 1)
	item, err := b.lib.Item(b.ctx, data.ATranslation, b.Columns[1].ID)
	librarytest.Check(t, err)
	librarytest.Check(t, b.lib.Delete(b.ctx, item))
	b.correct(inSource, "良將", "良將軍")
	librarytest.Check(t, b.lib.Restore(b.ctx, item))
	b.lib.Wait(b.Chapter.ID)
	if got := strings.Join(b.reload().links(1), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestANewTermIsMarkedInItsWorkAndOnlySuggestedElsewhere(t *testing.T) {
	lib := librarytest.New(t)
	const source, english = "民無以為信。明日復無以為食。信亡矣。", "The people had nothing to trust. Next day they had nothing to eat. Trust was gone."
	open := func(work string) *tab { return openTab(t, lib, lib.Add(work, source, english).Chapter.ID, "") }
	b, sameWork, otherWork := open("Lunyu"), open("Lunyu"), open("Mengzi")
	b.term("無以", text.Place)
	b.term("為[信]", text.Person)
	lib.Wait(sameWork.Chapter.ID)
	later := open("Lunyu")
	for name, tab := range map[string]*tab{"the chapter": b, "its work": sameWork.reload(), "a later upload": later} {
		if mark, _ := tab.mark(inSource, "復[無以]"); mark.Type != text.Place || mark.Suggested {
			t.Errorf("in %s the other occurrence is %+v", name, mark)
		}
	}
	if mark, _ := otherWork.reload().mark(inSource, "復[無以]"); !mark.Suggested {
		t.Errorf("in another work it is %+v", mark)
	}
	if mark, _ := b.mark(inSource, "[信]亡"); mark.Confirmed || mark.Type != text.Person {
		t.Errorf("a match of one character is %+v", mark)
	}
}

func TestATermRejectedEverywhereGoesFromOtherWorksUntilUndone(t *testing.T) {
	b := openJade(t)
	other := openTab(t, b.lib, b.lib.Add("Zhanguo", jadeSource, jadePinyin).Chapter.ID, "")
	b.do(library.Edit{Action: library.RejectMention, Source: b.find(inSource, "廉頗"), Everywhere: true})
	if _, found := other.reload().mark(inSource, "軍[廉頗]"); found {
		t.Error("the term is still marked in another work")
	}
	librarytest.Check(t, b.undo())
	if _, found := other.reload().mark(inSource, "軍[廉頗]"); !found {
		t.Error("undoing did not bring it back")
	}
}

func TestAnExtentChangedEverywhereReplacesTheOldTerm(t *testing.T) {
	b := openJade(t)
	b.term("[藺相如]者", text.Person)
	b.do(library.Edit{Action: library.MakeTerm, Source: b.find(inSource, "藺[相如]者"), Everywhere: true})
	if mark, _ := b.mark(inSource, "見藺[相如]"); mark.Type != text.Person || mark.Suggested {
		t.Errorf("the other occurrence is %+v", mark)
	}
	librarytest.Check(t, b.undo())
	if _, found := b.mark(inSource, "見[藺相如]"); !found {
		t.Error("undoing did not bring the old term back")
	}
}

func TestUndoLeavesAColleaguesLaterVerdict(t *testing.T) {
	b := openJade(t)
	b.do(library.Edit{Action: library.MakeTerm, Source: b.find(inSource, "廉頗"), Type: text.Place, Everywhere: true})
	ban := b.another("Ban")
	ban.do(library.Edit{Action: library.MakeTerm, Source: b.find(inSource, "軍[廉頗]"), Type: text.Title, Everywhere: true})
	wantProblem(t, b.undo(), problem.Conflict, "cannot be undone")
	if mark, _ := b.mark(inSource, "年，[廉頗]"); mark.Type != text.Title {
		t.Errorf("the term is now %+v", mark)
	}
}

func TestEditsThatMakeNoSenseAreRefused(t *testing.T) {
	b := openJade(t)
	name := b.find(inSource, "廉頗")
	for words, edit := range map[string]library.Edit{
		"punctuation":       {Action: library.MakeTerm, Source: b.find(inSource, "者，趙"), Type: text.Place},
		"Choose the term's": {Action: library.MakeTerm, Source: b.find(inSource, "未定"), Type: "verb"},
		"emptied":           {Action: library.CorrectText, Source: b.sentencesOver(inSource, "未定"), Text: " "},
		"starts here":       {Action: library.AddBreak, Source: name},
		"no edit called":    b.onLink("polish", "未定"),
	} {
		wantProblem(t, b.try(edit), problem.Invalid, words)
	}
	for _, span := range []text.Span{{Start: 1, End: 6}, {Start: -3, End: 3}, {Start: 6, End: 3}, {Start: 0, End: 1 << 40}} {
		wantProblem(t, b.try(library.Edit{Action: library.MakeTerm, Source: span, Type: text.Place}), problem.Conflict, "not made")
	}
}
