package library_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"zhengming/data"
	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

const propertySeeds = 4

// The source has a wrapped line, a note mark and a section number, so that asides move too.
func openUntidy(t *testing.T, lib *librarytest.Library) *tab {
	t.Helper()
	source := strings.NewReplacer("趙人也。", "趙人也。[1]", "廉頗謀", "廉\n頗謀").Replace(jadeSource)
	english := strings.Replace(jadePinyin, "routed it.", "routed it.[2]", 1)
	return openTab(t, lib, lib.Add(t.Name(), source, english, jadeWadeGiles).Chapter.ID, "")
}

func TestAnyEditsKeepBothTextsWholeAndUndoingThemRestoresTheStart(t *testing.T) {
	lib := librarytest.New(t)
	for seed := range uint64(propertySeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			b, random := openUntidy(t, lib), rand.New(rand.NewPCG(seed, 1))
			states := []stored{b.stored()}
			for len(states) <= 20 {
				if b.editAtRandom(random) {
					states = append(states, b.stored())
				}
			}
			for i := len(states) - 2; i >= 0; i-- {
				summary := b.Undo[0].Summary
				librarytest.Check(t, b.undo())
				wantSame(t, "undoing "+summary, b.stored(), states[i])
			}
			for _, state := range states[1:] {
				summary := b.Redo[0].Summary
				librarytest.Check(t, b.redo())
				wantSame(t, "redoing "+summary, b.stored(), state)
			}
		})
	}
}

func TestTwoEditorsAndRunsNeverBreakTheChapterNorBlockAHistory(t *testing.T) {
	lib := librarytest.New(t)
	for seed := range uint64(propertySeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			first, random := openUntidy(t, lib), rand.New(rand.NewPCG(seed, 2))
			tabs := []*tab{first, first.another("Ban")}
			for range 40 {
				switch b, roll := pick(random, tabs).reload(), random.IntN(20); {
				case roll == 0:
					before := b.stored().decisions()
					b.rerun()
					wantSame(t, "a run", b.stored().decisions(), before)
				case roll < 5 && len(b.Undo) > 0:
					b.turnOrLapse(b.undo)
				case roll < 8 && len(b.Redo) > 0:
					b.turnOrLapse(b.redo)
				default:
					b.editAtRandom(random)
				}
			}
			for _, b := range tabs {
				for b.reload(); len(b.Undo) > 0; {
					b.turnOrLapse(b.undo)
				}
			}
		})
	}
}

func (b *tab) turnOrLapse(turn func() error) {
	b.t.Helper()
	before, history := b.stored(), slices.Concat(b.Undo, b.Redo)
	if err := turn(); problem.Is(err, problem.Conflict) {
		wantSame(b.t, "a refusal", b.stored(), before)
	} else {
		librarytest.Check(b.t, err)
	}
	if slices.Equal(slices.Concat(b.Undo, b.Redo), history) {
		b.t.Fatal("the history did not move")
	}
	b.stored().check(b.t)
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// editAtRandom tries an edit, checks what it left, and reports whether it was made.
func (b *tab) editAtRandom(random *rand.Rand) bool {
	b.t.Helper()
	b.column = random.IntN(len(b.Columns))
	edit, side := b.randomEdit(random)
	before, texts := b.stored(), []string{b.text(inSource), b.text(0), b.text(1)}
	if err := b.try(edit); problem.Is(err, problem.Invalid) {
		wantSame(b.t, "a refusal", b.stored(), before)
		return false
	} else if err != nil {
		b.t.Fatalf("%+v: %v", edit, err)
	}
	if edit.Action == library.CorrectText {
		span := map[bool]text.Span{true: edit.Source, false: edit.Target}[side == inSource]
		old := texts[side+1]
		texts[side+1] = old[:span.Start] + strings.Replace(span.Of(old), strings.TrimSpace(span.Of(old)), strings.TrimSpace(edit.Text), 1) + old[span.End:]
	} else if other := 1 - b.column; !slices.Equal(b.stored().Links[other], before.Links[other]) {
		b.t.Fatalf("%s moved the other translation's links", edit.Action)
	}
	if shown := []string{b.text(inSource), b.text(0), b.text(1)}; !slices.Equal(shown, texts) {
		b.t.Fatalf("after %+v the page shows\n%q, not\n%q", edit, shown, texts)
	}
	b.stored().check(b.t)
	return true
}

func (b *tab) randomEdit(random *rand.Rand) (edit library.Edit, side int) {
	side = pick(random, []int{inSource, b.column})
	someOf := func(column int) text.Span {
		sentence := pick(random, b.sentences(column))
		var cuts []int
		for at := range sentence.Of(b.text(column)) {
			cuts = append(cuts, sentence.Start+at)
		}
		from := random.IntN(len(cuts))
		cuts = append(cuts, sentence.End)
		return text.Span{Start: cuts[from], End: cuts[min(from+1+random.IntN(4), len(cuts)-1)]}
	}
	switch roll, mentions := random.IntN(10), b.stored().Mentions; {
	case roll < 4:
		cell := pick(random, b.cells(b.column))
		edit = library.Edit{Source: cell.Source, Target: cell.Target, Shape: [2]int{random.IntN(4), random.IntN(4)},
			Action: pick(random, []library.Action{library.ConfirmLink, library.DoubtLink, library.MergeNext, library.MergePrevious, library.SplitLink,
				library.ShapeLink, library.SourceUp, library.SourceDown, library.TargetUp, library.TargetDown, library.MarkOmitted, library.MarkAdded, library.JoinLink})}
		if edit.Action == library.JoinLink {
			edit.Target = pick(random, b.cells(b.column)).Target
		}
	case roll < 6:
		edit = b.onText(pick(random, []library.Action{library.AddBreak, library.RemoveBreak}), side, someOf(side))
	case roll < 8:
		whole, wrong := b.text(side), someOf(side)
		sentences := b.sentences(side)
		sentence := sentences[slices.IndexFunc(sentences, func(s library.Sentence) bool { return s.Contains(wrong) })]
		edit = b.onText(library.CorrectText, side, sentence.Span)
		edit.Text = whole[sentence.Start:wrong.Start] + pick(random, []string{"", "𡈽", "趙", "ab", wrong.Of(whole) + "之"}) + whole[wrong.End:sentence.End]
	case roll == 8 || len(mentions) == 0:
		edit = library.Edit{Action: library.MakeTerm, Source: someOf(inSource), Type: pick(random, text.TermTypes())}
	default:
		edit = library.Edit{Action: pick(random, []library.Action{library.RejectMention, library.SetRendering, library.MakeTerm}),
			Source: pick(random, mentions).Span, Target: someOf(b.column), Type: pick(random, text.TermTypes())}
	}
	return edit, side
}

// check fails unless sentences and links tile their texts, and terms lie on their words.
func (s stored) check(t *testing.T) {
	t.Helper()
	tile := func(what string, doc text.Document, n int, span func(int) text.Span) {
		at := 0
		for i := range n {
			if span(i).Start != at || span(i).End < at {
				t.Fatalf("%s %d is at %v, after %d", what, i, span(i), at)
			}
			at = span(i).End
		}
		if at != len(doc.Text) {
			t.Fatalf("the last %s ends at %d of %d", what, at, len(doc.Text))
		}
	}
	source := &s.Documents[0]
	for _, doc := range s.Documents {
		tile("sentence", doc, len(doc.Sentences), func(i int) text.Span { return doc.Sentences[i].Span })
	}
	for column, links := range s.Links {
		tile("link's source", *source, len(links), func(i int) text.Span { return links[i].Source })
		tile("link's translation", s.Documents[1+column], len(links), func(i int) text.Span { return links[i].Target })
	}
	end := 0
	for _, m := range s.Mentions {
		if m.Start < end || source.Plain(m.Span).Text != m.Term || len(m.Pairings) != len(s.Links) {
			t.Fatalf("the mention %+v lies on %q, after %d", m, m.Of(source.Text), end)
		}
		end = m.End
		for column, p := range m.Pairings {
			if words := s.Documents[1+column].Plain(p.Span).Text; !strings.Contains(words, p.Rendering) {
				t.Fatalf("the rendering %q of %s lies on %q", p.Rendering, m.Term, words)
			}
		}
	}
}

// decisions leaves only what users have decided.
func (s stored) decisions() stored {
	for i := range s.Links {
		s.Links[i] = slices.DeleteFunc(s.Links[i], func(l data.Link) bool { return !l.Confirmed })
	}
	s.Mentions = slices.DeleteFunc(s.Mentions, func(m data.Mention) bool { return !m.Decided() })
	for i, m := range s.Mentions {
		s.Mentions[i].Pairings = slices.DeleteFunc(m.Pairings, func(p data.Pairing) bool { return !p.Confirmed })
	}
	return s
}

func wantSame(t *testing.T, after string, got, want stored) {
	t.Helper()
	for i := range reflect.TypeFor[stored]().NumField() {
		if g, w := fmt.Sprintf("%+v", reflect.ValueOf(got).Field(i)), fmt.Sprintf("%+v", reflect.ValueOf(want).Field(i)); g != w {
			at := 0
			for at < min(len(g), len(w)) && g[at] == w[at] {
				at++
			}
			at = max(0, at-200)
			t.Fatalf("after %s, %s differ:\n got …%.500s\nwant …%.500s", after, reflect.TypeFor[stored]().Field(i).Name, g[at:], w[at:])
		}
	}
}
