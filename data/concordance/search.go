package concordance

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"zhengming/pipeline/parallel"
)

// Query is what to look for. None of it is syntax.
type Query struct {
	// Text is a Chinese string, an English phrase, or both. With both, the hits are
	// those of the Chinese whose translation has the English.
	Text string
	// Form, unless it is empty, keeps to the hits that are written exactly so.
	Form  string
	Order Order
}

// Hit is one occurrence.
type Hit struct {
	Chapter *Chapter
	// Translation is the one that the hit stands in, or nil if it stands in the source.
	Translation *Translation
	Run
}

// Text is the text that the hit stands in.
func (h Hit) Text() *Text {
	if h.Translation != nil {
		return h.Translation.Text
	}
	return h.Chapter.Source
}

// Tally is a wording with its number of hits.
type Tally struct {
	Text  string
	Count int
}

// Result is all the hits of a query.
type Result struct {
	// Chinese and English are the query's two parts.
	Chinese, English string
	Count            int
	// Forms are the ways in which the hits are written, commonest first, whatever Query.Form.
	Forms []Tally

	query            Query
	scope            Scope
	chinese, english *matcher
	groups           []group
}

// group is the hits in one text.
type group struct {
	chapter     *Chapter
	translation *Translation
	runs        []Run
	// keys, for an order by context, are made while the text is in the processor's cache.
	keys []uint64
}

func (g group) hit(i int) Hit { return Hit{g.chapter, g.translation, g.runs[i]} }

// Search finds every hit of a query.
func (s Scope) Search(ctx context.Context, query Query) (*Result, error) {
	r := &Result{query: query, scope: s}
	chinese, english := parse(query.Text)
	r.Chinese, r.chinese = s.prepare(query.Text, chinese)
	r.English, r.english = s.prepare(query.Text, english)
	r.listTexts()

	searchers := make([]searcher, parallel.Workers())
	err := parallel.For(ctx, len(r.groups), func(worker, i int) error {
		searchers[worker].search(r, &r.groups[i])
		return nil
	})
	r.groups = slices.DeleteFunc(r.groups, func(g group) bool { return len(g.runs) == 0 })
	for _, g := range r.groups {
		r.Count += len(g.runs)
	}
	forms := map[string]int{}
	for _, searcher := range searchers {
		for _, form := range searcher.forms {
			forms[form.Text] += form.Count
		}
	}
	r.Forms = ranked(forms)
	return r, err
}

// prepare returns one part of a query as it was typed, and its matcher if it has any words.
func (s Scope) prepare(query string, parts []part) (string, *matcher) {
	if len(parts) == 0 {
		return "", nil
	}
	var typed strings.Builder
	for i, p := range parts {
		if i > 0 {
			between := query[parts[i-1].End:p.Start]
			if strings.ContainsFunc(between, func(r rune) bool { return isLetter(r) || isCharacter(r) }) {
				between = " "
			}
			typed.WriteString(between)
		}
		typed.WriteString(p.Of(query))
	}
	return typed.String(), s.Vocabulary.matcher(s.Vocabulary.compile(parts))
}

// listTexts makes an empty group for each text to be searched.
func (r *Result) listTexts() {
	for _, c := range r.scope.Chapters {
		switch {
		case r.chinese != nil && (r.scope.Translator == "" || slices.ContainsFunc(c.Translations, r.scope.Has)):
			r.groups = append(r.groups, group{chapter: c})
		case r.chinese == nil && r.english != nil:
			for _, t := range c.Translations {
				if r.scope.hasEnglish(t) {
					r.groups = append(r.groups, group{chapter: c, translation: t})
				}
			}
		}
	}
}

// ByWork returns the number of hits in each work.
func (r *Result) ByWork() map[int64]int {
	counts := map[int64]int{}
	for _, g := range r.groups {
		counts[g.chapter.WorkID] += len(g.runs)
	}
	return counts
}

// Renders reports whether a translation is in the scope, renders a hit in the source,
// and has the query's English there, if the query has any.
func (r *Result) Renders(t *Translation, hit Run) bool {
	if !r.scope.Has(t) || r.english != nil && !r.scope.hasEnglish(t) {
		return false
	}
	_, target := t.OfSource(hit)
	return !target.Empty() && (r.english == nil || r.english.present(t.Text.in(target)) != 0)
}

// searcher is one goroutine's scratch space and tallies.
type searcher struct {
	runs  []Run
	forms []writtenForm
	_     [64]byte // keeps neighbours off one cache line
}

type writtenForm struct {
	tokens []token
	Tally
}

func (s *searcher) search(r *Result, g *group) {
	t := Hit{Chapter: g.chapter, Translation: g.translation}.Text()
	s.runs = cmp.Or(r.chinese, r.english).find(s.runs[:0], t, t.whole())
	narrowed := r.chinese != nil && (r.english != nil || r.scope.Translator != "")
	kept := s.runs[:0]
	for _, run := range s.runs {
		if narrowed && !slices.ContainsFunc(g.chapter.Translations, func(t *Translation) bool { return r.Renders(t, run) }) {
			continue
		}
		if written := s.tally(r.scope.Vocabulary, t.in(run)); r.query.Form == "" || written == r.query.Form {
			kept = append(kept, run)
		}
	}
	if g.runs = slices.Clone(kept); r.query.Order != ByPlace {
		g.keys = r.scope.Vocabulary.sortKeys(t.tokens, kept, r.query.Order)
	}
}

// tally counts a hit under its written form, and returns that.
func (s *searcher) tally(v *Vocabulary, tokens []token) string {
	for i := range s.forms {
		if form := &s.forms[i]; sameForm(form.tokens, tokens) {
			form.Count++
			return form.Text
		}
	}
	s.forms = append(s.forms, writtenForm{tokens, Tally{v.spell(tokens), 1}})
	return s.forms[len(s.forms)-1].Text
}

func sameForm(a, b []token) bool {
	if len(a) != len(b) {
		return false
	}
	last := len(a) - 1
	for i := range last {
		if a[i]|pauseBefore != b[i]|pauseBefore {
			return false
		}
	}
	return a[last].form() == b[last].form()
}

// ranked lists counts, the greatest first.
func ranked(counts map[string]int) []Tally {
	tallies := make([]Tally, 0, len(counts))
	for _, text := range slices.Sorted(maps.Keys(counts)) {
		tallies = append(tallies, Tally{text, counts[text]})
	}
	slices.SortStableFunc(tallies, func(a, b Tally) int { return b.Count - a.Count })
	return tallies
}
