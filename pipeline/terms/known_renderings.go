package terms

import (
	"slices"
	"strings"

	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/text"
)

// ruling is what the user has said about one rendering of a term.
type ruling struct {
	*english
	run
	wording        key
	rejected, hint bool
}

// rulings returns, for each mention, what the user has said about its renderings.
func (k *knowledge) rulings(mentions []candidate, table *lexicon.Table) [][]ruling {
	all := make([][]ruling, len(mentions))
	if len(k.entries) == 0 {
		return all
	}
	byForm := map[string][]ruling{}
	for i, c := range mentions {
		form := k.source.written(c.run)
		rulings, done := byForm[form]
		if !done {
			for _, entry := range k.about(c.run) {
				if e, r := readRendering(entry.Rendering, table); r.len() > 0 {
					rulings = append(rulings, ruling{e, r, e.wording(r), entry.Rejected, entry.Hint})
				}
			}
			byForm[form] = rulings
		}
		all[i] = rulings
	}
	return all
}

// readRendering returns a rendering's tokens, less any leading article.
func readRendering(rendering string, table *lexicon.Table) (*english, run) {
	e := readEnglish(&text.Document{Lang: text.English, Text: rendering}, table)
	return e, e.trimmed()
}

// find returns the runs of a window that have the ruling's letters, whatever their case, marks and spacing.
func (u ruling) find(e *english, window run) []run {
	letters := u.letters(u.run)
	var found []run
	for from := window.from; from < window.to; from++ {
		rest, ok := letters, e.tokens[from].shape != mark
		for to := from; ok && to < window.to; to++ {
			if rest, ok = strings.CutPrefix(rest, e.tokens[to].spelling()); ok && rest == "" {
				found = append(found, run{from, to + 1})
				break
			}
		}
	}
	return found
}

// knownVotes is how many mentions a confirmed rendering counts for.
const knownVotes = 2

// hear puts the renderings that the user confirmed on the shortlists where they occur, and votes for them.
func (r *round) hear(rulings [][]ruling) {
	voted := map[key]bool{}
	for i, c := range r.candidates {
		list := &r.lists[i]
		for _, u := range rulings[i] {
			if u.rejected || len(list.options) == 0 {
				continue
			}
			if !voted[mix(c.term, u.wording)] {
				voted[mix(c.term, u.wording)] = true
				r.votes.cast(c.term, u.english, u.run, u.wording, knownVotes)
			}
			for _, found := range u.find(r.english, r.passages[list.passage].window) {
				if !slices.ContainsFunc(list.options, func(o option) bool { return o.run == found }) {
					list.options = append(list.options, option{run: found, prob: leastOption, wording: u.wording, summary: r.glance(found)})
				}
			}
		}
	}
}

// glance summarises a span from the shapes of its words alone.
func (r *round) glance(span run) summary {
	var s summary
	for _, t := range r.tokens[span.from:span.to] {
		if t.shape == foreign && !t.common {
			s.names++
		} else if t.shape >= number {
			s.translated++
		}
	}
	return s
}

// leastAlternative is how likely a span must be, against a rejected one, to take its place.
const leastAlternative = 0.02

// obey changes the probabilities of a mention's options to follow the user's rulings. Where a rendering of
// theirs is in the passage it is certain, unless it is only a hint or an earlier mention of the term has taken it.
func (r *round) obey(i int, probs []float32, rulings []ruling) {
	if len(rulings) == 0 {
		return
	}
	list, weight := r.lists[i], exp(hintOdds)
	firm, occurrences := make([]bool, len(probs)), 0
	for k, o := range list.options {
		var favoured, doubted, barred bool
		for _, u := range rulings {
			if k > 0 && o.wording == u.wording {
				favoured, doubted, barred = favoured || !u.rejected, doubted || u.rejected, barred || u.rejected && !u.hint
				firm[k] = firm[k] || !u.rejected && !u.hint && r.passages[list.passage].tokens.contains(o.run)
			}
		}
		switch probs[k] = max(probs[k], 1e-6); {
		case barred:
			probs[0] += leastAlternative * probs[k]
			probs[k], firm[k] = 0, false
		case favoured && !doubted:
			probs[k] *= weight
		case doubted && !favoured:
			probs[k] /= weight
		}
		occurrences += int(bit(firm[k]))
	}
	var total float32
	for k := range probs {
		if occurrences > list.nth && !firm[k] {
			probs[k] = 0
		}
		total += probs[k]
	}
	for k := range probs {
		probs[k] /= total
	}
}
