package terms

import (
	"slices"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/tagger"
	"zhengming/pipeline/text"
)

// answer is what the labels allow as one mention's rendering.
type answer struct {
	spans []run
	none  bool
}

// allows is given the mention's window: a rendering that the aligner has put out of reach counts as none.
func (a answer) allows(r, window run) bool {
	if r.len() == 0 {
		return a.none || !slices.ContainsFunc(a.spans, window.contains)
	}
	return slices.Contains(a.spans, r)
}

// gold returns the labelled mentions with their answers. The labels give only a term's first rendering
// in a row, and not where it stands, so there may be several answers.
func (l *lesson) gold(b *bitext) (mentions []candidate, answers []answer) {
	for i, row := range l.rows {
		offsets := make([]int, 0, len(row.Chinese))
		for offset := range row.Chinese + "." {
			offsets = append(offsets, l.places[i].Source.Start+offset)
		}
		found := b.locate(row.Terms, b.runOf(l.places[i].Target))
		written := make([]string, len(row.Spans))
		times := map[string]int{}
		for j, label := range row.Spans {
			written[j] = l.Source.Text[offsets[label.Start]:offsets[label.End]]
			times[written[j]]++
		}
		nth := map[string]int{}
		for j, label := range row.Spans {
			r, term := b.source.runOf(text.Span{Start: offsets[label.Start], End: offsets[label.End]}), written[j]
			a := answer{spans: found[term]}
			switch n := nth[term]; {
			case len(a.spans) == times[term]:
				a.spans = a.spans[n : n+1]
			case n > 0 && len(a.spans) > 0:
				a.spans, a.none = a.spans[1:], len(a.spans) < times[term]
			}
			if nth[term]++; r.len() > 0 {
				mentions, answers = append(mentions, given(b.source, r, text.TermType(label.Type))), append(answers, a)
			}
		}
	}
	return mentions, answers
}

// locate finds each term's rendering among a row's tokens; where it can, not inside another term's longer one.
func (b *bitext) locate(terms []corpus.Term, tokens run) map[string][]run {
	found := map[string][]run{}
	var all []run
	for _, term := range terms {
		if e, r := readRendering(term.Rendering, b.table); r.len() > 0 {
			found[term.Term] = ruling{english: e, run: r}.find(b.english, tokens)
			all = append(all, found[term.Term]...)
		}
	}
	for term, runs := range found {
		free := slices.DeleteFunc(slices.Clone(runs), func(r run) bool {
			return slices.ContainsFunc(all, func(o run) bool { return o != r && o.contains(r) })
		})
		if len(free) > 0 {
			found[term] = free
		}
	}
	return found
}

// dropBackReferences empties, in place, each label that renders a named title by one lower-case word (昭王 as
// "the king"). That refers back as a pronoun does, and says nothing of how the title is translated. A title is
// taken to be named if most of those that begin with its first character are rendered with a romanised word.
func dropBackReferences(books []corpus.Book[corpus.Pair]) {
	rows, seen := rowsOutside(books, tagger.Folds), map[corpus.Term]bool{}
	named := map[rune]int{}
	var bare []*corpus.Term
	for _, row := range rows {
		for i, term := range row.Terms {
			chars := []rune(hanzi.FoldString(term.Term))
			e, r := readRendering(term.Rendering, lexicon.For(text.English))
			switch {
			case term.Type != text.Title || len(chars) < 2 || r.len() == 0:
			case r.len() == 1 && e.tokens[r.from].shape == lower:
				bare = append(bare, &row.Terms[i])
			case !seen[term]:
				seen[term] = true
				named[chars[0]] += 2*int(bit(slices.ContainsFunc(e.tokens, func(t token) bool { return t.shape == foreign }))) - 1
			}
		}
	}
	for _, term := range bare {
		if named[hanzi.Fold([]rune(term.Term)[0])] > 0 {
			term.Rendering = ""
		}
	}
}
