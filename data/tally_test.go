package data

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
)

// tallyPlaces is how many characters the test's chapter has.
const tallyPlaces = 12

func addTallyChapter(tb testing.TB, tx *Tx) Chapter {
	work, err := tx.WorkTitled("Zuozhuan", "")
	must(tb, err)
	chapter := Chapter{WorkID: work.ID}
	chapter.DocumentID, err = tx.AddDocument(segment.Split(strings.Repeat("晉", tallyPlaces), text.Classical, segment.Options{}), Upload{})
	must(tb, err)
	must(tb, tx.AddChapter(&chapter))
	return chapter
}

func drawMentions(t *rapid.T, from, to int) (mentions []Mention) {
	for at := from; at < to; at += rapid.IntRange(1, 3).Draw(t, "gap") {
		m := Mention{Confirmed: rapid.Bool().Draw(t, "confirmed"), Mention: text.Mention{Span: text.Span{Start: 3 * at, End: 3*at + 3},
			Term: rapid.SampledFrom([]string{"晉", "晋", "楚"}).Draw(t, "term"), Type: rapid.SampledFrom(text.TermTypes()).Draw(t, "type"), Score: rapid.Float64Range(0, 1).Draw(t, "score")}}
		for id := range int64(rapid.IntRange(0, 2).Draw(t, "translations")) {
			m.Pairings = append(m.Pairings, Pairing{TranslationID: id + 1, Pairing: text.Pairing{
				Rendering: rapid.SampledFrom([]string{"", "Jin", "Tsin"}).Draw(t, "rendering"), Score: rapid.Float64Range(0, 1).Draw(t, "sure")}})
		}
		mentions = append(mentions, m)
	}
	return mentions
}

func TestTalliesAfterAnyEditsEqualARecount(t *testing.T) {
	ctx, db := openTemp(t)
	must(t, db.Update(ctx, func(tx *Tx) error {
		chapter := addTallyChapter(t, tx)
		rapid.Check(t, func(rt *rapid.T) {
			must(t, tx.ReplaceMentions(chapter, Everywhere(), drawMentions(rt, 0, tallyPlaces)))
			for range 3 {
				from := rapid.IntRange(0, tallyPlaces).Draw(rt, "from")
				to := rapid.IntRange(from, tallyPlaces).Draw(rt, "to")
				must(t, tx.ReplaceMentions(chapter, text.Span{Start: 3 * from, End: 3 * to}, drawMentions(rt, from, to)))
			}
			stored, err := tx.storedTallies(chapter.ID)
			must(t, err)
			mentions, err := tx.readMentions(tx.mentionsIn(chapter.ID, Everywhere()))
			must(t, err)
			if recount := tallyChange(nil, mentions); !slices.Equal(stored, recount) {
				rt.Fatalf("the tallies are %v, and a recount gives %v", stored, recount)
			}
		})
		return nil
	}))
}

func TestMentionsFollowVerdictsButForThoseDecidedOneByOne(t *testing.T) {
	ctx, db := openTemp(t)
	must(t, db.Update(ctx, func(tx *Tx) error {
		chapter := addTallyChapter(t, tx)
		mention := func(at int, term string, confirmed bool) Mention {
			return Mention{Mention: text.Mention{Span: text.Span{Start: at, End: at + 3}, Term: term, Type: text.Place}, Confirmed: confirmed}
		}
		read := func() (got string) {
			mentions, err := tx.Mentions(chapter.ID, Everywhere())
			must(t, err)
			for _, m := range mentions {
				got += m.Term + string(m.Type) + " "
			}
			return got
		}
		must(t, tx.ReplaceMentions(chapter, Everywhere(), []Mention{mention(0, "晉", false), mention(3, "晉", true), mention(6, "楚", false), mention(9, "楚", true)}))
		before := read()
		undo, err := tx.Decide([]Verdict{{TermState, 1, string(Rejected)}, {TermType, 2, string(text.Person)}})
		must(t, err)
		if got := read(); got != "晉place 楚person 楚place " {
			t.Errorf("the mentions are %s", got)
		}
		if _, err = tx.Decide(undo); read() != before {
			t.Errorf("after undoing, the mentions are %s", read())
		}
		return err
	}))
}

func FuzzUnpackTallies(f *testing.F) {
	f.Add(packTallies([]tally{{term: 300, translation: 1, spelling: 2, form: 301, marks: 70, count: 2, score: 1800}}))
	f.Add([]byte{0xff})
	f.Fuzz(func(t *testing.T, packed []byte) {
		if tallies, err := unpackTallies(packed); err == nil {
			if again, err := unpackTallies(packTallies(tallies)); err != nil || !slices.Equal(again, tallies) {
				t.Errorf("%v comes back as %v, %v", tallies, again, err)
			}
		}
	})
}
